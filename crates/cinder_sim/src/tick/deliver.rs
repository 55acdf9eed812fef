//! Runs the lists for the events that have been sent.

use std::sync::atomic::Ordering::Relaxed;

use cinder_effect::Event;

use crate::{
    components::Flag,
    lanes::Mask,
    run::{Moment, Run},
};

/// A turn varies an event's random draws, which must not follow what other players were sent.
const FIRST_TURN_OF_MAIL: usize = 1 << 16;

impl Run<'_> {
    /// Those that were sent to players, in the order of sending.
    pub(super) fn deliver_events(&mut self) {
        let (class, slots) = (self.class, self.context.slots);
        let kills = slots.sends_die && !class.is_root && !class.has(&Event::Die);
        for turn in 0..slots.most_events {
            for event in class.lists.keys().chain(kills.then_some(&Event::Die)) {
                let addressed = Mask::of(self.batch.particles.iter().map(|particle| {
                    particle.has(Flag::FromPlayer)
                        && slots[particle.slot].due_events().get(turn) == Some(event)
                }));
                self.deliver(event, turn, addressed);
            }
        }
    }

    /// Those for all particles, and then those for single ones.
    pub(super) fn deliver_mail(&mut self, for_all: &[Event]) {
        let len = self.batch.len();
        for (turn, event) in (FIRST_TURN_OF_MAIL..).zip(for_all) {
            self.deliver(event, turn, Mask::splat(len, true));
        }
        let letters = self.context.mail.for_class(self.class.id);
        if letters.is_empty() {
            return;
        }
        let mut due = Vec::new();
        for row in self.advancing().rows() {
            let identity = self.batch.particles[row].identity();
            let own = letters[letters.partition_point(|it| it.to < identity)..].iter();
            for (turn, letter) in own.take_while(|it| it.to == identity).enumerate() {
                letter.delivered.store(true, Relaxed);
                due.push((turn, &letter.event, row));
            }
        }
        due.sort_unstable();
        for alike in due.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            let mut addressed = Mask::splat(len, false);
            alike.iter().for_each(|&(.., row)| addressed[row] = true);
            self.deliver(alike[0].1, FIRST_TURN_OF_MAIL + for_all.len() + alike[0].0, addressed);
        }
    }

    pub(super) fn notice_lost_links(&mut self) {
        if self.class.has(&Event::LinkLost) {
            let lost =
                self.advancing().zip(self.batch.particles, |on, it| on && it.has(Flag::LostLink));
            lost.rows().for_each(|row| self.batch.particles[row].set(Flag::LostLink, false));
            self.deliver(&Event::LinkLost, 0, lost);
        }
    }

    /// It arrives at the start of the step.
    fn deliver(&mut self, event: &Event, turn: usize, mut addressed: Mask) {
        self.drop_dead(&mut addressed);
        if addressed.any() {
            let spare = &self.steps();
            let has_moved = self.class.is_integrated();
            let moved_ahead = if has_moved { spare } else { Moment::END.moved_ahead };
            let moment = Moment { spare, moved_ahead, nonce: !(turn as u32), ..Moment::END };
            self.receive(event, &moment, &addressed);
        }
    }
}
