//! Where a particle starts and how fast, on its host's axes.

use std::f32::consts::TAU;

use bevy::prelude::*;
use cinder_effect::{Axis, Direction, Emitter, Shape};
use wide::f32x8;

use crate::{
    lanes::Lanes,
    random::derive,
    value::{Compiler, Scope, Value},
};

type Place = Box<dyn Fn(&Scope) -> Lanes<Vec3> + Send + Sync>;
/// Is also given the points of the shape.
type Aim = Box<dyn Fn(&Scope, &Lanes<Vec3>) -> Lanes<Vec3> + Send + Sync>;

pub(super) struct Launch {
    shape: Place,
    shape_matrix: Option<Mat3>,
    offset: [Value; 3],
    direction: Aim,
    speed: Value,
    scatter: Value,
    salt: u32,
    pub inherit_velocity: f32,
    pub world_axes: bool,
    pub orientation: Option<(Axis, Axis)>,
}

pub(super) struct Launched {
    pub offsets: Lanes<Vec3>,
    pub directions: Lanes<Vec3>,
    pub velocities: Lanes<Vec3>,
}

impl Launch {
    pub fn compile(emitter: &Emitter, compiler: &mut Compiler) -> Self {
        Self {
            shape: shape(&emitter.shape, compiler),
            shape_matrix: emitter.shape_matrix,
            offset: compiler.vector(emitter.offset.each_ref()),
            direction: direction(&emitter.direction, compiler),
            speed: compiler.scalar(&emitter.speed),
            scatter: compiler.scalar(&emitter.scatter),
            salt: compiler.salt(),
            inherit_velocity: emitter.inherit_velocity,
            world_axes: emitter.world_axes,
            orientation: emitter.orientation,
        }
    }

    pub fn eval(&self, scope: &Scope) -> Launched {
        let mut points = (self.shape)(scope);
        if let Some(matrix) = self.shape_matrix {
            points = points.map(|point| matrix * point);
        }
        let directions = (self.direction)(scope, &points);
        let mut velocities = scaled(directions.clone(), &self.speed.eval(scope));
        if !self.scatter.is(0.0) {
            let scatter = scaled(in_ball(scope, self.salt), &self.scatter.eval(scope));
            velocities = velocities
                .zip(&scatter, |velocity, scatter| velocity + scatter * velocity.length());
        }
        let offsets =
            points.zip(&Value::eval_vector(&self.offset, scope), |point, offset| point + offset);
        Launched { offsets, directions, velocities }
    }
}

fn shape(shape: &Shape, compiler: &mut Compiler) -> Place {
    let salt = compiler.salt();
    let mut round = |radius, unit: fn(&Scope, u32) -> Lanes<Vec3>| -> Place {
        let radius = compiler.scalar(radius);
        Box::new(move |scope| scaled(unit(scope, salt), &radius.eval(scope)))
    };
    match shape {
        Shape::Point => Box::new(|scope| Lanes::splat(scope.len(), Vec3::ZERO)),
        Shape::Sphere(radius) => round(radius, in_ball),
        Shape::Shell(radius) => round(radius, on_sphere),
        Shape::Disc(radius) => round(radius, on_disc),
        Shape::Circle(radius) => round(radius, on_circle),
        Shape::Box(x, y, z) => {
            let sides = compiler.vector([x, y, z]);
            Box::new(move |scope| {
                let [x, y, z] = [0, 1, 2].map(|axis| scope.draw(derive(salt, axis)));
                let sides = Value::eval_vector(&sides, scope);
                Lanes::from_fn(scope.len(), |row| {
                    (Vec3::new(x[row], y[row], z[row]) - 0.5) * sides[row]
                })
            })
        }
    }
}

fn direction(direction: &Direction, compiler: &mut Compiler) -> Aim {
    let salt = compiler.salt();
    match direction {
        Direction::Up => Box::new(|scope, _| Lanes::splat(scope.len(), Vec3::Y)),
        Direction::Any => Box::new(move |scope, _| on_sphere(scope, salt)),
        Direction::Outward => Box::new(move |scope, points| {
            points.clone().zip(&on_sphere(scope, salt), Vec3::normalize_or)
        }),
        Direction::Cone { degrees } => {
            let degrees = compiler.scalar(degrees);
            Box::new(move |scope, _| {
                let lowest = degrees
                    .eval(scope)
                    .map(|degrees| degrees.min(180.0).to_radians())
                    .map_wide(f32x8::cos);
                on_cap(scope, salt, &lowest)
            })
        }
        Direction::Tilt { degrees, azimuth } => {
            let (degrees, azimuth) = (compiler.scalar(degrees), compiler.scalar(azimuth));
            Box::new(move |scope, _| {
                let (radii, heights) = degrees.eval(scope).map(f32::to_radians).sin_cos();
                around_y(&radii, &heights, azimuth.eval(scope).map(f32::to_radians))
            })
        }
        Direction::Toward(x, y, z) => {
            let vector = compiler.vector([x, y, z]);
            Box::new(move |scope, _| {
                Value::eval_vector(&vector, scope).map(Vec3::normalize_or_zero)
            })
        }
        Direction::Vector(x, y, z) => {
            let vector = compiler.vector([x, y, z]);
            Box::new(move |scope, _| Value::eval_vector(&vector, scope))
        }
    }
}

fn scaled(vectors: Lanes<Vec3>, factors: &[f32]) -> Lanes<Vec3> {
    vectors.zip(factors, |vector, factor| vector * factor)
}

fn around_y(radii: &[f32], heights: &[f32], radians: Lanes<f32>) -> Lanes<Vec3> {
    let (sines, cosines) = radians.sin_cos();
    Lanes::from_fn(sines.len(), |row| {
        Vec3::new(cosines[row] * radii[row], heights[row], sines[row] * radii[row])
    })
}

/// Evenly over the part of the unit sphere above the heights `lowest`.
fn on_cap(scope: &Scope, salt: u32, lowest: &[f32]) -> Lanes<Vec3> {
    let heights = scope.draw(salt).zip(lowest, |draw, lowest| 1.0 - draw * (1.0 - lowest));
    let radii = heights.clone().map(|height| (1.0 - height * height).max(0.0).sqrt());
    around_y(&radii, &heights, scope.draw(derive(salt, 0)).map(|draw| draw * TAU))
}

fn on_sphere(scope: &Scope, salt: u32) -> Lanes<Vec3> {
    on_cap(scope, salt, &Lanes::splat(scope.len(), -1.0))
}

fn in_ball(scope: &Scope, salt: u32) -> Lanes<Vec3> {
    // The largest of three draws is spread as the cube root of one, at far less cost.
    let [a, b, c] = [1, 2, 3].map(|index| scope.draw(derive(salt, index)));
    scaled(on_sphere(scope, salt), &a.zip(&b, f32::max).zip(&c, f32::max))
}

fn on_circle(scope: &Scope, salt: u32) -> Lanes<Vec3> {
    let len = scope.len();
    around_y(
        &Lanes::splat(len, 1.0),
        &Lanes::splat(len, 0.0),
        scope.draw(salt).map(|draw| draw * TAU),
    )
}

fn on_disc(scope: &Scope, salt: u32) -> Lanes<Vec3> {
    scaled(on_circle(scope, salt), &scope.draw(derive(salt, 0)).map(f32::sqrt))
}
