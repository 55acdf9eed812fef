//! What actions ask of the game. Each is written at the end of its tick, in an order that repeats.

use std::{collections::BTreeMap, sync::Arc};

use bevy::prelude::*;
use cinder_effect::{Falloff, Sound, Weight};

use crate::{ParticleHit, Surface};

/// The particle that a message is from.
#[derive(Clone, Debug, PartialEq)]
pub struct ParticleSource {
    /// The name of its class.
    pub class: Arc<str>,
    /// The particle, which may have died since; `None` if it had only just been born.
    pub particle: Option<Entity>,
    /// Its [seed](crate::components::Particle::seed).
    pub seed: u32,
    /// Its player, unless that is gone.
    pub player: Option<Entity>,
    /// Its player's [shooter](crate::EffectPlayer::shooter), which may be gone; `None` if the
    /// particle is not `owned`.
    pub owner: Option<Entity>,
    /// Whether its player is [muted](crate::EffectPlayer::damage_muted).
    pub damage_muted: bool,
}

/// A `Damage` action asks the game to hurt one victim.
#[derive(Message, Clone, Debug, PartialEq)]
pub struct ParticleDamage {
    /// How it was reached.
    pub cause: DamageCause,
    /// The whole character, or for [`DamageCause::Environment`] the collider. `None` for a part of a
    /// [`Geometry`](crate::collision::Geometry) that names no entity.
    pub victim: Option<Entity>,
    /// In the game's own units. Like the next two, it is already weakened by a blast's falloff.
    pub amount: f32,
    /// In the game's own units.
    pub stun: f32,
    /// The metres to move the victim by, in the world.
    pub knockback: Vec3,
    /// The effect's name for this sort of harm; may be empty.
    pub kind: Arc<str>,
    /// Whatever else the effect says of it.
    pub details: Arc<BTreeMap<String, String>>,
    /// Where the victim is hurt, in the world.
    pub point: Vec3,
    /// The hit on the victim, which names the part; `None` in a blast.
    pub hit: Option<ParticleHit>,
    /// Who does it.
    pub source: ParticleSource,
}

/// How a [`ParticleDamage`] reached its victim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Reflect)]
pub enum DamageCause {
    /// The particle hit a character.
    Direct,
    /// A [`ParticleCharacter`](crate::ParticleCharacter) was in a blast.
    Blast,
    /// The particle hit something else, or a breakable collider was in a blast.
    Environment,
}

/// A blast has gone off. Each of its victims gets a [`ParticleDamage`] too, so this is for all else:
/// loose props, or a shake of the camera.
#[derive(Message, Clone, Debug, PartialEq)]
pub struct ParticleBlast {
    /// In the world.
    pub centre: Vec3,
    /// Metres.
    pub radius: f32,
    /// How it weakens. See [`share_at`](Self::share_at).
    pub falloff: Falloff,
    /// At its centre, in the game's own units.
    pub amount: f32,
    /// The same.
    pub stun: f32,
    /// Metres away from its centre; negative pulls.
    pub knockback: f32,
    /// As in [`ParticleDamage`].
    pub kind: Arc<str>,
    /// The same.
    pub details: Arc<BTreeMap<String, String>>,
    /// Who does it.
    pub source: ParticleSource,
}

impl ParticleBlast {
    /// The share of it, from 0 to 1, that reaches a point of the world.
    pub fn share_at(&self, point: Vec3) -> f32 {
        self.falloff.share(point.distance(self.centre) / self.radius)
    }
}

/// A `Shatter` action asks the game to break glass.
#[derive(Message, Clone, Debug, PartialEq)]
pub struct ParticleShatter {
    /// In the world.
    pub centre: Vec3,
    /// Metres.
    pub radius: f32,
    /// How fast the pieces should fly, in m/s.
    pub speed: f32,
    /// The [breakable](crate::ParticleCollider::breakable) colliders whose boxes it reaches.
    pub breakables: Vec<Entity>,
    /// Who does it.
    pub source: ParticleSource,
}

/// An `Impact` action has struck a surface.
#[derive(Message, Clone, Debug, PartialEq)]
pub struct ParticleImpact {
    /// The effect's name for this sort of impact.
    pub kind: Arc<str>,
    /// How hard it is.
    pub weight: Weight,
    /// The path of its effect's own impact table.
    pub table: Option<Arc<str>>,
    /// In the world, and already lifted off the surface.
    pub point: Vec3,
    /// The surface's unit normal. Outside a hit, it is against the particle's heading.
    pub normal: Vec3,
    /// What was hit, or outside a hit the [player's](crate::EffectPlayer::surface).
    pub surface: Surface,
    /// The entity with the collider.
    pub entity: Option<Entity>,
    /// The scale of the particle's player.
    pub scale: f32,
    /// Who struck it.
    pub source: ParticleSource,
}

/// A sound to play once. For those that loop, see [`LoopingSound`](crate::components::LoopingSound).
#[derive(Message, Clone, Debug, PartialEq)]
pub struct ParticleSound {
    /// What to play.
    pub sound: Arc<Sound>,
    /// In the world.
    pub position: Vec3,
    /// The [`ParticleListener`](crate::ParticleListener) that it flew by, if that is the cause.
    pub flew_by: Option<Entity>,
    /// Who makes it.
    pub source: ParticleSource,
}
