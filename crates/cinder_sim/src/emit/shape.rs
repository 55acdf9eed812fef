//! Where in its emitter's shape a particle starts.

use bevy::prelude::*;
use cinder_effect::{BodyPart, Shape};

use super::{
    mesh::Sampler,
    spread::{cube_root_of_draw, in_ball, on_circle, on_disc, on_sphere, scaled},
};
use crate::{
    lanes::Lanes,
    random::derive,
    value::{Compiler, Scope, Value},
};

/// A compiled [`Shape`].
pub(super) enum Place {
    Solid(Box<dyn Fn(&Scope) -> Lanes<Vec3> + Send + Sync>),
    Mesh(Sampler),
    Body { part: BodyPart, out: Value, salt: u32 },
}

impl Place {
    pub fn compile(shape: &Shape, compiler: &mut Compiler) -> Self {
        let salt = compiler.salt();
        let mut value = |scalar| compiler.scalar(scalar);
        Self::Solid(match shape {
            Shape::Mesh(part) => return Self::Mesh(Sampler { part: *part, salt }),
            Shape::Body(part, out) => return Self::Body { part: *part, out: value(out), salt },
            Shape::Point => Box::new(|scope| Lanes::splat(scope.len(), Vec3::ZERO)),
            Shape::Sphere(radius) => Box::new(round(value(radius), salt, in_ball)),
            Shape::Shell(radius) => Box::new(round(value(radius), salt, on_sphere)),
            Shape::Disc(radius) => Box::new(round(value(radius), salt, on_disc)),
            Shape::Circle(radius) => Box::new(round(value(radius), salt, on_circle)),
            Shape::Line(length) => {
                Box::new(cuboid([value(length), Value::Constant(0.0), Value::Constant(0.0)], salt))
            }
            Shape::Box(x, y, z) => Box::new(cuboid([x, y, z].map(value), salt)),
            Shape::Ring { inner, outer } => Box::new(ring(value(inner), value(outer), salt)),
            Shape::Cylinder { radius, height } => {
                Box::new(cylinder(value(radius), value(height), salt))
            }
            Shape::Cone { radius, height } => Box::new(cone(value(radius), value(height), salt)),
        })
    }

    /// The points, and on a mesh the normals there.
    pub fn eval(&self, scope: &Scope) -> (Lanes<Vec3>, Option<Lanes<Vec3>>) {
        match self {
            Self::Solid(points) => (points(scope), None),
            // Each birth has axes of its own there, whose +Y points outward.
            Self::Body { out, .. } => {
                (Lanes::of(out.eval(scope).iter().map(|&out| Vec3::Y * out)), None)
            }
            Self::Mesh(sampler) => {
                let (points, normals) = sampler.sample(scope);
                (points, Some(normals))
            }
        }
    }
}

fn round(
    radius: Value,
    salt: u32,
    unit: fn(&Scope, u32) -> Lanes<Vec3>,
) -> impl Fn(&Scope) -> Lanes<Vec3> {
    move |scope| scaled(unit(scope, salt), &radius.eval(scope))
}

fn cuboid(sides: [Value; 3], salt: u32) -> impl Fn(&Scope) -> Lanes<Vec3> {
    move |scope| {
        let [x, y, z] = [0, 1, 2].map(|axis| scope.draw(derive(salt, axis)));
        let sides = Value::eval_vector(&sides, scope);
        Lanes::from_fn(scope.len(), |row| (Vec3::new(x[row], y[row], z[row]) - 0.5) * sides[row])
    }
}

fn ring(inner: Value, outer: Value, salt: u32) -> impl Fn(&Scope) -> Lanes<Vec3> {
    move |scope| {
        let (inner, outer, draws) =
            (inner.eval(scope), outer.eval(scope), scope.draw(derive(salt, 0)));
        let radius = |row: usize| inner[row].powi(2).lerp(outer[row].powi(2), draws[row]).sqrt();
        scaled(on_circle(scope, salt), &Lanes::from_fn(scope.len(), radius))
    }
}

fn cylinder(radius: Value, height: Value, salt: u32) -> impl Fn(&Scope) -> Lanes<Vec3> {
    move |scope| {
        let heights =
            height.eval(scope).zip(&scope.draw(derive(salt, 1)), |full, draw| full * (draw - 0.5));
        scaled(on_disc(scope, salt), &radius.eval(scope)).zip(&heights, Vec3::with_y)
    }
}

fn cone(radius: Value, height: Value, salt: u32) -> impl Fn(&Scope) -> Lanes<Vec3> {
    move |scope| {
        let far_end = scaled(on_disc(scope, salt), &radius.eval(scope));
        scaled(far_end.zip(&height.eval(scope), Vec3::with_y), &cube_root_of_draw(scope, salt))
    }
}
