//! The game's units, and its random values, in the model's terms.

use cinder_effect::Scalar;
use glam::Vec3;

/// The game's base length, in its own units.
pub(super) const BASE_LENGTH: f32 = 10.24;
/// Metres in one unit, taking the base length for a foot.
pub(super) const UNIT: f32 = 0.3048 / BASE_LENGTH;
/// Most times are given in frames of four ticks.
pub(super) const FRAMES_PER_SECOND: f32 = 15.0;
/// Metres off a surface at which an impact's effect starts.
pub(super) const OFF_SURFACE: f32 = 1.024 * UNIT;
pub(super) const AXES: [&str; 3] = ["x", "y", "z"];

/// From +Y forward and +Z up to Bevy's axes.
pub(super) fn to_y_up(vector: Vec3) -> Vec3 {
    // Adding zero keeps `-0.0` out of converted files.
    Vec3::new(vector.x, vector.z, -vector.y) + 0.0
}

pub(super) fn formula(text: impl AsRef<str>) -> Scalar {
    Scalar::formula(text.as_ref()).expect("the reader writes shallow formulas of finite numbers")
}

/// The ends of a uniform draw.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub low: f32,
    pub high: f32,
}

impl Span {
    pub fn between(a: f32, b: f32) -> Self {
        Self { low: a.min(b) + 0.0, high: a.max(b) + 0.0 }
    }

    pub fn map(self, linear: impl Fn(f32) -> f32) -> Self {
        Self::between(linear(self.low), linear(self.high))
    }

    pub fn constant(self) -> Option<f32> {
        (self.low == self.high).then_some(self.low)
    }

    pub fn scalar(self) -> Scalar {
        self.constant().map_or(Scalar::Between(self.low, self.high), Scalar::Constant)
    }

    /// A formula that draws a whole number, both ends included, and gives 0 for a negative one.
    pub fn whole_draw(self) -> String {
        let draw = format!("Floor(Random({}, {}))", self.low, self.high + 1.0);
        if self.low < 0.0 { format!("Max({draw}, 0)") } else { draw }
    }
}
