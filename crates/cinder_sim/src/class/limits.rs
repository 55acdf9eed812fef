//! How many more particles a class may have, and the warning when it runs into a limit.

use std::sync::atomic::Ordering::Relaxed;

use bevy::log::warn;

use super::ParticleClass;
use crate::MAX_SELF_DESCENDED;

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

    /// How many of its births fit, where `room` is what all classes share. That is negative once
    /// births have been promised the places of particles with a lower priority.
    #[inline]
    pub(crate) fn shared_room(&self, room: isize) -> usize {
        self.outranked.load(Relaxed).saturating_add_signed(room)
    }

    /// `false`, with a warning, if it is at a limit.
    #[inline]
    pub(crate) fn has_room(&self, room: isize) -> bool {
        if self.own_room.load(Relaxed) == 0 {
            self.warn_of_descent();
        } else if self.shared_room(room) == 0 {
            self.warn_of_max_particles();
        } else {
            return true;
        }
        false
    }

    /// How many of the `wanted` births it may have, which are taken from `room`.
    #[inline]
    pub(crate) fn take_room(&self, wanted: usize, room: &mut isize) -> usize {
        let fitting = wanted.min(self.shared_room(*room));
        let allowed = self.take_own_room(fitting);
        if allowed < fitting {
            self.warn_of_descent();
        } else if fitting < wanted {
            self.warn_of_max_particles();
        }
        *room -= allowed as isize;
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

    fn warn_of_max_particles(&self) {
        self.warn_of_limit(format_args!("births are dropped at `ParticleSettings::max_particles`"));
    }
}
