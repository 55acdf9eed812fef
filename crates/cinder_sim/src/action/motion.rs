//! Actions that change where a particle goes.

use bevy::math::Vec3;

use super::Act;
use crate::{components::Flag, lanes::Lanes, modifier::Force, value::Value};

pub(super) fn apply(force: Force) -> Act {
    Box::new(move |run, moment, mask| {
        let before = Lanes::of(run.batch.velocities.iter().map(|velocity| velocity.0));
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

pub(super) fn bounce(kept: Value) -> Act {
    Box::new(move |run, moment, mask| {
        let kept = run.eval(&kept, moment);
        for (row, (velocity, &normal)) in
            run.batch.velocities.iter_mut().zip(moment.normals).enumerate()
        {
            if mask[row] {
                velocity.0 = velocity.reflect(normal) * kept[row];
            }
        }
    })
}

pub(super) fn stick() -> Act {
    Box::new(|run, _, mask| {
        for row in mask.rows() {
            run.batch.particles[row].set(Flag::Stuck, true);
            if let Some(velocity) = run.batch.velocities.get_mut(row) {
                velocity.0 = Vec3::ZERO;
            }
        }
    })
}
