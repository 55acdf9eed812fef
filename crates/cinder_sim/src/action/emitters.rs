//! Actions that make particles.

use super::Act;
use crate::emit::Emission;

pub(super) fn spawn(emission: Emission) -> Act {
    Box::new(move |run, moment, mask| emission.fire_once(run, moment, mask))
}

pub(super) fn start(index: usize) -> Act {
    Box::new(move |run, _, mask| {
        let schedule = &run.class.emitters[index].schedule;
        mask.rows().for_each(|row| schedule.start(&mut run.batch.timers[row].0[index]));
    })
}

pub(super) fn stop(index: usize) -> Act {
    Box::new(move |run, _, mask| {
        mask.rows().for_each(|row| run.batch.timers[row].0[index].on = false)
    })
}

pub(super) fn fire(index: usize, times: u32) -> Act {
    Box::new(move |run, moment, mask| {
        run.class.emitters[index].fire_now(index, times, run, moment, mask)
    })
}
