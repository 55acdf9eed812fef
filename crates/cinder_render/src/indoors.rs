//! What rooms let a camera see of particles.

use bevy::prelude::*;
use cinder_effect::Look;
use cinder_rooms::{RoomHint, RoomView, Rooms};
use cinder_sim::SlotId;

/// Slots share this many hints.
const HINTS: usize = 1 << 14;

/// The room that each player's particles were last found in.
#[derive(Resource)]
pub(crate) struct SlotHints(Box<[RoomHint; HINTS]>);

impl Default for SlotHints {
    fn default() -> Self {
        Self(Box::new(std::array::from_fn(|_| default())))
    }
}

/// A camera from which rooms hide something.
#[derive(Clone, Copy)]
pub(crate) struct Indoors<'a> {
    pub view: RoomView<'a>,
    hints: &'a [RoomHint; HINTS],
}

impl<'a> Indoors<'a> {
    pub fn new(rooms: &'a Rooms, hints: &'a SlotHints, camera: Entity) -> Option<Self> {
        Some(Self { view: rooms.view(camera)?, hints: &hints.0 })
    }

    /// Whether walls hide a look. A flare is hidden by way of its probe, so that it can fade.
    pub fn hides(look: &Look) -> bool {
        look.is_hidden_by_walls() && look.flare.as_ref().is_none_or(|it| it.ghosts_only)
    }

    #[inline(always)]
    pub fn hint(&self, slot: SlotId) -> &RoomHint {
        &self.hints[slot.index() % HINTS]
    }

    /// Not inlined, to keep the loops that call it small for games with no rooms.
    #[inline(never)]
    pub fn sees(&self, centre: Vec3A, radius: f32, slot: SlotId) -> bool {
        self.view.sees_ball(centre, radius, self.hint(slot))
    }
}
