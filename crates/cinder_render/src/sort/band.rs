//! Sorts one band of depth. Its items lie in pieces, and differ only in their low bits, so this
//! takes about half the time of a general radix sort.

use super::SortItem;

const DIGIT_BITS: u32 = 9;
const DIGITS: usize = 1 << DIGIT_BITS;
/// Fewer items than this are sorted sooner by comparing them.
const FEW: usize = 96;

/// One thread's memory, which is kept between frames.
#[derive(Clone, Default)]
pub(super) struct BandSorter {
    spare: Vec<SortItem>,
    /// The places of items that are as deep as the next one, and the ties of both.
    level: Vec<u32>,
    fetched: Vec<[u64; 2]>,
}

impl BandSorter {
    /// Fills `sorted` from `pieces`, whose depths differ only in their lowest `bits`.
    pub fn sort<'a>(
        &mut self,
        pieces: impl Iterator<Item = &'a [SortItem]>,
        bits: u32,
        ties: &[u64],
        sorted: &mut [SortItem],
    ) {
        self.spare.resize(self.spare.len().max(sorted.len()), SortItem::default());
        let passes = if sorted.len() < FEW { 0 } else { bits.div_ceil(DIGIT_BITS) };
        // The last pass must end in `sorted`.
        let (mut from, mut to) = (&mut *sorted, &mut self.spare[..]);
        to = &mut to[..from.len()];
        if passes % 2 == 1 {
            (from, to) = (to, from);
        }
        pieces.fold(0, |start, piece| {
            from[start..][..piece.len()].copy_from_slice(piece);
            start + piece.len()
        });
        for pass in 0..passes {
            spread(from, to, pass * DIGIT_BITS);
            (from, to) = (to, from);
        }
        if sorted.len() < FEW {
            sorted.sort_unstable_by_key(|item| item.depth);
        }
        self.break_ties(sorted, ties);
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

/// Orders items by one digit, and otherwise keeps their order.
#[inline]
fn spread(from: &[SortItem], to: &mut [SortItem], shift: u32) {
    let digit = |item: &SortItem| (item.depth.0 >> shift) as usize % DIGITS;
    let mut places = [0u32; DIGITS];
    from.iter().for_each(|item| places[digit(item)] += 1);
    places.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
    for item in from {
        let place = &mut places[digit(item)];
        to[*place as usize] = *item;
        *place += 1;
    }
}
