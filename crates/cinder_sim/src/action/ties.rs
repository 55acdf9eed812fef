//! Actions that deal with other particles and with targets.

use cinder_effect::{Event, Recipient};

use super::Act;
use crate::{components::Flag, lanes::Mask, ties::Who};

pub(super) fn find_target() -> Act {
    Box::new(|run, moment, mask| {
        let lacked = Mask::from_fn(mask.len(), |row| mask[row] && run.batch.target(row).is_none());
        run.find_targets(mask);
        let found = Mask::from_fn(mask.len(), |row| lacked[row] && run.batch.target(row).is_some());
        if found.any() {
            run.raise(&Event::TargetFound, moment, &found);
            run.drop_dead(mask);
        }
    })
}

pub(super) fn unlink() -> Act {
    Box::new(|run, _, mask| {
        for row in mask.rows() {
            let Some(link) = run.batch.links.get_mut(row) else { return };
            link.0 = None;
            run.batch.particles[row].set(Flag::LostLink, false);
        }
    })
}

pub(super) fn send(to: Recipient, event: Event) -> Act {
    Box::new(move |run, _, mask| {
        for row in mask.rows() {
            let seen = match to {
                Recipient::Link => run.batch.link(row),
                Recipient::Target => run.batch.target(row),
                Recipient::Newest(index) => run.batch.newest[row].0[index].seen,
            };
            if let Some(Who::Particle(identity)) = seen.map(|seen| seen.who) {
                run.outbox.letters.push((identity, event.clone()));
            }
        }
    })
}
