//! A grid of ways into a tree. A particle's step is short, so most of a walk from the root would
//! only find out again where it is.

use bevy::{
    math::bounding::{Aabb3d, BoundingVolume, IntersectsVolume},
    prelude::*,
};
use smallvec::SmallVec;

use super::{ITEM, Node};
use crate::vectors::rounded;

/// About the most cells.
const MOST_CELLS: usize = 65_536;
/// How far a cell reaches into its neighbours, as a share of its side.
const OVERLAP: f32 = 0.3;
/// Marks a cell with nothing near it.
const EMPTY: u32 = u32::MAX;

pub(super) struct Entries {
    corner: Vec3A,
    side: f32,
    counts: UVec3,
    /// The middle of the last cell, in cells.
    last: Vec3A,
    /// For each cell, a node whose children hold all that is near it.
    nodes: Vec<u32>,
}

impl Entries {
    /// Adds its own nodes to the tree's. It has about as many cells as are `wanted`.
    pub fn new(tree: &mut Vec<Node>, wanted: usize) -> Self {
        let boxes = tree[0].iter().map(|(_, aabb)| aabb);
        let bounds = boxes.reduce(|a, b| a.merge(&b)).expect("a node has children");
        let size = Vec3::from(bounds.max - bounds.min);
        let counts_at = |side: f32| (size / side).ceil().as_uvec3().max(UVec3::ONE);
        let wanted = wanted.min(MOST_CELLS) as u32;
        let mut sides = (0..64).map(|nth| size.max_element() * 0.8f32.powi(nth));
        let side =
            sides.find(|&side| counts_at(side).element_product() >= wanted).unwrap_or(f32::MAX);
        let counts = counts_at(side);

        let entry = |index: u32| {
            let cell =
                uvec3(index % counts.x, index / counts.x % counts.y, index / counts.x / counts.y);
            let centre = bounds.min + (cell.as_vec3a() + 0.5) * side;
            // A little more than it answers for, against rounding.
            let node = narrow(tree, &Aabb3d::new(centre, Vec3A::splat(side * (0.52 + OVERLAP))));
            if node.present == 0 {
                return EMPTY;
            }
            tree.push(node);
            tree.len() as u32 - 1
        };
        Self {
            corner: bounds.min,
            side,
            counts,
            last: counts.as_vec3a() - 0.5,
            nodes: (0..counts.element_product()).map(entry).collect(),
        }
    }

    /// The node that a walk begins at for this box, unless nothing is near it.
    #[inline(always)]
    pub fn entry(&self, middle: Vec3A, half_size: Vec3A) -> Option<u32> {
        if half_size.cmpgt(Vec3A::splat(self.side * OVERLAP)).any() {
            return Some(0);
        }
        let place = ((middle - self.corner) / self.side).clamp(Vec3A::splat(0.5), self.last);
        let cell = rounded(place - 0.5) - rounded(Vec3A::ZERO);
        let index = cell.x + self.counts.x * (cell.y + self.counts.y * cell.z);
        self.nodes.get(index as usize).copied().filter(|&node| node != EMPTY)
    }
}

/// Opens the nodes that meet `region`, for as long as what they hold there fits in one.
fn narrow(tree: &[Node], region: &Aabb3d) -> Node {
    let near = |node: u32| tree[node as usize].iter().filter(|(_, aabb)| aabb.intersects(region));
    let mut children: SmallVec<[_; 8]> = near(0).collect();
    let fits = |child: u32, others: usize| child & ITEM == 0 && others + near(child).count() <= 4;
    while let Some(place) = children.iter().position(|&(child, _)| fits(child, children.len() - 1))
    {
        let (opened, _) = children.swap_remove(place);
        children.extend(near(opened));
    }
    let mut node = Node::default();
    children.into_iter().for_each(|(child, aabb)| node.push(child, aabb));
    node
}
