//! The render world's side: textures, pipelines and draws.

mod draw;
mod extras;
mod models;
mod pipeline;
mod probes;
mod queue;
mod textures;

use std::sync::Arc;

use bevy::{
    asset::embedded_asset,
    core_pipeline::{
        Core3d, Core3dSystems,
        core_3d::{Transparent3d, main_transparent_pass_3d},
    },
    pbr::MeshPipelineSystems,
    prelude::*,
    render::{
        MainWorld, Render, RenderApp, RenderStartup, RenderSystems, render_phase::AddRenderCommand,
        renderer::RenderQueue,
    },
    shader::load_shader_library,
};

pub(crate) use textures::{create_texture, extent};

use crate::{
    DrawStats,
    flares::Flares,
    list::DrawLists,
    ready::Compiled,
    styles::{Sheet, Styles},
};

pub(crate) fn plugin(app: &mut App) {
    load_shader_library!(app, "gpu/shaders/lighting.wgsl");
    load_shader_library!(app, "gpu/shaders/particle.wgsl");
    embedded_asset!(app, "gpu/shaders/vertex.wgsl");
    embedded_asset!(app, "gpu/shaders/fragment.wgsl");
    let world = app.world();
    let (stats, compiled) =
        (world.resource::<DrawStats>().clone(), world.resource::<Compiled>().clone());
    let answers = world.resource::<Flares>().answers.clone();
    let sheet = WantedSheet(world.resource::<Styles>().sheet.clone());
    let prepare = (textures::update, models::update, extras::update);
    app.sub_app_mut(RenderApp)
        .insert_resource(stats)
        .insert_resource(compiled)
        .insert_resource(answers)
        .insert_resource(sheet)
        .init_resource::<DrawLists>()
        .init_resource::<queue::Items>()
        .add_render_command::<Transparent3d, draw::DrawParticles>()
        .add_systems(RenderStartup, (pipeline::create.after(MeshPipelineSystems), forget_device))
        .add_systems(ExtractSchedule, extract)
        .add_systems(
            Render,
            (
                // Runs are cut around what everyone else has queued.
                (submit_instances, pipeline::specialize, queue::queue)
                    .chain()
                    .after(RenderSystems::Queue)
                    .before(RenderSystems::PhaseSort),
                prepare.in_set(RenderSystems::PrepareResources),
                (pipeline::report, |stats: Res<DrawStats>| stats.end_frame())
                    .in_set(RenderSystems::Cleanup),
            ),
        )
        .add_systems(
            Core3d,
            probes::test_flares.after(main_transparent_pass_3d).in_set(Core3dSystems::MainPass),
        );
}

#[derive(Resource, Deref)]
struct WantedSheet(Arc<Sheet>);

fn extract(
    mut main: ResMut<MainWorld>,
    mut lists: ResMut<DrawLists>,
    mut sheet: ResMut<WantedSheet>,
) {
    std::mem::swap(&mut *lists, &mut *main.resource_mut::<DrawLists>());
    sheet.0.clone_from(&main.resource::<Styles>().sheet);
}

fn submit_instances(mut lists: ResMut<DrawLists>, queue: Res<RenderQueue>) {
    match &mut lists.uploader {
        Some(uploader) if uploader.is_on(&queue) => uploader.submit(),
        _ => lists.by_camera.clear(),
    }
}

/// Runs for each new device, on which nothing from an earlier one is valid.
fn forget_device(mut commands: Commands) {
    commands.insert_resource(textures::Textures::default());
    commands.insert_resource(models::Models::default());
    commands.insert_resource(extras::Extras::default());
}
