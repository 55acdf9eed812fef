use std::ops::{Add, Mul, Sub};

use crate::lanes::{Lane, Lanes};

/// Straight lines between keys, kept as a sum of ramps so that reading it takes no search.
pub(crate) struct Curve<T> {
    first: T,
    ramps: Vec<Ramp<T>>,
}

struct Ramp<T> {
    start: f32,
    steepness: f32,
    rise: T,
}

impl<T: Lane + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>> Curve<T> {
    /// `keys` are in order, and there is at least one.
    pub fn new(keys: &[(f32, T)]) -> Self {
        let ramps = keys.array_windows().map(|&[(start, from), (end, to)]| Ramp {
            start,
            steepness: 1.0 / (end - start).max(1e-9),
            rise: to - from,
        });
        Self { first: keys[0].1, ramps: ramps.collect() }
    }

    pub fn eval(&self, places: &Lanes<f32>) -> Lanes<T> {
        let shares = |ramp: &Ramp<T>| {
            Lanes::of(
                places.iter().map(|place| ((place - ramp.start) * ramp.steepness).clamp(0.0, 1.0)),
            )
        };
        let first = self.first;
        let [ramp, later @ ..] = &self.ramps[..] else { return Lanes::splat(places.len(), first) };
        let rise = ramp.rise;
        let values = Lanes::of(shares(ramp).iter().map(|&share| first + rise * share));
        later.iter().fold(values, |values, ramp @ &Ramp { rise, .. }| {
            values.zip(&shares(ramp), |value, share| value + rise * share)
        })
    }
}
