//! Spawns the players of an impact, and writes its sounds.

use std::{collections::HashSet, f32::consts::TAU, sync::Arc};

use bevy::prelude::*;
use cinder_sim::{Effect, EffectPlayer, ParticleImpact, ParticleSound};

use super::{ImpactPlayer, ImpactTable, Impacts, tend::Seat};
use crate::draw;

pub(super) fn play_impacts(
    mut impacts: MessageReader<ParticleImpact>,
    (settings, tables, server): (Res<Impacts>, Res<Assets<ImpactTable>>, Res<AssetServer>),
    (causes, colliders): (Query<&ImpactPlayer>, Query<&GlobalTransform>),
    mut sounds: MessageWriter<ParticleSound>,
    mut commands: Commands,
    (mut spawned, mut runaways): (Local<u64>, Local<HashSet<Arc<str>>>),
) {
    let mut room = settings.max_players;
    for impact in impacts.read() {
        let cause = impact.source.player.and_then(|player| causes.get(player).ok());
        let own = impact.table.as_ref().and_then(|path| ImpactTable::loaded_at(&server, path));
        let handles = own.iter().chain(cause.map(|cause| &cause.table)).chain(&settings.table);
        let mut entries = handles.filter_map(|handle| {
            let table = tables.get(handle)?;
            Some((
                handle,
                table,
                table.def.find(&impact.kind, impact.surface.name(), impact.weight)?,
            ))
        });
        let Some((handle, table, entry)) = entries.next() else { continue };
        let chain = cause.map_or(1, |cause| cause.chain + 1);
        if chain > Impacts::MAX_CHAIN {
            if runaways.insert(impact.source.class.clone()) {
                warn!(
                    "particle class `{}` makes impacts whose effects make more; only {} in a row are played",
                    impact.source.class,
                    Impacts::MAX_CHAIN
                );
            }
            continue;
        }

        sounds.write_batch(entry.sounds.iter().map(|sound| ParticleSound {
            sound: Arc::new(sound.clone()),
            position: impact.point,
            flew_by: None,
            source: impact.source.clone(),
        }));
        let effects = entry.effects.iter().filter_map(|name| table.effect(name));
        for (index, effect) in effects.take(room).enumerate() {
            let (player, place) = player_at(impact, effect, index);
            let seat = impact.entity.and_then(|it| Seat::on(it, colliders.get(it).ok()?, &place));
            (room, *spawned) = (room - 1, *spawned + 1);
            let mark =
                ImpactPlayer { table: handle.clone(), chain, order: *spawned, ticks: 0, seat };
            commands.spawn((player, place, GlobalTransform::from(place), mark));
        }
    }
}

fn player_at(
    impact: &ParticleImpact,
    effect: &Handle<Effect>,
    index: usize,
) -> (EffectPlayer, Transform) {
    let seed = draw::bits(impact.source.seed, impact.point, index);
    let mut player = EffectPlayer::once(effect.clone()).with_seed(seed).with_scale(impact.scale);
    (player.shooter, player.damage_muted) = (impact.source.owner, impact.source.damage_muted);
    let (player, mut place) = player.at_hit(impact.point, impact.normal, impact.surface);
    place.rotate_local_y(draw::share(seed) * TAU);
    (player, place)
}
