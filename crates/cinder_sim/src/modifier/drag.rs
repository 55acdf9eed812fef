use wide::f32x8;

use super::Force;
use crate::{lanes::Lanes, value::Value};

/// The share of something that is left after decaying at `rates` for `dt`.
pub(super) fn decay(rates: Lanes<f32>, dt: &[f32]) -> Lanes<f32> {
    // Neighbours mostly share a rate and a step, and so an answer.
    let mut last = (f32x8::ZERO, f32x8::ONE);
    rates.zip(dt, |rate, dt| -rate * dt).map_wide(|exponents| {
        if exponents != last.0 {
            last = (exponents, exponents.exp());
        }
        last.1
    })
}

pub(super) fn drag(rate: Value) -> Force {
    Box::new(move |run, moment| {
        let kept = decay(run.eval(&rate, moment), moment.dt);
        run.batch
            .velocities
            .iter_mut()
            .zip(kept.iter())
            .for_each(|(velocity, kept)| velocity.0 *= *kept);
    })
}

pub(super) fn drag_above(floor: Value, rate: Value) -> Force {
    Box::new(move |run, moment| {
        let (floors, kept) =
            (run.eval_length(&floor, moment), decay(run.eval(&rate, moment), moment.dt));
        for (velocity, (&floor, &kept)) in
            run.batch.velocities.iter_mut().zip(floors.iter().zip(kept.iter()))
        {
            let speed = velocity.length();
            if speed > floor.max(0.0) {
                velocity.0 *= 1.0 - (1.0 - floor / speed) * (1.0 - kept);
            }
        }
    })
}
