use cinder_effect::{Event, Expiry};

use super::pass::Pass;
use crate::{
    ParticleClass,
    lanes::{Lanes, Mask},
    run::{Moment, Run},
};

/// The most steps that firings may cut a tick into. Later firings share the last step.
const MAX_STEPS: u32 = 128;

/// Delivers events to particles, runs their `Update` lists and their emitters, and applies kill
/// volumes.
pub fn act(mut pass: Pass) {
    let (workers, is_extra) = (&mut pass.workers, pass.tables.clock.is_catching_up());
    let sent = workers.outboxes.boxes.iter_mut().flat_map(|outbox| outbox.letters.drain(..));
    workers.mail.collect(sent.collect());
    let for_all = if is_extra { Vec::new() } else { std::mem::take(&mut workers.mail.for_all) };
    let has_events = workers.slots.most_events > 0;
    let reaches_all = workers.slots.sends_die
        || !(workers.kill_volumes.is_empty() && for_all.is_empty() && workers.mail.is_empty());
    pass.run(
        |class| {
            reaches_all
                || class.acts()
                || !class.kill_volumes.is_empty()
                || class.fly_by.is_some()
                || class.has(&Event::LinkLost)
                || (has_events && !class.lists.is_empty())
        },
        |run| {
            run.deliver_events();
            run.deliver_mail(&for_all);
            run.notice_lost_links();
            run.act(&run.advancing());
        },
    );
    let slots = &mut *pass.workers.slots;
    slots.retire_events();
    pass.workers
        .mail
        .retire(|to| is_extra || (slots.player(to.slot).is_some() && slots.step(to.slot) == 0.0));
}

impl ParticleClass {
    pub(super) fn acts(&self) -> bool {
        self.columns.timers
            || self.has(&Event::Update)
            || self.has(&Event::EmittersOff)
            || self.expiry == Expiry::AfterLastStep
    }
}

impl Run<'_> {
    pub(super) fn act(&mut self, mask: &Mask) {
        if self.class.acts() {
            self.step(mask);
        }
        self.sound_fly_bys(&Moment::END, mask);
        if self.class.expiry == Expiry::AfterLastStep {
            self.expire();
        }
        self.enforce_kill_volumes();
    }

    /// Spends each particle's `Step` on its `Update` list and emitters, cutting it at each firing.
    pub(super) fn step(&mut self, mask: &Mask) {
        self.spend(mask, &Moment { dt: &self.steps(), ..Moment::END });
    }

    /// The same for `span.dt`. Particles that move by themselves are already at its end.
    pub(super) fn spend(&mut self, mask: &Mask, span: &Moment) {
        let class = self.class;
        let mut active = mask.clone();
        let mut left = active.select(span.dt);
        let needs_cuts = (class.has(&Event::Update) && !class.emitters.is_empty())
            || class.emitters.iter().any(|emitter| emitter.schedule.is_irregular());
        for nth in 0..MAX_STEPS {
            let cuts = needs_cuts && nth + 1 < MAX_STEPS;
            let dt = if cuts { self.until_next_firing(&left, &active) } else { left.clone() };
            left = left.zip(&dt, |left, dt| left - dt);
            let moment = Moment {
                dt: &dt,
                spare: &left.clone().zip(span.spare, |left, later| left + later),
                moved_ahead: if class.is_integrated() { &left } else { Moment::END.moved_ahead },
                nonce: span.nonce.wrapping_add(nth),
                ..Moment::END
            };

            self.update(&moment, &mut active);
            for (index, emitter) in class.emitters.iter().enumerate() {
                emitter.advance(index, self, &moment, &active);
            }
            if class.has(&Event::EmittersOff) {
                let timers = &self.batch.timers;
                let is_on = |row: usize| {
                    timers.get(row).is_some_and(|timers| timers.0.iter().any(|timer| timer.on))
                };
                self.raise(
                    &Event::EmittersOff,
                    &moment,
                    &Mask::from_fn(active.len(), |row| active[row] && !is_on(row)),
                );
                self.drop_dead(&mut active);
            }

            if !cuts {
                break;
            }
            active = active.zip(&left, |active, left| active & (left > 0.0));
            if !active.any() {
                break;
            }
            left = active.select(&left);
        }
    }

    fn update(&mut self, moment: &Moment, active: &mut Mask) {
        if !self.class.has(&Event::Update) {
            return;
        }
        let starts = (self.collides() && !self.class.is_integrated()).then(|| self.positions());
        self.raise(&Event::Update, moment, active);
        self.hold_stuck();
        self.drop_dead(active);
        if let Some(starts) = starts {
            let mut ends = self.positions();
            for row in self.resolve_hits(starts, &mut ends, moment, active.clone()).rows() {
                self.batch.positions[row].0 = ends[row];
            }
            self.drop_dead(active);
        }
        self.face_velocities();
    }

    fn until_next_firing(&self, left: &Lanes<f32>, active: &Mask) -> Lanes<f32> {
        let mut seconds = left.clone();
        for (index, emitter) in self.class.emitters.iter().enumerate() {
            if !emitter.has_room(self) {
                continue;
            }
            let paces = emitter.paces(index, self, &Moment::END);
            for row in emitter.running(self, &Moment { dt: left, ..Moment::END }, active).rows() {
                if let Some(next) = emitter.schedule.next_within(
                    &self.batch.timers[row].0[index],
                    paces[row],
                    left[row],
                ) {
                    seconds[row] = seconds[row].min(next);
                }
            }
        }
        seconds
    }
}
