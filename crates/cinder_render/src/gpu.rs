//! The render world's side: textures and draws.

mod draw;
mod pipeline;
mod textures;

use std::sync::Arc;

use bevy::{
    asset::embedded_asset,
    core_pipeline::core_3d::Transparent3d,
    pbr::MeshPipelineSystems,
    prelude::*,
    render::{
        MainWorld, Render, RenderApp, RenderStartup, RenderSystems,
        render_phase::AddRenderCommand,
        renderer::{RenderDevice, RenderQueue},
    },
};

use crate::{
    DrawStats,
    cull::DrawLists,
    sprites::{Sheet, Sprites},
};

pub(crate) fn plugin(app: &mut App) {
    embedded_asset!(app, "gpu/particle.wgsl");
    let stats = app.world().resource::<DrawStats>().clone();
    app.sub_app_mut(RenderApp)
        .insert_resource(stats)
        .init_resource::<DrawLists>()
        .init_resource::<WantedSheet>()
        .init_resource::<draw::Runs>()
        .add_render_command::<Transparent3d, draw::DrawParticles>()
        .add_systems(RenderStartup, (pipeline::create.after(MeshPipelineSystems), forget_device))
        .add_systems(ExtractSchedule, extract)
        .add_systems(
            Render,
            (
                // Runs are cut around what everyone else has queued.
                draw::queue.after(RenderSystems::Queue).before(RenderSystems::PhaseSort),
                (textures::update, submit_instances).in_set(RenderSystems::PrepareResources),
                (|stats: Res<DrawStats>| stats.end_frame()).in_set(RenderSystems::Cleanup),
            ),
        );
}

#[derive(Resource, Default)]
struct WantedSheet(Option<Arc<Sheet>>);

fn extract(
    mut main: ResMut<MainWorld>,
    mut lists: ResMut<DrawLists>,
    mut sheet: ResMut<WantedSheet>,
) {
    std::mem::swap(&mut *lists, &mut *main.resource_mut::<DrawLists>());
    sheet.0.clone_from(&main.resource::<Sprites>().sheet);
}

fn submit_instances(
    mut lists: ResMut<DrawLists>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
) {
    match &mut lists.uploader {
        Some(uploader) if uploader.is_on(&device) => uploader.submit(&queue),
        _ => lists.by_camera.clear(),
    }
}

/// Runs for each new device, on which nothing from an earlier one is valid.
fn forget_device(mut commands: Commands) {
    commands.insert_resource(textures::Textures::default());
}
