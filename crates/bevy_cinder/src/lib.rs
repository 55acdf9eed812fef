//! Particles and effects for Bevy.
//!
//! Add [`CinderPlugins`], and spawn an [`EffectPlayer`](prelude::EffectPlayer) with the handle of
//! an Oni, Turok, WarBirds III or `.fx.ron` file:
//!
//! ```no_run
//! use bevy::prelude::*;
//! use bevy_cinder::prelude::*;
//!
//! fn main() {
//!     App::new().add_plugins((DefaultPlugins, CinderPlugins)).add_systems(Startup, setup).run();
//! }
//!
//! fn setup(mut commands: Commands, assets: Res<AssetServer>) {
//!     commands.spawn((Camera3d::default(), Transform::from_xyz(0.0, 1.0, 5.0)));
//!     commands.spawn(EffectPlayer::new(assets.load("effects/sparks.fx.ron")));
//! }
//! ```
//!
//! With Bevy's `file_watcher` feature, saving the file or any file that it reaches restarts its
//! players with the new version.
//!
//! # Particles are entities
//!
//! A modifier of your own is an ordinary system, in one of the
//! [`ParticleSystems`](prelude::ParticleSystems) sets:
//!
//! ```
//! # use bevy::prelude::*;
//! # use bevy_cinder::prelude::*;
//! fn updraft(mut particles: Query<(&Step, &mut Velocity), With<Particle>>) {
//!     for (step, mut velocity) in &mut particles {
//!         velocity.y += 4.0 * step.0;
//!     }
//! }
//!
//! App::new().add_systems(ParticleUpdate, updraft.in_set(ParticleSystems::Forces));
//! ```
//!
//! # Effects in Rust
//!
//! The types in [`effect`] are the ones that a `.fx.ron` file spells out:
//!
//! ```
//! # use bevy::prelude::*;
//! # use bevy_cinder::prelude::*;
//! use bevy_cinder::effect::{Class, EffectDef, Emitter, Modifier, Rate};
//!
//! fn setup(mut commands: Commands, mut effects: ResMut<Assets<Effect>>) -> Result {
//!     let def = EffectDef::default()
//!         .with_emitter(Emitter { rate: Rate::PerSecond(200.0.into()), speed: (4.0..7.0).into(), ..Emitter::of("drop") })
//!         .with_class("drop", Class { modifiers: vec![Modifier::Gravity(9.8.into())], ..default() });
//!     commands.spawn(EffectPlayer::new(effects.add(Effect::new(def)?)));
//!     Ok(())
//! }
//! ```
//!
//! If the effect names pictures or other files, use [`EffectFiles::load`] instead.

#[cfg(feature = "audio")]
pub mod audio;
#[cfg(feature = "avian3d")]
pub mod avian;
mod diagnostics;
mod draw;
#[cfg(feature = "gizmos")]
pub mod gizmos;
mod impacts;
#[cfg(not(target_arch = "wasm32"))]
mod kpf;
mod loading;
#[cfg(feature = "render")]
pub mod offscreen;
pub mod properties;
mod warbirds;

use bevy::app::{PluginGroup, PluginGroupBuilder};

pub use cinder_effect as effect;
#[cfg(feature = "render")]
pub use cinder_render as render;
pub use cinder_rooms as rooms;
pub use cinder_sim as sim;
pub use diagnostics::ParticleDiagnosticsPlugin;
pub use impacts::{ImpactPlayer, ImpactPlugin, ImpactTable, Impacts};
#[cfg(not(target_arch = "wasm32"))]
pub use kpf::{KpfFaults, KpfPlugin};
pub use loading::{EffectFiles, EffectLoaderPlugin};
pub use warbirds::WarBirdsGroups;

/// What most games use.
pub mod prelude {
    pub use cinder_effect::{Field, FieldKind, Layers};
    pub use cinder_properties::{
        Interact, InteractExt, InteractionReport, Properties, PropertyAppExt, PropertyFiles,
    };
    #[cfg(feature = "render")]
    pub use cinder_render::{
        DrawReadiness, FirstPersonLayers, FirstPersonView, ParticleLightBudget, ParticleMeshes,
        ReadyToDraw,
    };
    pub use cinder_rooms::{Adjoiner, Fixture, NoRoomCulling, Portal, Room, RoomGroup, Rooms};
    pub use cinder_sim::{
        ColliderShape, DamageCause, Effect, EffectBounds, EffectFinished, EffectPlayer,
        EffectSignal, EffectTag, HitKind, Matter, ParticleAppExt, ParticleBlast, ParticleCharacter,
        ParticleClasses, ParticleCollider, ParticleDamage, ParticleField, ParticleHero,
        ParticleHit, ParticleImpact, ParticleKillVolume, ParticleListener, ParticleSettings,
        ParticleShatter, ParticleSound, ParticleSystems, ParticleUpdate, Surface, WhenUnseen,
        components::*,
    };

    #[cfg(feature = "audio")]
    pub use crate::audio::ParticleAudio;
    #[cfg(feature = "gizmos")]
    pub use crate::gizmos::{CinderGizmos, CinderGizmosPlugin};
    pub use crate::{CinderPlugins, EffectFiles, ImpactTable, Impacts};
}

/// The simulation, the asset loader, impacts, rooms, property sets, the renderer and, with their
/// features, sound and the avian3d adapter. Add it after Bevy's own plugins.
pub struct CinderPlugins;

impl PluginGroup for CinderPlugins {
    fn build(self) -> PluginGroupBuilder {
        let group = PluginGroupBuilder::start::<Self>()
            .add(sim::SimulationPlugin)
            .add(EffectLoaderPlugin::default())
            .add(ImpactPlugin)
            .add(rooms::RoomsPlugin)
            .add(properties::PropertiesPlugin)
            .add(properties::PropertyEffectsPlugin);
        #[cfg(feature = "audio")]
        let group = group.add(audio::ParticleAudioPlugin);
        #[cfg(feature = "render")]
        let group = group.add(render::ParticleRenderPlugin);
        #[cfg(feature = "avian3d")]
        let group = group.add(avian::AvianCollisionPlugin);
        group
    }
}

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/archives.md")]
#[doc = include_str!("../../../docs/budgets.md")]
#[doc = include_str!("../../../docs/game.md")]
#[doc = include_str!("../../../docs/world.md")]
#[doc = include_str!("../../../docs/impacts.md")]
#[cfg_attr(feature = "gizmos", doc = include_str!("../../../docs/rooms.md"))]
#[doc = include_str!("../../../docs/properties.md")]
#[doc = include_str!("../../../docs/extending.md")]
#[cfg_attr(feature = "render", doc = include_str!("../../../docs/rendering.md"))]
struct Manual;
