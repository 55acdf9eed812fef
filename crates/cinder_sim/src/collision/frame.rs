//! Carries a particle's move onto a shape's axes, and the hit back into the world.

use bevy::{math::Affine3A, prelude::*};
use cinder_effect::TICK;

use super::{Hit, Segment, Shape, Source};

/// Metres off a surface at which a hit near `point` leaves a particle. Far from the origin that
/// grows, as rounding does.
#[inline]
pub(crate) fn clearance(point: Vec3) -> f32 {
    1e-4 + 1.5e-6 * point.abs().max_element()
}

/// One straight move of one particle, in the world.
pub(crate) struct Path<'a> {
    pub from: Vec3,
    pub to: Vec3,
    /// The shares of the tick at which it starts and ends.
    pub during: (f32, f32),
    /// What it has passed through: its row, the source, and the fraction at which it was clear.
    pub passed: &'a [(usize, Source, f32)],
}

impl Path<'_> {
    /// The fraction from which `source` can be hit, unless that is the end.
    #[inline]
    pub(super) fn skipped(&self, source: Source) -> Option<f32> {
        let passes = self.passed.iter().filter(|(_, passed, _)| *passed == source);
        Some(passes.fold(0.0, |most, &(.., clear)| clear.max(most))).filter(|&clear| clear < 1.0)
    }
}

/// Where a shape is in this tick.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// From the world to the shape, at the end of the tick.
    to_local: Affine3A,
    /// The same at its start, if it is moving.
    earlier: Option<Affine3A>,
    /// The shape's units in a metre, along each of its axes.
    units: Vec3,
}

impl Frame {
    pub fn new(to_local: Affine3A, earlier: Option<Affine3A>) -> Self {
        let rows = to_local.matrix3.transpose();
        let units = Vec3::new(rows.x_axis.length(), rows.y_axis.length(), rows.z_axis.length());
        Self { to_local, earlier, units }
    }

    #[inline]
    fn local(&self, point: Vec3, share: f32) -> Vec3 {
        let at_end = self.to_local.transform_point3(point);
        match &self.earlier {
            Some(earlier) => earlier.transform_point3(point).lerp(at_end, share),
            None => at_end,
        }
    }

    /// The hit, with only its fraction, normal and velocity, and whether it came from inside.
    #[inline]
    pub fn cast(
        &self,
        shape: &dyn Shape,
        source: Source,
        path: &Path,
        both_sides: bool,
    ) -> Option<(Hit, bool)> {
        let skipped = path.skipped(source)?;
        let (from, to) = (self.local(path.from, path.during.0), self.local(path.to, path.during.1));
        let slack = self.units * (clearance(path.from) / 4.0);
        let from = if skipped > 0.0 { from.lerp(to, skipped) } else { from };
        let crossing = shape.cast(&Segment { from, to, slack, both_sides })?;

        let outward = self.to_local.matrix3.transpose() * crossing.normal;
        let normal = if crossing.from_inside { -outward } else { outward }.try_normalize()?;
        let fraction = skipped.lerp(1.0, crossing.fraction.max(0.0).min(1.0));
        let velocity = self.earlier.filter(|_| path.during.0 < 1.0).map_or(Vec3::ZERO, |earlier| {
            let point = path.from.lerp(path.to, fraction);
            let shift = earlier.transform_point3(point) - self.to_local.transform_point3(point);
            self.to_local.matrix3.inverse() * shift / TICK
        });
        Some((Hit { fraction, normal, velocity, ..default() }, crossing.from_inside))
    }
}
