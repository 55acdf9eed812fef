//! Finds the boxes that a segment may touch.

use std::time::Duration;

use bevy::{math::bounding::Aabb3d, prelude::*};
use obvhs::{
    BvhBuildParams,
    aabb::Aabb,
    bvh2::{Bvh2, builder::build_bvh2},
    ray::{Ray, RayHit},
};

/// A bounding volume hierarchy. Vectors cross as arrays, since the library may use another glam.
pub(super) struct Bvh {
    tree: Bvh2,
    /// A segment shorter than most boxes is found sooner by its own box than as a ray.
    short: f32,
}

impl Bvh {
    /// Also puts the `items` in the order that [`Bvh::cast`] numbers them in.
    pub fn new<T: Copy>(
        items: &mut Vec<T>,
        bounds: impl Fn(&T) -> Aabb3d,
        effort: BvhBuildParams,
    ) -> Self {
        let boxes: Vec<_> =
            items.iter().map(bounds).map(|aabb| to_library(aabb.min, aabb.max)).collect();
        let tree = if boxes.is_empty() {
            Bvh2::default()
        } else {
            build_bvh2(&boxes, effort, &mut Duration::default())
        };
        *items = tree.primitive_indices.iter().map(|&index| items[index as usize]).collect();
        let mut sizes: Vec<_> = boxes.iter().map(|aabb| aabb.diagonal().max_element()).collect();
        let short = match sizes.len() {
            0 => f32::INFINITY,
            count => 2.0 * *sizes.select_nth_unstable_by(count / 2, f32::total_cmp).1,
        };
        Self { tree, short }
    }

    /// Visits each item that the segment may come within `margin` of. `visit` returns the fraction
    /// of the segment beyond which nothing more is wanted.
    #[inline(always)]
    pub fn cast(&self, from: Vec3, to: Vec3, margin: f32, mut visit: impl FnMut(usize) -> f32) {
        let (from, to) = (Vec3A::from(from), Vec3A::from(to));
        let length = from.distance(to);
        if length <= self.short.max(margin) {
            let aabb = to_library(from.min(to) - margin, from.max(to) + margin);
            self.tree.aabb_traverse(aabb, |tree, leaf| {
                let leaf = &tree.nodes[leaf as usize];
                let first = leaf.first_index as usize;
                (first..first + leaf.prim_count as usize).for_each(|item| _ = visit(item));
                true
            });
        } else if length.is_finite() {
            let way = (to - from) / length;
            let reach = |fraction: f32| length * fraction + 2.0 * margin;
            let origin = from - way * margin;
            let ray = Ray::new(origin.to_array().into(), way.to_array().into(), 0.0, reach(1.0));
            self.tree.ray_traverse(ray, &mut RayHit::none(), |_, item| reach(visit(item)));
        }
    }
}

#[inline(always)]
fn to_library(min: Vec3A, max: Vec3A) -> Aabb {
    Aabb::new(min.to_array().into(), max.to_array().into())
}

/// A box that is grown by more than rounding can move a ray, so that none slips between two.
pub(super) fn padded(aabb: Aabb3d) -> Aabb3d {
    let margin = (aabb.max - aabb.min).max_element() * 1e-3
        + aabb.min.abs().max(aabb.max.abs()).max_element() * 1e-6;
    Aabb3d { min: aabb.min - margin, max: aabb.max + margin }
}
