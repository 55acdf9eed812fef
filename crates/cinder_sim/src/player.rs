//! The component that plays an effect.

use bevy::prelude::*;
use cinder_effect::Event as ParticleEvent;

use crate::{Effect, SlotId};

/// Plays an effect at its entity's position and rotation, as soon as the effect has loaded.
///
/// When it is despawned its emitters stop and its particles live out their lives, except for those
/// that would live for ever. Disabling its entity pauses and hides it.
#[derive(Component, Clone, Debug, Reflect)]
#[reflect(Component)]
#[require(Transform, Playback)]
pub struct EffectPlayer {
    /// What it plays. Changing this starts the new effect.
    pub effect: Handle<Effect>,
    /// Fixes every random draw. Default: a seed that follows from the order of spawning.
    pub seed: Option<u64>,
    /// Whether it is sent `Start` when its effect has loaded. Default: `true`.
    pub autostart: bool,
    /// Holds its emitters and particles still. Default: `false`.
    pub paused: bool,
    pub(crate) parameters: Vec<(String, f32)>,
    pub(crate) unsent: Vec<ParticleEvent>,
}

impl EffectPlayer {
    /// A player that starts by itself.
    pub fn new(effect: Handle<Effect>) -> Self {
        Self {
            effect,
            seed: None,
            autostart: true,
            paused: false,
            parameters: Vec::new(),
            unsent: Vec::new(),
        }
    }

    /// Fixes the seed.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Makes it wait until it is [sent](Self::send) `Start`.
    pub fn waiting(self) -> Self {
        Self { autostart: false, ..self }
    }

    /// See [`EffectPlayer::set_parameter`].
    pub fn with_parameter(mut self, name: &str, value: f32) -> Self {
        self.set_parameter(name, value);
        self
    }

    /// Sets one of the effect's parameters for this player, living particles included.
    pub fn set_parameter(&mut self, name: &str, value: f32) {
        match self.parameters.iter_mut().find(|(own, _)| own == name) {
            Some((_, own)) => *own = value,
            None => self.parameters.push((name.to_owned(), value)),
        }
    }

    /// Sends an event, such as `"Stop"`, to the player and to the particles that it emitted itself.
    /// It arrives in the next tick that the player runs, however long its effect takes to load.
    pub fn send(&mut self, event: impl Into<ParticleEvent>) {
        self.unsent.push(event.into());
    }
}

/// The simulation's side of an [`EffectPlayer`].
#[derive(Component, Debug, Default)]
#[component(clone_behavior = Ignore)]
pub struct Playback {
    pub(crate) slot: Option<SlotId>,
    pub(crate) effect: AssetId<Effect>,
    pub(crate) default_seed: u64,
    pub(crate) disabled: bool,
}

impl Playback {
    /// The slot that its particles carry; `None` until the effect has loaded.
    pub fn slot(&self) -> Option<SlotId> {
        self.slot
    }
}

/// Written when a player that has played has no emitter on and no particle left.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct EffectFinished {
    /// The entity with the [`EffectPlayer`].
    pub player: Entity,
}
