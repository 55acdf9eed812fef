//! Takes many segments down their trees together, since one alone mostly waits for memory and
//! branches.

use bevy::prelude::*;

use super::{Bvh, ITEM, Node};

/// The most nodes that are opened together.
const WAVE: usize = 64;
const MOST_FOUND: usize = 4 * WAVE;

/// A segment, thickened by a margin, on its way down a tree.
pub(in crate::collision) struct Probe<'a> {
    ahead: Vec3A,
    behind: Vec3A,
    /// The fraction of it in each unit along each axis.
    pace: Vec3A,
    nodes: &'a [Node],
    entry: u32,
    /// The fraction beyond which nothing more is wanted.
    pub wanted: f32,
}

impl Bvh {
    /// `None` if it is plain that the segment touches nothing.
    #[inline(always)]
    pub fn probe(&self, from: Vec3A, to: Vec3A, margin: f32) -> Option<Probe<'_>> {
        let entry = match &self.entries {
            Some(grid) => grid.entry(from.midpoint(to), (to - from).abs() / 2.0 + margin)?,
            None => self.nodes.first().map(|_| 0)?,
        };
        let pace = (to - from).recip().clamp(Vec3A::splat(-1e25), Vec3A::splat(1e25));
        let (ahead, behind) = (from + margin, from - margin);
        Some(Probe { ahead, behind, pace, nodes: &self.nodes, entry, wanted: 1.0 })
    }
}

impl Probe<'_> {
    /// A bit for each child of a node that it touches.
    #[inline(always)]
    fn touches(&self, node: &Node) -> u32 {
        let splat = |vector: Vec3A| [vector.xxxx(), vector.yyyy(), vector.zzzz()];
        let (ahead, behind, pace) = (splat(self.ahead), splat(self.behind), splat(self.pace));
        let (mut enters, mut leaves) = (Vec4::ZERO, Vec4::splat(self.wanted));
        for axis in 0..3 {
            let a = (node.low[axis] - ahead[axis]) * pace[axis];
            let b = (node.high[axis] - behind[axis]) * pace[axis];
            (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
        }
        enters.cmple(leaves).bitmask() & node.present
    }
}

/// Calls `visit` with batches of a probe's number and an item that it may touch, in no set order.
pub(in crate::collision) fn walk(
    probes: &mut [Probe],
    mut visit: impl FnMut(&[(u32, u32)], &mut [Probe]),
) {
    let mut pending: Vec<_> = (0..).zip(probes.iter().map(|probe| probe.entry)).collect();
    let mut opened = [(0, [0; 4]); WAVE];
    let (mut found, mut items) = ([(0, 0); MOST_FOUND], [(0, 0); MOST_FOUND]);
    while !pending.is_empty() {
        // Nothing in this loop depends on an earlier turn, so its waits for memory overlap.
        let first = pending.len().saturating_sub(WAVE);
        for (&(probe, node), opened) in pending[first..].iter().zip(&mut opened) {
            let probe = &probes[probe as usize];
            let node = &probe.nodes[node as usize];
            *opened = (probe.touches(node), node.children);
        }
        // To need no branch, every entry is written, and then counted or not.
        let mut count = 0;
        for ((probe, _), &(touched, children)) in pending.drain(first..).zip(&opened) {
            for (lane, child) in children.into_iter().enumerate() {
                found[count % MOST_FOUND] = (probe, child);
                count += (touched >> lane & 1) as usize;
            }
        }
        let (mut node_count, mut item_count) = (0, 0);
        for nth in 0..count {
            let (probe, child) = found[nth % MOST_FOUND];
            found[node_count % MOST_FOUND] = (probe, child);
            items[item_count % MOST_FOUND] = (probe, child & !ITEM);
            node_count += usize::from(child & ITEM == 0);
            item_count += usize::from(child & ITEM != 0);
        }
        pending.extend_from_slice(&found[..node_count]);
        visit(&items[..item_count], probes);
    }
}
