//! Actions that choose which others run.

use cinder_effect::Event;

use super::{Act, ActionList};
use crate::{lanes::Mask, random, run::Moment, value::Value};

/// Runs `body` on the chosen part of `mask`. A list that ends there ends in `mask` too.
pub(super) fn on_some(mask: &mut Mask, chosen: &[bool], body: impl FnOnce(&mut Mask)) {
    let mut inner = mask.clone().zip(chosen, |on, chosen| on & chosen);
    if inner.any() {
        body(&mut inner);
        for (on, (&chosen, &goes_on)) in mask.iter_mut().zip(chosen.iter().zip(inner.iter())) {
            *on &= !chosen | goes_on;
        }
    }
}

pub(super) fn when(condition: Value, list: ActionList) -> Act {
    Box::new(move |run, moment, mask| {
        let holds = Mask::of(run.eval(&condition, moment).iter().map(|&truth| truth != 0.0));
        on_some(mask, &holds, |chosen| list.run(run, moment, chosen));
    })
}

pub(super) fn group(list: ActionList) -> Act {
    Box::new(move |run, moment, mask| list.run(run, moment, mask))
}

pub(super) fn end_list() -> Act {
    Box::new(|_, _, mask| mask.fill(false))
}

pub(super) fn raise(event: Event, salt: u32) -> Act {
    Box::new(move |run, moment, mask| {
        run.receive(&event, &Moment { nonce: random::derive(salt, moment.nonce), ..*moment }, mask);
        run.drop_dead(mask);
    })
}
