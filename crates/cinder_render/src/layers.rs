//! Which cameras each player shows on.

use bevy::{camera::visibility::RenderLayers, ecs::entity_disabling::Disabled, prelude::*};
use cinder_sim::Playback;

/// On a player: the layers that its `FirstPerson` classes show on, in place of its own. It suits a
/// game that draws the weapon with a second camera.
#[derive(Component, Clone, Debug, Default, Reflect)]
#[reflect(Component)]
pub struct FirstPersonLayers(pub RenderLayers);

/// By slot: the layers that a player shows on, in the world and in the first person, or none if it
/// is hidden. A slot keeps them after its player has gone.
#[derive(Resource, Default, Deref)]
pub(crate) struct SlotLayers(Vec<(RenderLayers, Option<RenderLayers>)>);

type Player<'a> = (
    &'a Playback,
    &'a InheritedVisibility,
    Option<&'a RenderLayers>,
    Option<&'a FirstPersonLayers>,
    Has<Disabled>,
);

pub(crate) fn follow_players(players: Query<Player>, mut layers: ResMut<SlotLayers>) {
    players.iter().for_each(|player| layers.note(player));
}

/// A player may come and go between two frames, and leave particles to draw.
pub(crate) fn follow_last_moment(
    despawn: On<Despawn, Playback>,
    players: Query<Player>,
    mut layers: ResMut<SlotLayers>,
) {
    players.get(despawn.entity).into_iter().for_each(|player| layers.note(player));
}

impl SlotLayers {
    #[inline]
    fn note(&mut self, player: bevy::ecs::query::ROQueryItem<Player>) {
        let (playback, visibility, own, first_person, disabled) = player;
        let Some(slot) = playback.slot() else { return };
        self.0.resize(self.0.len().max(slot.index() + 1), default());
        self.0[slot.index()] = match visibility.get() && !disabled {
            true => (own.cloned().unwrap_or_default(), first_person.map(|layers| layers.0.clone())),
            false => (RenderLayers::none(), None),
        };
    }
}
