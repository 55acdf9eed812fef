//! Copies each view's instances to the GPU, in the order of drawing.

use bevy::{
    ecs::entity::EntityHashMap,
    prelude::*,
    render::{
        render_resource::{Buffer, BufferDescriptor, BufferSize, BufferUsages},
        renderer::{RenderDevice, RenderQueue},
    },
};

use crate::{cull::DrawLists, instance::Instance};

/// By the camera's entity in the main world.
#[derive(Resource, Default)]
pub(super) struct InstanceBuffers(pub EntityHashMap<Buffer>);

pub(super) fn upload(
    lists: Res<DrawLists>,
    mut buffers: ResMut<InstanceBuffers>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
) {
    buffers.0.retain(|camera, _| lists.0.contains_key(camera));
    for (&camera, list) in &lists.0 {
        let bytes = ((list.unsorted_len() + list.sorted.len()) * size_of::<Instance>()) as u64;
        let Some(size) = BufferSize::new(bytes) else { continue };
        if buffers.0.get(&camera).is_none_or(|buffer| buffer.size() < bytes) {
            let descriptor = BufferDescriptor {
                label: Some("particle_instances"),
                size: bytes.next_power_of_two(),
                usage: BufferUsages::VERTEX | BufferUsages::COPY_DST,
                mapped_at_creation: false,
            };
            buffers.0.insert(camera, device.create_buffer(&descriptor));
        }
        let Some(mut staging) = queue.write_buffer_with(&buffers.0[&camera], 0, size) else {
            continue;
        };
        let mut written = 0;
        let mut write = |instances: &[Instance]| {
            let bytes: &[u8] = bytemuck::cast_slice(instances);
            staging.slice(written..written + bytes.len()).copy_from_slice(bytes);
            written += bytes.len();
        };
        list.unsorted.iter().for_each(|range| write(&list.instances[range.clone()]));
        list.sorted
            .iter()
            .for_each(|item| write(std::slice::from_ref(&list.instances[item.index as usize])));
    }
}
