//! One thread's share of a sort. The items of a band differ only in their low bits, which saves the
//! passes that a general radix sort would spend on finding that out.

use super::SortItem;

const DIGIT_BITS: u32 = 9;
pub(super) const DIGITS: usize = 1 << DIGIT_BITS;
/// Fewer items than this are sorted sooner by comparing them.
const FEW: usize = 96;

/// One thread's memory, which is kept between frames.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Worker {
    /// Items are scattered only within these, which stay in the cache.
    buffers: [Vec<SortItem>; 2],
    /// The places of items that are as deep as the next one, and the ties of both.
    level: Vec<u32>,
    fetched: Vec<[u64; 2]>,
}

impl Worker {
    /// Fills `sorted` from `pieces`, whose depths differ only in their lowest `bits`.
    pub fn sort<'a>(
        &mut self,
        pieces: impl Iterator<Item = &'a [SortItem]>,
        bits: u32,
        ties: &[u64],
        sorted: &mut [SortItem],
    ) {
        let [from, to] = &mut self.buffers;
        from.clear();
        pieces.for_each(|piece| from.extend_from_slice(piece));
        to.resize(from.len(), SortItem::default());
        if from.len() < FEW {
            from.sort_unstable_by_key(|item| item.depth);
        } else {
            for shift in (0..bits).step_by(DIGIT_BITS as usize) {
                spread(from, to, |item| (item.depth.0 >> shift) as usize);
                std::mem::swap(from, to);
            }
        }
        sorted.copy_from_slice(from);
        self.break_ties(sorted, ties);
    }

    /// Fills `dealt` with the `items` in order of band, and returns where each band ends.
    pub fn deal(
        &mut self,
        items: impl Iterator<Item = SortItem>,
        band: impl Fn(&SortItem) -> usize,
        dealt: &mut [SortItem],
    ) -> [u32; DIGITS] {
        let [from, to] = &mut self.buffers;
        from.clear();
        from.extend(items);
        to.resize(from.len(), SortItem::default());
        let ends = spread(from, to, band);
        dealt.copy_from_slice(to);
        ends
    }

    /// Most ties are pairs. Finding them all first lets the waits for memory overlap.
    fn break_ties(&mut self, sorted: &mut [SortItem], ties: &[u64]) {
        self.level.resize(self.level.len().max(sorted.len()), 0);
        let mut count = 0;
        for (place, [a, b]) in (0..).zip(sorted.array_windows()) {
            self.level[count] = place;
            count += usize::from(a.depth == b.depth);
        }
        let level = &self.level[..count];
        let pair = |&place: &u32| [0, 1].map(|next| ties[sorted[place as usize + next].index()]);
        self.fetched.clear();
        self.fetched.extend(level.iter().map(pair));

        let mut done = 0;
        for run in level.chunk_by(|a, b| a + 1 == *b) {
            let (items, [a, b]) =
                (&mut sorted[run[0] as usize..][..=run.len()], self.fetched[done]);
            match items.len() {
                2 => items.swap(0, usize::from(a > b)),
                _ => items.sort_unstable_by_key(|item| ties[item.index()]),
            }
            done += run.len();
        }
    }
}

/// Orders items by one digit, and otherwise keeps their order. Returns where each digit ends.
#[inline(always)]
fn spread(
    from: &[SortItem],
    to: &mut [SortItem],
    digit: impl Fn(&SortItem) -> usize,
) -> [u32; DIGITS] {
    let mut places = [0u32; DIGITS];
    from.iter().for_each(|item| places[digit(item) % DIGITS] += 1);
    places.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
    for item in from {
        let place = &mut places[digit(item) % DIGITS];
        to[*place as usize] = *item;
        *place += 1;
    }
    places
}
