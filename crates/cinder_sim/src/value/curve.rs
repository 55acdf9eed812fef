use std::ops::{Add, Mul, Sub};

use crate::lanes::Lanes;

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

impl<T: Copy + Default + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>> Curve<T> {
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
        let mut values = Lanes::splat(places.len(), self.first);
        for ramp in &self.ramps {
            let shares =
                places.clone().map(|place| ((place - ramp.start) * ramp.steepness).clamp(0.0, 1.0));
            values
                .iter_mut()
                .zip(shares.iter())
                .for_each(|(value, &share)| *value = *value + ramp.rise * share);
        }
        values
    }
}
