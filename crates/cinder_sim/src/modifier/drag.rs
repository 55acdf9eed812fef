use wide::f32x8;

use super::Force;
use crate::{lanes::Lanes, value::Value, vectors};

/// The share of something that is left after decaying at `rates` for `dt`.
pub(super) fn decay(rates: Lanes<f32>, dt: &[f32]) -> Lanes<f32> {
    // All but newborns mostly share a rate and a step, and so an answer.
    let mut usual = (f32x8::ZERO, f32x8::ONE);
    rates.zip(dt, |rate, dt| -rate * dt).map_wide(|exponents| {
        if exponents == usual.0 {
            return usual.1;
        }
        let kept = exponents.exp();
        if exponents == f32x8::splat(exponents.as_array()[0]) {
            usual = (exponents, kept);
        }
        kept
    })
}

pub(super) fn drag(rate: Value) -> Force {
    Box::new(move |run, moment| {
        let kept = decay(run.eval(&rate, moment), moment.dt);
        vectors::scale(run.batch.velocities_mut(), &kept);
    })
}

pub(super) fn drag_above(floor: Value, rate: Value) -> Force {
    Box::new(move |run, moment| {
        let speeds =
            run.scope(moment).read(run.batch.velocities, |velocity| velocity.length_squared());
        let excess = speeds.zip(&run.eval_length(&floor, moment), |squared, floor| {
            let (speed, excess) = (squared.sqrt(), 1.0 - floor / squared.sqrt());
            if speed > floor && speed > 0.0 { excess } else { 0.0 }
        });
        let kept = decay(run.eval(&rate, moment), moment.dt);
        let kept = kept.zip(&excess, |kept, excess| 1.0 - excess * (1.0 - kept));
        vectors::scale(run.batch.velocities_mut(), &kept);
    })
}
