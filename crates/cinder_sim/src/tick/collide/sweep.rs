//! Finds what each leg meets first.

use bevy::math::Vec3A;
use cinder_effect::TICK;

use super::Legs;
use crate::{
    collision::{Contact, Path},
    lanes::Lanes,
    run::{Moment, Run},
};

impl Run<'_> {
    /// Leaves in `legs.moving` those that hit something, and returns their contacts, if any did.
    pub(super) fn sweep(&self, legs: &mut Legs, step: &Moment) -> Option<Lanes<Contact>> {
        let len = legs.moving.len();
        let mut hit = Lanes::splat(len, false);
        let mut contacts: Option<Lanes<Contact>> = None;
        let mut note = |row: usize, contact: Contact| {
            let first = &mut contacts.get_or_insert_with(|| Lanes::splat(len, contact))[row];
            if !std::mem::replace(&mut hit[row], true) || contact.hit.fraction < first.hit.fraction
            {
                *first = contact;
            }
        };
        self.sweep_own(legs, step, &mut note);
        self.sweep_world(legs, step, &mut note);

        legs.moving = hit;
        let mut contacts = contacts?;
        for row in legs.moving.rows() {
            let contact = &mut contacts[row];
            contact.incoming = self.batch.velocity(row);
            let slot = self.batch.particles[row].slot;
            contact.hit.velocity = self.context.slots.per_second(slot, contact.hit.velocity * TICK);
        }
        Some(contacts)
    }

    #[inline(always)]
    fn path<'a>(&self, legs: &'a Legs, row: usize, step: &Moment) -> Option<Path<'a>> {
        let (from, to) = (Vec3A::from(legs.starts[row]), Vec3A::from(legs.ends[row]));
        let tick = self.context.slots.step(self.batch.particles[row].slot);
        let left = match self.context.obstacles.frozen {
            true => (0.0, 0.0),
            false => (step.spare[row] + legs.seconds[row], step.spare[row]),
        };
        let passed = &legs.passed[legs.passed.partition_point(|passed| passed.0 < row)..];
        let passed = &passed[..passed.partition_point(|passed| passed.0 == row)];
        (to - from).is_finite().then_some(Path { from, to, left, tick, passed })
    }

    fn sweep_own(&self, legs: &Legs, step: &Moment, note: &mut impl FnMut(usize, Contact)) {
        for (index, own) in self.class.collision.own.iter().enumerate() {
            let active = own.active.as_ref().map(|active| self.eval(active, step));
            let (mut placed_for, mut frame) = (0, own.frame(&self.batch, 0, self.context.slots));
            for row in legs.moving.rows() {
                if active.as_ref().is_some_and(|active| active[row] == 0.0) {
                    continue;
                }
                if !self.batch.share_origin(placed_for, row) {
                    (placed_for, frame) = (row, own.frame(&self.batch, row, self.context.slots));
                }
                if let Some(path) = self.path(legs, row, step)
                    && let Some(contact) = own.cast(index, &frame, &path)
                {
                    note(row, contact);
                }
            }
        }
    }

    fn sweep_world(&self, legs: &Legs, step: &Moment, note: &mut impl FnMut(usize, Contact)) {
        let (collision, obstacles) = (&self.class.collision, &self.context.obstacles);
        if obstacles.is_empty() || !collision.looks_for_hits() {
            return;
        }
        let count = legs.moving.rows().count();
        let (mut rows, mut casts) = (Vec::with_capacity(count), Vec::with_capacity(count));
        for row in legs.moving.rows() {
            let Some(path) = self.path(legs, row, step) else { continue };
            rows.push(row);
            casts.push((self.aim(row), path));
        }
        obstacles.cast(&casts, |nth, contact| note(rows[nth], contact));
    }
}
