//! What particles need to know of their players, kept densely and for as long as they live.

use std::{ops, sync::Arc};

use bevy::prelude::*;
use cinder_effect::{Event as ParticleEvent, TICK};

use crate::classes::Program;

/// A player that moves farther than this in a tick, in metres, has been teleported, and leaves no
/// particles along the way.
const TELEPORT_DISTANCE: f32 = 400.0 * TICK;

/// Seconds for which particles that could renew themselves for ever outlive their player.
const ORPHAN_GRACE: f64 = 60.0;

/// A player's place in [`Slots`]. It outlives the player until its last particle has died.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SlotId(u32);

impl SlotId {
    /// A small number, for looking up data of your own.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The state of one player.
#[derive(Default)]
pub struct Slot {
    /// `None` while the slot is free.
    pub(crate) program: Option<Arc<Program>>,
    pub(crate) player: Option<Entity>,
    /// Where the player's transform was a frame ago, and where it is now.
    frame_start: Isometry3d,
    pub(crate) target: Isometry3d,
    /// Where the player is at the end of this tick, and where it was at the start.
    pub(crate) pose: Isometry3d,
    pub(crate) previous: Isometry3d,
    pub(crate) paused: bool,
    pub(crate) time: f64,
    /// Held back while paused.
    pub(crate) events: Vec<ParticleEvent>,
    /// Whether `Start` arrived later than any `Stop`.
    pub(crate) started: bool,
    pub(crate) emitting: bool,
    /// Changes whenever one of its emitters fires.
    pub(crate) firings: u32,
    /// The `time` at which it lost its player.
    abandoned_at: f64,
    /// It has had something to play since it last finished.
    pub(crate) playing: bool,
}

/// What the `Age` set reads for every particle, apart from the rest so that it stays in cache.
#[derive(Clone, Copy)]
pub(crate) struct Pace {
    pub step: f32,
    /// A particle with a longer lifetime than this is removed.
    pub longest_life: f32,
}

/// The players of all living particles.
#[derive(Resource, Default)]
pub struct Slots {
    slots: Vec<Slot>,
    pub(crate) paces: Vec<Pace>,
    /// By parameter, then by slot.
    parameters: Vec<Vec<f32>>,
    free: Vec<SlotId>,
    /// The most events that any slot has in this tick.
    pub(crate) most_events: usize,
}

impl Slots {
    /// The entity with the [`EffectPlayer`](crate::EffectPlayer), unless it is gone.
    pub fn player(&self, slot: SlotId) -> Option<Entity> {
        self.slots.get(slot.index())?.player
    }

    /// How the player has moved since the last tick, which its attached particles have yet to do.
    pub fn motion_since_tick(&self, slot: SlotId) -> Isometry3d {
        self[slot].target * self[slot].pose.inverse()
    }

    pub(crate) fn len(&self) -> usize {
        self.slots.len()
    }

    pub(crate) fn in_use(&mut self) -> impl Iterator<Item = (SlotId, &mut Slot)> {
        (0..).map(SlotId).zip(&mut self.slots).filter(|(_, slot)| slot.program.is_some())
    }

    pub(crate) fn parameter(&self, id: usize) -> &[f32] {
        &self.parameters[id]
    }

    pub(crate) fn set_parameter(&mut self, slot: SlotId, id: usize, value: f32) {
        if self.parameters.len() <= id {
            self.parameters.resize_with(id + 1, Vec::new);
        }
        let values = &mut self.parameters[id];
        values.resize(values.len().max(slot.index() + 1), 0.0);
        values[slot.index()] = value;
    }

    pub(crate) fn open(
        &mut self,
        player: Entity,
        program: Arc<Program>,
        pose: Isometry3d,
    ) -> SlotId {
        let pace = Pace { step: 0.0, longest_life: f32::INFINITY };
        let id = self.free.pop().unwrap_or_else(|| {
            self.slots.push(Slot::default());
            self.paces.push(pace);
            SlotId(self.slots.len() as u32 - 1)
        });
        self.paces[id.index()] = pace;
        self[id] = Slot {
            program: Some(program),
            player: Some(player),
            frame_start: pose,
            target: pose,
            pose,
            previous: pose,
            ..default()
        };
        id
    }

    /// Parts a slot from its player. Its mortal particles live on.
    pub(crate) fn abandon(&mut self, id: SlotId) {
        let slot = &mut self[id];
        (slot.player, slot.paused, slot.emitting) = (None, false, false);
        slot.events.clear();
        slot.abandoned_at = slot.time;
        self.paces[id.index()].longest_life = f32::MAX;
    }

    /// Parts a slot from its player, and removes all its particles in the next tick.
    pub(crate) fn clear(&mut self, id: SlotId) {
        self.abandon(id);
        self.paces[id.index()].longest_life = f32::NEG_INFINITY;
    }

    pub(crate) fn release(&mut self, id: SlotId) {
        self[id].program = None;
        self.free.push(id);
    }

    /// Moves every player on by a tick, which ends `share` of the way through a frame that lasts
    /// `frame_ticks`.
    pub(crate) fn begin_tick(&mut self, share: f32, frame_ticks: f32) {
        self.most_events = 0;
        for (slot, pace) in self.slots.iter_mut().zip(&mut self.paces) {
            pace.step = if slot.paused { 0.0 } else { TICK };
            slot.time += f64::from(pace.step);
            self.most_events = self.most_events.max(slot.events.len());
            let (from, to) = (slot.frame_start, slot.target);
            let glides = from != to
                && share < 1.0
                && from.translation.distance(to.translation) <= TELEPORT_DISTANCE * frame_ticks;
            slot.previous = slot.pose;
            slot.pose = match glides {
                true => Isometry3d::new(
                    from.translation.lerp(to.translation, share),
                    from.rotation.slerp(to.rotation, share),
                ),
                false => to,
            };
        }
    }

    pub(crate) fn end_frame(&mut self) {
        self.slots.iter_mut().for_each(|slot| slot.frame_start = slot.target);
    }
}

impl Slot {
    pub(crate) fn is_long_abandoned(&self) -> bool {
        self.player.is_none() && self.time - self.abandoned_at > ORPHAN_GRACE
    }

    /// Forgets the events that this tick has delivered.
    pub(crate) fn retire_events(&mut self) {
        for event in self.events.drain(..) {
            match event {
                ParticleEvent::Start => (self.started, self.playing) = (true, true),
                ParticleEvent::Stop => self.started = false,
                _ => {}
            }
        }
    }

    /// The player's velocity in this tick, in m/s.
    pub(crate) fn velocity(&self) -> Vec3 {
        let travel = Vec3::from(self.pose.translation - self.previous.translation);
        if travel.length() > TELEPORT_DISTANCE { Vec3::ZERO } else { travel / TICK }
    }
}

impl ops::Index<SlotId> for Slots {
    type Output = Slot;

    fn index(&self, id: SlotId) -> &Slot {
        &self.slots[id.index()]
    }
}

impl ops::IndexMut<SlotId> for Slots {
    fn index_mut(&mut self, id: SlotId) -> &mut Slot {
        &mut self.slots[id.index()]
    }
}
