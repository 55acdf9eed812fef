//! Finds which of many spheres hold each particle, at a cost that does not grow with their number.

use std::cell::RefCell;

use bevy::prelude::*;
use bytemuck::must_cast;

use crate::{components::Position, lanes::CHUNK};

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
    /// Where each bucket's spheres begin in `members`, and then where the last one's end.
    starts: Vec<u32>,
    members: Vec<u32>,
}

thread_local! {
    /// The rows in each sphere, and the spheres that have any.
    static FOUND: RefCell<(Vec<Vec<u16>>, Vec<u32>)> = const { RefCell::new((Vec::new(), Vec::new())) };
}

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
        *self = Self { spheres, cells_per_metre: 0.5 / usual, ..default() };

        let mut entries = Vec::new();
        for (index, &(centre, radius)) in (0..).zip(&self.spheres) {
            let (low, high) = (self.cell(centre - radius), self.cell(centre + radius));
            let sides =
                high.wrapping_sub(low).as_u64vec3().min(bevy::math::U64Vec3::splat(MAX_CELLS)) + 1;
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
        entries.sort_unstable();
        entries.dedup();
        for (place, &(bucket, index)) in (0..).zip(&entries) {
            self.starts.resize(bucket as usize + 1, place);
            self.members.push(index);
        }
        self.starts.resize(buckets + 1, entries.len() as u32);
    }

    /// Adding a large number leaves each rounded coordinate in the low bits, which unlike a cast
    /// stays in SIMD.
    #[inline(always)]
    fn cell(&self, point: Vec3A) -> UVec3 {
        UVec3::from_array(must_cast((point * self.cells_per_metre + 12_582_912.0).to_array()))
    }

    /// Calls `visit` with each sphere, in order, that holds any `wanted` rows, and with those rows.
    #[inline(always)]
    pub fn visit(
        &self,
        positions: &[Position],
        wanted: impl Fn(usize, usize) -> bool,
        mut visit: impl FnMut(usize, &[u16]),
    ) {
        FOUND.with_borrow_mut(|(rows_in, touched)| {
            rows_in.resize_with(rows_in.len().max(self.spheres.len()), Vec::new);
            let mut test = |index: u32, row: usize| {
                let (centre, radius) = self.spheres[index as usize];
                let within = centre.distance_squared(positions[row].0.into()) <= radius * radius;
                if within && wanted(index as usize, row) {
                    let rows = &mut rows_in[index as usize];
                    touched.extend(rows.is_empty().then_some(index));
                    rows.push(row as u16);
                }
            };
            for &index in &self.wide {
                (0..positions.len()).for_each(|row| test(index, row));
            }
            if !self.members.is_empty() {
                for (row, position) in positions.iter().enumerate() {
                    let bucket = (hash(self.cell(position.0.into())) >> self.shift) as usize;
                    let (start, end) = (self.starts[bucket], self.starts[bucket + 1]);
                    if start != end {
                        self.members[start as usize..end as usize]
                            .iter()
                            .for_each(|&index| test(index, row));
                    }
                }
            }
            touched.sort_unstable();
            for index in touched.drain(..) {
                visit(index as usize, &rows_in[index as usize]);
                rows_in[index as usize].clear();
            }
        });
    }
}

/// Its high bits are the well-mixed ones.
#[inline(always)]
fn hash(cell: UVec3) -> u32 {
    let [x, y, z] = cell.wrapping_mul(UVec3::new(0x9e37_79b1, 0x85eb_ca6b, 0xc2b2_ae35)).to_array();
    x.wrapping_add(y).wrapping_add(z)
}
