//! Arithmetic on vectors that the compiler does badly by itself. Slices are taken four vectors at a
//! time, as three fours.

use bevy::prelude::*;
use bytemuck::{must_cast, must_cast_slice_mut};

/// `target += source * factor`
pub(crate) fn add_scaled(targets: &mut [Vec3], sources: &[Vec3], factors: &[f32]) {
    let len = targets.len();
    let (fours, rest) = sources[..len].as_chunks::<4>();
    let add = |target, source, factor| target + source * factor;
    combine(targets, fours.iter().copied(), rest, factors, add);
}

/// `target += way * factor`
pub(crate) fn add_along(targets: &mut [Vec3], way: Vec3, factors: &[f32]) {
    let add = |target, way, factor| target + way * factor;
    combine(targets, std::iter::repeat([way; 4]), &[way; 3], factors, add);
}

/// `target *= factor`
pub(crate) fn scale(targets: &mut [Vec3], factors: &[f32]) {
    let unused = [Vec3::ZERO; 4];
    combine(targets, std::iter::repeat(unused), &unused, factors, |target, _, factor| {
        target * factor
    });
}

/// Each coordinate to the nearest whole number, plus a constant, for those within four million of
/// zero. Adding a large number leaves that in the low bits, which unlike a cast stays in SIMD.
#[inline(always)]
pub(crate) fn rounded(vector: Vec3A) -> UVec3 {
    UVec3::from_array(must_cast((vector + 12_582_912.0).to_array()))
}

#[inline(always)]
fn combine(
    targets: &mut [Vec3],
    sources: impl Iterator<Item = [Vec3; 4]>,
    last_sources: &[Vec3],
    factors: &[f32],
    change: impl Fn(Vec4, Vec4, Vec4) -> Vec4,
) {
    let (factors, last_factors) = factors[..targets.len()].as_chunks::<4>();
    let (targets, last_targets) = targets.as_chunks_mut::<4>();
    let targets: &mut [[[f32; 4]; 3]] = must_cast_slice_mut(targets);
    for ((target, source), &factor) in targets.iter_mut().zip(sources).zip(factors) {
        let (source, factor): ([[f32; 4]; 3], Vec4) = (must_cast(source), factor.into());
        for (part, factor) in [factor.xxxy(), factor.yyzz(), factor.zwww()].into_iter().enumerate()
        {
            target[part] = change(target[part].into(), source[part].into(), factor).into();
        }
    }
    for ((target, source), &factor) in last_targets.iter_mut().zip(last_sources).zip(last_factors) {
        *target = change(target.extend(0.0), source.extend(0.0), Vec4::splat(factor)).truncate();
    }
}
