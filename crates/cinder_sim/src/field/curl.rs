//! Curl noise, as a sum of helical waves.
//!
//! A helical wave pushes across its own direction of travel, so it is its own curl and has no
//! divergence, and nor has any sum of them. Their lengths have no common measure, so the sum never
//! repeats.

use std::f32::consts::{PI, TAU};

use bevy::math::{Quat, Vec3};
use wide::f32x4;

use super::quad::Vec3x4;
use crate::random::uniform;

/// Waves in each layer: one along each axis of an icosahedron.
const WAVES: u32 = 6;

struct Wave {
    /// Radians for each metre, for each second, and at the outset.
    slope: Vec3,
    pace: f32,
    phase: f32,
    /// The push where the phase is 0, and a quarter turn on.
    pushes: [Vec3; 2],
}

/// Pushes of about unit length.
pub(super) struct Curl(Vec<Wave>);

impl Curl {
    pub fn new(size: f32, frequency: f32, detail: u32) -> Self {
        let energy: f32 = (0..=detail).map(|layer| WAVES as f32 * 0.25f32.powi(layer as i32)).sum();
        let wave = |index: u32| {
            let (layer, nth) = (index / WAVES, index % WAVES);
            let fineness = 2f32.powi(layer as i32);
            let around = Quat::from_rotation_y(TAU * nth as f32 / 5.0);
            let axis =
                if nth == 0 { Vec3::Y } else { around * Vec3::new(2.0, 1.0, 0.0).normalize() };
            let turn = Quat::from_scaled_axis(Vec3::new(0.5, 0.9, 0.3) * (layer + 1) as f32);
            let (a, b) = (turn * axis).any_orthonormal_pair();
            let handedness = if nth % 2 == 0 { 1.0 } else { -1.0 };
            let [length, pace, phase] = [1, 2, 3].map(|salt| uniform(index << 2, salt));
            Wave {
                slope: turn * axis * (PI / size * fineness * (0.7 + 0.6 * length)),
                pace: PI * frequency * fineness.sqrt() * (0.5 + pace) * handedness,
                phase: TAU * phase,
                pushes: [a, b * handedness].map(|push| push / (fineness * energy.sqrt())),
            }
        };
        Self((0..WAVES * (detail + 1)).map(wave).collect())
    }

    #[inline(always)]
    pub fn at(&self, offset: Vec3x4, seconds: f32x4) -> Vec3x4 {
        self.0.iter().fold(Vec3x4::ZERO, |sum, wave| {
            let radians = offset.dot(Vec3x4::splat(wave.slope)) + seconds * wave.pace + wave.phase;
            let (sine, cosine) = radians.sin_cos();
            sum + Vec3x4::splat(wave.pushes[0]) * cosine + Vec3x4::splat(wave.pushes[1]) * sine
        })
    }
}
