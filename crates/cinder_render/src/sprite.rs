//! A *sprite* is one frame of one look: where it is in the atlas, and how it is drawn.

use bevy::prelude::*;
use bytemuck::{Pod, Zeroable};
use cinder_effect::{Blend, Look, Mirror, Repeat, View};

use crate::atlas::Placed;

/// An instance names its sprite in 16 bits.
pub(crate) const MAX_SPRITES: usize = 1 << 16;

// The shader has the same bits.
const MIRROR_WIDTH: u8 = 1;
const MIRROR_HEIGHT: u8 = 2;
const REPEAT_WIDTH: u8 = 4;
const REPEAT_HEIGHT: u8 = 8;

/// The shader reads this as four texels. All zeros draws nothing.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Sprite {
    /// Left, top, width and height in texels.
    rect: [f32; 4],
    dark_color: [f32; 3],
    layer: f32,
    /// 1 covers what is behind, and 0 adds to it.
    coverage: f32,
    brightness: f32,
    cutoff: f32,
    fog: f32,
    /// The sprite that it blends into.
    next: f32,
    soft: f32,
    self_illumination: f32,
    wrapping: f32,
}

impl Sprite {
    pub fn new(look: &Look, placed: &Placed, next: usize) -> Self {
        let (origin, size) = (placed.origin.as_vec3(), placed.tile.stored_size().as_vec2());
        Self {
            rect: [origin.x, origin.y, size.x, size.y],
            dark_color: Vec4::from(look.dark_color.0).xyz().into(),
            layer: origin.z,
            coverage: f32::from(look.blend != Blend::Add),
            brightness: look.brightness,
            cutoff: if let Blend::Cutout(cutoff) = look.blend { cutoff } else { 0.0 },
            fog: f32::from(look.fog && look.view != View::Screen),
            next: next as f32,
            soft: look.soft,
            self_illumination: if look.is_lit() { look.self_illumination } else { 1.0 },
            wrapping: wrapping(look).into(),
        }
    }
}

fn wrapping(look: &Look) -> u8 {
    let mirrors = match look.mirror {
        Mirror::None => 0,
        Mirror::Width => MIRROR_WIDTH,
        Mirror::Height => MIRROR_HEIGHT,
        Mirror::Both => MIRROR_WIDTH | MIRROR_HEIGHT,
    };
    match &look.ribbon {
        Some(ribbon) if ribbon.repeat != Repeat::Once => mirrors | REPEAT_HEIGHT,
        _ if look.mesh.is_some() => mirrors | REPEAT_WIDTH | REPEAT_HEIGHT,
        _ => mirrors,
    }
}
