//! Puts particles in back-to-front order.

/// A particle that is to be sorted.
#[derive(Clone, Copy, Default)]
pub(crate) struct SortItem {
    /// Its Z in view space, plus its bias: lower is farther.
    pub depth: f32,
    /// Its place among the packed instances.
    pub index: u32,
}

/// Orders particles at one depth: the older is drawn first, and the seed settles the rest.
#[inline(always)]
pub(crate) fn tie_break(age: f32, seed: u32) -> u64 {
    u64::from(!age.to_bits()) << 32 | u64::from(seed)
}

/// `ties` is indexed like the instances.
pub(crate) fn back_to_front(items: &mut [SortItem], ties: &[u64]) {
    radsort::sort_by_key(items, |item| item.depth);
    for level in items.chunk_by_mut(|a, b| a.depth == b.depth).filter(|level| level.len() > 1) {
        level.sort_unstable_by_key(|item| ties[item.index as usize]);
    }
}
