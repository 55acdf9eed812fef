//! Random draws that repeat from run to run.

use std::hash::{DefaultHasher, Hash, Hasher};

use bevy::prelude::*;

/// Random bits for what a particle does at a place. Each `index` gives bits of its own.
pub(crate) fn bits(seed: u32, place: Vec3, index: usize) -> u64 {
    let mut hasher = DefaultHasher::new();
    (seed, place.to_array().map(f32::to_bits), index as u32).hash(&mut hasher);
    hasher.finish()
}

/// From 0 up to 1.
pub(crate) fn share(bits: u64) -> f32 {
    (bits >> 40) as f32 / (1 << 24) as f32
}
