use bevy_reflect::Reflect;
use cinder_formula::{Formula, FormulaError};

use crate::Controller;

/// A number, which may differ between particles and over time.
#[derive(Clone, Debug, PartialEq, Reflect)]
pub enum Scalar {
    /// `1.5`
    Constant(f32),
    /// `(0.6, 1.2)`: a uniform draw, made once for each particle or firing.
    Between(f32, f32),
    /// `OverLife([(0, 1), (1, 0)])`: linear between keys, from birth at 0 to death at 1.
    OverLife(Vec<(f32, f32)>),
    /// `Keyed(keys: [(0, 0), (2, 50)], cycle: Loop)`: follows keys in time.
    Keyed(Controller),
    /// `"200 * heat"`: a formula over variables, parameters and [`Builtin`](crate::Builtin)s.
    Formula(Formula),
}

impl Scalar {
    /// The constant 0.
    pub const ZERO: Self = Self::Constant(0.0);
    /// The constant 1.
    pub const ONE: Self = Self::Constant(1.0);
    /// An unlimited time, written `inf`.
    pub const FOREVER: Self = Self::Constant(f32::INFINITY);

    /// Parses a formula.
    pub fn formula(text: &str) -> Result<Self, FormulaError> {
        text.parse().map(Self::Formula)
    }

    /// The seconds from which its keys hold it at 0 for good, if they do.
    pub fn zero_from(&self) -> Option<f32> {
        let Self::Keyed(controller) = self else { return None };
        controller.zero_from()
    }
}

impl Default for Scalar {
    fn default() -> Self {
        Self::ZERO
    }
}

impl From<f32> for Scalar {
    fn from(value: f32) -> Self {
        Self::Constant(value)
    }
}

impl From<Controller> for Scalar {
    fn from(controller: Controller) -> Self {
        Self::Keyed(controller)
    }
}

impl From<std::ops::Range<f32>> for Scalar {
    fn from(range: std::ops::Range<f32>) -> Self {
        Self::Between(range.start, range.end)
    }
}
