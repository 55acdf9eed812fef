//! One room or portal, where it is in the world.

use bevy::{
    math::{Affine3A, bounding::Aabb3d},
    prelude::*,
};
use smallvec::SmallVec;

use crate::{
    Adjoiner, PORTAL_DEPTH, Portal, Room,
    hull::{Block, Body, Hull, aabb_of},
};

/// Stands in a tree for what has no place.
const NOWHERE: Aabb3d = Aabb3d { min: Vec3A::ZERO, max: Vec3A::ZERO };

pub(crate) struct PlacedRoom {
    /// `None` if it has a flaw, or is scaled to nothing.
    pub hull: Option<Hull>,
    culls: bool,
}

impl PlacedRoom {
    pub fn new(room: &Room, place: &GlobalTransform, culls: bool) -> Self {
        let placed = place.affine();
        let for_planes = Mat4::from(placed.inverse()).transpose();
        let planes = room.walls().iter().map(|it| for_planes * it.normal.extend(-it.constant));
        let aabb = aabb_of(room.faces().flatten().map(|&at| placed.transform_point3a(at.into())));
        Self { hull: Hull::new(&SmallVec::<[_; 8]>::from_iter(planes), aabb), culls }
    }

    /// Its hull, unless it counts as outdoors.
    #[inline(always)]
    pub fn walls(&self) -> Option<&Hull> {
        self.hull.as_ref().filter(|_| self.culls)
    }

    pub fn aabb(&self) -> Aabb3d {
        self.hull.as_ref().map_or(NOWHERE, |hull| hull.aabb)
    }
}

pub(crate) struct PlacedPortal {
    /// `None` if it has no area.
    pub opening: Option<Opening>,
    /// In front and behind.
    pub adjoiners: [Adjoiner; 2],
    pub two_way: bool,
    pub open: bool,
    pub culls: bool,
    /// The regions that it joins, in the same order.
    pub ends: Option<[usize; 2]>,
}

pub(crate) struct Opening {
    pub corners: SmallVec<[Vec3A; 4]>,
    pub middle: Vec3A,
    /// Toward the front.
    pub normal: Vec3A,
    /// The rectangle around it, and [`PORTAL_DEPTH`] to each side.
    pub doorway: Hull,
}

impl PlacedPortal {
    pub fn new(portal: &Portal, place: &GlobalTransform, culls: bool) -> Self {
        let &Portal { front, back, two_way, open, .. } = portal;
        let opening = Opening::new(portal, place);
        Self { opening, adjoiners: [front, back], two_way, open, culls, ends: None }
    }

    pub fn aabb(&self) -> Aabb3d {
        self.opening.as_ref().map_or(NOWHERE, |opening| opening.doorway.aabb)
    }
}

impl Opening {
    fn new(portal: &Portal, place: &GlobalTransform) -> Option<Self> {
        let (middle, normal) = portal.facing(place)?;
        let (middle, normal) = (Vec3A::from(middle), Vec3A::from(*normal));
        let corners: SmallVec<[Vec3A; 4]> =
            portal.corners.iter().map(|&at| (*place * at).into()).collect();
        let sides = corners.array_windows().map(|&[a, b]| (b - a).reject_from_normalized(normal));
        let x = sides.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))?.normalize();
        let matrix3 = Mat3A::from_cols(x, normal.cross(x), normal);

        let mut own = aabb_of(corners.iter().map(|at| matrix3.transpose() * (at - middle)));
        (own.min.z, own.max.z) = (own.min.z - PORTAL_DEPTH, own.max.z + PORTAL_DEPTH);
        let planes = [0, 1, 2].map(|nth| {
            let (axis, at) = (matrix3.col(nth), matrix3.col(nth).dot(middle));
            [axis.extend(-at - own.min[nth]), (-axis).extend(at + own.max[nth])]
        });
        let aabb = Block::new(own, &Affine3A { matrix3, translation: middle }).aabb();
        Some(Self { corners, middle, normal, doorway: Hull::new(planes.as_flattened(), aabb)? })
    }
}
