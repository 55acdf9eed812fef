//! Binds each camera's extras.

use bevy::{
    ecs::entity::EntityHashMap,
    prelude::*,
    render::{render_resource::*, renderer::RenderDevice},
};

use super::pipeline::ParticlePipeline;
use crate::list::DrawLists;

/// By camera, for this frame.
#[derive(Resource, Default, Deref)]
pub(super) struct Extras(EntityHashMap<BindGroup>);

pub(super) fn update(
    lists: Res<DrawLists>,
    mut extras: ResMut<Extras>,
    (pipeline, cache, device): (Res<ParticlePipeline>, Res<PipelineCache>, Res<RenderDevice>),
) {
    let layout = cache.get_bind_group_layout(&pipeline.extras_layout);
    let bound = lists.by_camera.iter().filter_map(|(&camera, list)| {
        let view = list.texture.as_ref()?.create_view(&default());
        Some((
            camera,
            device.create_bind_group("particle_extras", &layout, &BindGroupEntries::single(&view)),
        ))
    });
    extras.0 = bound.collect();
}
