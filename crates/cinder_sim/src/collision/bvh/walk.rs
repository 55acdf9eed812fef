//! Takes many segments down a tree together, since one alone mostly waits for memory and branches.

use std::cell::RefCell;

use bevy::prelude::*;
use smallvec::SmallVec;

use super::{ITEM, Node};

/// A segment, thickened by a margin.
pub(in crate::collision) struct Probe {
    /// Its middle, and the farthest that it reaches from there along any axis.
    pub(super) middle: Vec3A,
    pub(super) reach: f32,
    ahead: Vec3A,
    behind: Vec3A,
    /// The fraction of it in each unit along each axis.
    pace: Vec3A,
    wanted: f32,
}

impl Probe {
    #[inline(always)]
    pub fn new(from: Vec3A, to: Vec3A, margin: f32) -> Self {
        let pace = (to - from).recip().clamp(Vec3A::splat(-1e25), Vec3A::splat(1e25));
        let (middle, reach) = (from.midpoint(to), (to - from).abs().max_element() / 2.0 + margin);
        Self { middle, reach, ahead: from + margin, behind: from - margin, pace, wanted: 1.0 }
    }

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

/// The most nodes that are opened together.
const WAVE: usize = 128;
const MOST_FOUND: usize = 4 * WAVE;

/// Each pair is a probe and a child.
pub(super) struct Walk {
    probes: Vec<Probe>,
    pending: Vec<(u32, u32)>,
    /// A bit for each child that is touched, and the children.
    opened: [(u32, [u32; 4]); WAVE],
    found: [(u32, u32); MOST_FOUND],
    items: [(u32, u32); MOST_FOUND],
}

thread_local! {
    pub(super) static WALK: RefCell<Walk> = const {
        let none = [(0, 0); MOST_FOUND];
        RefCell::new(Walk { probes: Vec::new(), pending: Vec::new(), opened: [(0, [0; 4]); WAVE], found: none, items: none })
    };
}

impl Walk {
    /// `entry` gives the node that a probe begins at, unless it can touch nothing.
    #[inline(always)]
    pub fn begin(
        &mut self,
        probes: impl Iterator<Item = Probe>,
        entry: impl Fn(&Probe) -> Option<u32>,
    ) {
        self.probes.clear();
        self.probes.extend(probes);
        self.pending.clear();
        self.pending
            .extend((0..).zip(&self.probes).filter_map(|(nth, probe)| Some((nth, entry(probe)?))));
    }

    #[inline(always)]
    pub fn finish<T>(
        &mut self,
        nodes: &[Node],
        fetch: impl Fn(usize) -> T,
        mut visit: impl FnMut(usize, &T) -> f32,
    ) {
        let mut fetched = SmallVec::<[T; MOST_FOUND]>::new();
        while !self.pending.is_empty() {
            let count = self.descend(nodes);
            let items = &self.items[..count];
            fetched.clear();
            fetched.extend(items.iter().map(|&(_, item)| fetch((item & !ITEM) as usize)));
            for (&(probe, _), item) in items.iter().zip(&fetched) {
                self.probes[probe as usize].wanted = visit(probe as usize, item);
            }
        }
    }

    /// Opens the latest pending nodes, and returns how many `items` that finds.
    fn descend(&mut self, nodes: &[Node]) -> usize {
        // Nothing in this loop depends on an earlier turn, so its waits for memory overlap.
        let first = self.pending.len().saturating_sub(WAVE);
        for (&(probe, node), opened) in self.pending[first..].iter().zip(&mut self.opened) {
            let node = &nodes[node as usize];
            *opened = (self.probes[probe as usize].touches(node), node.children);
        }
        // To need no branch, every entry is written, and then counted or not.
        let mut found = 0;
        for ((probe, _), &(touched, children)) in self.pending.drain(first..).zip(&self.opened) {
            for (lane, child) in children.into_iter().enumerate() {
                self.found[found % MOST_FOUND] = (probe, child);
                found += (touched >> lane & 1) as usize;
            }
        }
        let (mut inner, mut items) = (0, 0);
        for nth in 0..found {
            let pair = self.found[nth % MOST_FOUND];
            (self.found[inner % MOST_FOUND], self.items[items % MOST_FOUND]) = (pair, pair);
            inner += usize::from(pair.1 & ITEM == 0);
            items += usize::from(pair.1 & ITEM != 0);
        }
        self.pending.extend_from_slice(&self.found[..inner]);
        items
    }
}
