//! Events on their way to particles, from the game and from each other.

use std::{
    borrow::Cow,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use bevy::{ecs::entity_disabling::Disabled, prelude::*};
use cinder_effect::Event as ParticleEvent;

use super::EffectTag;
use crate::{
    ClassId, EffectPlayer, SlotId, components::Particle, schedule::Gather, ties::Identity,
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<EffectSignal>()
        .init_resource::<Mail>()
        .add_systems(Gather, sort_signals.before(crate::sync::gather));
}

/// Write this to send an event, which arrives in the next tick. `Die` kills a particle.
#[derive(Message, Clone, Debug, PartialEq)]
pub struct EffectSignal {
    /// Whom it is for.
    pub to: Addressee,
    /// Whose list they run.
    pub event: ParticleEvent,
}

/// Whom an [`EffectSignal`] is for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Addressee {
    /// One particle, or one player as with [`EffectPlayer::send`].
    Entity(Entity),
    /// Each player with this [`EffectTag`].
    Tagged(Cow<'static, str>),
    /// Every particle, paused or not.
    AllParticles,
}

impl EffectSignal {
    /// For one particle or one player.
    pub fn to(entity: Entity, event: impl Into<ParticleEvent>) -> Self {
        Self { to: Addressee::Entity(entity), event: event.into() }
    }

    /// For each player that bears a tag.
    pub fn to_tagged(tag: impl Into<Cow<'static, str>>, event: impl Into<ParticleEvent>) -> Self {
        Self { to: Addressee::Tagged(tag.into()), event: event.into() }
    }

    /// For every particle.
    pub fn to_all(event: impl Into<ParticleEvent>) -> Self {
        Self { to: Addressee::AllParticles, event: event.into() }
    }

    /// Says that a cutscene begins, by sending every particle the event `Cutscene`.
    pub fn cutscene() -> Self {
        Self::to_all("Cutscene")
    }
}

#[derive(Resource, Default)]
pub(crate) struct Mail {
    /// While they are delivered, by recipient and then in the order of sending.
    letters: Vec<Letter>,
    pub for_all: Vec<ParticleEvent>,
}

pub(crate) struct Letter {
    pub to: Identity,
    pub event: ParticleEvent,
    pub delivered: AtomicBool,
}

impl Mail {
    fn add(&mut self, to: Identity, event: ParticleEvent) {
        self.letters.push(Letter { to, event, delivered: AtomicBool::new(false) });
    }

    /// Takes what particles have sent. Repeats are dropped, or answers could double in every tick.
    pub fn collect(&mut self, mut sent: Vec<(Identity, ParticleEvent)>) {
        sent.sort_unstable();
        sent.dedup();
        sent.into_iter().for_each(|(to, event)| self.add(to, event));
        self.letters.sort_by_key(|letter| letter.to);
    }

    pub fn is_empty(&self) -> bool {
        self.letters.is_empty()
    }

    pub fn has_any_for(&self, slot: SlotId) -> bool {
        !self.for_all.is_empty() || self.letters.iter().any(|letter| letter.to.slot == slot)
    }

    pub fn for_class(&self, class: ClassId) -> &[Letter] {
        let rest = &self.letters[self.letters.partition_point(|it| it.to.class < class)..];
        &rest[..rest.partition_point(|it| it.to.class == class)]
    }

    /// Keeps only the undelivered letters whose recipients may be there yet.
    pub fn retire(&mut self, may_wait: impl Fn(Identity) -> bool) {
        self.letters.retain(|letter| !letter.delivered.load(Relaxed) && may_wait(letter.to));
    }
}

fn sort_signals(
    mut signals: MessageReader<EffectSignal>,
    mut players: Query<(&mut EffectPlayer, Option<&EffectTag>), Allow<Disabled>>,
    particles: Query<&Particle, Allow<Disabled>>,
    mut mail: ResMut<Mail>,
) {
    for EffectSignal { to, event } in signals.read() {
        match to {
            &Addressee::Entity(entity) => {
                if let Ok((mut player, _)) = players.get_mut(entity) {
                    player.send(event.clone());
                } else if let Ok(particle) = particles.get(entity) {
                    mail.add(particle.identity(), event.clone());
                }
            }
            Addressee::Tagged(name) => (players.iter_mut())
                .filter(|(_, tag)| tag.is_some_and(|tag| tag.0 == *name))
                .for_each(|(mut player, _)| player.send(event.clone())),
            Addressee::AllParticles => mail.for_all.push(event.clone()),
        }
    }
}
