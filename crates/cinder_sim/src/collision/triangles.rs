//! Casts against meshes.

mod pack;

use bevy::{
    math::{
        DVec3,
        bounding::{Aabb3d, BoundingVolume, IntersectsVolume},
    },
    prelude::*,
};
use obvhs::BvhBuildParams;

use super::{
    Crossing, Segment,
    boxes::{around, padded},
    bvh::{Bvh, Probe, walk},
    frame::Stride,
};
use pack::Pack;

/// A mesh of up to this many triangles has too shallow a tree to gain from ways into it.
const SMALL: usize = 4096;

/// The most boxes that stand for one mesh among the colliders: enough for the walls of a room.
const COVER: usize = 16;

/// Segments that are cast together: few enough to stay in the nearest cache.
const BATCH: usize = 128;

pub(crate) struct Triangles {
    packs: Vec<Pack>,
    bvh: Bvh,
    pub(super) bounds: Aabb3d,
}

impl Triangles {
    pub fn new(corners: impl Iterator<Item = [Vec3; 3]>) -> Self {
        let corners: Vec<_> =
            corners.filter(|three| three.iter().all(|at| at.is_finite())).collect();
        let boxes = corners.iter().map(|three| padded(around(three)));
        let bounds = boxes.clone().reduce(|a, b| a.merge(&b));
        let mut packs = Vec::new();
        let bvh = Bvh::new(boxes, Pack::LANES, BvhBuildParams::fast_build(), |places| {
            packs.push(Pack::new(places.iter().map(|&place| corners[place])));
        });
        let bounds = bounds.unwrap_or(Aabb3d::new(Vec3::ZERO, Vec3::ZERO));
        let bvh = if corners.len() > SMALL { bvh.with_entries(packs.len()) } else { bvh };
        Self { packs, bvh, bounds }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.packs.is_empty()
    }

    /// A few boxes that together hold it.
    pub(super) fn cover(&self) -> Vec<Aabb3d> {
        self.bvh.cover(COVER)
    }

    /// Those that may touch `region`.
    pub(super) fn within(&self, region: &Aabb3d) -> Vec<[Vec3; 3]> {
        let near =
            self.bvh.meeting(region).into_iter().flat_map(|item| self.packs[item].triangles());
        near.filter(|three| padded(around(three)).intersects(region)).collect()
    }
}

/// Segments against meshes, which are all cast at once. Each has a `T` to know it by.
pub(super) struct MeshCasts<'a, T> {
    probes: Vec<Probe<'a>>,
    casts: Vec<(&'a [Pack], Stride, T)>,
}

impl<'a, T> MeshCasts<'a, T> {
    pub fn new() -> Self {
        Self { probes: Vec::with_capacity(BATCH), casts: Vec::with_capacity(BATCH) }
    }

    pub fn is_full(&self) -> bool {
        self.casts.len() >= BATCH
    }

    #[inline(always)]
    pub fn push(&mut self, mesh: &'a Triangles, stride: Stride, tag: T) {
        if let Some(probe) = mesh.bvh.probe(stride.from, stride.to, stride.margin()) {
            self.probes.push(probe);
            self.casts.push((&mesh.packs, stride, tag));
        }
    }

    /// Calls `note` with crossings in no set order, among which is each segment's first, and
    /// forgets the segments.
    pub fn finish(&mut self, mut note: impl FnMut(&T, Crossing)) {
        let mut near = Vec::new();
        walk(&mut self.probes, |pairs, probes| {
            // Nothing in this loop depends on an earlier turn, so its waits for memory overlap.
            near.extend(pairs.iter().map(|&(nth, item)| {
                let (packs, stride, _) = &self.casts[nth as usize];
                packs[item as usize].near(stride.from, stride.to, stride.margin())
            }));
            for (&(nth, item), mut lanes) in pairs.iter().zip(near.drain(..)) {
                while lanes != 0 {
                    let ((packs, stride, tag), probe) =
                        (&self.casts[nth as usize], &mut probes[nth as usize]);
                    let corners = packs[item as usize].triangle(lanes.trailing_zeros() as usize);
                    if let Some(crossing) = cross(corners, &stride.segment()) {
                        probe.wanted = probe.wanted.min(crossing.fraction);
                        note(tag, crossing);
                    }
                    lanes &= lanes - 1;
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
