//! How many more particles a class may have, and the warning when it runs into a limit.

use std::sync::atomic::Ordering::Relaxed;

use bevy::log::warn;

use super::ParticleClass;
use crate::{MAX_SELF_DESCENDED, budget::Budget};

impl ParticleClass {
    /// The first limit that it ran into, as its one warning words it.
    pub fn limit_met(&self) -> Option<&str> {
        self.limit_met.get().map(String::as_str)
    }

    pub(crate) fn warn_of_limit(&self, what: std::fmt::Arguments) {
        self.limit_met.get_or_init(|| {
            warn!("particle class `{}`: {what}", self.name);
            what.to_string()
        });
    }

    /// `false`, with a warning, if it is at a limit.
    #[inline]
    pub(crate) fn has_room(&self, budget: &Budget) -> bool {
        if self.own_room.load(Relaxed) == 0 {
            self.warn_of_descent();
        } else if budget.fitting(self, 1) == 0 {
            self.warn_of_budget();
        } else {
            return true;
        }
        false
    }

    /// How many of the `wanted` births it may have, which are taken from the budget.
    #[inline]
    pub(crate) fn take_room(&self, wanted: usize, budget: &mut Budget) -> usize {
        let fitting = budget.fitting(self, wanted);
        let allowed = self.take_own_room(fitting);
        if allowed < fitting {
            self.warn_of_descent();
        } else if fitting < wanted {
            self.warn_of_budget();
        }
        budget.spend(self, allowed);
        allowed
    }

    #[inline]
    pub(crate) fn take_own_room(&self, wanted: usize) -> usize {
        if !self.is_self_descended {
            return wanted;
        }
        wanted.min(self.own_room.update(Relaxed, Relaxed, |room| room.saturating_sub(wanted)))
    }

    fn warn_of_descent(&self) {
        self.warn_of_limit(format_args!(
            "it is its own descendant, and births are dropped while {MAX_SELF_DESCENDED} are alive"
        ));
    }

    fn warn_of_budget(&self) {
        let setting = if self.is_essential() { "max_essential" } else { "max_particles" };
        self.warn_of_limit(format_args!("births are dropped at `ParticleSettings::{setting}`"));
    }
}
