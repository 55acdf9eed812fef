//! Draws particles for every `Camera3d`.
//!
//! Each frame the main world packs what a camera sees into instances and sorts them. The render
//! world draws that list, and keeps nothing about any player. All pictures share one
//! atlas and both blends share one pipeline, so a view takes one draw unless some other transparent
//! thing lies among its particles.

mod atlas;
mod cull;
mod gpu;
mod instance;
mod pack;
mod sort;
mod sprites;
mod stats;
mod tile;
mod upload;

use bevy::{camera::visibility::VisibilitySystems, prelude::*};
use cinder_sim::{EffectPlayer, ParticleSystems};

pub use stats::DrawStats;

/// Draws the simulation's particles. Add it after Bevy's rendering plugins.
#[derive(Default)]
pub struct ParticleRenderPlugin;

impl Plugin for ParticleRenderPlugin {
    fn build(&self, app: &mut App) {
        app.register_required_components::<EffectPlayer, Visibility>().init_resource::<DrawStats>();
        if app.get_sub_app(bevy::render::RenderApp).is_none() {
            return;
        }
        app.init_resource::<sprites::Sprites>()
            .init_resource::<cull::DrawLists>()
            .init_resource::<cull::SlotLayers>()
            .add_plugins(gpu::plugin)
            .add_systems(
                PostUpdate,
                // Packing is exclusive so that the main thread shares in it.
                (sprites::follow_classes, cull::follow_players, |world: &mut World| {
                    world.run_system_cached(cull::pack_views).map_err(BevyError::from)
                })
                    .chain()
                    .in_set(ParticleSystems::Cull)
                    .after(VisibilitySystems::VisibilityPropagate),
            );
    }
}
