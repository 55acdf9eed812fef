//! Learns how far an effect reaches, and so whether it can be seen.

use bevy::{
    math::bounding::{Aabb3d, BoundingSphere, BoundingVolume},
    prelude::*,
};

use crate::{SlotId, Slots, slots::Slot, storage::Tables};

const TICKS_BETWEEN_MEASUREMENTS: u64 = 10;
/// Seconds for which it must be unseen, unmoved and no larger, so that a glance away costs nothing.
const CALM: f64 = 1.0;
/// The most seconds to wait for the first particles to show how far they get.
const LONGEST_LIFE: f32 = 30.0;
/// Its reach is this many times what was measured, and growth within that does not count.
const SLACK: f32 = 1.1;
/// The metres, and the radians, by which its player may wander and still be where it was.
const WANDER: (f32, f32) = (0.25, 0.1);

/// Whether a player with a [`WhenUnseen`](crate::WhenUnseen) is seen, and whether it sleeps.
#[derive(Component, Debug)]
#[component(clone_behavior = Ignore)]
pub struct EffectSleep {
    /// Whether a camera can see any of its [`reach`](Self::reach). The renderer sets this in every
    /// frame; without one it stays `true`.
    pub is_seen: bool,
    is_asleep: bool,
    stay: Option<Stay>,
}

/// What has been learnt of a player since it was last moved.
#[derive(Debug)]
struct Stay {
    slot: SlotId,
    pose: Isometry3d,
    scale: f32,
    /// All that its particles have taken up.
    space: Option<Aabb3d>,
    settled_radius: f32,
    /// The player's age on arriving, and from which it may sleep.
    arrived_at: f64,
    sleepy_at: f64,
}

impl Default for EffectSleep {
    fn default() -> Self {
        Self { is_seen: true, is_asleep: false, stay: None }
    }
}

impl EffectSleep {
    /// Whether it is asleep.
    pub fn is_asleep(&self) -> bool {
        self.is_asleep
    }

    /// A sphere in the world around all that its particles and their lights have reached since it was
    /// last moved; `None` until it has had any.
    pub fn reach(&self) -> Option<BoundingSphere> {
        let space = self.stay.as_ref()?.space?;
        Some(BoundingSphere::new(space.center(), space.half_size().length() * SLACK + WANDER.0))
    }

    /// Returns whether it is to sleep.
    pub(super) fn update(&mut self, id: SlotId, slot: &Slot, may_sleep: bool) -> bool {
        let stay = self.stay.take().filter(|stay| stay.slot == id && stay.holds(slot));
        let stay = self.stay.insert(stay.unwrap_or_else(|| Stay::new(id, slot)));
        if self.is_seen || !may_sleep || stay.space.is_none() {
            stay.keep_awake_until(slot.age + CALM);
        }
        self.is_asleep = slot.age >= stay.sleepy_at;
        self.is_asleep
    }
}

impl Stay {
    fn new(id: SlotId, slot: &Slot) -> Self {
        let (pose, scale, arrived_at) = (slot.track.target, slot.scale, slot.age);
        Self { slot: id, pose, scale, space: None, settled_radius: 0.0, arrived_at, sleepy_at: 0.0 }
    }

    fn holds(&self, slot: &Slot) -> bool {
        let pose = slot.track.target;
        (pose == self.pose
            || (pose.translation.distance(self.pose.translation) <= WANDER.0
                && pose.rotation.angle_between(self.pose.rotation) <= WANDER.1))
            && slot.scale <= self.scale * SLACK
            && slot.age >= self.arrived_at
    }

    fn keep_awake_until(&mut self, age: f64) {
        self.sleepy_at = self.sleepy_at.max(age);
    }

    fn take_in(&mut self, (space, longest_life): (Aabb3d, f32), age: f64) {
        let space = self.space.insert(self.space.map_or(space, |known| known.merge(&space)));
        let radius = space.half_size().length();
        if radius > self.settled_radius * SLACK {
            self.settled_radius = radius;
            self.keep_awake_until(age + CALM);
        }
        self.keep_awake_until(self.arrived_at + f64::from(longest_life.min(LONGEST_LIFE)));
    }
}

pub(super) fn measure_reach(
    mut watches: Query<&mut EffectSleep>,
    mut tables: Tables,
    slots: Res<Slots>,
) {
    let clock = &tables.clock;
    if clock.is_catching_up() || !clock.ticks().is_multiple_of(TICKS_BETWEEN_MEASUREMENTS) {
        return;
    }
    let awake = watches.iter_mut().map(Mut::into_inner).filter(|watch| !watch.is_asleep);
    let stays: Vec<_> = awake.filter_map(|watch| watch.stay.as_mut()).collect();
    if stays.is_empty() {
        return;
    }
    let wanted = slots.flags(stays.iter().map(|stay| stay.slot));
    let nothing = Aabb3d { min: Vec3A::INFINITY, max: Vec3A::NEG_INFINITY };
    let mut found = vec![(nothing, 0f32); slots.len()];
    for batch in tables.all() {
        let rows = batch.particles.iter().zip(batch.positions.iter()).zip(batch.lifetimes.iter());
        for (row, ((particle, position), lifetime)) in rows.enumerate() {
            if !wanted[particle.slot.index()] {
                continue;
            }
            // A whole size, since a pivot may put all of a quad to one side.
            let size = batch.sizes.get(row).map_or(0.0, |size| size.abs().max_element());
            let light = batch.glows.get(row).map_or(0.0, |glow| glow.range);
            let reach = size.max(light) * slots.scale(particle.slot);
            let (space, longest_life) = &mut found[particle.slot.index()];
            let position = Vec3A::from(position.0);
            space.min = (position - reach).min(space.min);
            space.max = (position + reach).max(space.max);
            *longest_life = longest_life.max(if lifetime.is_finite() { lifetime.0 } else { 0.0 });
        }
    }
    for stay in stays {
        let found = found[stay.slot.index()];
        if found.0.min.x <= found.0.max.x {
            stay.take_in(found, slots[stay.slot].age);
        }
    }
}
