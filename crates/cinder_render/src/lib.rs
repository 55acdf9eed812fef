//! Draws particles for every `Camera3d`.
//!
//! Each frame the main world packs what a camera sees into instances and sorts them. The render
//! world draws that list, and keeps nothing about any player. All pictures share one atlas, and
//! most looks share one pipeline, so a view often takes one draw.

mod atlas;
mod audience;
mod decals;
mod eye;
mod flares;
mod gpu;
mod indoors;
mod instance;
mod layers;
mod lights;
mod list;
mod material;
mod model;
mod outside;
mod pack;
mod ready;
mod ribbons;
mod seen;
mod sort;
mod sprite;
mod stats;
mod styles;
mod tile;
mod upload;

use bevy::{
    camera::{CameraUpdateSystems, visibility::VisibilitySystems},
    light::SimulationLightSystems,
    prelude::*,
    render::RenderApp,
};
use cinder_rooms::{RoomSystems, Rooms};
use cinder_sim::{
    EffectPlayer, ParticleClasses, ParticleSystems, RunParticleTicks, WakeEffects, scene::Unseen,
};

pub use eye::FirstPersonView;
pub use layers::FirstPersonLayers;
pub use lights::{ParticleLight, ParticleLightBudget};
pub use outside::ParticleMeshes;
pub use ready::{DrawReadiness, ReadyToDraw};
pub use stats::DrawStats;

/// Draws the simulation's particles. Add it after Bevy's rendering plugins.
#[derive(Default)]
pub struct ParticleRenderPlugin;

impl Plugin for ParticleRenderPlugin {
    fn build(&self, app: &mut App) {
        app.register_required_components::<EffectPlayer, Visibility>()
            .init_resource::<DrawStats>()
            .init_resource::<DrawReadiness>()
            .init_resource::<ParticleLightBudget>()
            .init_resource::<ParticleMeshes>()
            .add_message::<ReadyToDraw>();
        if app.get_sub_app(RenderApp).is_none() {
            return;
        }
        // Packing is exclusive so that the main thread shares in it.
        let pack = |world: &mut World| -> Result {
            world.run_system_cached(ribbons::join_ribbons)?;
            world.run_system_cached(list::pack_views)?;
            world.resource_mut::<Unseen>().mark_shown();
            Ok(())
        };
        let cull = (
            (outside::follow_assets, styles::follow_classes).chain(),
            (layers::follow_players, eye::follow_cameras).chain().after(CameraUpdateSystems),
            (audience::place_viewers, audience::find_seen)
                .after(RoomSystems::Walk)
                .before(WakeEffects),
            lights::place_lights.after(WakeEffects).before(SimulationLightSystems::UpdateBounds),
            (decals::follow_decals, flares::follow_flares),
            pack,
        );
        app.init_resource::<outside::OutsideAssets>()
            .init_resource::<Rooms>()
            .init_resource::<indoors::SlotHints>()
            .init_resource::<styles::Styles>()
            .init_resource::<layers::SlotLayers>()
            .init_resource::<eye::Eyes>()
            .init_resource::<decals::Decals>()
            .init_resource::<ribbons::Ribbons>()
            .init_resource::<flares::Flares>()
            .init_resource::<list::DrawLists>()
            .init_resource::<ready::Compiled>()
            .add_plugins(gpu::plugin)
            .add_observer(layers::follow_last_moment)
            .configure_sets(
                PostUpdate,
                RunParticleTicks.after(VisibilitySystems::VisibilityPropagate),
            )
            .configure_sets(
                PostUpdate,
                (RoomSystems::Walk, RoomSystems::Filter).in_set(ParticleSystems::Cull),
            )
            .add_systems(PostUpdate, ready::release_classes.before(RunParticleTicks))
            .add_systems(PostUpdate, cull.chain().in_set(ParticleSystems::Cull));
    }

    fn finish(&self, app: &mut App) {
        if app.get_sub_app(RenderApp).is_some() {
            app.world_mut().resource_mut::<ParticleClasses>().hold_new_classes();
        }
    }
}
