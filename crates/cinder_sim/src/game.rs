//! The game's side: who is in its world, what it sends to particles, and what they ask of it.

mod messages;
mod roster;
mod signal;

use std::borrow::Cow;

use bevy::{ecs::system::SystemParam, prelude::*};

pub use messages::{
    DamageCause, ParticleBlast, ParticleDamage, ParticleImpact, ParticleShatter, ParticleSound,
    ParticleSource,
};
pub use signal::{Addressee, EffectSignal};

pub(crate) use roster::{Candidates, Roster};
pub(crate) use signal::Mail;

use crate::{Matter, ParticleCollider};

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<ParticleDamage>()
        .add_message::<ParticleBlast>()
        .add_message::<ParticleShatter>()
        .add_message::<ParticleImpact>()
        .add_message::<ParticleSound>()
        .add_plugins((roster::plugin, signal::plugin));
}

/// A living character, which particles may seek and blasts hurt. Remove it when the character dies.
///
/// To be hit, it or its descendants also need a [character collider](ParticleCollider::character).
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Default)]
#[require(Transform)]
pub struct ParticleCharacter {
    /// Characters of one team are not each other's enemies. Default: none, an enemy of all.
    pub team: Option<u32>,
    /// What is aimed at, in metres on its own axes. Default: its origin.
    pub centre: Vec3,
}

impl ParticleCharacter {
    /// A member of a team.
    pub fn on_team(team: u32) -> Self {
        Self { team: Some(team), ..default() }
    }
}

/// Marks the character that the game is played as, whose place formulas read as `hero.x`.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Default)]
#[require(Transform)]
pub struct ParticleHero;

/// Hears the particles that fly by it.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Default)]
#[require(Transform)]
pub struct ParticleListener;

/// A name that many entities may share. Particles can seek them, and an [`EffectSignal`] can reach
/// all the players among them.
#[derive(Component, Clone, Debug, PartialEq, Eq, Reflect)]
#[reflect(Component)]
#[require(Transform)]
pub struct EffectTag(pub Cow<'static, str>);

impl EffectTag {
    /// A tag of this name.
    pub fn new(name: impl Into<Cow<'static, str>>) -> Self {
        Self(name.into())
    }
}

/// Tells what an entity is a part of.
#[derive(SystemParam)]
pub(crate) struct Anatomy<'w, 's> {
    parents: Query<'w, 's, &'static ChildOf>,
    characters: Query<'w, 's, (), With<ParticleCharacter>>,
    colliders: Query<'w, 's, &'static ParticleCollider>,
}

impl Anatomy<'_, '_> {
    fn line(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        [entity].into_iter().chain(self.parents.iter_ancestors(entity))
    }

    pub fn is_part_of(&self, part: Entity, whole: Entity) -> bool {
        self.line(part).any(|above| above == whole)
    }

    pub fn is_body_part(&self, entity: Entity) -> bool {
        self.colliders.get(entity).is_ok_and(|collider| collider.matter == Matter::Character)
    }

    /// The nearest [`ParticleCharacter`] from it up, or else the topmost character collider.
    pub fn character_of(&self, entity: Entity) -> Option<Entity> {
        (self.line(entity).find(|&above| self.characters.contains(above)))
            .or_else(|| self.line(entity).filter(|&above| self.is_body_part(above)).last())
    }
}
