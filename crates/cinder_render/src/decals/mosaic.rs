//! The triangles of all decals of one material, and their copy on the GPU.

use std::sync::Arc;

use bevy::{
    mesh::VertexBufferLayout,
    prelude::*,
    render::{
        render_resource::{Buffer, BufferDescriptor, BufferUsages, VertexFormat, VertexStepMode},
        renderer::{RenderDevice, RenderQueue},
    },
};
use bytemuck::{Pod, Zeroable};

use super::cut::Piece;

/// That takes 160 MB.
const MAX_VERTICES: usize = 4_000_000;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct DecalVertex {
    /// These two are on its surface's axes.
    position: [f32; 3],
    normal: [f32; 3],
    flat: [f32; 2],
    mark: u32,
    surface: u32,
}

impl DecalVertex {
    pub fn layout() -> VertexBufferLayout {
        use VertexFormat::*;
        let formats = [Float32x3, Float32x3, Float32x2, Uint32x2];
        VertexBufferLayout::from_vertex_formats(VertexStepMode::Vertex, formats)
    }
}

#[derive(Default)]
pub(super) struct Mosaic {
    vertices: Vec<DecalVertex>,
    /// It is only ever added to, since the render world may be drawing the last frame from it.
    buffer: Option<(Buffer, RenderQueue)>,
    uploaded: usize,
}

impl Mosaic {
    /// Returns how many vertices that took.
    pub fn add(&mut self, piece: &Piece, mark: u32, surface: u32) -> usize {
        if self.vertices.len() >= MAX_VERTICES {
            warn_once!("decals have over {MAX_VERTICES} vertices, so new ones are not drawn");
            return 0;
        }
        let (before, to_surface) = (self.vertices.len(), piece.placed.inverse());
        let normal = (piece.placed.matrix3.transpose() * piece.normal).into();
        let fan = piece.corners[1..].array_windows().flat_map(|&[b, c]| [piece.corners[0], b, c]);
        self.vertices.extend(fan.map(|corner| DecalVertex {
            position: to_surface.transform_point3(corner.world).into(),
            normal,
            flat: corner.flat.into(),
            mark,
            surface,
        }));
        self.vertices.len() - before
    }

    /// Gives the vertices the new places of their marks, and drops those with none. Returns whether
    /// any are left.
    pub fn renumber(&mut self, marks: &[Option<u32>], mut surface: impl FnMut(u32) -> u32) -> bool {
        self.vertices.retain_mut(|vertex| {
            let Some(mark) = marks[vertex.mark as usize] else { return false };
            (vertex.mark, vertex.surface) = (mark, surface(vertex.surface));
            true
        });
        self.buffer = None;
        !self.vertices.is_empty()
    }

    /// The buffer and its number of vertices, unless that is 0.
    pub fn upload(&mut self, device: &RenderDevice, queue: &RenderQueue) -> Option<(Buffer, u32)> {
        let bytes = Some(size_of_val(&self.vertices[..]) as u64).filter(|&bytes| bytes > 0)?;
        self.buffer.take_if(|(buffer, own)| buffer.size() < bytes || !Arc::ptr_eq(own, queue));
        let (buffer, _) = self.buffer.get_or_insert_with(|| {
            self.uploaded = 0;
            let descriptor = BufferDescriptor {
                label: Some("decal_vertices"),
                size: bytes.next_power_of_two(),
                usage: BufferUsages::VERTEX | BufferUsages::COPY_DST,
                mapped_at_creation: false,
            };
            (device.create_buffer(&descriptor), queue.clone())
        });
        let (old, new) =
            self.vertices.split_at(std::mem::replace(&mut self.uploaded, self.vertices.len()));
        if !new.is_empty() {
            queue.write_buffer(buffer, size_of_val(old) as u64, bytemuck::cast_slice(new));
        }
        Some((buffer.clone(), self.uploaded as u32))
    }
}
