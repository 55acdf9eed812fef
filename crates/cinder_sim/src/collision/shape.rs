//! What a shape has to answer.

use bevy::{math::bounding::Aabb3d, prelude::*};

/// A surface that particles can hit, on its own axes and before its entity's scale.
///
/// Give one to [`ColliderShape::new`](super::ColliderShape::new). Cinder then places it, sweeps it
/// as it moves, and deals with layers, surfaces and shooters.
pub trait Shape: Send + Sync + 'static {
    /// A box that holds it; `None` if it has no end.
    fn bounds(&self) -> Option<Aabb3d>;

    /// Where a segment first crosses it.
    fn cast(&self, segment: &Segment) -> Option<Crossing>;

    /// Whether it stops particles from behind and from within too. Default: `false`, so that one
    /// born inside it can get out.
    fn is_hollow(&self) -> bool {
        false
    }

    /// Triangles of its surface, anticlockwise from outside, for [`WorldFaces`](super::WorldFaces):
    /// at least those that touch `region`, which is on its own axes too. Default: none.
    fn triangles(&self, _region: Aabb3d) -> Vec<[Vec3; 3]> {
        Vec::new()
    }
}

/// A particle's move, on the axes of a [`Shape`].
#[derive(Clone, Copy, Debug)]
pub struct Segment {
    /// Where it starts.
    pub from: Vec3,
    /// Where it ends.
    pub to: Vec3,
    /// How far rounding may have put it off along each axis. A start that is no deeper than this
    /// counts as outside.
    pub slack: Vec3,
    /// Whether crossings from within count.
    pub both_sides: bool,
}

/// Where a [`Segment`] crosses a [`Shape`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crossing {
    /// How far along the segment, from 0 to 1.
    pub fraction: f32,
    /// The normal that points out of the shape; any length.
    pub normal: Vec3,
    /// Whether the segment is on its way out.
    pub from_inside: bool,
}

impl Segment {
    /// The point at a fraction of the way.
    #[inline]
    pub fn at(&self, fraction: f32) -> Vec3 {
        self.from + (self.to - self.from) * fraction
    }

    /// Where it crosses a plane, given the heights of its ends along the unit `normal`.
    ///
    /// The plane is a sheet of twice the slack, below height 0. A particle belongs to the side whose
    /// face is nearer, so no rounding can move one across without a hit.
    #[inline]
    pub fn cross_plane(&self, normal: Vec3, from: f32, to: f32) -> Option<Crossing> {
        if from.min(to) > 0.0 {
            return None;
        }
        let slack = (self.slack * normal).length();
        let from_inside = from < -slack;
        let (face, crosses) = match from_inside {
            false => (0.0, to < from.min(0.0)),
            true => (-2.0 * slack, self.both_sides && to > from.max(-2.0 * slack)),
        };
        crosses.then(|| Crossing {
            fraction: ((from - face) / (from - to)).max(0.0),
            normal,
            from_inside,
        })
    }
}
