//! Actions that change where a particle goes.

use super::Act;
use crate::{lanes::Lanes, modifier::Force};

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
