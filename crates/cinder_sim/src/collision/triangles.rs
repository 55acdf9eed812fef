//! A mesh as a shape.

use bevy::{
    math::{
        DVec3,
        bounding::{Aabb3d, BoundingVolume},
    },
    prelude::*,
};
use obvhs::BvhBuildParams;

use super::{
    Crossing, Segment, Shape,
    bvh::{Bvh, Probe, padded},
};

/// A mesh of up to this many triangles has too shallow a tree to gain from ways into it.
const SMALL: usize = 4096;

pub(crate) struct Triangles {
    corners: Vec<[Vec3; 3]>,
    bvh: Bvh,
    bounds: Aabb3d,
}

impl Triangles {
    pub fn new(corners: impl Iterator<Item = [Vec3; 3]>) -> Self {
        let mut corners: Vec<_> =
            corners.filter(|three| three.iter().all(|at| at.is_finite())).collect();
        let bounds_of = |&[a, b, c]: &[Vec3; 3]| {
            padded(Aabb3d { min: a.min(b).min(c).into(), max: a.max(b).max(c).into() })
        };
        let bounds = corners.iter().map(bounds_of).reduce(|a, b| a.merge(&b));
        let bvh = Bvh::new(&mut corners, bounds_of, BvhBuildParams::fast_build());
        let bvh = if corners.len() > SMALL { bvh.with_entries() } else { bvh };
        Self { corners, bvh, bounds: bounds.unwrap_or(Aabb3d::new(Vec3::ZERO, Vec3::ZERO)) }
    }
}

impl Shape for Triangles {
    fn bounds(&self) -> Option<Aabb3d> {
        Some(self.bounds)
    }

    fn cast(&self, segment: &Segment) -> Option<Crossing> {
        let mut crossing = [None];
        self.cast_all(&[*segment], &mut crossing);
        crossing[0]
    }

    fn cast_all(&self, segments: &[Segment], crossings: &mut [Option<Crossing>]) {
        let probe = |own: &Segment| {
            Probe::new(own.from.into(), own.to.into(), 3.0 * own.slack.max_element())
        };
        // Triangles come in no set order, so a tie is settled by their normals.
        let rank = |crossing: &Crossing| (crossing.fraction, crossing.normal.to_array());
        crossings.fill(None);
        self.bvh.cast(
            segments.iter().map(probe),
            |triangle| self.corners[triangle],
            |nth, &corners| {
                let first = &mut crossings[nth];
                if let Some(crossing) = cross(corners, &segments[nth])
                    && first.is_none_or(|first| rank(&crossing) < rank(&first))
                {
                    *first = Some(crossing);
                }
                first.map_or(1.0, |first| first.fraction)
            },
        );
    }

    fn is_hollow(&self) -> bool {
        true
    }
}

/// In double precision, since a huge triangle or a long segment would round by more than the slack.
#[inline]
fn cross(corners: [Vec3; 3], segment: &Segment) -> Option<Crossing> {
    let [a, b, c] = corners.map(DVec3::from);
    let (from, to) = (DVec3::from(segment.from), DVec3::from(segment.to));
    let normal = (b - a).cross(c - a);
    let (start, end) = (normal.dot(from - a), normal.dot(to - a));
    if start.min(end) > 0.0 {
        return None;
    }
    let length = Some(normal.length()).filter(|&length| length > 0.0)?;
    let normal = normal / length;
    let crossing =
        segment.cross_plane(normal.as_vec3(), (start / length) as f32, (end / length) as f32)?;

    // Neighbours overlap by a little, which closes the seams between them.
    let overlap = f64::from(segment.slack.min_element()) / 2.0;
    let is_within = |fraction: f64| {
        let point = from.lerp(to, fraction);
        [(a, b), (b, c), (c, a)].into_iter().all(|(tail, head)| {
            let side = (head - tail).cross(point - tail).dot(normal);
            side >= 0.0 || side * side <= overlap * overlap * head.distance_squared(tail)
        })
    };
    (is_within(start / (start - end)) || is_within(crossing.fraction.into())).then_some(crossing)
}
