//! Actions that change where a particle goes.

use bevy::prelude::*;
use cinder_effect::Axes;

use super::Act;
use crate::{
    components::Flag,
    lanes::Lanes,
    modifier::Force,
    run::{Moment, Run},
    value::Value,
};

pub(super) fn apply(force: Force) -> Act {
    Box::new(move |run, moment, mask| {
        if mask.all() {
            return force(run, moment);
        }
        let before = Lanes::copied(run.batch.velocities_mut());
        force(run, moment);
        for (velocity, (&before, &on)) in
            run.batch.velocities.iter_mut().zip(before.iter().zip(mask.iter()))
        {
            if !on {
                velocity.0 = before;
            }
        }
    })
}

pub(super) fn travel() -> Act {
    Box::new(|run, moment, mask| run.travel(&mask.select(moment.dt)))
}

/// Gives `change` each particle's row and vector, at its player's scale.
fn with_vectors(
    vector: [Value; 3],
    change: impl Fn(&mut Run, &Moment, usize, Vec3) + Send + Sync + 'static,
) -> Act {
    Box::new(move |run, moment, mask| {
        let scope = run.scope(moment);
        let vectors = scope.scaled(Value::eval_vector(&vector, &scope));
        if !run.batch.velocities.is_empty() {
            mask.rows().for_each(|row| change(run, moment, row, vectors[row]));
        }
    })
}

pub(super) fn set_position(place: [Value; 3]) -> Act {
    Box::new(move |run, moment, mask| {
        let places = Value::eval_vector(&place, &run.scope(moment));
        mask.rows().for_each(|row| run.batch.positions[row].0 = places[row]);
    })
}

pub(super) fn set_velocity(velocity: [Value; 3]) -> Act {
    with_vectors(velocity, |run, _, row, velocity| run.batch.velocities[row].0 = velocity)
}

pub(super) fn push(by: [Value; 3], axes: Axes) -> Act {
    with_vectors(by, move |run, moment, row, by| {
        let by = run.batch.axes(axes, row, moment, run.context.slots) * by;
        run.batch.velocities[row].0 += by;
    })
}

pub(super) fn set_speed(speed: Value) -> Act {
    Box::new(move |run, moment, mask| {
        let (speeds, batch) = (run.eval_length(&speed, moment), &mut run.batch);
        for row in mask.rows() {
            let Some(velocity) = batch.velocities.get(row) else { return };
            let way = velocity.try_normalize().unwrap_or_else(|| batch.heading(row));
            batch.velocities[row].0 = way * speeds[row];
        }
    })
}

pub(super) fn turn(axis: [Value; 3], degrees: Value, axes: Axes, turns_velocity: bool) -> Act {
    Box::new(move |run, moment, mask| {
        let poles = Value::eval_vector(&axis, &run.scope(moment));
        let halves = run.eval(&degrees, moment).map(|degrees| degrees.to_radians() / 2.0);
        let ((sines, cosines), batch) = (halves.sin_cos(), &mut run.batch);
        for row in mask.rows().filter(|&row| sines[row].is_finite()) {
            let Some(pole) = Vec3A::from(poles[row]).try_normalize() else { continue };
            let pole = batch.axes(axes, row, moment, run.context.slots) * pole;
            let turn = Quat::from_vec4((pole * sines[row]).extend(cosines[row]));
            if let Some(orientation) = batch.orientations.get_mut(row) {
                orientation.0 = (turn * orientation.0).normalize();
            }
            if let Some(velocity) = batch.velocities.get_mut(row).filter(|_| turns_velocity) {
                velocity.0 = turn * velocity.0;
            }
        }
    })
}

pub(super) fn orbit(degrees: Value, radius: Option<Value>) -> Act {
    Box::new(move |run, moment, mask| {
        let (sines, cosines) = run.eval(&degrees, moment).map(f32::to_radians).sin_cos();
        let radii = radius.as_ref().map(|radius| run.eval_length(radius, moment));
        let batch = &mut run.batch;
        for row in mask.rows() {
            if batch.particles[row].has(Flag::Stuck) {
                continue;
            }
            let old = batch.off_path[row].0;
            let radius = radii.as_ref().map_or_else(|| old.length(), |radii| radii[row]);
            let around = Vec3::new(cosines[row], 0.0, sines[row]) * radius;
            batch.off_path[row].0 =
                batch.axes(Axes::Velocity, row, moment, run.context.slots) * around;
            batch.positions[row].0 += batch.off_path[row].0 - old;
        }
    })
}
