//! Gets instances and extras to the GPU. Threads write them straight into mapped memory, and the
//! render world has only to submit the copies.

use std::sync::Arc;

use bevy::{
    platform::cell::SyncCell,
    prelude::*,
    render::{
        render_resource::*,
        renderer::{RenderDevice, RenderQueue},
    },
};
use bytemuck::Pod;
use wgpu::{BufferViewMut, util::StagingBelt};

use crate::{
    gpu::{create_texture, extent},
    instance::{EXTRAS_WIDTH, Texel},
};

const CHUNK_BYTES: u64 = 1 << 20;
const ROW_BYTES: u32 = (EXTRAS_WIDTH * size_of::<Texel>()) as u32;

/// Whether the device has gone, which would make any use of mapped memory panic. It overwrites the
/// start of `scrap`.
pub(crate) fn is_lost(queue: &RenderQueue, scrap: &Buffer) -> bool {
    queue.write_buffer_with(scrap, 0, BufferSize::new(4).expect("4 is not 0")).is_none()
}

/// Mapped memory that is used again and again. `Queue::write_buffer` would allocate every frame.
pub(crate) struct Uploader {
    device: RenderDevice,
    queue: RenderQueue,
    /// Written to only to learn whether the device is still there.
    canary: Buffer,
    belt: SyncCell<StagingBelt>,
    copies: Option<CommandEncoder>,
}

/// Room for some bytes.
pub(crate) struct Parcel {
    view: BufferViewMut,
    staging: wgpu::Buffer,
    offset: u64,
    bytes: u64,
}

impl Parcel {
    pub fn fill<T: Pod>(&mut self, items: &[T]) {
        self.view.slice(..size_of_val(items)).copy_from_slice(bytemuck::cast_slice(items));
        self.bytes = size_of_val(items) as u64;
    }

    /// How many it was filled with.
    pub fn count<T>(&self) -> usize {
        self.bytes as usize / size_of::<T>()
    }
}

impl Uploader {
    pub fn new(device: &RenderDevice, queue: &RenderQueue) -> Self {
        let canary = device.create_buffer(&BufferDescriptor {
            label: Some("particle_canary"),
            size: 4,
            usage: BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let belt = StagingBelt::new(device.wgpu_device().clone(), CHUNK_BYTES);
        Self {
            device: device.clone(),
            queue: queue.clone(),
            canary,
            belt: SyncCell::new(belt),
            copies: None,
        }
    }

    /// Devices themselves compare equal to those that replace them.
    pub fn is_on(&self, queue: &RenderQueue) -> bool {
        Arc::ptr_eq(&self.queue, queue)
    }

    pub fn is_lost(&self) -> bool {
        is_lost(&self.queue, &self.canary)
    }

    /// Whether an earlier frame was never submitted, as when rendering has stopped.
    pub fn is_backed_up(&self) -> bool {
        self.copies.is_some()
    }

    /// Room for `count` items, which is not 0.
    pub fn parcel<T>(&mut self, count: usize) -> Parcel {
        let bytes = (count * size_of::<T>()) as u64;
        // The belt keeps every chunk that it has made, so those that are too large come in few sizes.
        let bytes = if bytes > CHUNK_BYTES { bytes.next_power_of_two() } else { bytes };
        let [size, alignment] = [bytes, size_of::<Texel>() as u64]
            .map(|it| BufferSize::new(it).expect("no job is empty"));
        let slice = self.belt.get().allocate(size, alignment);
        Parcel {
            view: slice.get_mapped_range_mut(),
            staging: slice.buffer().clone(),
            offset: slice.offset(),
            bytes: 0,
        }
    }

    fn copies(&mut self) -> &mut CommandEncoder {
        self.copies.get_or_insert_with(|| self.device.create_command_encoder(&default()))
    }

    /// Copies the parcels end to end into `target`, which is replaced if it is too small.
    pub fn send_instances(&mut self, parcels: Vec<Parcel>, target: &mut Option<Buffer>) {
        let total = parcels.iter().map(|parcel| parcel.bytes).sum::<u64>();
        target.take_if(|buffer| buffer.size() < total);
        let target = target.get_or_insert_with(|| {
            self.device.create_buffer(&BufferDescriptor {
                label: Some("particle_instances"),
                size: total.max(1024).next_power_of_two(),
                usage: BufferUsages::VERTEX | BufferUsages::COPY_DST,
                mapped_at_creation: false,
            })
        });
        let mut end = 0;
        for Parcel { staging, offset, bytes, .. } in parcels {
            self.copies().copy_buffer_to_buffer(&staging, offset, target, end, bytes);
            end += bytes;
        }
    }

    /// The same for whole rows of extras. They are a texture, since WebGL2 has no storage buffers.
    pub fn send_extras(&mut self, parcels: Vec<Parcel>, target: &mut Option<Texture>) {
        let rows = |parcel: &Parcel| parcel.bytes as u32 / ROW_BYTES;
        let total: u32 = parcels.iter().map(rows).sum();
        target.take_if(|texture| texture.height() < total);
        let target = target.get_or_insert_with(|| {
            let size = UVec3::new(EXTRAS_WIDTH as u32, total.next_power_of_two(), 1);
            create_texture(&self.device, "particle_extras", size, 1, TextureFormat::Rgba32Uint)
        });
        let mut origin = Origin3d::ZERO;
        for parcel in parcels {
            let layout = TexelCopyBufferLayout {
                offset: parcel.offset,
                bytes_per_row: Some(ROW_BYTES),
                ..default()
            };
            self.copies().copy_buffer_to_texture(
                TexelCopyBufferInfo { buffer: &parcel.staging, layout },
                TexelCopyTextureInfo { origin, ..target.as_image_copy() },
                extent(UVec3::new(EXTRAS_WIDTH as u32, rows(&parcel), 1)),
            );
            origin.y += rows(&parcel);
        }
    }

    pub fn submit(&mut self) {
        if let Some(copies) = self.copies.take() {
            self.belt.get().finish();
            self.queue.submit([copies.finish()]);
            self.belt.get().recall();
        }
    }
}
