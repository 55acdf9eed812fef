//! Each camera's extras, as a texture, since WebGL2 has no storage buffers.

use bevy::{
    ecs::entity::EntityHashMap,
    prelude::*,
    render::{
        render_resource::*,
        renderer::{RenderDevice, RenderQueue},
    },
};

use super::{
    pipeline::ParticlePipeline,
    textures::{create, write},
};
use crate::{instance::EXTRAS_WIDTH, list::DrawLists};

#[derive(Resource, Default)]
pub(super) struct Extras(EntityHashMap<(Texture, BindGroup)>);

impl Extras {
    pub fn of(&self, camera: Entity) -> Option<&BindGroup> {
        self.0.get(&camera).map(|(_, bind_group)| bind_group)
    }
}

pub(super) fn update(
    lists: Res<DrawLists>,
    mut extras: ResMut<Extras>,
    (pipeline, cache): (Res<ParticlePipeline>, Res<PipelineCache>),
    (device, queue): (Res<RenderDevice>, Res<RenderQueue>),
) {
    let rows =
        |camera| lists.by_camera.get(&camera).map(|list| (list.extras.len() / EXTRAS_WIDTH) as u32);
    extras
        .0
        .retain(|&camera, (texture, _)| rows(camera).is_some_and(|rows| rows <= texture.height()));
    for (&camera, list) in &lists.by_camera {
        let size = UVec2::new(EXTRAS_WIDTH as u32, rows(camera).unwrap_or(0));
        let (texture, _) = extras.0.entry(camera).or_insert_with(|| {
            let size = UVec3::new(size.x, size.y.next_power_of_two(), 1);
            let texture = create(&device, "particle_extras", size, 1, TextureFormat::Rgba32Uint);
            let bind_group = device.create_bind_group(
                "particle_extras",
                &cache.get_bind_group_layout(&pipeline.extras_layout),
                &BindGroupEntries::single(&texture.create_view(&default())),
            );
            (texture, bind_group)
        });
        if size.y > 0 {
            write(&queue, texture, 0, UVec3::ZERO, size, bytemuck::cast_slice(&list.extras));
        }
    }
}
