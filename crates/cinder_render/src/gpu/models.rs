//! Keeps the meshes of mesh particles on the GPU.

use std::sync::Arc;

use bevy::{
    prelude::*,
    render::{render_resource::*, renderer::RenderDevice},
};

use super::WantedSheet;
use crate::model::ModelData;

/// By group.
#[derive(Resource, Default)]
pub(super) struct Models(pub Vec<Option<GpuModel>>);

#[derive(Clone)]
pub(super) struct GpuModel {
    pub data: Arc<ModelData>,
    pub vertices: Buffer,
    pub indices: Buffer,
}

pub(super) fn update(
    sheet: Res<WantedSheet>,
    mut models: ResMut<Models>,
    device: Res<RenderDevice>,
) {
    let buffer = |contents: &[u8], usage| {
        device.create_buffer_with_data(&BufferInitDescriptor {
            label: Some("particle_mesh"),
            contents,
            usage,
        })
    };
    let model = |data: &Arc<ModelData>| {
        let present = models.0.iter().flatten().find(|model| Arc::ptr_eq(&model.data, data));
        present.cloned().unwrap_or_else(|| GpuModel {
            data: data.clone(),
            vertices: buffer(bytemuck::cast_slice(&data.vertices), BufferUsages::VERTEX),
            indices: buffer(bytemuck::cast_slice(&data.indices), BufferUsages::INDEX),
        })
    };
    models.0 = sheet.groups.iter().map(|group| group.model.as_ref().map(model)).collect();
}
