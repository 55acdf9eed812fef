//! Even random spreads over unit shapes.

use std::f32::consts::TAU;

use bevy::math::Vec3;

use crate::{lanes::Lanes, random::derive, value::Scope};

pub(crate) fn scaled(vectors: Lanes<Vec3>, factors: &[f32]) -> Lanes<Vec3> {
    vectors.zip(factors, |vector, factor| vector * factor)
}

pub(crate) fn around_y(radii: &[f32], heights: &[f32], radians: Lanes<f32>) -> Lanes<Vec3> {
    let (sines, cosines) = radians.sin_cos();
    Lanes::from_fn(sines.len(), |row| {
        Vec3::new(cosines[row] * radii[row], heights[row], sines[row] * radii[row])
    })
}

/// Evenly over the part of the unit sphere above the heights `lowest`.
pub(crate) fn on_cap(scope: &Scope, salt: u32, lowest: &[f32]) -> Lanes<Vec3> {
    let heights = scope.draw(salt).zip(lowest, |draw, lowest| 1.0 - draw * (1.0 - lowest));
    let radii = heights.clone().map(|height| (1.0 - height * height).max(0.0).sqrt());
    around_y(&radii, &heights, scope.draw(derive(salt, 0)).map(|draw| draw * TAU))
}

pub(crate) fn on_sphere(scope: &Scope, salt: u32) -> Lanes<Vec3> {
    on_cap(scope, salt, &Lanes::splat(scope.len(), -1.0))
}

pub(crate) fn in_ball(scope: &Scope, salt: u32) -> Lanes<Vec3> {
    scaled(on_sphere(scope, salt), &cube_root_of_draw(scope, salt))
}

/// The largest of three draws is spread as the cube root of one, at far less cost.
pub(crate) fn cube_root_of_draw(scope: &Scope, salt: u32) -> Lanes<f32> {
    let [a, b, c] = [1, 2, 3].map(|index| scope.draw(derive(salt, index)));
    a.zip(&b, f32::max).zip(&c, f32::max)
}

pub(crate) fn on_circle(scope: &Scope, salt: u32) -> Lanes<Vec3> {
    let len = scope.len();
    around_y(
        &Lanes::splat(len, 1.0),
        &Lanes::splat(len, 0.0),
        scope.draw(salt).map(|draw| draw * TAU),
    )
}

pub(crate) fn on_disc(scope: &Scope, salt: u32) -> Lanes<Vec3> {
    scaled(on_circle(scope, salt), &scope.draw(derive(salt, 0)).map(f32::sqrt))
}
