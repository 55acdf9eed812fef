//! Four triangles side by side, so that most segments are ruled out for all at once.

use bevy::prelude::*;

/// More than the share of a length that rounding can add to a product of three.
const ROUNDING: f32 = 2e-6;

/// Four vectors, by axis.
type Vectors = [Vec4; 3];

#[repr(align(32))]
pub(super) struct Pack {
    corners: [Vectors; 3],
    /// The longest side of any.
    size: f32,
    /// A bit for each lane that holds a triangle.
    present: u32,
}

impl Pack {
    pub const LANES: usize = 4;

    pub fn new(triangles: impl Iterator<Item = [Vec3; 3]>) -> Self {
        let mut pack = Self { corners: default(), size: 0.0, present: 0 };
        for (lane, [a, b, c]) in triangles.enumerate() {
            for (vectors, corner) in pack.corners.iter_mut().zip([a, b, c]) {
                (0..3).for_each(|axis| vectors[axis][lane] = corner[axis]);
            }
            pack.size = pack.size.max(a.distance(b)).max(b.distance(c)).max(c.distance(a));
            pack.present |= 1 << lane;
        }
        pack
    }

    #[inline(always)]
    pub fn triangle(&self, lane: usize) -> [Vec3; 3] {
        let [a, b, c] = &self.corners;
        let corner = |[x, y, z]: &Vectors| vec3(x[lane], y[lane], z[lane]);
        [corner(a), corner(b), corner(c)]
    }

    pub fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        (0..self.present.count_ones() as usize).map(|lane| self.triangle(lane))
    }

    /// A bit for each triangle that a segment may come within `margin` of.
    #[inline(always)]
    pub fn near(&self, from: Vec3A, to: Vec3A, margin: f32) -> u32 {
        let [a, b, c] = self.corners;
        let (way, length) = (splat(to - from), from.distance(to));
        let (side_b, side_c, offset) = (minus(b, a), minus(c, a), minus(splat(from), a));
        let distance = offset[0].abs() + offset[1].abs() + offset[2].abs();
        let reach = (distance + (length + self.size)) * ROUNDING + margin;

        // The heights of its ends, times twice the area.
        let normal = cross(side_b, side_c);
        let (start, rise) = (dot(normal, offset), dot(normal, way));
        let (end, room) = (start + rise, reach * (self.size * self.size));
        let is_off_plane = start.min(end).cmpgt(room) | start.max(end).cmplt(-room);

        // A line through a triangle passes all three sides on the same hand.
        let moment = cross(way, offset);
        let (u, v) = (dot(side_c, moment), -dot(side_b, moment));
        let (w, room) = (rise - u - v, reach * (self.size * length));
        let is_beside = u.min(v).min(w).cmplt(-room) & u.max(v).max(w).cmpgt(room);
        !(is_off_plane | is_beside).bitmask() & self.present
    }
}

#[inline(always)]
fn splat(vector: Vec3A) -> Vectors {
    [vector.xxxx(), vector.yyyy(), vector.zzzz()]
}

#[inline(always)]
fn minus(a: Vectors, b: Vectors) -> Vectors {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

#[inline(always)]
fn dot(a: Vectors, b: Vectors) -> Vec4 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

#[inline(always)]
fn cross(a: Vectors, b: Vectors) -> Vectors {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}
