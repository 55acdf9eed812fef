//! What a particle knows of others: its link, its target and its newest children.
//!
//! Each is a [`Sighting`] that is renewed once a tick, so no pass has to look outside its chunk.

use bevy::prelude::*;

use crate::{ClassId, SlotId, components::Particle, storage::Batch};

/// Names a particle from its birth, before it has an entity, and never one that takes over its row.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Identity {
    pub class: ClassId,
    pub slot: SlotId,
    seed: u32,
}

impl Particle {
    pub(crate) fn identity(&self) -> Identity {
        Identity { class: self.class(), slot: self.slot, seed: self.seed }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Who {
    Particle(Identity),
    Entity(Entity),
}

#[derive(Clone, Copy)]
pub(crate) struct Sighting {
    pub who: Who,
    pub position: Vec3,
    pub velocity: Vec3,
}

/// The newest particle of one emitter.
#[derive(Clone, Copy)]
pub(crate) struct Child {
    pub seen: Option<Sighting>,
    /// Its host's age at its birth.
    pub born_at: f32,
}

impl Child {
    pub const NONE: Self = Self { seen: None, born_at: f32::NEG_INFINITY };
}

impl Batch<'_> {
    pub fn link(&self, row: usize) -> Option<Sighting> {
        self.links.get(row)?.0
    }

    #[inline]
    pub fn target(&self, row: usize) -> Option<Sighting> {
        self.targets.get(row).map_or_else(|| self.link(row), |target| target.0)
    }

    /// Zero if it has no target.
    #[inline]
    pub fn to_target(&self, row: usize) -> Vec3 {
        self.target(row).map_or(Vec3::ZERO, |target| target.position - self.positions[row].0)
    }

    /// `moves` tells whether its velocity moves it.
    pub fn sighting(&self, row: usize, moves: bool) -> Sighting {
        Sighting {
            who: Who::Particle(self.particles[row].identity()),
            position: self.positions[row].0,
            velocity: if moves { self.velocity(row) } else { Vec3::ZERO },
        }
    }
}
