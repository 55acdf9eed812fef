//! Glare in the lens.

use bevy_reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::{Rgba, model::is_default};

/// Draws a quad over the whole scene while nothing solid hides its centre.
#[derive(Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Flare {
    /// Seconds to appear once it can be seen. Default: 0.1.
    pub fade_in: f32,
    /// Seconds to vanish once it is hidden. Default: 0.1.
    pub fade_out: f32,
    /// Metres toward the camera at which that is tested, to clear its own lamp. Default: 0.1.
    pub margin: f32,
    /// More pictures, along the line from it through the middle of the screen.
    #[serde(skip_serializing_if = "is_default")]
    pub ghosts: Vec<Ghost>,
    /// Leaves the quad itself an ordinary one. Default: `false`.
    #[serde(skip_serializing_if = "is_default")]
    pub ghosts_only: bool,
}

impl Default for Flare {
    fn default() -> Self {
        Self { fade_in: 0.1, fade_out: 0.1, margin: 0.1, ghosts: Vec::new(), ghosts_only: false }
    }
}

/// One reflection of a [`Flare`]. It takes the particle's opacity, and dims toward the screen's edge.
#[derive(Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Ghost {
    /// The path of a picture. Default: a soft dot.
    #[serde(skip_serializing_if = "is_default")]
    pub picture: Option<String>,
    /// 0 is on the particle, 1 in the middle of the screen and 2 opposite. Default: 1.
    pub place: f32,
    /// Its side, as a share of the screen's height. Default: 0.1.
    pub size: f32,
    /// Counts `size` in logical pixels instead. Default: `false`.
    #[serde(skip_serializing_if = "is_default")]
    pub size_in_pixels: bool,
    /// Multiplies the picture. Default: white.
    #[serde(skip_serializing_if = "Rgba::is_white")]
    pub color: Rgba,
    /// Covers what is behind it, and does not add to it. Default: `false`.
    #[serde(skip_serializing_if = "is_default")]
    pub covers: bool,
}

impl Default for Ghost {
    fn default() -> Self {
        Self {
            picture: None,
            place: 1.0,
            size: 0.1,
            size_in_pixels: false,
            color: Rgba::WHITE,
            covers: false,
        }
    }
}
