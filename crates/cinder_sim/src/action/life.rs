//! Actions that end a life or lengthen it.

use bevy::prelude::*;
use cinder_effect::Event as ParticleEvent;

use super::Act;
use crate::{
    components::Flag,
    lanes::Mask,
    run::{Moment, Run},
    value::Value,
};

impl Run<'_> {
    /// Runs the `Die` list, then queues the deaths.
    pub fn kill(&mut self, moment: &Moment, mask: &Mask) {
        self.end_lives(moment, mask, false);
    }

    pub fn end_lives(&mut self, moment: &Moment, mask: &Mask, of_age: bool) {
        self.sound_fly_bys(moment, mask);
        self.raise(&ParticleEvent::Die, moment, mask);
        self.keep_unseen(mask, of_age);
        self.remove(mask);
    }

    /// Queues deaths, with no event.
    pub fn remove(&mut self, mask: &Mask) {
        let deaths = self.outbox.deaths.touch(self.class.id);
        for row in mask.rows() {
            if !self.batch.particles[row].is_dead() {
                self.batch.particles[row].set(Flag::Dead, true);
                self.batch.steps[row].0 = 0.0;
                deaths.extend(
                    Some(self.batch.entities[row]).filter(|&entity| entity != Entity::PLACEHOLDER),
                );
            }
        }
    }

    pub fn drop_dead(&self, mask: &mut Mask) {
        mask.iter_mut()
            .zip(self.batch.particles.iter())
            .for_each(|(on, particle)| *on &= !particle.is_dead());
    }
}

pub(super) fn die() -> Act {
    Box::new(|run, moment, mask| {
        run.kill(moment, mask);
        mask.fill(false);
    })
}

/// Ages are kept as of the end of the tick, so the time that is spare has yet to be lived.
fn give_time(run: &mut Run, moment: &Moment, row: usize, seconds: f32) {
    run.batch.lifetimes[row].0 = run.batch.ages[row].0 - moment.spare[row] + seconds.max(0.0);
}

pub(super) fn live_for(seconds: Value) -> Act {
    Box::new(move |run, moment, mask| {
        let seconds = run.eval(&seconds, moment);
        mask.rows().for_each(|row| give_time(run, moment, row, seconds[row]));
    })
}

pub(super) fn fade_out(seconds: Value) -> Act {
    Box::new(move |run, moment, mask| {
        let seconds = run.eval(&seconds, moment);
        // Earlier actions may have changed what the opacity depends on.
        if let Some(look) = &run.class.look_values {
            look.refresh_opacity(&mut run.batch, run.context.slots, mask);
        }
        let mut transparent = Mask::splat(mask.len(), false);
        for row in mask.rows() {
            if !run.batch.particles[row].has(Flag::Fading) {
                let opacity = run.batch.tints.get(row).map_or(1.0, |tint| tint.w);
                transparent[row] = opacity <= 0.0;
                run.batch.particles[row].set(Flag::Fading, true);
                run.batch.fade_rates[row].0 = opacity / seconds[row].max(f32::MIN_POSITIVE);
                give_time(run, moment, row, seconds[row]);
            }
        }
        run.kill(moment, &transparent);
        run.drop_dead(mask);
    })
}
