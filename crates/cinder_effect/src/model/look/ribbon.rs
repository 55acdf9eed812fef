//! Bands that join particles.

use bevy_reflect::Reflect;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{
    Rgba,
    model::{is_default, is_true},
};

/// Joins the particles of one emitter of one host into a band, in their order of birth. Each gives
/// the band its width and colour there. The picture's width runs across it, with its top toward the
/// oldest. A teleport, or starting the emitter again, begins a new band.
#[derive(Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Ribbon {
    /// What its cross-section is laid on. Default: [`RibbonAxes::Path`].
    #[serde(skip_serializing_if = "is_default")]
    pub axes: RibbonAxes,
    /// How the picture runs along it. Default: [`Repeat::Once`].
    #[serde(skip_serializing_if = "is_default")]
    pub repeat: Repeat,
    /// Joins the newest particle to the place on its host where it was born, while that is
    /// emitting. Default: `true`.
    #[serde(skip_serializing_if = "is_true")]
    pub to_emitter: bool,
    /// Leaves a gap between particles more than this many metres apart. Default: no limit.
    #[serde(skip_serializing_if = "is_default")]
    pub longest: Option<f32>,
    /// Its cross-section: two or more edges, each joined to the one before. Default: a flat band
    /// from -0.5 to 0.5 along X.
    #[serde(skip_serializing_if = "is_default")]
    pub edges: Vec<Edge>,
    /// Joins the last edge to the first. Default: `false`.
    #[serde(skip_serializing_if = "is_default")]
    pub closed: bool,
}

impl Default for Ribbon {
    fn default() -> Self {
        Self {
            axes: RibbonAxes::default(),
            repeat: Repeat::default(),
            to_emitter: true,
            longest: None,
            edges: Vec::new(),
            closed: false,
        }
    }
}

/// The axes of a [`Ribbon`]'s cross-section.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect, Serialize, Deserialize)]
pub enum RibbonAxes {
    /// X is across the path as the camera sees it, Y is along it and Z is toward the camera.
    #[default]
    Path,
    /// Each particle's own, which makes the class oriented.
    Particle,
    /// The camera's: right, up and back.
    Camera,
}

/// How a picture runs along a [`Ribbon`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
pub enum Repeat {
    /// Stretched over the whole band.
    #[default]
    Once,
    /// Once for this many firings of the emitter, which keeps it still on the band.
    Every(f32),
}

/// A line along a [`Ribbon`].
#[derive(Clone, Copy, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Edge {
    /// Where it passes a newborn particle, in multiples of that one's `size`. Default: `(0, 0, 0)`.
    pub at: Vec3,
    /// The same at the end of the particle's life. Default: as `at`.
    #[serde(skip_serializing_if = "is_default")]
    pub end_at: Option<Vec3>,
    /// Multiplies a newborn particle's colour and opacity there. Default: white.
    #[serde(skip_serializing_if = "Rgba::is_white")]
    pub color: Rgba,
    /// The same at the end of the particle's life. Default: as `color`.
    #[serde(skip_serializing_if = "is_default")]
    pub end_color: Option<Rgba>,
}

impl Default for Edge {
    fn default() -> Self {
        Self { at: Vec3::ZERO, end_at: None, color: Rgba::WHITE, end_color: None }
    }
}
