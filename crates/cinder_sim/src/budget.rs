//! How many more particles may be born, and which classes win when that is too few.

use std::collections::BTreeMap;

use smallvec::SmallVec;

use crate::{ParticleClass, ParticleSettings};

/// A birth may take the place of a particle with a lower one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank {
    is_essential: bool,
    priority: i32,
    is_more_than_decoration: bool,
}

impl ParticleClass {
    pub(crate) fn rank(&self) -> Rank {
        let (is_essential, priority) = (self.is_essential(), self.priority);
        Rank { is_essential, priority, is_more_than_decoration: !self.decorative }
    }
}

/// The places that are left in this tick.
#[derive(Clone, Default)]
pub(crate) struct Budget {
    /// Negative once births have been promised the places of others.
    shared: isize,
    essential: usize,
    /// How many of each rank were alive when the tick began, from the lowest.
    census: SmallVec<[(Rank, usize); 4]>,
}

impl Budget {
    pub fn new<'a>(
        settings: &ParticleSettings,
        alive: impl Iterator<Item = (&'a ParticleClass, usize)>,
    ) -> Self {
        let (mut census, mut essential) = (BTreeMap::new(), settings.max_essential);
        for (class, count) in alive {
            *census.entry(class.rank()).or_default() += count;
            essential = essential.saturating_sub(if class.is_essential() { count } else { 0 });
        }
        let shared = settings.max_particles.saturating_sub(census.values().sum());
        let shared = shared.try_into().unwrap_or(isize::MAX / 2);
        Self { shared, essential, census: census.into_iter().collect() }
    }

    /// How many of the `wanted` births there are places for.
    #[inline]
    pub fn fitting(&self, class: &ParticleClass, wanted: usize) -> usize {
        if class.is_essential() {
            return wanted.min(self.essential);
        }
        if self.shared >= wanted as isize {
            return wanted;
        }
        let outranked = self.census.iter().take_while(|(rank, _)| *rank < class.rank());
        let places: usize = outranked.map(|(_, count)| count).sum();
        wanted.min(places.saturating_add_signed(self.shared))
    }

    /// For births that are [fitting](Self::fitting).
    #[inline]
    pub fn spend(&mut self, class: &ParticleClass, births: usize) {
        self.shared -= births as isize;
        self.essential -= if class.is_essential() { births } else { 0 };
    }

    /// How many living particles have had their places promised.
    pub fn owed(&self) -> usize {
        self.shared.min(0).unsigned_abs()
    }
}
