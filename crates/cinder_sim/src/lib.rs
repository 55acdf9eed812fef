//! The particle simulation. It needs no renderer, so it also runs on a server.
//!
//! An [`EffectPlayer`] plays an [`Effect`]. Each particle is an entity with small plain
//! [`components`], and all particles of one class share a table. [`ParticleUpdate`] steps them at
//! 60 Hz through the [`ParticleSystems`] sets, to which you can add systems of your own.

mod action;
mod class;
mod classes;
pub mod components;
mod effect;
mod emit;
mod lanes;
mod look;
mod modifier;
pub mod parallel;
mod player;
mod random;
mod run;
mod schedule;
mod slots;
mod snapshot;
mod storage;
mod sync;
mod tick;
mod value;
mod world;

use bevy::{asset::AssetEventSystems, prelude::*};

pub use class::ParticleClass;
pub use classes::{ClassId, ParticleClasses};
pub use effect::Effect;
pub use player::{EffectFinished, EffectPlayer, Playback};
pub use schedule::{
    ParticleClock, ParticleSystems, ParticleUpdate, RunParticleTicks, step_particles,
};
pub use slots::{SlotId, Slots};
pub use snapshot::{ClassCount, ParticleState, Snapshot};
pub use tick::{
    act, age, animate_looks, animate_looks_from_state, apply_attractors, apply_forces, collide,
    emit_from_players, find_finished, integrate,
};
pub use world::{GameWorld, Geometry, Ground, Hit};

/// Simulates [`EffectPlayer`]s. Needs Bevy's `AssetPlugin` and `TimePlugin`.
#[derive(Default)]
pub struct SimulationPlugin;

impl Plugin for SimulationPlugin {
    fn build(&self, app: &mut App) {
        app.init_asset::<Effect>()
            .init_resource::<ParticleSettings>()
            .init_resource::<ParticleClasses>()
            .init_resource::<Slots>()
            .add_message::<EffectFinished>()
            .add_plugins((schedule::plugin, sync::plugin, tick::plugin))
            .configure_sets(
                PostUpdate,
                RunParticleTicks.after(TransformSystems::Propagate).after(AssetEventSystems),
            );
    }
}

/// Settings for the whole simulation. They may change at any time.
#[derive(Resource, Clone, Debug, Reflect)]
#[reflect(Resource)]
pub struct ParticleSettings {
    /// Runs ticks as virtual time passes. Turn it off to call [`step_particles`] yourself.
    /// Default: `true`.
    pub follow_time: bool,
    /// The most ticks that one frame runs; effects slow down beyond that. Default: 6.
    pub max_ticks_per_frame: u32,
    /// The most particles alive at once; births beyond it are dropped. Default: 2,000,000.
    pub max_particles: usize,
    /// How many threads share the work. Below `max_particles`, that does not change the result.
    /// Default: one for each core.
    pub threads: Option<usize>,
}

impl Default for ParticleSettings {
    fn default() -> Self {
        Self { follow_time: true, max_ticks_per_frame: 6, max_particles: 2_000_000, threads: None }
    }
}
