//! What a benchmark draws on.

use std::sync::Arc;

use bevy::{
    prelude::*,
    render::{renderer::*, settings::RenderCreation},
    tasks::block_on,
};

#[derive(Clone, Copy, PartialEq)]
pub enum Device {
    /// Accepts all work and does none.
    None,
    /// The machine's GPU, or its software driver.
    Real,
}

impl Device {
    pub fn create(self) -> Result<RenderCreation> {
        match self {
            Self::None => no_device(),
            Self::Real => Ok(default()),
        }
    }
}

fn no_device() -> Result<RenderCreation> {
    let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
    descriptor.backends = wgpu::Backends::NOOP;
    descriptor.backend_options.noop.enable = true;
    let instance = wgpu::Instance::new(descriptor);
    let adapter = block_on(instance.request_adapter(&default()))?;
    let (device, queue) = block_on(adapter.request_device(&wgpu::DeviceDescriptor {
        // bevy_firework needs the feature, and bevy_hanabi the limits of a desktop GPU.
        required_features: wgpu::Features::FLOAT32_FILTERABLE,
        required_limits: wgpu::Limits { max_storage_buffers_per_shader_stage: 16, ..default() },
        ..default()
    }))?;
    Ok(RenderCreation::manual(
        device.into(),
        RenderQueue(Arc::new(WgpuWrapper::new(queue))),
        RenderAdapterInfo(WgpuWrapper::new(adapter.get_info())),
        RenderAdapter(Arc::new(WgpuWrapper::new(adapter))),
        RenderInstance(Arc::new(WgpuWrapper::new(instance))),
    ))
}
