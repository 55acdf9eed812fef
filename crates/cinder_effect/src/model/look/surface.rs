//! How a picture is laid on a particle, and mixed with the scene.

use bevy_reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::{Scalar, model::is_default};

/// The frames of a [`Look`](crate::Look).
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

/// Cuts a quad, picture and all, and leaves the rest where it was. Each number is a share of its width.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Crop {
    /// How much is cut off the picture's left. Default: 0.
    #[serde(skip_serializing_if = "is_default")]
    pub left: Scalar,
    /// The same on its right.
    #[serde(skip_serializing_if = "is_default")]
    pub right: Scalar,
    /// Moves it to the right. Unlike a pivot, this may change. Default: 0.
    #[serde(skip_serializing_if = "is_default")]
    pub slide: Scalar,
}

/// Shows a picture beside its mirror image, within one particle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect, Serialize, Deserialize)]
pub enum Mirror {
    /// The picture fills the particle.
    #[default]
    None,
    /// It is the left half.
    Width,
    /// It is the lower half.
    Height,
    /// It is the lower left quarter.
    Both,
}

/// How a particle mixes with what is behind it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
pub enum Blend {
    /// Covers it, as smoke does.
    #[default]
    Alpha,
    /// As `Alpha`, for a picture whose colours are already multiplied by its alpha. Colour beyond
    /// that adds light, so one picture can hold both fire and smoke.
    Premultiplied,
    /// Adds light to it, as fire does.
    Add,
    /// Darkens and stains it. White changes nothing.
    Multiply,
    /// Is solid where its opacity reaches this, from 0 to 1, and absent elsewhere. It needs no
    /// sorting.
    Cutout(f32),
}
