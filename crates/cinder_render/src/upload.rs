//! Gets instances to the GPU. Threads write them straight into mapped memory, and the render world
//! has only to submit the copies.

use bevy::{
    platform::cell::SyncCell,
    render::render_resource::{Buffer, BufferDescriptor, BufferSize, BufferUsages},
    render::renderer::{RenderDevice, RenderQueue},
};
use cinder_sim::parallel::JOB_SIZE;
use wgpu::{BufferViewMut, CommandEncoder, util::StagingBelt};

use crate::instance::Instance;

const INSTANCE_BYTES: u64 = size_of::<Instance>() as u64;

/// Mapped memory that is used again and again. `Queue::write_buffer` would allocate every frame.
pub(crate) struct Uploader {
    device: RenderDevice,
    belt: SyncCell<StagingBelt>,
    copies: Option<CommandEncoder>,
}

/// Room for some instances.
pub(crate) struct Parcel {
    view: BufferViewMut,
    staging: wgpu::Buffer,
    offset: u64,
    len: usize,
}

impl Parcel {
    pub fn fill(&mut self, instances: &[Instance]) {
        self.view.slice(..size_of_val(instances)).copy_from_slice(bytemuck::cast_slice(instances));
        self.len = instances.len();
    }

    pub fn len(&self) -> usize {
        self.len
    }
}

impl Uploader {
    pub fn new(device: &RenderDevice) -> Self {
        let belt =
            StagingBelt::new(device.wgpu_device().clone(), 8 * JOB_SIZE as u64 * INSTANCE_BYTES);
        Self { device: device.clone(), belt: SyncCell::new(belt), copies: None }
    }

    pub fn is_on(&self, device: &RenderDevice) -> bool {
        self.device.wgpu_device() == device.wgpu_device()
    }

    /// Whether an earlier frame was never submitted, as when rendering has stopped.
    pub fn is_backed_up(&self) -> bool {
        self.copies.is_some()
    }

    pub fn parcel(&mut self, capacity: usize) -> Parcel {
        let size = BufferSize::new(capacity as u64 * INSTANCE_BYTES).expect("no job is empty");
        let slice = self.belt.get().allocate(size, BufferSize::MIN);
        Parcel {
            view: slice.get_mapped_range_mut(),
            staging: slice.buffer().clone(),
            offset: slice.offset(),
            len: 0,
        }
    }

    /// Copies the parcels end to end into `target`, which is replaced if it is too small.
    pub fn send(&mut self, parcels: Vec<Parcel>, target: &mut Option<Buffer>) {
        let bytes = parcels.iter().map(|parcel| parcel.len as u64 * INSTANCE_BYTES).sum::<u64>();
        target.take_if(|buffer| buffer.size() < bytes);
        let target = target.get_or_insert_with(|| {
            self.device.create_buffer(&BufferDescriptor {
                label: Some("particle_instances"),
                size: bytes.max(INSTANCE_BYTES).next_power_of_two(),
                usage: BufferUsages::VERTEX | BufferUsages::COPY_DST,
                mapped_at_creation: false,
            })
        });
        let mut end = 0;
        for Parcel { staging, offset, len, .. } in parcels {
            let copies = self
                .copies
                .get_or_insert_with(|| self.device.create_command_encoder(&Default::default()));
            copies.copy_buffer_to_buffer(
                &staging,
                offset,
                target,
                end,
                len as u64 * INSTANCE_BYTES,
            );
            end += len as u64 * INSTANCE_BYTES;
        }
    }

    pub fn submit(&mut self, queue: &RenderQueue) {
        if let Some(copies) = self.copies.take() {
            self.belt.get().finish();
            queue.submit([copies.finish()]);
            self.belt.get().recall();
        }
    }
}
