//! Turns a newborn as its emitter's `orientation` says.

use bevy::prelude::*;
use cinder_effect::Axis;

/// The directions that an [`Axis`] can name.
pub(super) struct Bearings {
    /// The emitter's, which the next two are on.
    pub axes: Quat,
    pub direction: Vec3,
    pub offset: Vec3,
    /// The host's.
    pub heading: Vec3,
    pub normal: Option<Vec3>,
}

impl Bearings {
    /// Axes whose +Y is exactly `forward`, and whose +Z is as near to `up` as it can be.
    pub fn orient(&self, (forward, up): (Axis, Axis)) -> Quat {
        let y = self.in_world(forward).normalize_or(Vec3::Y);
        let z = self.in_world(up).normalize_or_zero().reject_from_normalized(y);
        let z = if z.length_squared() > 1e-8 { z.normalize() } else { y.any_orthonormal_vector() };
        Quat::from_mat3(&Mat3::from_cols(y.cross(z), y, z))
    }

    fn in_world(&self, axis: Axis) -> Vec3 {
        let Self { axes, direction, offset, heading, normal } = *self;
        match axis {
            Axis::Host(vector) => axes * vector,
            Axis::World(vector) => vector,
            Axis::Forward => axes * direction.normalize_or(Vec3::Y),
            Axis::Backward => axes * (-direction).normalize_or(Vec3::Y),
            Axis::Outward => axes * offset.normalize_or(Vec3::Z),
            Axis::Inward => axes * (-offset).normalize_or(Vec3::Z),
            Axis::Normal => normal.unwrap_or(axes * Vec3::Y),
            Axis::Reflected => normal.map_or(axes * Vec3::Y, |normal| heading.reflect(normal)),
        }
    }
}
