//! Finds the boxes that a segment may touch.
//!
//! Each node has four children, which are tested together.

mod build;
mod entries;
mod walk;

use bevy::{
    math::bounding::{Aabb3d, BoundingVolume, IntersectsVolume},
    prelude::*,
};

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
    /// Lets short segments begin near the leaves, through a grid of about so many `cells`. That is
    /// worth its cost for a tree that lasts.
    pub fn with_entries(mut self, cells: usize) -> Self {
        self.entries = (self.nodes.len() > 2).then(|| Entries::new(&mut self.nodes, cells));
        self
    }

    /// Up to `most` boxes that together hold all of the items.
    pub fn cover(&self, most: usize) -> Vec<Aabb3d> {
        let mut children: Vec<_> = self.nodes.iter().take(1).flat_map(Node::iter).collect();
        while children.len() + 3 <= most {
            let area = |place: &usize| children[*place].1.visible_area();
            let inner = (0..children.len()).filter(|&place| children[place].0 & ITEM == 0);
            let Some(largest) = inner.max_by(|a, b| area(a).total_cmp(&area(b))) else { break };
            let (opened, _) = children.swap_remove(largest);
            children.extend(self.nodes[opened as usize].iter());
        }
        children.into_iter().map(|(_, aabb)| aabb).collect()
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
