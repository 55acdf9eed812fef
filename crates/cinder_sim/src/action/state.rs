//! Actions that assign a particle's own state.

use super::Act;
use crate::{
    components::Flag,
    value::{Initial, Value},
};

pub(super) fn set(place: usize, value: Initial) -> Act {
    Box::new(move |run, moment, mask| {
        let values = value.eval(&run.scope(moment));
        run.batch.store(place, &values, mask)
    })
}

pub(super) fn flag(flag: Flag, on: bool) -> Act {
    Box::new(move |run, _, mask| mask.rows().for_each(|row| run.batch.particles[row].set(flag, on)))
}

pub(super) fn switch(index: usize, condition: Value) -> Act {
    Box::new(move |run, moment, mask| {
        let conditions = run.eval(&condition, moment);
        for row in mask.rows() {
            let off = &mut run.batch.switches[row].0;
            *off = *off & !(1 << index) | u64::from(conditions[row] == 0.0) << index;
        }
    })
}
