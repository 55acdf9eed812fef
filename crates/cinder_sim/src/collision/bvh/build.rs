//! Has obvhs build a binary tree, and folds that to four children a node.

use std::time::Duration;

use bevy::math::bounding::Aabb3d;
use obvhs::{
    BvhBuildParams,
    aabb::Aabb,
    bvh2::{Bvh2, builder::build_bvh2},
};
use smallvec::SmallVec;

use super::{Bvh, ITEM, Node};

/// The share of the whole tree's area above which boxes are not grouped. The box around two walls of
/// a room would hold all of the room.
const LARGEST_GROUP: f32 = 1.0 / 16.0;

impl Bvh {
    /// Groups the `boxes` into items of up to `per_item`, which is at most four. Calls `add_item`
    /// with the places of each one's boxes, in the order that the tree numbers items in.
    pub fn new(
        boxes: impl Iterator<Item = Aabb3d>,
        per_item: usize,
        effort: BvhBuildParams,
        mut add_item: impl FnMut(&[usize]),
    ) -> Self {
        // Vectors cross as arrays, since the library may use another glam.
        let convert =
            |aabb: Aabb3d| Aabb::new(aabb.min.to_array().into(), aabb.max.to_array().into());
        let boxes: Vec<_> = boxes.map(convert).collect();
        if boxes.is_empty() {
            return Self { nodes: Vec::new(), entries: None };
        }
        let effort = BvhBuildParams { max_prims_per_leaf: 1, ..effort };
        let tree = Binary::new(build_bvh2(&boxes, effort, &mut Duration::default()));

        let is_item = |node: usize| match tree.sizes[node] {
            1 => true,
            size => size <= per_item && tree.area(node) < tree.area(0) * LARGEST_GROUP,
        };

        let (mut nodes, mut items) = (vec![Node::default()], 0);
        let mut pending = vec![(0, 0)];
        while let Some((place, root)) = pending.pop() {
            let mut node = Node::default();
            for child in tree.four_below(root, is_item) {
                if is_item(child) {
                    let leaves = tree.four_below(child, |_| false).into_iter();
                    add_item(&SmallVec::<[_; 4]>::from_iter(leaves.map(|leaf| tree.box_at(leaf))));
                    node.push(ITEM | items, tree.bounds(child));
                    items += 1;
                } else {
                    node.push(nodes.len() as u32, tree.bounds(child));
                    pending.push((nodes.len(), child));
                    nodes.push(Node::default());
                }
            }
            nodes[place] = node;
        }
        Self { nodes, entries: None }
    }
}

/// A tree with one box in each leaf.
struct Binary {
    tree: Bvh2,
    /// For each node, the number of boxes under it.
    sizes: Vec<usize>,
}

impl Binary {
    fn new(tree: Bvh2) -> Self {
        let (mut order, mut next) = (vec![0], 0);
        while let Some(&node) = order.get(next) {
            order.extend(children(&tree, node).into_iter().flatten());
            next += 1;
        }
        let mut sizes = vec![0; tree.nodes.len()];
        for &node in order.iter().rev() {
            sizes[node] = children(&tree, node).map_or(1, |[a, b]| sizes[a] + sizes[b]);
        }
        Self { tree, sizes }
    }

    fn bounds(&self, node: usize) -> Aabb3d {
        let aabb = self.tree.nodes[node].aabb();
        Aabb3d { min: aabb.min.to_array().into(), max: aabb.max.to_array().into() }
    }

    fn area(&self, node: usize) -> f32 {
        self.tree.nodes[node].aabb().half_area()
    }

    fn box_at(&self, leaf: usize) -> usize {
        self.tree.primitive_indices[self.tree.nodes[leaf].first_index as usize] as usize
    }

    /// Up to four nodes that together hold all that `root` does. The largest are opened first, and
    /// none that `stays_shut`.
    fn four_below(&self, root: usize, stays_shut: impl Fn(usize) -> bool) -> SmallVec<[usize; 4]> {
        let mut nodes = SmallVec::<[usize; 4]>::from_elem(root, 1);
        while nodes.len() < 4 {
            let inner =
                nodes.iter_mut().filter(|node| self.sizes[**node] > 1 && !stays_shut(**node));
            let Some(largest) = inner.max_by(|a, b| self.area(**a).total_cmp(&self.area(**b)))
            else {
                break;
            };
            let Some([first, second]) = children(&self.tree, *largest) else { break };
            *largest = first;
            nodes.push(second);
        }
        nodes
    }
}

fn children(tree: &Bvh2, node: usize) -> Option<[usize; 2]> {
    let (node, first) = (&tree.nodes[node], tree.nodes[node].first_index as usize);
    (!node.is_leaf()).then_some([first, first + 1])
}
