use super::Force;
use crate::value::Value;

pub(super) fn gravity(strength: Value) -> Force {
    Box::new(move |run, moment| {
        let changes =
            run.eval_length(&strength, moment).zip(moment.dt, |strength, dt| strength * dt);
        run.batch
            .velocities
            .iter_mut()
            .zip(changes.iter())
            .for_each(|(velocity, change)| velocity.y -= change);
    })
}

pub(super) fn push(acceleration: [Value; 3]) -> Force {
    Box::new(move |run, moment| {
        let scope = run.scope(moment);
        let changes = scope
            .scaled(Value::eval_vector(&acceleration, &scope))
            .zip(moment.dt, |push, dt| push * dt);
        run.batch
            .velocities
            .iter_mut()
            .zip(changes.iter())
            .for_each(|(velocity, change)| velocity.0 += *change);
    })
}
