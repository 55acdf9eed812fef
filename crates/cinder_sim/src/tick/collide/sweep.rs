//! Finds what each leg meets first.

use cinder_effect::TICK;

use super::Legs;
use crate::{
    collision::{Contact, Path, Sweep},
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

    #[inline]
    fn path<'a>(&self, legs: &'a Legs, row: usize, step: &Moment) -> Option<Path<'a>> {
        let (from, to) = (legs.starts[row], legs.ends[row]);
        let tick = self.context.slots.step(self.batch.particles[row].slot);
        let end = 1.0 - step.spare[row] / tick;
        let during = if self.context.obstacles.frozen {
            (1.0, 1.0)
        } else {
            (end - legs.seconds[row] / tick, end)
        };
        let passed = &legs.passed[legs.passed.partition_point(|passed| passed.0 < row)..];
        let passed = &passed[..passed.partition_point(|passed| passed.0 == row)];
        (to - from).is_finite().then_some(Path { from, to, during, passed })
    }

    fn sweep_own(&self, legs: &Legs, step: &Moment, note: &mut impl FnMut(usize, Contact)) {
        for (index, own) in self.class.collision.own.iter().enumerate() {
            let active = own.active.as_ref().map(|active| self.eval(active, step));
            let mut last = None;
            for row in legs.moving.rows() {
                if active.as_ref().is_some_and(|active| active[row] == 0.0) {
                    continue;
                }
                last.take_if(|(last, _)| !self.batch.share_origin(*last, row));
                let (_, cast) = last.get_or_insert_with(|| {
                    (row, own.caster(index, &self.batch, row, self.context.slots))
                });
                if let Some(contact) = self.path(legs, row, step).and_then(|path| cast(&path)) {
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
        for row in legs.moving.rows() {
            let Some(path) = self.path(legs, row, step) else { continue };
            let controls = &self.context.slots[self.batch.particles[row].slot].controls;
            let sweep = Sweep {
                from: path.from,
                to: path.to,
                layers: controls.hits_layers.unwrap_or(collision.layers),
                shooter: controls.shooter.filter(|_| !collision.hits_shooter),
                kinds: collision.kinds,
            };
            if let Some(contact) = obstacles.cast(&sweep, &path) {
                note(row, contact);
            }
        }
    }
}
