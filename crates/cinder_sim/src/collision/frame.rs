//! Carries a particle's move onto a shape's axes, and the hit back into the world.

use bevy::{math::Affine3A, prelude::*};
use cinder_effect::TICK;

use super::{Contact, Crossing, Hit, Segment, Source};

/// Metres off a surface at which a hit near `point` leaves a particle. Far from the origin that
/// grows, as rounding does.
#[inline(always)]
pub(crate) fn clearance(point: impl Into<Vec3A>) -> f32 {
    1e-4 + 1.5e-6 * point.into().abs().max_element()
}

/// One straight move of one particle, in the world.
pub(crate) struct Path<'a> {
    pub from: Vec3A,
    pub to: Vec3A,
    /// Seconds of the tick that are left when it starts and when it ends, and that it has in all.
    pub left: (f32, f32),
    pub tick: f32,
    /// What it has passed through: its row, the source, and the fraction at which it was clear.
    pub passed: &'a [(usize, Source, f32)],
}

impl Path<'_> {
    /// The part in which `source` can still be hit, if any.
    #[inline(always)]
    pub(super) fn left_for(&self, source: Source) -> Option<Stretch> {
        let passes = self.passed.iter().filter(|(_, passed, _)| *passed == source);
        let clear = passes.fold(0.0, |most, &(.., clear)| clear.max(most));
        (clear < 1.0).then_some(Stretch(clear, 1.0))
    }

    /// The share of the tick at a fraction of the way.
    fn share(&self, fraction: f32) -> f32 {
        1.0 - self.left.0.lerp(self.left.1, fraction) / self.tick
    }

    pub fn at(&self, fraction: f32) -> Vec3 {
        self.from.lerp(self.to, fraction).into()
    }
}

/// A part of a path, between two fractions.
#[derive(Clone, Copy)]
pub(super) struct Stretch(pub f32, pub f32);

impl Stretch {
    /// The fraction of the path, at a fraction of this.
    #[inline(always)]
    pub fn at(self, fraction: f32) -> f32 {
        self.0.lerp(self.1, fraction.clamp(0.0, 1.0))
    }
}

/// A [`Segment`] in SIMD registers. Copying its `Vec3`s in and out of those stalls the processor.
#[derive(Clone, Copy)]
pub(super) struct Stride {
    pub from: Vec3A,
    pub to: Vec3A,
    slack: Vec3A,
    both_sides: bool,
}

impl Stride {
    pub fn between(self, from: Vec3A, to: Vec3A) -> Self {
        Self { from, to, ..self }
    }

    /// It crosses no surface that is further from it than this.
    #[inline(always)]
    pub fn margin(&self) -> f32 {
        3.0 * self.slack.max_element()
    }

    #[inline(always)]
    pub fn segment(&self) -> Segment {
        let Self { from, to, slack, both_sides } = *self;
        Segment { from: from.into(), to: to.into(), slack: slack.into(), both_sides }
    }
}

/// Where a shape is in this tick.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    /// From the world to the shape, at the end of the tick.
    to_local: Affine3A,
    /// The same at its start, if it is moving.
    earlier: Option<Affine3A>,
    /// The shape's units in a metre, along each of its axes.
    units: Vec3A,
}

impl Frame {
    pub fn new(to_local: Affine3A, earlier: Option<Affine3A>) -> Self {
        let rows = to_local.matrix3.transpose();
        let units = Vec3A::new(rows.x_axis.length(), rows.y_axis.length(), rows.z_axis.length());
        Self { to_local, earlier, units }
    }

    /// Metres as a length on the shape's axes.
    pub(super) fn length(&self, metres: f32) -> f32 {
        metres * self.units.element_sum() / 3.0
    }

    /// For a shape of the same `scale` on every axis.
    #[inline(always)]
    pub fn even(to_local: Affine3A, earlier: Option<Affine3A>, scale: f32) -> Self {
        Self { to_local, earlier, units: Vec3A::splat(scale.recip()) }
    }

    /// A fraction of the way along a path, on the shape's axes.
    #[inline(always)]
    fn local(&self, path: &Path, fraction: f32) -> Vec3A {
        let point = path.from.lerp(path.to, fraction);
        let at_end = self.to_local.transform_point3a(point);
        match &self.earlier {
            Some(earlier) => earlier.transform_point3a(point).lerp(at_end, path.share(fraction)),
            None => at_end,
        }
    }

    /// A point on its axes in the world, a `share` of the way through the tick.
    fn world(&self, local: Vec3A, earlier: &Affine3A, share: f32) -> Vec3 {
        let matrix = earlier.matrix3 * (1.0 - share) + self.to_local.matrix3 * share;
        (matrix.inverse() * (local - earlier.translation.lerp(self.to_local.translation, share)))
            .into()
    }

    /// A stretch of a path, on the shape's axes.
    #[inline(always)]
    pub(super) fn stride(&self, path: &Path, stretch: Stretch, both_sides: bool) -> Stride {
        let (from, to) = (self.local(path, stretch.0), self.local(path, stretch.1));
        Stride { from, to, slack: self.units * (clearance(path.from) / 4.0), both_sides }
    }

    /// What a crossing of that stride is in the world. `hit` gives the kind, surface and entity.
    pub(super) fn contact(
        &self,
        path: &Path,
        stretch: Stretch,
        crossing: Crossing,
        hit: Hit,
        source: Source,
    ) -> Option<Contact> {
        let facing = if crossing.from_inside { -crossing.normal } else { crossing.normal };
        let (normal, length) =
            Dir3::new_and_length(self.to_local.matrix3.transpose() * facing).ok()?;
        let fraction = Some(stretch.at(crossing.fraction)).filter(|fraction| !fraction.is_nan())?;
        let hit = Hit { fraction, normal: *normal, ..hit };
        let from = self.local(path, stretch.0);
        let way = (self.local(path, stretch.1) - from) / (stretch.1 - stretch.0);
        // Where the shape turns, the segment is not quite straight in the world.
        let earlier = self.earlier.as_ref().filter(|_| path.left.0 > 0.0);
        let at = |fraction: f32| match earlier {
            Some(earlier) => {
                self.world(from + way * (fraction - stretch.0), earlier, path.share(fraction))
            }
            None => path.at(fraction),
        };
        let mut contact = Contact::new(hit, source, -facing.dot(way.into()) / length, at);
        if let Some(earlier) = earlier {
            let (_, point) = contact.short;
            let shift = earlier.transform_point3(point) - self.to_local.transform_point3(point);
            contact.hit.velocity = self.to_local.matrix3.inverse() * shift / TICK;
        }
        Some(contact)
    }
}
