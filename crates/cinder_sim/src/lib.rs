//! The particle simulation. It needs no renderer, so it also runs on a server.
//!
//! An [`EffectPlayer`] plays an [`Effect`]. Each particle is an entity with small plain
//! [`components`], and all particles of one class share a table. [`ParticleUpdate`] steps them at
//! 60 Hz through the [`ParticleSystems`] sets, to which you can add systems of your own.

mod action;
mod axes;
mod bounds;
mod catch_up;
mod class;
mod classes;
pub mod collision;
pub mod components;
mod custom;
mod effect;
mod emit;
mod field;
mod game;
mod kill;
mod lanes;
mod light;
mod look;
mod meshes;
mod modifier;
mod news;
mod origin;
pub mod parallel;
mod player;
mod random;
mod reach;
mod run;
pub mod scene;
mod schedule;
mod seek;
mod slots;
mod snapshot;
mod storage;
mod sync;
mod tick;
mod ties;
mod track;
mod tumble;
mod value;
mod vectors;

use std::collections::BTreeMap;

use bevy::{asset::AssetEventSystems, prelude::*};
use cinder_effect::Detail;

pub use bounds::{EffectBounds, measure_bounds};
pub use class::ParticleClass;
pub use classes::{ClassId, ParticleClasses};
pub use collision::{ColliderShape, HitKind, Matter, ParticleCollider, ParticleHit, Surface};
pub use custom::{ParticleAppExt, ParticleComponents};
pub use effect::Effect;
pub use field::ParticleField;
pub use game::{
    Addressee, DamageCause, EffectSignal, EffectTag, ParticleBlast, ParticleCharacter,
    ParticleDamage, ParticleHero, ParticleImpact, ParticleListener, ParticleShatter, ParticleSound,
    ParticleSource,
};
pub use kill::ParticleKillVolume;
pub use player::{EffectFinished, EffectPlayer, Playback};
pub use schedule::{
    ParticleClock, ParticleSystems, ParticleUpdate, RunParticleTicks, step_particles,
};
pub use slots::{SlotId, Slots, Style};
pub use snapshot::{ClassCount, ParticleState, Snapshot};
pub use tick::{
    MAX_SELF_DESCENDED, act, age, animate_looks, animate_looks_from_state, apply_attractors,
    apply_forces, collide, emit_from_players, find_finished, integrate, limit_decals, report,
};

/// Simulates [`EffectPlayer`]s. Needs Bevy's `AssetPlugin`, `TimePlugin` and `TransformPlugin`.
#[derive(Default)]
pub struct SimulationPlugin;

impl Plugin for SimulationPlugin {
    fn build(&self, app: &mut App) {
        app.init_asset::<Effect>()
            .init_resource::<ParticleSettings>()
            .init_resource::<ParticleComponents>()
            .init_resource::<ParticleClasses>()
            .init_resource::<Slots>()
            .init_resource::<scene::Unseen>()
            .add_message::<EffectFinished>()
            .add_plugins((schedule::plugin, sync::plugin, catch_up::plugin, tick::plugin))
            .add_plugins((
                meshes::plugin,
                collision::plugin,
                field::plugin,
                kill::plugin,
                game::plugin,
            ))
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
    /// The most particles alive at once; births beyond it are dropped, unless their `priority` wins
    /// them a place. Default: 2,000,000.
    pub max_particles: usize,
    /// How many threads share the work. Below `max_particles`, that does not change the result.
    /// Default: one for each core.
    pub threads: Option<usize>,
    /// A player or collider that moves faster than this, in m/s, has been teleported: it leaves no
    /// particles on the way, and sweeps none aside. Default: 400.
    pub teleport_speed: f32,
    /// Classes whose `detail` is above this are not born. Default: [`Detail::High`].
    pub detail: Detail,
    /// Values for the parameters of these names in all effects, unless a player has its own.
    /// Default: none.
    pub parameters: BTreeMap<String, f32>,
}

impl Default for ParticleSettings {
    fn default() -> Self {
        Self {
            follow_time: true,
            max_ticks_per_frame: 6,
            max_particles: 2_000_000,
            threads: None,
            teleport_speed: 400.0,
            detail: Detail::High,
            parameters: BTreeMap::new(),
        }
    }
}
