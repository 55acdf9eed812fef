//! Finds which of many spheres hold each particle, at a cost that does not grow with their number.

use std::cell::RefCell;

use bevy::{math::U64Vec3, prelude::*};

use crate::{components::Position, lanes::CHUNK, vectors::rounded};

/// A sphere that would lie in more cells than this is tested against every particle instead.
const MAX_CELLS: u64 = 512;
/// Buckets for each entry, so that few particles in empty cells find anything to test.
const BUCKETS_PER_ENTRY: usize = 16;

/// Every row of a chunk.
pub(crate) static ALL_ROWS: [u16; CHUNK] = {
    let (mut rows, mut row) = ([0; CHUNK], 0);
    while row < CHUNK {
        rows[row] = row as u16;
        row += 1;
    }
    rows
};

/// Spheres in a hashed grid.
#[derive(Default)]
pub(crate) struct Reach {
    /// Centres and radii, which may be infinite.
    spheres: Vec<(Vec3A, f32)>,
    /// Those that are not in the grid.
    wide: Vec<u32>,
    cells_per_metre: f32,
    shift: u32,
    /// A bit for each bucket that has any spheres.
    occupied: Vec<u64>,
    /// Where each bucket's spheres begin in `members`, and then where the last one's end.
    starts: Vec<u32>,
    members: Vec<u32>,
}

/// What [`Reach::visit`] has found so far.
#[derive(Default)]
struct Found {
    /// Spheres and rows that may be in them, of which the first so many are.
    pairs: Vec<(u32, u16)>,
    /// The rows in each sphere, and the spheres that may have any.
    rows_in: Vec<Vec<u16>>,
    touched: Vec<u32>,
}

thread_local!(static FOUND: RefCell<Found> = RefCell::default());

impl Reach {
    /// Indexes these spheres, unless they are the ones that it has.
    pub fn set(&mut self, spheres: Vec<(Vec3A, f32)>) {
        if spheres == self.spheres {
            return;
        }
        let radii = spheres.iter().map(|&(_, radius)| radius);
        let mut radii: Vec<_> = radii.filter(|radius| radius.is_normal()).collect();
        radii.sort_unstable_by(f32::total_cmp);
        let usual = radii.get(radii.len() * 3 / 4).copied().unwrap_or(1.0);
        *self = Self { spheres, cells_per_metre: 1.0 / usual, ..default() };

        let mut entries = Vec::new();
        for (index, &(centre, radius)) in (0..).zip(&self.spheres) {
            let (low, high) = (self.cell(centre - radius), self.cell(centre + radius));
            let sides = high.wrapping_sub(low).as_u64vec3().min(U64Vec3::splat(MAX_CELLS)) + 1;
            if !(radius.is_finite() && sides.element_product() <= MAX_CELLS) {
                self.wide.push(index);
                continue;
            }
            for x in low.x..=high.x {
                for y in low.y..=high.y {
                    entries.extend((low.z..=high.z).map(|z| (hash(UVec3::new(x, y, z)), index)));
                }
            }
        }
        let buckets = (entries.len() * BUCKETS_PER_ENTRY).next_power_of_two().clamp(2, 1 << 20);
        self.shift = u32::BITS - buckets.ilog2();
        entries.iter_mut().for_each(|(hash, _)| *hash >>= self.shift);
        radsort::sort_by_key(&mut entries, |&(bucket, _)| bucket);
        entries.dedup();
        self.occupied = vec![0; buckets.div_ceil(64)];
        for (place, &(bucket, index)) in (0..).zip(&entries) {
            self.occupied[bucket as usize / 64] |= 1 << (bucket % 64);
            self.starts.resize(bucket as usize + 1, place);
            self.members.push(index);
        }
        self.starts.push(entries.len() as u32);
    }

    #[inline(always)]
    fn cell(&self, point: Vec3A) -> UVec3 {
        rounded(point * self.cells_per_metre)
    }

    /// Calls `visit` with each sphere, in order, that may hold `wanted` rows, and with those rows.
    #[inline(always)]
    pub fn visit(
        &self,
        positions: &[Position],
        wanted: impl Fn(usize, usize) -> bool,
        mut visit: impl FnMut(usize, &[u16]),
    ) {
        FOUND.with_borrow_mut(|Found { pairs, rows_in, touched }| {
            rows_in.resize_with(rows_in.len().max(self.spheres.len()), Vec::new);
            let count = if self.members.is_empty() { 0 } else { self.pair_up(positions, pairs) };
            for &(index, row) in &pairs[..count] {
                let rows = &mut rows_in[index as usize];
                if wanted(index as usize, row.into()) {
                    touched.extend(rows.is_empty().then_some(index));
                    rows.push(row);
                }
            }
            touched.extend(&self.wide);
            touched.sort_unstable();
            for index in touched.drain(..).map(|index| index as usize) {
                let rows = &mut rows_in[index];
                if rows.is_empty() {
                    let is_endless = self.spheres[index].1 == f32::INFINITY;
                    let takes = |&row: &u16| {
                        (is_endless || self.holds(index, &positions[usize::from(row)]))
                            && wanted(index, row.into())
                    };
                    rows.extend(ALL_ROWS[..positions.len()].iter().copied().filter(takes));
                }
                visit(index, rows);
                rows.clear();
            }
        });
    }

    #[inline(always)]
    fn holds(&self, index: usize, position: &Position) -> bool {
        let (centre, radius) = self.spheres[index];
        centre.distance_squared(position.0.into()) <= radius * radius
    }

    /// Lists the spheres of the grid that hold each row, and returns how many pairs that makes.
    /// Which way each test goes is a toss-up, so each writes its entry and then counts it or not.
    fn pair_up(&self, positions: &[Position], pairs: &mut Vec<(u32, u16)>) -> usize {
        let mut looked_up = [(0, 0); CHUNK];
        for (position, found) in positions.iter().zip(&mut looked_up) {
            let bucket = hash(self.cell(position.0.into())) >> self.shift;
            *found = (bucket, (self.occupied[bucket as usize / 64] >> (bucket % 64) & 1) as u16);
        }
        let (mut near, mut near_count) = ([(0, 0); CHUNK], 0);
        for (row, &(bucket, is_occupied)) in (0u16..).zip(&looked_up[..positions.len()]) {
            near[near_count % CHUNK] = (bucket, row);
            near_count += usize::from(is_occupied);
        }
        let mut count = 0;
        for &(bucket, row) in &near[..near_count] {
            let (start, end) = (self.starts[bucket as usize], self.starts[bucket as usize + 1]);
            let members = &self.members[start as usize..end as usize];
            pairs.resize(pairs.len().max(count + members.len()), (0, 0));
            for &index in members {
                pairs[count] = (index, row);
                count += usize::from(self.holds(index as usize, &positions[usize::from(row)]));
            }
        }
        count
    }
}

/// Its high bits are the well-mixed ones.
#[inline(always)]
fn hash(cell: UVec3) -> u32 {
    let [x, y, z] = cell.wrapping_mul(UVec3::new(0x9e37_79b1, 0x85eb_ca6b, 0xc2b2_ae35)).to_array();
    x.wrapping_add(y).wrapping_add(z)
}
