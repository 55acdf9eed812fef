//! Casts against meshes.

use bevy::{
    math::{
        DVec3,
        bounding::{Aabb3d, BoundingVolume},
    },
    prelude::*,
};
use obvhs::BvhBuildParams;

use super::{
    Crossing, Segment,
    boxes::{around, padded},
    bvh::{Bvh, Probe, walk},
};

/// A mesh of up to this many triangles has too shallow a tree to gain from ways into it.
const SMALL: usize = 4096;

/// Segments that are cast together: few enough to stay in the nearest cache.
const BATCH: usize = 128;

pub(crate) struct Triangles {
    corners: Vec<[Vec3; 3]>,
    bvh: Bvh,
    pub(super) bounds: Aabb3d,
}

impl Triangles {
    pub fn new(corners: impl Iterator<Item = [Vec3; 3]>) -> Self {
        let mut corners: Vec<_> =
            corners.filter(|three| three.iter().all(|at| at.is_finite())).collect();
        let bounds_of = |three: &[Vec3; 3]| padded(around(three));
        let bounds = corners.iter().map(bounds_of).reduce(|a, b| a.merge(&b));
        let bvh = Bvh::new(&mut corners, bounds_of, BvhBuildParams::fast_build());
        let bvh = if corners.len() > SMALL { bvh.with_entries() } else { bvh };
        Self { corners, bvh, bounds: bounds.unwrap_or(Aabb3d::new(Vec3::ZERO, Vec3::ZERO)) }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.corners.is_empty()
    }

    /// Those that may touch `region`.
    pub(super) fn within(&self, region: &Aabb3d) -> Vec<[Vec3; 3]> {
        self.bvh.meeting(region).into_iter().map(|item| self.corners[item]).collect()
    }
}

/// Segments against meshes, which are all cast at once. Each has a `T` to know it by.
pub(super) struct MeshCasts<'a, T> {
    probes: Vec<Probe<'a>>,
    casts: Vec<(&'a [[Vec3; 3]], Segment, T)>,
}

impl<'a, T> MeshCasts<'a, T> {
    pub fn new() -> Self {
        Self { probes: Vec::with_capacity(BATCH), casts: Vec::with_capacity(BATCH) }
    }

    pub fn is_full(&self) -> bool {
        self.casts.len() >= BATCH
    }

    #[inline(always)]
    pub fn push(&mut self, mesh: &'a Triangles, segment: Segment, tag: T) {
        let margin = 3.0 * segment.slack.max_element();
        if let Some(probe) = mesh.bvh.probe(segment.from.into(), segment.to.into(), margin) {
            self.probes.push(probe);
            self.casts.push((&mesh.corners, segment, tag));
        }
    }

    /// Calls `note` with crossings in no set order, among which is each segment's first, and
    /// forgets the segments.
    pub fn finish(&mut self, mut note: impl FnMut(&T, Crossing)) {
        let mut fetched = Vec::new();
        walk(&mut self.probes, |pairs, probes| {
            // Fetching them all first lets the waits for memory overlap.
            fetched
                .extend(pairs.iter().map(|&(nth, item)| self.casts[nth as usize].0[item as usize]));
            for (&(nth, _), corners) in pairs.iter().zip(fetched.drain(..)) {
                let ((_, segment, tag), probe) =
                    (&self.casts[nth as usize], &mut probes[nth as usize]);
                if let Some(crossing) = cross(corners, segment) {
                    probe.wanted = probe.wanted.min(crossing.fraction);
                    note(tag, crossing);
                }
            }
        });
        self.probes.clear();
        self.casts.clear();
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
