//! Where a particle starts and how fast, on its host's axes.

use bevy::prelude::*;
use cinder_effect::{Axes, Axis, Direction, Emitter};
use wide::f32x8;

use super::{
    shape::Place,
    spread::{around_y, in_ball, on_cap, on_sphere, scaled},
};
use crate::{
    lanes::Lanes,
    value::{Compiler, Scope, Value},
};

/// Is also given the points of the shape.
type Aim = Box<dyn Fn(&Scope, &Lanes<Vec3>) -> Lanes<Vec3> + Send + Sync>;

pub(super) struct Launch {
    pub shape: Place,
    shape_matrix: Option<Mat3>,
    offset: [Value; 3],
    direction: Aim,
    speed: Value,
    scatter: Value,
    salt: u32,
    pub inherit_velocity: f32,
    pub lift: Value,
    pub attaches_to_hit: bool,
    pub aims_at_target: bool,
    pub faces_velocity: bool,
    pub axes: Axes,
    pub orientation: Option<(Axis, Axis)>,
}

pub(super) struct Launched {
    /// The normals of a mesh.
    pub normals: Option<Lanes<Vec3>>,
    pub offsets: Lanes<Vec3>,
    pub directions: Lanes<Vec3>,
    pub velocities: Lanes<Vec3>,
}

impl Launch {
    pub fn compile(emitter: &Emitter, compiler: &mut Compiler) -> Self {
        compiler.reads.target |= emitter.direction == Direction::Target && !compiler.is_root;
        Self {
            shape: Place::compile(&emitter.shape, compiler),
            shape_matrix: emitter.shape_matrix,
            offset: compiler.vector(emitter.offset.each_ref()),
            direction: direction(&emitter.direction, compiler),
            speed: compiler.scalar(&emitter.speed),
            scatter: compiler.scalar(&emitter.scatter),
            salt: compiler.salt(),
            inherit_velocity: emitter.inherit_velocity,
            lift: compiler.scalar(&emitter.lift),
            attaches_to_hit: emitter.attach_to_hit,
            aims_at_target: emitter.direction == Direction::Target,
            faces_velocity: emitter.face_velocity,
            axes: emitter.axes,
            orientation: emitter.orientation,
        }
    }

    pub fn eval(&self, scope: &Scope) -> Launched {
        let (mut points, normals) = self.shape.eval(scope);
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
        Launched { normals, offsets, directions, velocities }
    }
}

fn direction(direction: &Direction, compiler: &mut Compiler) -> Aim {
    let salt = compiler.salt();
    match direction {
        Direction::Up | Direction::Target => {
            Box::new(|scope, _| Lanes::splat(scope.len(), Vec3::Y))
        }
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
