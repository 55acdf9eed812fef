//! Arithmetic on bounding boxes.

use bevy::{
    math::{
        Affine3A,
        bounding::{Aabb3d, BoundingVolume},
    },
    prelude::*,
};

/// A box that is grown by more than rounding can move a segment, so that none slips between two.
pub(super) fn padded(aabb: Aabb3d) -> Aabb3d {
    let margin = (aabb.max - aabb.min).max_element() * 1e-3
        + aabb.min.abs().max(aabb.max.abs()).max_element() * 1e-6;
    Aabb3d { min: aabb.min - margin, max: aabb.max + margin }
}

/// A box that holds this one after a transform.
pub(super) fn carried(aabb: Aabb3d, by: Affine3A) -> Aabb3d {
    let (centre, half) = (by.transform_point3a(aabb.center()), by.matrix3.abs() * aabb.half_size());
    Aabb3d { min: centre - half, max: centre + half }
}

/// The smallest box that holds a triangle.
pub(super) fn around(&[a, b, c]: &[Vec3; 3]) -> Aabb3d {
    Aabb3d { min: a.min(b).min(c).into(), max: a.max(b).max(c).into() }
}
