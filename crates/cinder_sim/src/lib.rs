//! The particle simulation. It needs no renderer, so it also runs on a server.
//!
//! An [`EffectPlayer`] plays an [`Effect`]. Each particle is an entity with small plain
//! [`components`], and all particles of one class share a table. [`ParticleUpdate`] steps them at
//! 60 Hz through the [`ParticleSystems`] sets, to which you can add systems of your own.

mod action;
mod axes;
mod bounds;
mod budget;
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
mod settings;
mod sleep;
mod slots;
mod snapshot;
mod storage;
mod sync;
mod tick;
mod ties;
mod timing;
mod track;
mod tumble;
mod value;
mod vectors;

use bevy::{asset::AssetEventSystems, prelude::*};

pub use bounds::{EffectBounds, measure_bounds};
pub use class::ParticleClass;
pub use classes::{ClassId, ParticleClasses};
pub use collision::{ColliderShape, HitKind, Matter, ParticleCollider, ParticleHit, Surface};
pub use custom::{ParticleAppExt, ParticleComponents};
pub use effect::Effect;
pub use emit::{Viewer, Viewers};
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
pub use settings::ParticleSettings;
pub use sleep::{EffectSleep, WakeEffects, WhenUnseen};
pub use slots::{SlotId, Slots, Style};
pub use snapshot::{ClassCount, ParticleState, Snapshot};
pub use tick::{
    MAX_SELF_DESCENDED, act, age, animate_looks, animate_looks_from_state, apply_attractors,
    apply_forces, collide, emit_from_players, find_finished, integrate, limit_decals, report,
};
pub use timing::{SetTimes, SetTimesPlugin};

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
            .init_resource::<Viewers>()
            .init_resource::<scene::Unseen>()
            .add_message::<EffectFinished>()
            .add_plugins((schedule::plugin, sync::plugin, catch_up::plugin, tick::plugin))
            .add_plugins((
                meshes::plugin,
                collision::plugin,
                field::plugin,
                kill::plugin,
                game::plugin,
                sleep::plugin,
            ))
            .configure_sets(
                PostUpdate,
                RunParticleTicks.after(TransformSystems::Propagate).after(AssetEventSystems),
            );
    }
}
