//! What particles need to know of their players, kept densely and for as long as they live.

mod slot;

use std::{ops, sync::Arc};

use bevy::prelude::*;
use cinder_effect::{Event as ParticleEvent, Layers};

pub(crate) use slot::{Controls, HeadStart, Pace, Slot};

use crate::{
    classes::Program,
    components::{Flag, Particle},
    track::{FrameSpan, Track},
};

/// A player's place in [`Slots`]. It outlives the player until its last particle has died.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SlotId(u32);

impl SlotId {
    /// A small number, for looking up data of your own.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// What a player does to the look of its particles, as they are drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    /// Multiplies each [`Tint`](crate::components::Tint).
    pub tint: Vec4,
    /// Multiplies each [`Size`](crate::components::Size), as it does all other lengths.
    pub scale: f32,
}

impl Style {
    const PLAIN: Self = Self { tint: Vec4::ONE, scale: 1.0 };
}

/// The players of all living particles.
#[derive(Resource, Default)]
pub struct Slots {
    slots: Vec<Slot>,
    // What is read for every particle is kept apart from the rest, so that it stays in cache.
    pub(crate) paces: Vec<Pace>,
    pub(crate) layers: Vec<Option<Layers>>,
    styles: Vec<Style>,
    /// By parameter, then by slot.
    parameters: Vec<Vec<f32>>,
    /// How many styles are not plain.
    styled: usize,
    free: Vec<SlotId>,
    /// The slots that have events in this tick, and the most that any of them has.
    addressed: Vec<SlotId>,
    pub(crate) most_events: usize,
    /// Whether `Die` is among those events.
    pub(crate) sends_die: bool,
    /// Where the game's hero is.
    pub(crate) hero: Option<Vec3>,
    ticks: u64,
}

impl Slots {
    /// The entity with the [`EffectPlayer`](crate::EffectPlayer), unless it is gone.
    pub fn player(&self, slot: SlotId) -> Option<Entity> {
        self.slots.get(slot.index())?.player
    }

    /// Whose a particle is: its player's [shooter](crate::EffectPlayer::shooter), if it is `owned`.
    #[inline]
    pub fn owner(&self, particle: &Particle) -> Option<Entity> {
        self[particle.slot].controls.shooter.filter(|_| !particle.has(Flag::Ownerless))
    }

    pub(crate) fn game_time(&self) -> f32 {
        (self.ticks as f64 / 60.0) as f32
    }

    /// Where the player is at the end of this tick, or where it was last.
    pub fn pose(&self, slot: SlotId) -> Isometry3d {
        self[slot].track.pose
    }

    /// How the player has moved since the last tick, which its attached particles have yet to do.
    pub fn motion_since_tick(&self, slot: SlotId) -> Isometry3d {
        self[slot].track.target * self[slot].track.pose.inverse()
    }

    /// The style of each slot, by its index; empty if no player is scaled or tinted.
    #[inline]
    pub fn styles(&self) -> &[Style] {
        if self.styled == 0 { &[] } else { &self.styles }
    }

    /// The player's scale.
    #[inline]
    pub fn scale(&self, slot: SlotId) -> f32 {
        self.styles().get(slot.index()).map_or(1.0, |style| style.scale)
    }

    pub(crate) fn set_style(&mut self, slot: SlotId, style: Style) {
        let old = std::mem::replace(&mut self.styles[slot.index()], style);
        self.styled =
            self.styled + usize::from(style != Style::PLAIN) - usize::from(old != Style::PLAIN);
    }

    pub(crate) fn len(&self) -> usize {
        self.slots.len()
    }

    /// Whether each slot, by its index, is among these.
    pub(crate) fn flags(&self, chosen: impl IntoIterator<Item = SlotId>) -> Vec<bool> {
        let mut flags = vec![false; self.len()];
        chosen.into_iter().for_each(|id| flags[id.index()] = true);
        flags
    }

    pub(crate) fn in_use(&mut self) -> impl Iterator<Item = (SlotId, &mut Slot)> {
        (0..).map(SlotId).zip(&mut self.slots).filter(|(_, slot)| slot.program.is_some())
    }

    /// Seconds that the player advances in this tick.
    #[inline]
    pub(crate) fn step(&self, slot: SlotId) -> f32 {
        self.paces[slot.index()].step
    }

    /// Turns metres a tick into metres for each second of the player's own time.
    #[inline]
    pub(crate) fn per_second(&self, slot: SlotId, per_tick: Vec3) -> Vec3 {
        if self.step(slot) > 0.0 { per_tick / self.step(slot) } else { Vec3::ZERO }
    }

    /// The player's velocity along its path, which is zero if it has jumped.
    pub(crate) fn path_velocity(&self, slot: SlotId) -> Vec3 {
        self.per_second(slot, self[slot].track.travel)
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

    pub(crate) fn open(&mut self, player: Entity, program: Arc<Program>, track: Track) -> SlotId {
        let id = self.free.pop().unwrap_or_else(|| {
            self.slots.push(Slot::default());
            self.paces.push(Pace::default());
            self.layers.push(None);
            self.styles.push(Style::PLAIN);
            SlotId(self.slots.len() as u32 - 1)
        });
        self.paces[id.index()] = Pace::default();
        self[id] = Slot::new(player, program, track);
        id
    }

    pub(crate) fn release(&mut self, id: SlotId) {
        self[id] = Slot::default();
        self.set_style(id, Style::PLAIN);
        self.free.push(id);
    }

    /// Moves every player on by a tick.
    pub(crate) fn begin_tick(&mut self, span: &FrameSpan) {
        self.ticks += 1;
        self.advance((0..self.len() as u32).map(SlotId), span, Slot::next_step);
    }

    /// Moves these players on, each by the seconds that `step` gives.
    pub(crate) fn advance(
        &mut self,
        players: impl Iterator<Item = SlotId>,
        span: &FrameSpan,
        step: impl Fn(&mut Slot) -> f32,
    ) {
        (self.most_events, self.sends_die) = (0, false);
        self.addressed.clear();
        for id in players {
            let scale = self.scale(id);
            let slot = &mut self.slots[id.index()];
            let step = step(slot);
            self.paces[id.index()] = slot.advance(step, scale, span);
            if !slot.due_events().is_empty() {
                self.most_events = self.most_events.max(slot.due_events().len());
                self.sends_die |= slot.due_events().contains(&ParticleEvent::Die);
                self.addressed.push(id);
            }
        }
    }

    /// Forgets the events that this tick has delivered.
    pub(crate) fn retire_events(&mut self) {
        for id in self.addressed.drain(..) {
            self.slots[id.index()].retire_events();
        }
    }

    pub(crate) fn end_frame(&mut self, span: &FrameSpan) {
        self.slots.iter_mut().for_each(|slot| slot.track.end_frame(span));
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
