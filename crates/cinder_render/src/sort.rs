//! Puts particles in back-to-front order.

use cinder_sim::parallel;

/// The particles of a band, on average: few enough to sort within the nearest caches.
const BAND_SIZE: usize = 2048;

/// A Z in view space, as a whole number with the same order: lower is farther.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Depth(u32);

impl Depth {
    const SIGN: u32 = 1 << 31;

    #[inline(always)]
    pub fn new(z: f32) -> Self {
        let bits = z.to_bits();
        Self(if bits & Self::SIGN == 0 { bits | Self::SIGN } else { !bits })
    }

    pub fn z(self) -> f32 {
        f32::from_bits(if self.0 & Self::SIGN == 0 { !self.0 } else { self.0 & !Self::SIGN })
    }
}

/// A particle that is to be sorted.
#[derive(Clone, Copy, Default)]
pub(crate) struct SortItem {
    pub depth: Depth,
    /// Its place among the packed instances.
    pub index: u32,
}

/// Orders particles at one depth: the older is drawn first, and the seed settles the rest.
#[inline(always)]
pub(crate) fn tie_break(age: f32, seed: u32) -> u64 {
    u64::from(!age.to_bits()) << 32 | u64::from(seed)
}

/// Deals the particles into bands of depth, and then sorts the bands on all threads.
///
/// Each stretch is the index of an instance, and the depths from that one on. `ties` is indexed
/// like the instances.
pub(crate) fn back_to_front(
    stretches: &[(u32, &[Depth])],
    ties: &[u64],
    threads: usize,
    sorted: &mut Vec<SortItem>,
) {
    let depths = || stretches.iter().flat_map(|(_, depths)| depths.iter().map(|depth| depth.0));
    sorted.resize(stretches.iter().map(|(_, depths)| depths.len()).sum(), SortItem::default());
    let (farthest, nearest) =
        depths().fold((u32::MAX, 0), |(low, high), depth| (low.min(depth), high.max(depth)));
    let span = nearest.saturating_sub(farthest);
    let shift = (span / (sorted.len() / BAND_SIZE + 2) as u32).checked_ilog2().unwrap_or(0);
    let band = |depth: u32| ((depth - farthest) >> shift) as usize;

    let mut ends = vec![0; (span >> shift) as usize + 2];
    depths().for_each(|depth| ends[band(depth) + 1] += 1);
    (1..ends.len()).for_each(|index| ends[index] += ends[index - 1]);
    for &(first, depths) in stretches {
        for (&depth, index) in depths.iter().zip(first..) {
            let end = &mut ends[band(depth.0)];
            sorted[*end] = SortItem { depth, index };
            *end += 1;
        }
    }

    let (mut rest, mut start) = (&mut sorted[..], 0);
    let bands = ends
        .iter()
        .filter_map(|&end| rest.split_off_mut(..end - std::mem::replace(&mut start, end)));
    parallel::share(bands, &mut vec![(); threads], |band, ()| {
        radsort::sort_by_key(band, |item| item.depth.0);
        for level in band.chunk_by_mut(|a, b| a.depth == b.depth).filter(|level| level.len() > 1) {
            level.sort_unstable_by_key(|item| ties[item.index as usize]);
        }
    });
}
