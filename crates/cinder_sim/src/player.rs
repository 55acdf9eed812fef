//! The component that plays an effect.

mod builder;

use bevy::prelude::*;
use cinder_effect::{Event as ParticleEvent, Layers};

use crate::{Effect, SlotId, Surface};

/// Plays an effect at its entity's transform, as soon as the effect has loaded and can be drawn.
///
/// Its methods take effect in the next tick that it runs, however long its effect takes to load.
/// Disabling its entity pauses and hides it.
#[derive(Component, Clone, Debug, Reflect)]
#[reflect(Component)]
#[require(Transform, Playback)]
pub struct EffectPlayer {
    /// What it plays. Changing this starts the new effect.
    pub effect: Handle<Effect>,
    /// Fixes every random draw, from its next [restart](Self::restart) if it is already playing.
    /// Default: a new seed each time, which follows from the order of spawning.
    pub seed: Option<u64>,
    /// Whether it starts when its effect has loaded. Default: `true`.
    pub autostart: bool,
    /// Holds its emitters and particles still. Default: `false`.
    pub paused: bool,
    /// Multiplies the length of its steps, from 0 to [`Self::MAX_SPEED`]. Default: 1.
    pub speed: f32,
    /// Seconds of the effect to run at once when it first starts or is restarted, with no hit or
    /// damage reported. Default: 0.
    pub prewarm: f32,
    /// Ticks to run at once when it first starts, exactly as if it had started that much earlier.
    /// This is then set back to 0. Default: 0.
    pub ticks_in: u32,
    /// Multiplies every length, speed and force of the effect, as its transform's scale does too.
    /// Default: 1.
    pub scale: f32,
    /// Multiplies the colour and opacity that its particles are drawn with. Default: white.
    pub tint: Color,
    /// Despawns its entity when it has [finished](EffectFinished), or if its effect fails to load.
    /// Default: `false`.
    pub despawn_when_finished: bool,
    /// Lets its particles live out their lives when it is despawned, except for those that would
    /// live for ever. Default: `true`.
    pub particles_outlive: bool,
    /// Whose shot it is. Its particles pass through this entity's colliders and its descendants'.
    /// Default: the [character](crate::ParticleCharacter) or else the topmost character collider that
    /// it is a part of, or else itself.
    #[entities]
    pub shooter: Option<Entity>,
    /// What `hit.surface` is in formulas, outside a hit. Default: [`Surface::DEFAULT`].
    pub surface: Surface,
    /// Writes no [`ParticleDamage`](crate::ParticleDamage), blast or shatter, as suits a replica in a
    /// networked game.
    /// Default: `false`.
    pub damage_muted: bool,
    /// The layers on which the game's fields and kill volumes reach its particles, except for those
    /// of a class that is on none. Default: each class's own.
    pub layers: Option<Layers>,
    /// The layers of the colliders that its particles hit. Default: each class's own.
    pub hits_layers: Option<Layers>,
    /// Its `Mesh` emitters use the meshes of this entity and its descendants. Default: itself.
    /// The player does not begin until one has loaded.
    #[entities]
    pub mesh: Option<Entity>,
    pub(crate) parameters: Vec<(String, f32)>,
    #[reflect(ignore, clone)]
    pub(crate) requests: Requests,
}

/// What has been asked of a player since the simulation last looked.
#[derive(Clone, Debug, Default)]
pub(crate) struct Requests {
    pub events: Vec<ParticleEvent>,
    pub bursts: Vec<(usize, u32)>,
    pub clear: bool,
    pub restart: bool,
    pub teleport: bool,
}

impl EffectPlayer {
    /// The highest [`speed`](Self::speed).
    pub const MAX_SPEED: f32 = 60.0;
    /// The most ticks that [`prewarm`](Self::prewarm) runs, and that
    /// [`ticks_in`](Self::ticks_in) does: one minute.
    pub const MAX_HEAD_START: u32 = 3600;

    /// Switches its emitters on. One that ends by itself begins again, so this replays a one-shot.
    pub fn start(&mut self) {
        self.send(ParticleEvent::Start);
    }

    /// Switches its emitters off, and lets its particles live out their lives.
    pub fn stop(&mut self) {
        self.send(ParticleEvent::Stop);
    }

    /// Removes its particles, with no `Die` event. Its emitters go on.
    pub fn clear(&mut self) {
        self.requests.bursts.clear();
        self.requests.clear = true;
    }

    /// Removes its particles and plays the effect from its beginning.
    pub fn restart(&mut self) {
        self.requests = Requests { restart: true, ..default() };
    }

    /// Makes exactly `count` particles from its first emitter, whether or not that is on.
    pub fn emit(&mut self, count: u32) {
        self.emit_from(0, count);
    }

    /// As [`emit`](Self::emit), from the emitter at this place in the effect's list.
    pub fn emit_from(&mut self, emitter: usize, count: u32) {
        self.requests.bursts.push((emitter, count));
    }

    /// Says that this frame's move is a jump, however short, so that it leaves no streak.
    pub fn teleport(&mut self) {
        self.requests.teleport = true;
    }

    /// Sets one of the effect's parameters for this player, living particles included.
    pub fn set_parameter(&mut self, name: &str, value: f32) {
        match self.parameters.iter_mut().find(|(own, _)| own == name) {
            Some((_, own)) => *own = value,
            None => self.parameters.push((name.to_owned(), value)),
        }
    }

    /// The value that [`set_parameter`](Self::set_parameter) last gave a parameter.
    pub fn parameter(&self, name: &str) -> Option<f32> {
        self.parameters.iter().find(|(own, _)| own == name).map(|(_, value)| *value)
    }

    /// Sends an event to the player, and to the particles that it emitted itself.
    pub fn send(&mut self, event: impl Into<ParticleEvent>) {
        self.requests.events.push(event.into());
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
    /// The slot that its particles carry; `None` until the effect has loaded and can be drawn.
    pub fn slot(&self) -> Option<SlotId> {
        self.slot
    }
}

/// A player that has played has no emitter on and no particle left.
///
/// It is written as a message, and triggered for observers of the player.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq, Eq)]
pub struct EffectFinished {
    /// The entity with the [`EffectPlayer`].
    #[event_target]
    pub player: Entity,
}
