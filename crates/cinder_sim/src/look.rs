//! Writes a class's look into the components that the renderer reads.

use bevy::prelude::*;
use cinder_effect::{Builtin, Look, Scalar, TICK};
use wide::f32x8;

use crate::{
    Slots,
    components::{Cropping, Flag},
    lanes::{Lanes, Mask},
    storage::Batch,
    value::{ColorExpr, Compiler, Scope, Value, Varies},
};

pub(crate) struct LookValues {
    size: Value,
    height: Option<Value>,
    /// The seconds of growing and of shrinking, unless both are 0.
    swell: Option<[Value; 2]>,
    color: ColorExpr,
    alpha: Value,
    /// The seconds over which a decal fades before it dies.
    last_fade: Option<Value>,
    roll: Value,
    spin: Value,
    /// The salt of the draw that reverses the spin.
    either_way: Option<u32>,
    frame: Value,
    frame_count: usize,
    /// Left, right and slide.
    crop: Option<[Value; 3]>,
    /// What changes each component, in the order of [`WRITERS`].
    varies: [Varies; 5],
}

/// A particle that lives no longer than this, in seconds, is seen only once or twice.
const FLASH: f32 = 3.5 * TICK;

const WRITERS: [fn(&LookValues, &mut Batch, &Slots); 5] = [
    LookValues::write_sizes,
    LookValues::write_tints,
    LookValues::write_rolls,
    LookValues::write_frames,
    LookValues::write_croppings,
];

impl LookValues {
    pub fn compile(look: &Look, compiler: &mut Compiler) -> Self {
        let frame_count = look.flipbook.frame_count();
        // A blend would lead from the last frame back to the first.
        let last =
            if look.blend_frames { frame_count as f32 - 1.0 } else { frame_count as f32 * 0.9999 };
        let each_once = Scalar::OverLife(vec![(0.0, 0.0), (1.0, last)]);
        let last_fade = look.decal.map(|decal| Value::Constant(decal.fade));
        let size = compiler.scalar(&look.size);
        let height = look.height.as_ref().map(|height| compiler.scalar(height));
        let (color, alpha) = (compiler.color(&look.color), compiler.scalar(&look.alpha));
        let (roll, spin) = (compiler.scalar(&look.roll), compiler.scalar(&look.spin));
        let frame = compiler.scalar(look.frame.as_ref().unwrap_or(&each_once));
        let swell = Some([&look.grow, &look.shrink].map(|seconds| compiler.scalar(seconds)))
            .filter(|times| !times.iter().all(|seconds| seconds.is(0.0)));
        let either_way = look.spin_either_way.then(|| compiler.salt());
        let crop = look.crop.as_ref().map(|it| compiler.vector([&it.left, &it.right, &it.slide]));
        let swelling = swell.iter().flatten().map(|seconds| seconds.varies().max(Varies::WithTime));
        let varies = [
            height.iter().map(Value::varies).chain(swelling).fold(size.varies(), Varies::max),
            color.varies().max(alpha.varies()).max(if last_fade.is_some() {
                Varies::WithTime
            } else {
                Varies::Never
            }),
            roll.varies().max(if spin.is(0.0) {
                Varies::Never
            } else {
                spin.varies().max(Varies::WithTime)
            }),
            if frame_count > 1 { frame.varies() } else { Varies::Never },
            crop.iter().flatten().map(Value::varies).fold(Varies::Never, Varies::max),
        ];
        Self {
            size,
            height,
            swell,
            color,
            alpha,
            last_fade,
            roll,
            spin,
            either_way,
            frame,
            frame_count,
            crop,
            varies,
        }
    }

    pub fn has_any(&self, varies: Varies) -> bool {
        self.varies.contains(&varies)
    }

    /// Writes the components whose way of varying is `wanted`.
    pub fn write(&self, batch: &mut Batch, slots: &Slots, wanted: impl Fn(Varies) -> bool) {
        batch.at_shown_ages(|batch| {
            for (write, varies) in WRITERS.into_iter().zip(self.varies) {
                if wanted(varies) {
                    write(self, batch, slots);
                }
            }
        });
    }

    /// Brings up to date the opacity of the masked particles, if actions can have changed it.
    pub fn refresh_opacity(&self, batch: &mut Batch, slots: &Slots, mask: &Mask) {
        if self.color.varies().max(self.alpha.varies()) == Varies::WithState {
            let scope = Scope::for_look(batch, slots);
            let (colors, alphas) = (self.color.eval(&scope), self.alpha.eval(&scope));
            mask.rows().for_each(|row| batch.tints[row].w = tint(colors[row], alphas[row]).w);
        }
    }

    fn write_sizes(&self, batch: &mut Batch, slots: &Slots) {
        let scope = Scope::for_look(batch, slots);
        let widths = self.size.eval(&scope);
        let heights = self.height.as_ref().map(|height| height.eval(&scope));
        let shares = self.swell.as_ref().map(|times| swelling(times, &scope));
        let sides = widths.iter().zip(heights.as_ref().unwrap_or(&widths).iter());
        batch
            .sizes
            .iter_mut()
            .zip(sides)
            .for_each(|(size, (&width, &height))| size.0 = Vec2::new(width, height));
        if let Some(shares) = shares {
            batch.sizes.iter_mut().zip(shares.iter()).for_each(|(size, share)| size.0 *= *share);
        }
    }

