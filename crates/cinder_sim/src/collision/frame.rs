//! Carries a particle's move onto a shape's axes, and the hit back into the world.

use bevy::{math::Affine3A, prelude::*};
use cinder_effect::TICK;

use super::{Contact, Hit, Segment, Shape, Source};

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

    /// A point of the world on its axes, a `share` of the way through the tick.
    #[inline]
    fn local(&self, point: Vec3, share: f32) -> Vec3 {
        let at_end = self.to_local.transform_point3(point);
        match &self.earlier {
            Some(earlier) => earlier.transform_point3(point).lerp(at_end, share),
            None => at_end,
        }
    }

    /// The other way.
    fn world(&self, local: Vec3, earlier: &Affine3A, share: f32) -> Vec3 {
        let matrix = earlier.matrix3 * (1.0 - share) + self.to_local.matrix3 * share;
        matrix.inverse()
            * (local - Vec3::from(earlier.translation.lerp(self.to_local.translation, share)))
    }

    /// The contact, which lacks a kind, a surface and an entity, and whether it came from inside.
    #[inline]
    pub fn cast(
        &self,
        shape: &dyn Shape,
        source: Source,
        path: &Path,
        both_sides: bool,
    ) -> Option<(Contact, bool)> {
        let skipped = path.skipped(source)?;
        let (begins, ends) = path.during;
        let (start, to) = (self.local(path.from, begins), self.local(path.to, ends));
        let slack = self.units * (clearance(path.from) / 4.0);
        let from = if skipped > 0.0 { start.lerp(to, skipped) } else { start };
        let crossing = shape.cast(&Segment { from, to, slack, both_sides })?;

        let facing = if crossing.from_inside { -crossing.normal } else { crossing.normal };
        let (normal, length) =
            Dir3::new_and_length(self.to_local.matrix3.transpose() * facing).ok()?;
        let fraction = Some(skipped.lerp(1.0, crossing.fraction.clamp(0.0, 1.0)))
            .filter(|share| !share.is_nan())?;
        let hit = Hit { fraction, normal: *normal, ..default() };
        // Where the shape turns, the path that was tested is not quite straight in the world.
        let earlier = self.earlier.as_ref().filter(|_| begins < 1.0);
        let at = |fraction| match earlier {
            Some(earlier) => {
                self.world(start.lerp(to, fraction), earlier, begins.lerp(ends, fraction))
            }
            None => path.from.lerp(path.to, fraction),
        };
        let mut contact = Contact::new(hit, source, facing.dot(start - to) / length, at);
        if let Some(earlier) = earlier {
            let (_, point) = contact.short;
            let shift = earlier.transform_point3(point) - self.to_local.transform_point3(point);
            contact.hit.velocity = self.to_local.matrix3.inverse() * shift / TICK;
        }
        Some((contact, crossing.from_inside))
    }
}
