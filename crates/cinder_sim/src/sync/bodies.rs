//! Finds the bodies that players emit from.

use bevy::{
    ecs::{entity::EntityHashSet, entity_disabling::Disabled},
    prelude::*,
};

use crate::{Playback, Slots, game::Anatomy};

/// The players whose effects have a `Body` emitter.
#[derive(Resource, Default)]
pub(crate) struct BodyPlayers(pub EntityHashSet);

pub(super) fn find_bodies(
    mut listed: ResMut<BodyPlayers>,
    players: Query<&Playback, Allow<Disabled>>,
    (children, anatomy): (Query<&Children>, Anatomy),
    mut slots: ResMut<Slots>,
) {
    listed.0.retain(|&entity| {
        let Ok(&Playback { slot: Some(id), .. }) = players.get(entity) else { return false };
        let slot = &mut slots[id];
        slot.body.clear();
        if let Some(owner) = slot.controls.shooter {
            let parts = [owner].into_iter().chain(children.iter_descendants(owner));
            slot.body.extend(parts.filter(|&part| anatomy.is_body_part(part)));
        }
        slot.program.as_ref().is_some_and(|program| program.needs_body)
    });
}
