//! Finds the boxes near a place, among thousands.

use std::time::Duration;

use bevy::math::bounding::Aabb3d;
use obvhs::{
    BvhBuildParams,
    aabb::Aabb,
    bvh2::{Bvh2, builder::build_bvh2},
};

#[derive(Default)]
pub(crate) struct Tree(Bvh2);

/// Vectors cross as arrays, since the library may use another glam.
fn convert(aabb: Aabb3d) -> Aabb {
    Aabb::new(aabb.min.to_array().into(), aabb.max.to_array().into())
}

impl Tree {
    pub fn new(boxes: impl Iterator<Item = Aabb3d>) -> Self {
        let boxes: Vec<_> = boxes.map(convert).collect();
        if boxes.is_empty() {
            return Self::default();
        }
        let effort = BvhBuildParams { max_prims_per_leaf: 1, ..BvhBuildParams::fastest_build() };
        let mut tree = build_bvh2(&boxes, effort, &mut Duration::default());
        tree.update_primitives_to_nodes();
        Self(tree)
    }

    pub fn resize(&mut self, item: usize, aabb: Aabb3d) {
        self.0.resize_node(self.0.primitives_to_nodes[item] as usize, convert(aabb));
    }

    /// Goes through the items whose boxes meet `region`, until one is `wanted`.
    pub fn find(&self, region: Aabb3d, mut wanted: impl FnMut(usize) -> bool) -> Option<usize> {
        let mut found = None;
        self.0.aabb_traverse(convert(region), |tree, leaf| {
            let item = tree.primitive_indices[tree.nodes[leaf as usize].first_index as usize];
            found = Some(item as usize).filter(|&item| wanted(item));
            found.is_none()
        });
        found
    }

    pub fn for_each(&self, region: Aabb3d, mut visit: impl FnMut(usize)) {
        self.find(region, |item| {
            visit(item);
            false
        });
    }
}
