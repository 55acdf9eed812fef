//! One particle, as the vertex shader reads it.

use std::f32::consts::TAU;

use bevy::{
    mesh::VertexBufferLayout,
    prelude::*,
    render::render_resource::{VertexFormat, VertexStepMode},
};
use bytemuck::{Pod, Zeroable, must_cast};

/// The brightest that a channel can be, in sRGB. The shader has the same number.
const MAX_BRIGHTNESS: f32 = 16.0;

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Instance {
    pub position: [f32; 3],
    /// For a patch, the share of its next frame and a random number instead.
    pub size: u32,
    pub tint: [u32; 2],
    /// One of [`billboard`], [`sheet`] and [`patch`], perhaps with [`ON_TOP`].
    pub form: u32,
    /// For a sheet, a random number instead. For a patch, the texels from one end to the other.
    pub roll: u16,
    pub sprite: u16,
}

impl Instance {
    pub fn layout() -> VertexBufferLayout {
        use VertexFormat::*;
        VertexBufferLayout::from_vertex_formats(
            VertexStepMode::Instance,
            [Float32x3, Float16x2, Unorm16x4, Uint32, Uint16x2],
        )
    }
}

/// Sixteen bytes of a view's *extras*, the texture that holds what does not fit in an instance.
pub(crate) type Texel = [u32; 4];

/// Texels in a row of the extras. The shader has the same number.
pub(crate) const EXTRAS_WIDTH: usize = 2048;

pub(crate) fn texel(vector: Vec3A, last: f32) -> Texel {
    must_cast(vector.extend(last).to_array())
}

/// Draws it in front of all that is solid.
pub(crate) const ON_TOP: u32 = 1 << 29;

/// A quad that is flat to the screen, with its right side along a unit vector there, and a share of
/// its next frame.
#[inline(always)]
pub(crate) fn billboard(right: Vec2, blend: f32) -> u32 {
    // An even number of steps, so that the middle one is exactly zero.
    let [x, y, blend, _] = quantise((right * 0.5 + 0.5).extend(blend * 0.5).extend(0.0), 1022.0);
    x & 1023 | (y & 1023) << 10 | (blend & 511) << 20
}

/// A quad or a mesh whose three axes are in the extras, from texel `first` on.
pub(crate) fn sheet(first: u32) -> u32 {
    1 << 30 | first
}

/// A quad whose corners are in the extras, as two texels each.
pub(crate) fn patch(first: u32) -> u32 {
    2 << 30 | first
}

/// The low 16 bits of each half of a word. Working on two floats in one word keeps these functions
/// in registers.
const LOW_HALVES: u64 = 0x0000_ffff_0000_ffff;

/// As two half floats. With no odd cases to keep, this is far cheaper than a full conversion.
#[inline(always)]
pub(crate) fn pack_size(size: Vec2) -> u32 {
    const SMALLEST: f32 = 1.0 / (1 << 14) as f32;
    const LARGEST: f32 = 65504.0;
    /// Moves the exponent to a half float's bias, and rounds.
    const REBIAS: u64 = ((112 << 23) - (1 << 12)) * 0x1_0000_0001;
    let held = size.xyxy().abs().max(Vec4::splat(SMALLEST)).min(Vec4::splat(LARGEST));
    let magnitudes =
        must_cast::<_, u64>(held.xy().to_array()).wrapping_sub(REBIAS) >> 13 & LOW_HALVES;
    let halves = magnitudes | must_cast::<_, u64>(size.to_array()) >> 16 & 0x8000_0000_8000;
    (halves | halves >> 16) as u32
}

#[inline(always)]
pub(crate) fn pack_tint(tint: Vec4) -> [u32; 2] {
    let shares = tint * Vec3::splat(1.0 / MAX_BRIGHTNESS).extend(1.0);
    let [red_blue, green_alpha]: [u64; 2] = must_cast(quantise(shares.xzyw(), 65535.0));
    must_cast(red_blue & LOW_HALVES | (green_alpha & LOW_HALVES) << 16)
}

/// Two numbers from 0 to 1.
pub(crate) fn pack_shares(shares: Vec2) -> u32 {
    let [x, y, ..] = quantise(shares.xyxy(), 65535.0);
    x & 0xffff | y << 16
}

#[inline(always)]
pub(crate) fn pack_roll(radians: f32) -> u16 {
    (radians * (65536.0 / TAU)) as i64 as u16
}

/// Leaves each rounded number in the low bits of its word, by adding 2^23, which unlike a cast
/// stays in SIMD.
#[inline(always)]
fn quantise(shares: Vec4, steps: f32) -> [u32; 4] {
    must_cast((shares.max(Vec4::ZERO).min(Vec4::ONE) * steps + 8_388_608.0).to_array())
}
