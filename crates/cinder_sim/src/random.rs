//! Random numbers without state.
//!
//! A draw is a hash of a particle's seed and the place in its class that asks, so it cannot depend
//! on row order, threads or other effects.

/// Scrambles the bits, one to one. The constants are the public-domain `lowbias32`.
#[inline(always)]
pub(crate) fn mix(mut bits: u32) -> u32 {
    bits = (bits ^ bits >> 16).wrapping_mul(0x7feb_352d);
    bits = (bits ^ bits >> 15).wrapping_mul(0x846c_a68b);
    bits ^ bits >> 16
}

/// A new seed from an old one and a count.
#[inline(always)]
pub(crate) fn derive(seed: u32, count: u32) -> u32 {
    mix(seed.wrapping_add(mix(count.wrapping_add(0x9e37_79b9))))
}

/// Uniform from 0 up to 1.
#[inline(always)]
pub(crate) fn uniform(seed: u32, salt: u32) -> f32 {
    (mix(seed ^ salt) >> 8) as f32 / (1 << 24) as f32
}

/// Turns a uniform draw into deviations from the mean of a bell curve.
pub(crate) fn bell(uniform: f32) -> f32 {
    /// The deviations within which each tenth of all draws fall.
    const TENTHS: [f32; 11] =
        [0.0, 0.125, 0.2533, 0.385, 0.5244, 0.6745, 0.8416, 1.0364, 1.2816, 1.6449, 3.0902];
    let signed = (uniform * 2.0 - 1.0) * 0.999;
    let place = signed.abs() * 10.0;
    let below = place as usize;
    (TENTHS[below] + (TENTHS[below + 1] - TENTHS[below]) * place.fract()).copysign(signed)
}
