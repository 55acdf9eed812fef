//! A `PALETTE` block: 256 colours that a particle steps through as it ages.

use std::collections::BTreeMap;

use cinder_effect::{ColorValue, Rgba};
use glam::{DVec4, Vec4};

use super::{
    emitter::Emitter,
    parser::{Parser, Statement},
    scanner::Parsed,
    units::formula,
};

const FULL: f32 = 255.0;
/// Differences between channels that are smaller than this come from rounding.
const ROUNDING: f64 = 1e-9;

#[derive(Default)]
pub(super) struct Palette {
    sets_opacity: bool,
    given: BTreeMap<u8, [f32; 4]>,
}

const STATEMENTS: &[Statement<Palette>] = &[
    ("TYPE", |parser, palette| {
        parser.choice(&mut palette.sets_opacity, &[("RGBATEST", false), ("RGBA", true)])
    }),
    ("INDEX", |parser, palette| {
        palette.given.insert(parser.palette_index()?, parser.color(FULL)?);
        Ok(())
    }),
];

impl Palette {
    pub fn parse(parser: &mut Parser) -> Parsed<Self> {
        parser.block(Self::default(), STATEMENTS)
    }

    /// The colour over time of the emitter's particles, its tint included.
    pub fn color(&self, emitter: &Emitter) -> ColorValue {
        let (start, end) = (emitter.palette_start, emitter.palette_end);
        let tint = Vec4::from(emitter.color).as_dvec4();
        let mut entries: Vec<_> =
            (start.min(end)..=start.max(end)).map(|index| self.entry(index) * tint).collect();
        if end < start {
            entries.reverse();
        }
        let constant = |entry: &DVec4| ColorValue::Constant(Rgba(entry.as_vec4().into()));
        let (rate, steps) = (emitter.palette_rate, entries.len() - 1);
        if rate <= 0.0 || entries.iter().all(|entry| entry.abs_diff_eq(entries[0], ROUNDING)) {
            return constant(&entries[0]);
        }
        ColorValue::Mix(
            entries.iter().step_by(widest_stride(&entries)).map(constant).collect(),
            formula(&format!("Min(Floor({rate} * age) / {steps}, 1)")),
        )
    }

    /// With channels from 0 to 1.
    fn entry(&self, index: u8) -> DVec4 {
        let key = |(&at, &color): (&u8, &[f32; 4])| (f64::from(at), Vec4::from(color).as_dvec4());
        let below = self.given.range(..=index).next_back().map(key);
        let above = self.given.range(index..).next().map(key);
        let color = match (below, above) {
            (Some((from, low)), Some((to, high))) if from < to => {
                low.lerp(high, (f64::from(index) - from) / (to - from))
            }
            (Some((_, color)), _) | (_, Some((_, color))) => color,
            (None, None) => return DVec4::ONE,
        } / f64::from(FULL);
        if self.sets_opacity { color } else { color.with_w(1.0) }
    }
}

/// The widest even spacing of entries from which linear blending gives back all the others.
fn widest_stride(entries: &[DVec4]) -> usize {
    let last = entries.len() - 1;
    let is_bend =
        |&at: &usize| !(entries[at - 1] + entries[at + 1]).abs_diff_eq(2.0 * entries[at], ROUNDING);
    let needed: Vec<_> = (1..last).filter(is_bend).chain([last]).collect();
    (1..=last).rfind(|&stride| needed.iter().all(|at| at.is_multiple_of(stride))).unwrap_or(1)
}
