//! Keeps the players of impacts on their surfaces, and sees that they end.

use std::cmp::Reverse;

use bevy::{math::Affine3A, prelude::*};
use cinder_effect::{Emitter, TICK};
use cinder_sim::{Effect, EffectPlayer, Playback};

use super::{ImpactTable, Impacts};

/// Marks an [`EffectPlayer`] that an impact or an interaction has spawned. It despawns by itself.
#[derive(Component, Debug)]
pub struct ImpactPlayer {
    /// The table that it came from, which answers its own impacts.
    pub(super) table: Handle<ImpactTable>,
    /// How many impacts in a row have led to it.
    pub(super) chain: u32,
    /// Counts up as impacts spawn them.
    pub(super) order: u64,
    /// Ticks since its impact.
    pub(super) ticks: u32,
    pub(super) seat: Option<Seat>,
}

impl ImpactPlayer {
    /// For a player that comes of no impact, and rides on `host` from `place` in the world.
    pub(crate) fn riding(host: Entity, frame: &GlobalTransform, place: &Transform) -> Self {
        Self { table: default(), chain: 0, order: 0, ticks: 0, seat: Seat::on(host, frame, place) }
    }
}

/// A place on a collider. A child would take on the collider's scale, and be skewed by it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Seat {
    collider: Entity,
    /// Where the collider was last seen.
    placed: Affine3A,
    /// On the collider's axes.
    point: Vec3,
    turn: Quat,
}

impl Seat {
    /// `None` on a collider that has been scaled flat.
    pub fn on(collider: Entity, frame: &GlobalTransform, place: &Transform) -> Option<Self> {
        let point = frame.affine().inverse().transform_point3(place.translation);
        let turn = frame.rotation().inverse() * place.rotation;
        point.is_finite().then_some(Self { collider, placed: frame.affine(), point, turn })
    }
}

pub(super) fn ride(
    mut riders: Query<(&mut ImpactPlayer, &mut Transform, &mut GlobalTransform)>,
    colliders: Query<&GlobalTransform, Without<ImpactPlayer>>,
) {
    for (mut rider, mut place, mut global) in &mut riders {
        let Some(seat) = &mut rider.bypass_change_detection().seat else { continue };
        let Ok(frame) = colliders.get(seat.collider) else { continue };
        if std::mem::replace(&mut seat.placed, frame.affine()) != frame.affine() {
            place.translation = frame.transform_point(seat.point);
            place.rotation = (frame.rotation() * seat.turn).normalize();
            *global = (*place).into();
        }
    }
}

pub(super) fn age(
    mut players: Query<(Entity, &mut ImpactPlayer, &mut EffectPlayer, &Playback)>,
    (settings, effects): (Res<Impacts>, Res<Assets<Effect>>),
    colliders: Query<(), With<GlobalTransform>>,
    mut commands: Commands,
) {
    let last_tick = ((settings.stop_after / TICK).round() as u32).max(1);
    for (entity, mut mark, mut player, playback) in &mut players {
        mark.ticks = mark.ticks.saturating_add(1);
        let def = || effects.get(&player.effect).map(Effect::def);
        if mark.ticks == last_tick && !def().is_some_and(|it| it.emitters.iter().all(Emitter::ends))
        {
            player.stop();
        }
        if playback.slot().is_none() {
            // Players begin between frames, and so it plays alike at any frame rate.
            player.ticks_in = mark.ticks.min(EffectPlayer::MAX_HEAD_START);
        } else if mark.seat.take_if(|seat| !colliders.contains(seat.collider)).is_some()
            && !effects.get(&player.effect).is_some_and(|effect| effect.def().finishes())
        {
            commands.entity(entity).try_despawn();
        }
    }
}

pub(super) fn make_room(
    mut players: Query<(Entity, &ImpactPlayer, &mut EffectPlayer)>,
    settings: Res<Impacts>,
    mut commands: Commands,
) {
    let excess = players.iter().len().saturating_sub(settings.max_players);
    if excess == 0 {
        return;
    }
    let mut all: Vec<_> = players.iter_mut().collect();
    all.sort_unstable_by_key(|(_, mark, _)| (Reverse(mark.ticks), mark.order));
    for (entity, _, player) in &mut all[..excess] {
        // With no player to tell of their chain, their impacts could go on for ever.
        player.particles_outlive = false;
        commands.entity(*entity).try_despawn();
    }
}
