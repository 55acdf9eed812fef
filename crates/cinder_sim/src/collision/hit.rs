//! Hits: as the world reports them, as the simulation keeps them, and as the game hears of them.

use bevy::prelude::*;
use cinder_effect::Event as ParticleEvent;

use super::{Surface, clearance};
use crate::{ParticleSource, game::Anatomy};

/// What a particle has met.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Reflect)]
pub enum HitKind {
    /// Something solid.
    #[default]
    Wall,
    /// A character.
    Character,
    /// Water, from outside.
    EnterWater,
    /// The edge of water, from within.
    LeaveWater,
}

impl HitKind {
    pub(crate) const ALL: [Self; 4] =
        [Self::Wall, Self::Character, Self::EnterWater, Self::LeaveWater];

    /// The event that it raises.
    pub fn event(self) -> ParticleEvent {
        match self {
            Self::Wall => ParticleEvent::HitWall,
            Self::Character => ParticleEvent::HitCharacter,
            Self::EnterWater => ParticleEvent::EnterWater,
            Self::LeaveWater => ParticleEvent::LeaveWater,
        }
    }
}

/// Where a [`Sweep`](super::Sweep) meets a surface.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Hit {
    /// How far along the sweep, from 0 to 1.
    pub fraction: f32,
    /// The surface's unit normal, on the side that the sweep came from.
    pub normal: Vec3,
    /// Default: [`HitKind::Wall`].
    pub kind: HitKind,
    /// Default: [`Surface::DEFAULT`].
    pub surface: Surface,
    /// See [`ParticleCollider`](super::ParticleCollider). Default: `false`.
    pub breakable: bool,
    /// The same.
    pub bloodless: bool,
    /// What was hit, if it is an entity.
    pub entity: Option<Entity>,
    /// The surface's own velocity there, in m/s. Default: zero.
    pub velocity: Vec3,
}

/// Who reported a hit.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Source {
    #[default]
    Geometry,
    Collider(Entity),
    /// The collider at this place in the particle's class.
    Own(usize),
}

/// A hit by a particle. Its velocities are for each second of the particle's own time.
#[derive(Clone, Copy, Default)]
pub(crate) struct Contact {
    pub hit: Hit,
    pub source: Source,
    pub point: Vec3,
    /// Metres that the whole path comes toward the surface.
    pub closing: f32,
    /// The last fraction at which it is still clear of the surface, and the point there. Stepping
    /// back along the path, and not along the normal, never goes through another surface.
    pub short: (f32, Vec3),
    /// The particle's velocity as it arrives.
    pub incoming: Vec3,
}

impl Contact {
    /// `at` gives the point at a fraction of the path.
    pub fn new(hit: Hit, source: Source, closing: f32, at: impl Fn(f32) -> Vec3) -> Self {
        let (point, closing) = (at(hit.fraction), closing.max(f32::MIN_POSITIVE));
        let short = (hit.fraction - clearance(point) / closing).max(0.0);
        Self { hit, source, point, closing, short: (short, at(short)), incoming: Vec3::ZERO }
    }

    /// The point that is this many metres off the surface.
    pub fn lifted(&self, metres: f32) -> Vec3 {
        self.point + self.hit.normal * metres
    }

    /// The whole of which the entity that was hit is a part.
    pub fn character(&self, anatomy: &Anatomy) -> Option<Entity> {
        self.hit.entity.map(|part| anatomy.character_of(part).unwrap_or(part))
    }

    /// The speed into the surface.
    pub fn speed(&self) -> f32 {
        (self.hit.velocity - self.incoming).dot(self.hit.normal).max(0.0)
    }
}

/// A particle has hit something in the game's world.
///
/// A class writes these unless it is decorative; `reports_hits` overrides that.
#[derive(Message, Clone, Debug, PartialEq)]
pub struct ParticleHit {
    /// What sort of thing it hit.
    pub kind: HitKind,
    /// Where, in the world.
    pub point: Vec3,
    /// The surface's unit normal, on the particle's side.
    pub normal: Vec3,
    /// What that is made of.
    pub surface: Surface,
    /// The entity with the collider, or the one that a [`Geometry`](super::Geometry) named.
    pub entity: Option<Entity>,
    /// The particle's velocity as it arrived, in m/s.
    pub velocity: Vec3,
    /// Who hit it.
    pub source: ParticleSource,
}
