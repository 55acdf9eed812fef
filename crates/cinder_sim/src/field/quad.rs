//! Four particles' worth of numbers and vectors, worked on together.

use std::ops::{Add, Mul, Sub};

use bevy::math::Vec3;
use wide::f32x4;

use crate::lanes::{Lane, Lanes};

/// Four rows of a chunk. Where fewer are left, the last one repeats.
pub(super) type Four = [usize; 4];

/// Four vectors.
#[derive(Clone, Copy)]
pub(super) struct Vec3x4 {
    pub x: f32x4,
    pub y: f32x4,
    pub z: f32x4,
}

impl Vec3x4 {
    pub const ZERO: Self = Self { x: f32x4::ZERO, y: f32x4::ZERO, z: f32x4::ZERO };

    #[inline(always)]
    pub fn splat(vector: Vec3) -> Self {
        Self { x: vector.x.into(), y: vector.y.into(), z: vector.z.into() }
    }

    #[inline(always)]
    pub fn gather([a, b, c, d]: Four, get: impl Fn(usize) -> Vec3) -> Self {
        let (a, b, c, d) = (get(a), get(b), get(c), get(d));
        Self {
            x: [a.x, b.x, c.x, d.x].into(),
            y: [a.y, b.y, c.y, d.y].into(),
            z: [a.z, b.z, c.z, d.z].into(),
        }
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> Vec3 {
        Vec3::new(self.x.as_array()[lane], self.y.as_array()[lane], self.z.as_array()[lane])
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> f32x4 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        Self {
            x: self.y * other.z - self.z * other.y,
            y: self.z * other.x - self.x * other.z,
            z: self.x * other.y - self.y * other.x,
        }
    }

    #[inline(always)]
    pub fn length(self) -> f32x4 {
        self.dot(self).sqrt()
    }

    /// Of length 1, or zero if it was.
    #[inline(always)]
    pub fn unit(self) -> Self {
        let length = self.length();
        self * length.simd_gt(f32x4::splat(1e-12)).select(f32x4::ONE / length, f32x4::ZERO)
    }

    /// Itself where the mask is on, and `other` elsewhere.
    #[inline(always)]
    pub fn or(self, mask: f32x4, other: Self) -> Self {
        Self {
            x: mask.select(self.x, other.x),
            y: mask.select(self.y, other.y),
            z: mask.select(self.z, other.z),
        }
    }
}

impl Add for Vec3x4 {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }
}

impl Sub for Vec3x4 {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }
}

impl Mul<f32x4> for Vec3x4 {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32x4) -> Self {
        Self { x: self.x * factor, y: self.y * factor, z: self.z * factor }
    }
}

#[inline(always)]
pub(super) fn gather([a, b, c, d]: Four, get: impl Fn(usize) -> f32) -> f32x4 {
    [get(a), get(b), get(c), get(d)].into()
}

/// A value for the particles of a chunk, which they mostly share.
pub(super) enum Shared<T: Lane> {
    Same(T),
    Each(Lanes<T>),
}

impl Shared<f32> {
    #[inline(always)]
    pub fn at(&self, rows: Four) -> f32x4 {
        match self {
            Self::Same(number) => f32x4::splat(*number),
            Self::Each(numbers) => gather(rows, |row| numbers[row]),
        }
    }
}

impl Shared<Vec3> {
    #[inline(always)]
    pub fn at(&self, rows: Four) -> Vec3x4 {
        match self {
            Self::Same(vector) => Vec3x4::splat(*vector),
            Self::Each(vectors) => Vec3x4::gather(rows, |row| vectors[row]),
        }
    }
}
