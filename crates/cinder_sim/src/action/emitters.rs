//! Actions that make particles.

use cinder_effect::Emitter;

use super::Act;
use crate::{emit::Emission, ties::Child, value::Compiler};

pub(super) fn emit(emitters: &[Emitter], compiler: &mut Compiler) -> Act {
    let all: Vec<_> = emitters.iter().map(|it| Emission::compile(it, None, compiler)).collect();
    Box::new(move |run, moment, mask| all.iter().for_each(|it| it.fire_once(run, moment, mask)))
}

pub(super) fn split(generations: u32, emission: Emission) -> Act {
    Box::new(move |run, moment, mask| {
        let fertile = mask.clone().zip(run.batch.generations, |on, own| on && own.0 < generations);
        emission.fire_once(run, moment, &fertile)
    })
}

pub(super) fn start(index: usize) -> Act {
    Box::new(move |run, _, mask| {
        let schedule = &run.class.emitters[index].schedule;
        // A game may start a player on every frame, and its stream must not stall.
        let runs_on = run.class.is_root && schedule.is_endless;
        for row in mask.rows() {
            let timer = &mut run.batch.timers[row].0[index];
            if !(runs_on && timer.on) {
                schedule.start(timer);
            }
            if let Some(newest) = run.batch.newest.get_mut(row) {
                newest.0[index] = Child::NONE;
            }
        }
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
