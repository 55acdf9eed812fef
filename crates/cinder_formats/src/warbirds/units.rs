//! From feet with +Z up to metres with +Y up.

use cinder_effect::Scalar;
use glam::Vec3;

pub(super) fn metres(feet: f32) -> f32 {
    (f64::from(feet) * 0.3048) as f32
}

pub(super) fn y_up(vector: Vec3) -> Vec3 {
    // Adding zero keeps `-0` out of converted files.
    Vec3::new(vector.x, vector.z, -vector.y) + 0.0
}

pub(super) fn y_up_metres(feet: Vec3) -> Vec3 {
    y_up(feet).map(metres)
}

/// Parses a formula of this reader's own making.
pub(super) fn formula(text: &str) -> Scalar {
    Scalar::formula(text).expect("the wording is fixed and the numbers are finite")
}
