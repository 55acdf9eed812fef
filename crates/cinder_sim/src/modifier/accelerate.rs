use bevy::math::Vec3;

use super::Force;
use crate::{value::Value, vectors};

/// A push of `strength` times a fixed vector.
pub(super) fn along(way: Vec3, strength: Value) -> Force {
    Box::new(move |run, moment| {
        let changes =
            run.eval_length(&strength, moment).zip(moment.dt, |strength, dt| strength * dt);
        vectors::add_along(run.batch.velocities_mut(), way, &changes);
    })
}

pub(super) fn push(acceleration: [Value; 3]) -> Force {
    if let Some(vector) = Value::constant_vector(&acceleration) {
        return along(vector, Value::Constant(1.0));
    }
    Box::new(move |run, moment| {
        let scope = run.scope(moment);
        let pushes = scope.scaled(Value::eval_vector(&acceleration, &scope));
        vectors::add_scaled(run.batch.velocities_mut(), &pushes, moment.dt);
    })
}
