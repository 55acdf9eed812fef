use bevy_reflect::Reflect;
use serde::{Deserialize, Serialize};

use super::{is_default, is_one, is_true};
use crate::{ColorValue, Rgba, Scalar};

/// How a particle is drawn: an unlit, two-sided quad.
#[derive(Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Look {
    /// The path of a PNG, TGA, JPEG or BMP picture. Default: a soft dot.
    #[serde(skip_serializing_if = "is_default")]
    pub picture: Option<String>,
    /// The frames to choose from. Default: the whole picture.
    #[serde(skip_serializing_if = "is_default")]
    pub flipbook: Flipbook,
    /// The frame to show, counted from 0, rounded down and wrapped. Default: each once, over life.
    #[serde(skip_serializing_if = "is_default")]
    pub frame: Option<Scalar>,
    /// How it mixes with what is behind it. Default: [`Blend::Alpha`].
    #[serde(skip_serializing_if = "is_default")]
    pub blend: Blend,
    /// Which way the quad is turned. Default: [`Facing::Camera`].
    #[serde(skip_serializing_if = "is_default")]
    pub facing: Facing,
    /// The full width in metres; negative mirrors the picture. Default: 0.1.
    pub size: Scalar,
    /// The full height in metres; negative mirrors the picture. Default: the same as `size`.
    #[serde(skip_serializing_if = "is_default")]
    pub height: Option<Scalar>,
    /// Seconds after birth over which it grows from nothing to its size. Default: 0.
    #[serde(skip_serializing_if = "is_default")]
    pub grow: Scalar,
    /// Seconds before its lifetime ends over which it shrinks to nothing. Default: 0.
    #[serde(skip_serializing_if = "is_default")]
    pub shrink: Scalar,
    /// Degrees anticlockwise on screen. Default: 0.
    #[serde(skip_serializing_if = "is_default")]
    pub roll: Scalar,
    /// Degrees anticlockwise added to `roll` for each second of age. Default: 0.
    #[serde(skip_serializing_if = "is_default")]
    pub spin: Scalar,
    /// Spins half of the particles the other way. Default: `false`.
    #[serde(skip_serializing_if = "is_default")]
    pub spin_either_way: bool,
    /// What the picture's white becomes, and its opacity. Default: white.
    #[serde(skip_serializing_if = "is_default")]
    pub color: ColorValue,
    /// What the picture's black becomes. Default: black.
    #[serde(skip_serializing_if = "is_black")]
    pub dark_color: Rgba,
    /// Multiplies the opacity, which is then held between 0 and 1. Default: 1.
    #[serde(skip_serializing_if = "is_one")]
    pub alpha: Scalar,
    /// Lets solid things hide it. Default: `true`.
    #[serde(skip_serializing_if = "is_true")]
    pub depth_test: bool,
    /// Draws it in back-to-front order with all else that is transparent. Without that it costs
    /// less, and is drawn before everything that is sorted. Default: `true`.
    #[serde(skip_serializing_if = "is_true")]
    pub sorted: bool,
    /// Sorts it as if it were this many metres nearer. Default: 0.
    #[serde(skip_serializing_if = "is_default")]
    pub sort_bias: f32,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            picture: None,
            flipbook: Flipbook::default(),
            frame: None,
            blend: Blend::default(),
            facing: Facing::default(),
            size: 0.1.into(),
            height: None,
            grow: Scalar::ZERO,
            shrink: Scalar::ZERO,
            roll: Scalar::ZERO,
            spin: Scalar::ZERO,
            spin_either_way: false,
            color: ColorValue::default(),
            dark_color: Rgba::BLACK,
            alpha: Scalar::ONE,
            depth_test: true,
            sorted: true,
            sort_bias: 0.0,
        }
    }
}

impl Look {
    /// The paths of the pictures that it uses.
    pub fn pictures(&self) -> impl Iterator<Item = &String> {
        let frames = match &self.flipbook {
            Flipbook::Pictures(paths) => &paths[..],
            _ => &[],
        };
        self.picture.iter().chain(frames)
    }

    /// The same paths as [`Look::pictures`], for renaming.
    pub fn pictures_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let frames = match &mut self.flipbook {
            Flipbook::Pictures(paths) => &mut paths[..],
            _ => &mut [],
        };
        self.picture.iter_mut().chain(frames)
    }
}

fn is_black(color: &Rgba) -> bool {
    *color == Rgba::BLACK
}

/// The frames of a [`Look`].
#[derive(Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
pub enum Flipbook {
    /// One frame: the whole picture.
    #[default]
    Whole,
    /// Columns and rows of equal cells, read from the top left, row by row.
    Grid(u32, u32),
    /// Left, top, width and height in texels. Outside the picture, its edge repeats.
    Rects(Vec<(i32, i32, u32, u32)>),
    /// The path of one picture for each frame, in place of the look's `picture`.
    Pictures(Vec<String>),
}

impl Flipbook {
    /// The number of frames.
    pub fn frame_count(&self) -> usize {
        match self {
            Self::Whole => 1,
            Self::Grid(columns, rows) => columns.saturating_mul(*rows) as usize,
            Self::Rects(rects) => rects.len(),
            Self::Pictures(paths) => paths.len(),
        }
    }
}

/// How a particle mixes with what is behind it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect, Serialize, Deserialize)]
pub enum Blend {
    /// Covers it, as smoke does.
    #[default]
    Alpha,
    /// Adds light to it, as fire does.
    Add,
}

/// Which way a quad is turned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect, Serialize, Deserialize)]
pub enum Facing {
    /// Flat to the screen, upright.
    #[default]
    Camera,
    /// Flat to the screen, with the picture's right along the particle's heading.
    Heading,
}
