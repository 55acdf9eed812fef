use cinder_effect::{EXPIRY_SLACK, Event, Expiry, TICK};

use super::pass::Pass;
use crate::{
    components::Flag,
    lanes::{Lanes, Mask},
    run::{Moment, Run},
};

/// Gives each particle its `Step`, ages it, and ends the lives that are over.
pub fn age(mut pass: Pass) {
    for batch in pass.tables.all() {
        // No pass can run a particle that has lost a component, so it would never die.
        if !batch.is_whole(&pass.workers.classes)
            && let Some(outbox) = pass.workers.outboxes.boxes.first_mut()
        {
            outbox.deaths.touch(batch.particles[0].class()).extend(batch.entities);
        }
    }
    pass.count_room();
    pass.run(
        |_| true,
        |run| {
            run.take_step();
            run.carry();
            run.ride();
            run.note_start_velocities();
            if run.class.expiry != Expiry::AfterLastStep {
                run.expire();
            }
        },
    );
}

impl Run<'_> {
    fn take_step(&mut self) {
        let (batch, paces) = (&mut self.batch, &self.context.slots.paces[..]);
        let mut disowned = Mask::splat(batch.len(), false);
        let clocks = batch.steps.iter_mut().zip(batch.ages.iter_mut());
        let limits = batch.lifetimes.iter().zip(disowned.iter_mut());
        for (particle, ((step, age), (lifetime, disowned))) in
            batch.particles.iter().zip(clocks.zip(limits))
        {
            let pace = paces[particle.slot.index()];
            step.0 = pace.step;
            age.0 += pace.step;
            *disowned = lifetime.0 > pace.longest_life;
        }
        if self.class.may_renew {
            let slots = self.context.slots;
            disowned = disowned.zip(batch.particles, |gone, particle| {
                gone || slots[particle.slot].is_long_abandoned()
            });
        }
        if disowned.any() {
            self.remove(&disowned);
        }
    }

    /// Moves attached particles as their players have moved.
    fn carry(&mut self) {
        let batch = &mut self.batch;
        for (row, anchor) in batch.anchors.iter_mut().enumerate() {
            let slot = &self.context.slots[batch.particles[row].slot];
            let (pose, previous) = (slot.track.pose, slot.track.previous);
            let is_still = (pose, slot.scale) == (previous, slot.previous_scale);
            if !batch.particles[row].is_attached() || is_still {
                continue;
            }
            let undo = previous.rotation.inverse();
            anchor.local += undo * (batch.positions[row].0 - anchor.placed) / slot.previous_scale;
            anchor.placed = pose * (anchor.local * slot.scale);
            batch.positions[row].0 = anchor.placed;
            let turn = pose.rotation * undo;
            if let Some(velocity) = batch.velocities.get_mut(row) {
                velocity.0 = turn * velocity.0 * (slot.scale / slot.previous_scale);
            }
            if let Some(orientation) = batch.orientations.get_mut(row) {
                orientation.0 = (turn * orientation.0).normalize();
            }
            if let Some(off_path) = batch.off_path.get_mut(row) {
                off_path.0 = turn * off_path.0;
            }
        }
    }

    /// Moves perched particles as their colliders have moved.
    fn ride(&mut self) {
        let (batch, obstacles) = (&mut self.batch, self.context.obstacles);
        for (row, perch) in batch.perches.iter().enumerate() {
            let perch = perch.0.filter(|_| !obstacles.frozen);
            let Some(motion) = perch.and_then(|entity| obstacles.colliders.motion(entity)) else {
                continue;
            };
            batch.positions[row].0 = motion.transform_point3(batch.positions[row].0);
            if let Some(velocity) = batch.velocities.get_mut(row) {
                velocity.0 = motion.transform_vector3(velocity.0);
            }
            if let Some(orientation) = batch.orientations.get_mut(row) {
                let (_, turn, _) = motion.to_scale_rotation_translation();
                orientation.0 = (turn * orientation.0).normalize();
            }
        }
    }

    fn expired(&self) -> Mask {
        let grace = match self.class.expiry {
            Expiry::PastLifetime => EXPIRY_SLACK,
            Expiry::AtLifetime => -EXPIRY_SLACK,
            Expiry::AfterLastStep => EXPIRY_SLACK - TICK,
        };
        let times =
            self.batch.ages.iter().zip(self.batch.lifetimes.iter()).zip(self.batch.steps.iter());
        Mask::of(times.map(|((age, lifetime), step)| (age.0 > lifetime.0 + grace) & (step.0 > 0.0)))
    }

    /// Runs the `Expire` list where life has run out, and kills those that it does not save.
    pub(super) fn expire(&mut self) {
        let expired = self.expired();
        if !expired.any() {
            return;
        }
        if self.class.lists.is_empty() {
            self.keep_unseen(&expired, true);
            return self.remove(&expired);
        }
        let batch = &self.batch;
        let overdue = |row: usize| {
            (batch.ages[row].0 - batch.lifetimes[row].0).min(batch.steps[row].0).max(0.0)
        };
        let spare = Lanes::from_fn(batch.len(), overdue);
        let moment = Moment { spare: &spare, ..Moment::END };
        let unfaded = Mask::from_fn(batch.len(), |row| {
            expired[row] && !batch.particles[row].has(Flag::Fading)
        });
        self.raise(&Event::Expire, &moment, &unfaded);
        self.end_lives(&moment, &self.expired(), true);
    }
}
