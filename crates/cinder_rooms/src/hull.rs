//! Convex spaces in the world, and how balls and boxes lie in them.

use bevy::{
    math::{
        Affine3A,
        bounding::{Aabb3d, IntersectsVolume},
    },
    prelude::*,
};
use smallvec::SmallVec;

/// Metres by which a thing may miss a space and still touch it, as a wall's mesh touches its room.
pub(crate) const SLACK: f32 = 0.01;
/// Metres allowed for rounding.
pub(crate) const ROUNDING: f32 = 1e-4;

/// Four planes with unit normals that point inward, by axis and then by plane.
#[derive(Clone, Copy)]
pub(crate) struct Planes(Mat4);

impl Planes {
    /// Their normals may have any length.
    pub fn new(planes: [Vec4; 4]) -> Self {
        let [a, b, c, d] = planes.map(|plane| plane / plane.xyz().length());
        Self(Mat4::from_cols(a, b, c, d).transpose())
    }

    #[inline(always)]
    fn along(&self, vector: Vec3A) -> Vec4 {
        let Mat4 { x_axis, y_axis, z_axis, .. } = self.0;
        x_axis * vector.xxxx() + y_axis * vector.yyyy() + z_axis * vector.zzzz()
    }

    #[inline(always)]
    fn heights(&self, point: Vec3A) -> Vec4 {
        self.along(point) + self.0.w_axis
    }

    /// Whether some of a body is within each.
    #[inline(always)]
    pub fn meet(&self, body: &impl Body) -> bool {
        (self.heights(body.centre()) + body.radii(self)).cmpge(Vec4::splat(-SLACK)).all()
    }

    /// How far all of a body is within each.
    #[inline(always)]
    fn clearances(&self, body: &impl Body) -> Vec4 {
        self.heights(body.centre()) - body.radii(self)
    }
}

/// The bounds of something in the world.
pub(crate) trait Body {
    fn centre(&self) -> Vec3A;
    /// How far it reaches along each normal.
    fn radii(&self, planes: &Planes) -> Vec4;
    /// A box around it, with [`SLACK`].
    fn aabb(&self) -> Aabb3d;
}

pub(crate) struct Ball(pub Vec3A, pub f32);

impl Body for Ball {
    #[inline(always)]
    fn centre(&self) -> Vec3A {
        self.0
    }

    #[inline(always)]
    fn radii(&self, _: &Planes) -> Vec4 {
        Vec4::splat(self.1)
    }

    #[inline(always)]
    fn aabb(&self) -> Aabb3d {
        Aabb3d { min: self.0 - (self.1 + SLACK), max: self.0 + (self.1 + SLACK) }
    }
}

/// A turned box: its middle, and the vectors from that to three of its faces.
pub(crate) struct Block(Vec3A, [Vec3A; 3]);

impl Block {
    #[inline]
    pub fn new(own: Aabb3d, placed: &Affine3A) -> Self {
        let (half, axes) = ((own.max - own.min) / 2.0, placed.matrix3);
        let halves = [axes.x_axis * half.x, axes.y_axis * half.y, axes.z_axis * half.z];
        Self(placed.transform_point3a(own.min + half), halves)
    }
}

impl Body for Block {
    #[inline(always)]
    fn centre(&self) -> Vec3A {
        self.0
    }

    #[inline(always)]
    fn radii(&self, planes: &Planes) -> Vec4 {
        let [x, y, z] = self.1;
        planes.along(x).abs() + planes.along(y).abs() + planes.along(z).abs()
    }

    #[inline(always)]
    fn aabb(&self) -> Aabb3d {
        let half = self.1[0].abs() + self.1[1].abs() + self.1[2].abs() + SLACK;
        Aabb3d { min: self.0 - half, max: self.0 + half }
    }
}

/// The box around some points, which is inside out if there are none.
pub(crate) fn aabb_of(points: impl IntoIterator<Item = Vec3A>) -> Aabb3d {
    let none = Aabb3d { min: Vec3A::INFINITY, max: Vec3A::NEG_INFINITY };
    let grow = |aabb: Aabb3d, at: Vec3A| Aabb3d { min: aabb.min.min(at), max: aabb.max.max(at) };
    points.into_iter().fold(none, grow)
}

/// A convex space.
pub(crate) struct Hull {
    planes: SmallVec<[Planes; 2]>,
    pub aabb: Aabb3d,
}

impl Hull {
    /// `None` unless all is finite.
    pub fn new(planes: &[Vec4], aabb: Aabb3d) -> Option<Self> {
        let four = |some: &[Vec4]| Planes::new([0, 1, 2, 3].map(|nth| some[nth % some.len()]));
        let planes: SmallVec<[_; 2]> = planes.chunks(4).map(four).collect();
        let is_finite =
            (aabb.max - aabb.min).is_finite() && planes.iter().all(|it| it.0.is_finite());
        is_finite.then_some(Self { planes, aabb })
    }

    /// It errs toward `true` near an edge.
    #[inline(always)]
    pub fn touches(&self, body: &impl Body) -> bool {
        self.aabb.intersects(&body.aabb()) && self.planes.iter().all(|planes| planes.meet(body))
    }

    /// Whether all of a body is inside.
    #[inline(always)]
    pub fn holds(&self, body: &impl Body) -> bool {
        self.planes.iter().all(|planes| planes.clearances(body).cmpge(Vec4::splat(-ROUNDING)).all())
    }

    /// Whether an eye, which is a point or a direction, can see a body only by looking through this
    /// space. One that lies against a wall may be that wall's outer face.
    #[inline]
    pub fn covers(&self, body: &impl Body, eye: Vec4) -> bool {
        self.planes.iter().all(|planes| {
            let is_eye_within = (planes.0 * eye).cmpgt(Vec4::ZERO);
            let least = Vec4::select(is_eye_within, Vec4::splat(-ROUNDING), Vec4::splat(SLACK));
            planes.clearances(body).cmpge(least).all()
        })
    }

    /// The metres along a line at which it enters and leaves.
    pub fn span(&self, origin: Vec3A, way: Vec3A) -> Option<(f32, f32)> {
        let (mut enters, mut leaves) = (f32::NEG_INFINITY, f32::INFINITY);
        for planes in &self.planes {
            let (heights, rates) = (planes.heights(origin) + ROUNDING, planes.along(way));
            for (height, rate) in heights.to_array().into_iter().zip(rates.to_array()) {
                match rate {
                    1e-6.. => enters = enters.max(-height / rate),
                    ..-1e-6 => leaves = leaves.min(-height / rate),
                    _ if height < 0.0 => return None,
                    _ => {}
                }
            }
        }
        (enters < leaves).then_some((enters, leaves))
    }
}
