//! Forces. Each is a function that changes velocities over `moment.dt`, and leaves a particle
//! exactly as it was where that is 0.

mod accelerate;
mod attractor;
mod drag;
mod drift;
mod home;
mod spring;

use bevy::math::Vec3;
use cinder_effect::Modifier;

use crate::{
    run::{Moment, Run},
    value::Compiler,
};

pub(crate) type Force = Box<dyn Fn(&mut Run, &Moment) + Send + Sync>;

pub(crate) fn compile(modifier: &Modifier, compiler: &mut Compiler) -> Force {
    compiler.reads.target |= matches!(modifier, Modifier::Spring { .. } | Modifier::Home { .. });
    let mut value = |scalar| compiler.scalar(scalar);
    match modifier {
        Modifier::Gravity(strength) => accelerate::along(Vec3::NEG_Y, value(strength)),
        Modifier::Accelerate(x, y, z) => accelerate::push([x, y, z].map(value)),
        Modifier::Drag(rate) => drag::drag(value(rate)),
        Modifier::DragAbove { speed, rate } => drag::drag_above(value(speed), value(rate)),
        Modifier::Drift { direction, speed, rate, side_drag, own_axes } => drift::drift(
            direction.each_ref().map(&mut value),
            [speed, rate, side_drag].map(value),
            *own_axes,
        ),
        Modifier::PointAttractor { position, strength, range } => {
            attractor::point(*position, strength, *range, compiler)
        }
        Modifier::PlaneAttractor { position, normal, size, strength, range } => {
            attractor::plane(*position, *normal, *size, value(strength), *range)
        }
        Modifier::Spring { stiffness, length, max_change } => spring::spring(
            value(stiffness),
            value(length),
            max_change.as_ref().map(value),
            compiler.salt(),
        ),
        Modifier::Home { degrees, lead, level } => home::home(value(degrees), *lead, *level),
    }
}
