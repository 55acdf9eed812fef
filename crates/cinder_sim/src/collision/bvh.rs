//! Finds the boxes that a segment may touch.
//!
//! obvhs builds the tree, which is then folded to four children a node, to be tested together.

mod entries;
mod walk;

use std::time::Duration;

use bevy::{
    math::bounding::{Aabb3d, IntersectsVolume},
    prelude::*,
};
use obvhs::{
    BvhBuildParams,
    aabb::Aabb,
    bvh2::{Bvh2, builder::build_bvh2},
};
use smallvec::SmallVec;

pub(super) use walk::{Probe, walk};

use entries::Entries;

/// Marks a child that is an item, and not a node.
const ITEM: u32 = 1 << 31;

/// A bounding volume hierarchy.
pub(super) struct Bvh {
    /// The root is the first.
    nodes: Vec<Node>,
    entries: Option<Entries>,
}

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Node {
    /// By axis, and then by child.
    low: [Vec4; 3],
    high: [Vec4; 3],
    children: [u32; 4],
    /// A bit for each child that it has.
    present: u32,
}

impl Node {
    fn push(&mut self, child: u32, aabb: Aabb3d) {
        let lane = self.present.count_ones() as usize;
        for axis in 0..3 {
            (self.low[axis][lane], self.high[axis][lane]) = (aabb.min[axis], aabb.max[axis]);
        }
        self.children[lane] = child;
        self.present |= 1 << lane;
    }

    fn iter(&self) -> impl Iterator<Item = (u32, Aabb3d)> {
        (0..self.present.count_ones() as usize).map(|lane| {
            let corner = |axes: [Vec4; 3]| Vec3A::from(axes.map(|axis| axis[lane]));
            (self.children[lane], Aabb3d { min: corner(self.low), max: corner(self.high) })
        })
    }
}

impl Bvh {
    /// Also puts the `items` in the order that [`walk()`] numbers them in.
    pub fn new<T: Copy>(
        items: &mut Vec<T>,
        bounds: impl Fn(&T) -> Aabb3d,
        effort: BvhBuildParams,
    ) -> Self {
        if items.is_empty() {
            return Self { nodes: Vec::new(), entries: None };
        }
        // Vectors cross as arrays, since the library may use another glam.
        let convert =
            |aabb: Aabb3d| Aabb::new(aabb.min.to_array().into(), aabb.max.to_array().into());
        let boxes: Vec<_> = items.iter().map(bounds).map(convert).collect();
        let effort = BvhBuildParams { max_prims_per_leaf: 1, ..effort };
        let tree = build_bvh2(&boxes, effort, &mut Duration::default());

        let (mut nodes, mut ordered) = (vec![Node::default()], Vec::with_capacity(items.len()));
        let mut pending = vec![(0, 0)];
        while let Some((place, root)) = pending.pop() {
            let mut node = Node::default();
            for child in four_below(&tree, root) {
                let own = &tree.nodes[child];
                let [min, max] = [own.aabb().min, own.aabb().max].map(|at| at.to_array().into());
                if own.is_leaf() {
                    node.push(ITEM | ordered.len() as u32, Aabb3d { min, max });
                    ordered.push(items[tree.primitive_indices[own.first_index as usize] as usize]);
                } else {
                    node.push(nodes.len() as u32, Aabb3d { min, max });
                    pending.push((nodes.len(), child));
                    nodes.push(Node::default());
                }
            }
            nodes[place] = node;
        }
        *items = ordered;
        Self { nodes, entries: None }
    }

    /// Lets short segments begin near the leaves. That is worth its cost for a tree that lasts.
    pub fn with_entries(mut self) -> Self {
        self.entries = (self.nodes.len() > 2).then(|| Entries::new(&mut self.nodes));
        self
    }

    /// The numbers of the items whose boxes meet `region`.
    pub fn meeting(&self, region: &Aabb3d) -> Vec<usize> {
        let (mut pending, mut items) = (Vec::from_iter(self.nodes.first()), Vec::new());
        while let Some(node) = pending.pop() {
            for (child, _) in node.iter().filter(|(_, aabb)| aabb.intersects(region)) {
                match child & ITEM {
                    0 => pending.push(&self.nodes[child as usize]),
                    _ => items.push((child & !ITEM) as usize),
                }
            }
        }
        items
    }
}

/// Up to four nodes that together hold all that `root` does. The largest are opened first.
fn four_below(tree: &Bvh2, root: usize) -> SmallVec<[usize; 4]> {
    let mut nodes = SmallVec::<[usize; 4]>::from_elem(root, 1);
    while nodes.len() < 4 {
        let area = |node: usize| tree.nodes[node].aabb().half_area();
        let inner = nodes.iter_mut().filter(|node| !tree.nodes[**node].is_leaf());
        let Some(largest) = inner.max_by(|a, b| area(**a).total_cmp(&area(**b))) else { break };
        *largest = tree.nodes[*largest].first_index as usize;
        let sibling = *largest + 1;
        nodes.push(sibling);
    }
    nodes
}
