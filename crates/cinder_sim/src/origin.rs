//! What a particle's fields, colliders, kill volumes and `time` count from.

use bevy::prelude::*;
use cinder_effect::Origin;

use crate::{ParticleClass, Slots, components::OwnOrigin, emit::Birth, storage::Batch};

impl OwnOrigin {
    /// For a newborn of age `lived`, whose place and whose host's are given in the world.
    pub fn at_birth(
        (class, host_class): (&ParticleClass, &ParticleClass),
        (own, host): (Isometry3d, Isometry3d),
        lived: f32,
        birth: &Birth,
        hosts: &Batch,
        slots: &Slots,
    ) -> Self {
        let parent = hosts.particles[birth.host];
        let host_time = || hosts.time(birth.host, slots) - lived;
        let (pose, time_ahead) = match (class.origin, host_class.origin) {
            (Origin::Birth, _) => (own, 0.0),
            _ if host_class.is_root => {
                return Self {
                    pose: Isometry3d::IDENTITY,
                    on_player: true,
                    time_ahead: host_time(),
                };
            }
            (_, Origin::Host) => {
                return Self { time_ahead: host_time(), ..hosts.origins[birth.host] };
            }
            (_, Origin::Birth) => (host, host_time()),
            (_, Origin::Player) => (host, 0.0),
        };
        let on_player =
            parent.is_attached() && (class.origin != Origin::Birth || class.is_attached());
        let mut pose = if on_player { slots.pose(parent.slot).inverse_mul(pose) } else { pose };
        pose.translation /= if on_player { slots.scale(parent.slot) } else { 1.0 };
        Self { pose, on_player, time_ahead }
    }
}

impl Batch<'_> {
    /// What formulas call `time`.
    #[inline]
    pub fn time(&self, row: usize, slots: &Slots) -> f32 {
        match self.origins.get(row) {
            Some(origin) => self.ages[row].0 + origin.time_ahead,
            None => slots[self.particles[row].slot].time as f32,
        }
    }

    /// Where a particle's origin is, if its player has this pose and scale.
    #[inline]
    pub fn origin_given(&self, row: usize, player: Isometry3d, scale: f32) -> Isometry3d {
        match self.origins.get(row) {
            None => player,
            Some(&OwnOrigin { pose, on_player: false, .. }) => pose,
            Some(OwnOrigin { pose, .. }) => {
                player * Isometry3d::new(pose.translation * scale, pose.rotation)
            }
        }
    }

    /// Where its origin is at the end of this tick.
    #[inline]
    pub fn origin(&self, row: usize, slots: &Slots) -> Isometry3d {
        let slot = self.particles[row].slot;
        self.origin_given(row, slots.pose(slot), slots.scale(slot))
    }

    pub fn origin_is_on_player(&self, row: usize) -> bool {
        self.origins.get(row).is_none_or(|origin| origin.on_player)
    }

    /// Whether two particles are sure to have one origin, and to be carried alike. Neighbours
    /// often do.
    #[inline]
    pub fn share_origin(&self, a: usize, b: usize) -> bool {
        let key = |row: usize| (self.particles[row].slot, self.particles[row].is_attached());
        self.origins.is_empty() && key(a) == key(b)
    }
}
