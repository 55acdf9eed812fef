//! Short runs of values, one for each particle of a chunk.

use std::ops::{Deref, DerefMut};

use wide::f32x8;

/// The most particles that are worked on at once: few enough to stay in the nearest cache.
pub(crate) const CHUNK: usize = 256;

/// Up to [`CHUNK`] values, on the stack.
#[derive(Clone)]
pub(crate) struct Lanes<T> {
    items: [T; CHUNK],
    len: usize,
}

/// Which particles of a chunk take part.
pub(crate) type Mask = Lanes<bool>;

impl<T: Copy + Default> Lanes<T> {
    #[inline(always)]
    pub fn splat(len: usize, value: T) -> Self {
        Self { items: [value; CHUNK], len }
    }

    #[inline(always)]
    pub fn of(values: impl ExactSizeIterator<Item = T>) -> Self {
        let mut lanes = Self::splat(values.len(), T::default());
        lanes.items.iter_mut().zip(values).for_each(|(item, value)| *item = value);
        lanes
    }

    #[inline(always)]
    pub fn from_fn(len: usize, value: impl FnMut(usize) -> T) -> Self {
        Self::of((0..len).map(value))
    }

    #[inline(always)]
    pub fn map(mut self, change: impl Fn(T) -> T) -> Self {
        self.iter_mut().for_each(|item| *item = change(*item));
        self
    }

    #[inline(always)]
    pub fn zip<U: Copy>(mut self, other: &[U], combine: impl Fn(T, U) -> T) -> Self {
        self.iter_mut().zip(other).for_each(|(item, other)| *item = combine(*item, *other));
        self
    }
}

impl Lanes<f32> {
    /// For functions that the compiler cannot vectorise by itself, such as `exp`.
    #[inline(always)]
    pub fn map_wide(mut self, change: impl Fn(f32x8) -> f32x8) -> Self {
        for eight in &mut self.items.as_chunks_mut().0[..self.len.div_ceil(8)] {
            *eight = change(f32x8::from_array(*eight)).to_array();
        }
        self
    }

    /// The sines and the cosines of these radians.
    pub fn sin_cos(mut self) -> (Self, Self) {
        let mut cosines = Self::splat(self.len, 0.0);
        let pairs = self.items.as_chunks_mut().0.iter_mut().zip(cosines.items.as_chunks_mut().0);
        for (sines, cosines) in pairs.take(self.len.div_ceil(8)) {
            let (sin, cos) = f32x8::from_array(*sines).sin_cos();
            (*sines, *cosines) = (sin.to_array(), cos.to_array());
        }
        (self, cosines)
    }
}

impl Mask {
    pub fn any(&self) -> bool {
        self.iter().fold(false, |any, &on| any | on)
    }

    pub fn rows(&self) -> impl Iterator<Item = usize> {
        self.iter().enumerate().filter_map(|(row, &on)| on.then_some(row))
    }

    /// `seconds` where this is on, and 0 elsewhere.
    pub fn select(&self, seconds: &[f32]) -> Lanes<f32> {
        Lanes::of(
            seconds.iter().zip(self.iter()).map(|(&seconds, &on)| if on { seconds } else { 0.0 }),
        )
    }
}

impl<T> Deref for Lanes<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.items[..self.len]
    }
}

impl<T> DerefMut for Lanes<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items[..self.len]
    }
}
