//! One particle, as the vertex shader reads it.

use std::f32::consts::TAU;

use bevy::{
    mesh::VertexBufferLayout,
    prelude::*,
    render::render_resource::{VertexFormat, VertexStepMode},
};
use bytemuck::{Pod, Zeroable};

/// The brightest that a channel can be, in sRGB. The shader has the same number.
const MAX_BRIGHTNESS: f32 = 16.0;

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Instance {
    pub position: [f32; 3],
    pub size: [f32; 2],
    pub tint: [u16; 4],
    pub heading: [u16; 4],
    pub roll: u16,
    pub sprite: u16,
}

impl Instance {
    pub fn layout() -> VertexBufferLayout {
        use VertexFormat::*;
        VertexBufferLayout::from_vertex_formats(
            VertexStepMode::Instance,
            [Float32x3, Float32x2, Unorm16x4, Unorm16x4, Uint16x2],
        )
    }
}

#[inline(always)]
pub(crate) fn pack_tint(tint: Vec4) -> [u16; 4] {
    unorm(tint * Vec3::splat(1.0 / MAX_BRIGHTNESS).extend(1.0))
}

#[inline(always)]
pub(crate) fn pack_heading(heading: Vec3) -> [u16; 4] {
    unorm(heading.normalize_or_zero().extend(0.0) * 0.5 + 0.5)
}

#[inline(always)]
pub(crate) fn pack_roll(radians: f32) -> u16 {
    (radians * (65536.0 / TAU)) as i64 as u16
}

#[inline(always)]
fn unorm(shares: Vec4) -> [u16; 4] {
    // Adding 2^23 leaves the rounded number in the low bits, and unlike a cast it stays in SIMD.
    (shares.max(Vec4::ZERO).min(Vec4::ONE) * 65535.0 + 8_388_608.0)
        .to_array()
        .map(|sum| sum.to_bits() as u16)
}
