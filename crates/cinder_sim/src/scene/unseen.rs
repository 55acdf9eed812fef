//! Keeps the particles that are born and die between two frames.

use bevy::prelude::*;

use crate::{
    lanes::Mask,
    run::Run,
    storage::{PerClass, Rows},
};

/// Ages are sums of rounded steps.
const ROUNDING: f32 = 1.001;

/// The last state of particles that have lived and died since the last frame was shown, so that a
/// flash is drawn at any frame rate. Nothing is kept until [`mark_shown`](Self::mark_shown) is
/// first called.
#[derive(Resource, Default)]
pub struct Unseen {
    pub(crate) rows: PerClass<Rows>,
    /// Ticks begun since the last frame.
    pub(crate) ticks: Option<u32>,
}

impl Unseen {
    /// Says that a frame has shown all that there is.
    pub fn mark_shown(&mut self) {
        self.rows.drain(|_, rows| rows.truncate(0));
        self.ticks = Some(0);
    }

    /// A game that runs more than a frame's `most` ticks by hand is skipping ahead.
    pub(crate) fn begin_tick(&mut self, most: u32) {
        if self.ticks >= Some(most) {
            self.mark_shown();
        }
        self.ticks = self.ticks.map(|ticks| ticks + 1);
    }
}

impl Run<'_> {
    /// Keeps a copy of those of the `dying` that no frame has shown. One that is cut short in the
    /// tick of its birth never was there to see, but one that has `expired` then has lived a tick.
    pub fn keep_unseen(&mut self, dying: &Mask, expired: bool) {
        let (class, batch, ticks) = (self.class, &self.batch, self.context.unseen_ticks);
        if !class.can_flash() || ticks <= u32::from(!expired) {
            return;
        }
        for row in dying.rows() {
            let (particle, age) = (batch.particles[row], batch.ages[row].0);
            let tick = self.context.slots.step(particle.slot) * ROUNDING;
            let has_lived = if expired { batch.lifetimes[row].0 > 0.0 } else { age > tick };
            if has_lived && age <= tick * ticks as f32 && !particle.is_dead() {
                self.outbox.unseen.touch(class.id).copy(batch, row);
            }
        }
    }
}
