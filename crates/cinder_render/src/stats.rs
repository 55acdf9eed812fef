use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use bevy::prelude::*;

/// What the last rendered frame drew, over all cameras.
#[derive(Resource, Clone, Debug, Default)]
pub struct DrawStats(Arc<Mutex<Tallies>>);

/// Particles and draws, for the frame under way and the one before.
#[derive(Debug, Default)]
struct Tallies {
    current: (usize, usize),
    last: (usize, usize),
    sorting: Duration,
}

impl DrawStats {
    /// Particles drawn. A ribbon counts one for each quad, and a flare one more for each ghost.
    pub fn particles(&self) -> usize {
        self.lock().last.0
    }

    /// Draw calls made.
    pub fn draws(&self) -> usize {
        self.lock().last.1
    }

    /// The time that it took to put them in order.
    pub fn sorting(&self) -> Duration {
        self.lock().sorting
    }

    pub(crate) fn note_sorting(&self, time: Duration) {
        self.lock().sorting = time;
    }

    pub(crate) fn count_draw(&self, particles: usize) {
        let current = &mut self.lock().current;
        *current = (current.0 + particles, current.1 + 1);
    }

    pub(crate) fn end_frame(&self) {
        let mut tallies = self.lock();
        tallies.last = std::mem::take(&mut tallies.current);
    }

    fn lock(&self) -> MutexGuard<'_, Tallies> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
