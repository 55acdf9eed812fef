//! Puts particles in back-to-front order.

mod worker;

use cinder_sim::parallel;

use worker::{DIGITS, Worker};

/// The particles of a band, on average: few enough to sort within the nearest caches.
const BAND_SIZE: usize = 2048;
/// Rounding may add a few, and all must fit in one digit.
const MAX_BANDS: usize = DIGITS - 4;
/// The depths that the bands are fitted to.
const SAMPLES: usize = 256;

/// An item holds its index in this many bits, and its group in the rest.
const INDEX_BITS: u32 = 23;
pub(crate) const MAX_GROUPS: usize = 1 << (32 - INDEX_BITS);
/// With the probes, that fills the largest buffer that every device allows.
pub(crate) const MAX_INSTANCES: usize = (1 << INDEX_BITS) - crate::flares::MAX_PROBES;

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

    #[inline(always)]
    pub fn bits(self) -> u32 {
        self.0
    }
}

/// A particle that is to be sorted.
#[derive(Clone, Copy, Default)]
#[repr(C, align(8))]
pub(crate) struct SortItem {
    pub depth: Depth,
    group_and_index: u32,
}

impl SortItem {
    /// Its place among the packed instances.
    #[inline(always)]
    pub fn index(&self) -> usize {
        (self.group_and_index % (1 << INDEX_BITS)) as usize
    }

    #[inline(always)]
    pub fn group(&self) -> u16 {
        (self.group_and_index >> INDEX_BITS) as u16
    }
}

/// Orders particles at one depth: the older is drawn first, and the seed settles the rest.
#[inline(always)]
pub(crate) fn tie_break(age: f32, seed: u32) -> u64 {
    u64::from(!age.to_bits()) << 32 | u64::from(seed)
}

/// Packed instances that lie together, and are of one group.
#[derive(Clone, Copy, Default)]
pub(crate) struct Stretch {
    pub first: usize,
    pub len: usize,
    pub group: u16,
}

/// Even steps of depth. What lies outside them counts toward the first or the last.
#[derive(Clone, Copy)]
struct Bands {
    start: u32,
    shift: u32,
    count: usize,
}

impl Bands {
    /// A few strays far away must not put all the rest in one band.
    fn fitting(stretches: &[Stretch], depths: &[Depth], total: usize) -> Self {
        let all = stretches.iter().flat_map(|it| &depths[it.first..][..it.len]);
        let mut sample: Vec<_> = all.step_by(total / SAMPLES + 1).map(|depth| depth.0).collect();
        sample.sort_unstable();
        let strays = sample.len() / 100;
        let (start, end) = (sample[strays], sample[sample.len() - 1 - strays]);
        let wanted = (total / BAND_SIZE).clamp(1, MAX_BANDS) as u32;
        let shift = ((end - start) / wanted).checked_ilog2().map_or(0, |log| (log + 1).min(31));
        let start = start >> shift << shift;
        Self { start, shift, count: ((end - start) >> shift) as usize + 1 }
    }

    /// The low bits in which the depths of a band may differ.
    fn bits(self, band: usize) -> u32 {
        if band == 0 || band == self.count - 1 { u32::BITS } else { self.shift }
    }

    #[inline(always)]
    fn of(self, depth: Depth) -> usize {
        ((depth.0.saturating_sub(self.start) >> self.shift) as usize).min(self.count - 1)
    }
}

/// Memory kept between frames.
#[derive(Default)]
pub(crate) struct Sorter {
    /// Each stretch's items in turn, in order of band.
    dealt: Vec<SortItem>,
    /// For each stretch, where in `dealt` each band begins, and where the last ends.
    edges: Vec<u32>,
    workers: Vec<Worker>,
}

impl Sorter {
    /// Deals each stretch into bands of depth, and then sorts each band, both on all threads.
    pub fn back_to_front(
        &mut self,
        stretches: &[Stretch],
        (depths, ties): (&[Depth], &[u64]),
        threads: usize,
        sorted: &mut Vec<SortItem>,
    ) {
        let total = stretches.iter().map(|stretch| stretch.len).sum();
        sorted.resize(total, SortItem::default());
        if total == 0 {
            return;
        }
        let bands = Bands::fitting(stretches, depths, total);
        self.dealt.resize(total, SortItem::default());
        self.workers.resize_with(threads, Worker::default);
        self.edges.resize(stretches.len() * (bands.count + 1), 0);

        let mut rest = &mut self.dealt[..];
        let jobs = stretches.iter().zip(self.edges.chunks_mut(bands.count + 1)).filter_map(
            |(it, edges)| {
                Some((it, (total - rest.len()) as u32, rest.split_off_mut(..it.len)?, edges))
            },
        );
        parallel::share(jobs, &mut self.workers, |(stretch, start, dealt, edges), worker| {
            let first = u32::from(stretch.group) << INDEX_BITS | stretch.first as u32;
            let items = depths[stretch.first..][..stretch.len].iter().enumerate();
            let items =
                items.map(|(nth, &depth)| SortItem { depth, group_and_index: first + nth as u32 });
            let ends = worker.deal(items, |item| bands.of(item.depth), dealt);
            edges
                .iter_mut()
                .zip([0].iter().chain(&ends))
                .for_each(|(edge, end)| *edge = start + end);
        });

        let (dealt, edges) = (&self.dealt, &self.edges);
        let pieces = |band: usize| {
            let edges = edges.chunks(bands.count + 1);
            edges.map(move |edges| &dealt[edges[band] as usize..edges[band + 1] as usize])
        };
        let mut rest = &mut sorted[..];
        let jobs = (0..bands.count).filter_map(|band| {
            Some((band, rest.split_off_mut(..pieces(band).map(<[_]>::len).sum::<usize>())?))
        });
        parallel::share(jobs, &mut self.workers, |(band, items), worker| {
            worker.sort(pieces(band), bands.bits(band), ties, items)
        });
    }
}
