//! Short runs of values, one for each particle of a chunk.

use std::{
    cell::RefCell,
    ops::{Deref, DerefMut},
    thread::LocalKey,
};

use bevy::math::{Vec3, Vec4};
use wide::f32x8;

use crate::collision::Contact;

/// The most particles that are worked on at once: few enough to stay in the nearest cache.
pub(crate) const CHUNK: usize = 512;

/// Up to [`CHUNK`] values, in a vector borrowed from the thread. Unlike an array, that is free to
/// make and to move.
pub(crate) struct Lanes<T: Lane>(Vec<T>);

/// Which particles of a chunk take part.
pub(crate) type Mask = Lanes<bool>;

pub(crate) trait Lane: Copy + Default + 'static {
    const SPARES: &'static LocalKey<RefCell<Vec<Vec<Self>>>>;
}

macro_rules! lanes_of {
    ($($lane:ty),*) => {$(
        impl Lane for $lane {
            const SPARES: &'static LocalKey<RefCell<Vec<Vec<Self>>>> = {
                thread_local!(static SPARES: RefCell<Vec<Vec<$lane>>> = const { RefCell::new(Vec::new()) });
                &SPARES
            };
        }
    )*};
}

lanes_of!(bool, f32, Vec3, Vec4, Contact);

impl<T: Lane> Lanes<T> {
    #[inline(always)]
    pub fn of(values: impl Iterator<Item = T>) -> Self {
        let mut items =
            T::SPARES.with_borrow_mut(Vec::pop).unwrap_or_else(|| Vec::with_capacity(CHUNK));
        items.clear();
        items.extend(values);
        Self(items)
    }

    #[inline(always)]
    pub fn copied(values: &[T]) -> Self {
        let mut lanes = Self::of(std::iter::empty());
        lanes.0.extend_from_slice(values);
        lanes
    }

    #[inline(always)]
    pub fn splat(len: usize, value: T) -> Self {
        Self::of(std::iter::repeat_n(value, len))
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
    pub fn map_wide(mut self, mut change: impl FnMut(f32x8) -> f32x8) -> Self {
        let len = self.len();
        self.0.resize(len.next_multiple_of(8), 0.0);
        for eight in self.as_chunks_mut().0 {
            *eight = change(f32x8::from_array(*eight)).to_array();
        }
        self.0.truncate(len);
        self
    }

    /// The sines and the cosines of these radians.
    pub fn sin_cos(self) -> (Self, Self) {
        let mut cosines = Self::splat(0, 0.0);
        let sines = self.map_wide(|radians| {
            let (sines, eight) = radians.sin_cos();
            cosines.0.extend(eight.to_array());
            sines
        });
        cosines.0.truncate(sines.len());
        (sines, cosines)
    }
}

impl Mask {
    pub fn any(&self) -> bool {
        self.iter().fold(false, |any, &on| any | on)
    }

    pub fn all(&self) -> bool {
        self.iter().fold(true, |all, &on| all & on)
    }

    /// The rows that are on. Most masks are sparse, so this looks at eight at a time.
    #[inline(always)]
    pub fn rows(&self) -> impl Iterator<Item = usize> {
        let (mut next_group, mut bits) = (0, 0u64);
        std::iter::from_fn(move || {
            while bits == 0 {
                let rest = self.get(next_group..).filter(|rest| !rest.is_empty())?;
                let group = rest
                    .first_chunk()
                    .copied()
                    .unwrap_or_else(|| std::array::from_fn(|at| rest.get(at) == Some(&true)));
                bits = u64::from_le_bytes(group.map(u8::from));
                next_group += 8;
            }
            let row = next_group - 8 + bits.trailing_zeros() as usize / 8;
            bits &= bits - 1;
            Some(row)
        })
    }

    /// `seconds` where this is on, and 0 elsewhere.
    pub fn select(&self, seconds: &[f32]) -> Lanes<f32> {
        Lanes::of(
            seconds.iter().zip(self.iter()).map(|(&seconds, &on)| if on { seconds } else { 0.0 }),
        )
    }
}

impl<T: Lane> Clone for Lanes<T> {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self::copied(self)
    }
}

impl<T: Lane> Drop for Lanes<T> {
    #[inline]
    fn drop(&mut self) {
        T::SPARES.with_borrow_mut(|spares| spares.push(std::mem::take(&mut self.0)));
    }
}

impl<T: Lane> Deref for Lanes<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T: Lane> DerefMut for Lanes<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}