    fn write_tints(&self, batch: &mut Batch, slots: &Slots) {
        let scope = Scope::for_look(batch, slots);
        let (colors, mut alphas) = (self.color.eval(&scope), self.alpha.eval(&scope));
        if let Some(seconds) = &self.last_fade {
            let shares = ramp(seconds, Builtin::Remaining, &scope);
            alphas = alphas.zip(&shares, |alpha, share| alpha.min(1.0) * share);
        }
        let wanted = colors.iter().zip(alphas.iter());
        batch
            .tints
            .iter_mut()
            .zip(wanted)
            .for_each(|(own, (&color, &alpha))| own.0 = tint(color, alpha));
    }

    fn write_rolls(&self, batch: &mut Batch, slots: &Slots) {
        if batch.rolls.is_empty() {
            return;
        }
        let scope = Scope::for_look(batch, slots);
        let mut degrees = self.roll.eval(&scope);
        if !self.spin.is(0.0) {
            let turned = scope
                .either_way(self.spin.eval(&scope), self.either_way)
                .zip(&scope.builtin(Builtin::Age), |spin, age| spin * age);
            degrees = degrees.zip(&turned, |roll, turned| roll + turned);
        }
        batch.rolls.iter_mut().zip(degrees.iter()).for_each(|(roll, it)| roll.0 = it.to_radians());
    }

    fn write_croppings(&self, batch: &mut Batch, slots: &Slots) {
        let Some(crop) = &self.crop else { return };
        let shares = Value::eval_vector(crop, &Scope::for_look(batch, slots));
        for (own, shares) in batch.croppings.iter_mut().zip(shares.iter()) {
            *own = Cropping { left: shares.x, right: shares.y, slide: shares.z };
        }
    }

    fn write_frames(&self, batch: &mut Batch, slots: &Slots) {
        if batch.frames.is_empty() {
            return;
        }
        let count = f32x8::splat(self.frame_count as f32);
        let frames = self.frame.eval(&Scope::for_look(batch, slots));
        let wrapped = frames.map_wide(|frame| frame - count * (frame.floor() / count).floor());
        batch.frames.iter_mut().zip(wrapped.iter()).for_each(|(frame, &wrapped)| frame.0 = wrapped);
    }
}

/// The share of its size that a particle has, while it grows and while it shrinks.
fn swelling([grow, shrink]: &[Value; 2], scope: &Scope) -> Lanes<f32> {
    let left = ramp(shrink, Builtin::Remaining, scope);
    ramp(grow, Builtin::Age, scope).zip(&left, |grown, left| grown * left)
}

/// A time as a share of `seconds`, up to 1.
fn ramp(seconds: &Value, time: Builtin, scope: &Scope) -> Lanes<f32> {
    seconds.eval(scope).zip(&scope.builtin(time), |whole, part| {
        if whole > 0.0 { (part / whole).clamp(0.0, 1.0) } else { 1.0 }
    })
}

#[inline(always)]
fn tint(color: Vec4, alpha: f32) -> Vec4 {
    (color * Vec3::ONE.extend(alpha)).max(Vec4::ZERO).min(Vec3::MAX.extend(1.0))
}

/// Overrides the opacity of particles that are fading out.
pub(crate) fn fade(batch: &mut Batch) {
    for row in 0..batch.tints.len().min(batch.fade_rates.len()) {
        if let Some(opacity) = batch.faded_opacity(row) {
            batch.tints[row].w = opacity;
        }
    }
}

impl Batch<'_> {
    /// Calls `write` with each flash aged no further than the middle of its last tick. At the very
    /// end it may have faded to nothing, and so would never be seen.
    pub fn at_shown_ages(&mut self, write: impl FnOnce(&mut Self)) {
        if !self.lifetimes.iter().fold(false, |any, lifetime| any | (lifetime.0 <= FLASH)) {
            return write(self);
        }
        let ages = Lanes::of(self.ages.iter().map(|age| age.0));
        for (age, lifetime) in self.ages.iter_mut().zip(self.lifetimes.iter()) {
            if lifetime.0 <= FLASH {
                age.0 = age.0.min(lifetime.0 - lifetime.0.min(TICK) / 2.0);
            }
        }
        write(self);
        self.ages.iter_mut().zip(ages.iter()).for_each(|(age, &own)| age.0 = own);
    }

    /// `None` unless it is fading out.
    pub fn faded_opacity(&self, row: usize) -> Option<f32> {
        let left = self.lifetimes[row].0 - self.ages[row].0;
        (self.particles[row].has(Flag::Fading) && left.is_finite())
            .then(|| (self.fade_rates[row].0 * left).clamp(0.0, 1.0))
    }
}
