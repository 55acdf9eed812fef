//! Keeps the number of draws low where sorted particles need different pipelines or meshes.

use cinder_sim::parallel;

use crate::sort::{Depth, SortItem};

/// Up to this many runs are drawn in their exact order.
const FEW: usize = 32;
/// The same within one band.
const FEW_IN_A_BAND: usize = 3;
/// The depths are cut into at most about this many bands, and at least half as many.
const BANDS: u32 = 16;

/// Bands grow thinner toward the camera, so all that is nearer than this many metres is one.
const NEAREST: f32 = 0.5;

fn runs(items: &[SortItem]) -> impl Iterator<Item = (u16, usize)> {
    items.chunk_by(|a, b| a.group() == b.group()).map(|run| (run[0].group(), run.len()))
}

/// Brings each group together within each band of depth, if the exact order would take many draws.
/// Returns each run's group and length. A run is still in back-to-front order.
pub(super) fn by_group(sorted: &mut [SortItem], threads: usize) -> Vec<(u16, usize)> {
    if runs(sorted).nth(FEW).is_some() {
        // The edges are round numbers, so that they stay put from frame to frame.
        let (farthest, nearest) = (sorted[0].depth, Depth::new(-NEAREST));
        let span =
            sorted[sorted.len() - 1].depth.min(nearest).bits().saturating_sub(farthest.bits());
        let shift = (span / BANDS + 1).next_power_of_two().ilog2();
        let band_of = |item: &SortItem| item.depth.min(nearest).bits() >> shift;
        let mut rest = &mut *sorted;
        let bands = std::iter::from_fn(|| {
            let band = band_of(rest.first()?);
            let len = rest.partition_point(|item| band_of(item) == band);
            rest.split_off_mut(..len)
        });
        parallel::share(bands, &mut vec![(); threads], |band, ()| {
            if runs(band).nth(FEW_IN_A_BAND).is_some() {
                radsort::sort_by_key(band, SortItem::group);
            }
        });
    }
    runs(sorted).collect()
}
