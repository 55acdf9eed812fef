//! Gathers what the game has done to effects and players, every frame, for the next tick.

mod bodies;
mod controls;
mod meshes;

use std::collections::HashSet;

use bevy::{ecs::entity_disabling::Disabled, prelude::*};
use cinder_effect::{Event as ParticleEvent, did_you_mean};

use crate::{
    Effect, EffectPlayer, ParticleClass, ParticleClasses, ParticleSettings, Playback, SlotId,
    Slots,
    components::{Flag, Particle},
    emit::initialise,
    random,
    schedule::{BeginTick, EndFrame, Gather, TickStage},
    storage::{PerClass, Rows},
    track::{FrameSpan, Places, Track, pose_of},
};
use controls::Desk;

pub(crate) fn plugin(app: &mut App) {
    let begin = |mut slots: ResMut<Slots>, span: Res<FrameSpan>| slots.begin_tick(&span);
    let end = |mut slots: ResMut<Slots>, span: Res<FrameSpan>| slots.end_frame(&span);
    app.init_resource::<PlayerRows>()
        .init_resource::<meshes::MeshPlayers>()
        .init_resource::<bodies::BodyPlayers>()
        .add_observer(seed_player)
        .add_observer(abandon_slot)
        .add_systems(
            Gather,
            (gather, bodies::find_bodies, meshes::pose_meshes.after(crate::meshes::watch)).chain(),
        )
        .add_systems(BeginTick, begin.in_set(TickStage::Players))
        .add_systems(EndFrame, end);
}

/// The players of each effect, as rows of its root class.
#[derive(Resource, Default)]
pub struct PlayerRows(pub(crate) PerClass<Rows>);

impl PlayerRows {
    fn add(&mut self, root: &ParticleClass, slot: SlotId, seed: u64, slots: &Slots) {
        let mut row = self.0.touch(root.id).grow(&root.columns, 1);
        let seed = random::derive(random::mix((seed >> 32) as u32), seed as u32);
        row.particles[0] = Particle::new(root.id, slot, seed);
        row.particles[0].set(Flag::Attached, true);
        row.particles[0].set(Flag::FromPlayer, true);
        initialise(root, &mut row, slots, |_| None, None);
    }

    /// Moves the rows of the slots that are `chosen`, by index, to `other`.
    pub(crate) fn give(&mut self, chosen: &[bool], other: &mut Self) {
        self.0.retain(|class, rows| {
            for row in (0..rows.len()).rev() {
                if chosen[rows.particles[row].slot.index()] {
                    rows.give(row, other.0.touch(class));
                }
            }
            rows.len() > 0
        });
    }
}

fn seed_player(
    added: On<Add, EffectPlayer>,
    mut playbacks: Query<&mut Playback, Allow<Disabled>>,
    mut spawned: Local<u64>,
) {
    if let Ok(mut playback) = playbacks.get_mut(added.entity) {
        // Counting down keeps clear of the small seeds that people choose.
        *spawned += 1;
        playback.default_seed = !*spawned;
    }
}

fn abandon_slot(
    discarded: On<Discard, EffectPlayer>,
    mut players: Query<(&EffectPlayer, &mut Playback), Allow<Disabled>>,
    mut slots: ResMut<Slots>,
) {
    if let Ok((player, mut playback)) = players.get_mut(discarded.entity)
        && let Some(slot) = playback.slot.take()
    {
        slots[slot].abandon(player.particles_outlive);
        playback.vary_seed();
    }
}

impl Playback {
    /// So that a player with no seed of its own plays differently the next time.
    fn vary_seed(&mut self) {
        self.default_seed = self.default_seed.wrapping_sub(1 << 32);
    }
}

/// Returns the effects that were added or changed.
fn follow_assets(
    events: &mut MessageReader<AssetEvent<Effect>>,
    effects: &Assets<Effect>,
    classes: &mut ParticleClasses,
) -> HashSet<AssetId<Effect>> {
    let mut replaced = HashSet::new();
    for event in events.read() {
        match *event {
            AssetEvent::Added { id } | AssetEvent::Modified { id } => {
                if let Some(effect) = effects.get(id) {
                    classes.program(id, effect);
                    replaced.insert(id);
                }
            }
            AssetEvent::Removed { id } | AssetEvent::Unused { id } => classes.unload(id),
            AssetEvent::LoadedWithDependencies { .. } => {}
        }
    }
    classes.sweep();
    replaced
}

pub(crate) fn gather(
    mut asset_events: MessageReader<AssetEvent<Effect>>,
    (effects, server, settings): (Res<Assets<Effect>>, Res<AssetServer>, Res<ParticleSettings>),
    mut players: Query<(
        Entity,
        &mut EffectPlayer,
        &mut Playback,
        Ref<GlobalTransform>,
        Has<Disabled>,
        Option<Ref<ChildOf>>,
    )>,
    places: Places,
    mut classes: ResMut<ParticleClasses>,
    mut desk: Desk,
    mut rows: ResMut<PlayerRows>,
    (mut mesh_players, mut body_players): (
        ResMut<meshes::MeshPlayers>,
        ResMut<bodies::BodyPlayers>,
    ),
    mut commands: Commands,
) {
    let replaced = follow_assets(&mut asset_events, &effects, &mut classes);
    let parameters_changed = desk.take_game_parameters(&settings.parameters);
    for (entity, mut player, mut playback, transform, disabled, parent) in &mut players {
        let disabled_changed =
            std::mem::replace(&mut playback.bypass_change_detection().disabled, disabled)
                != disabled;
        let changed = player.is_changed()
            || disabled_changed
            || parameters_changed
            || parent.is_some_and(|parent| parent.is_changed());
        let player = player.bypass_change_detection();
        let id = player.effect.id();
        let mut starts = player.autostart || player.requests.restart;
        let mut track = None;
        if let Some(slot) = playback.slot {
            let state = &mut desk.slots[slot];
            let playing = || state.program.as_ref().map(|program| program.key);
            if id != playback.effect || player.requests.restart {
                let lingers = !player.requests.restart && !player.requests.clear;
                state.abandon(player.particles_outlive && lingers);
                playback.vary_seed();
            } else if replaced.contains(&id)
                && effects.get(id).map(|effect| effect.key) != playing()
            {
                starts = state.started;
                player.requests.events.splice(..0, state.events.drain(..));
                player.requests.bursts.splice(..0, state.bursts.drain(..));
                state.abandon(false);
            } else {
                if changed || transform.is_changed() {
                    // It may have been put in place since transforms were propagated.
                    let place = match player.requests.places_particles() {
                        true => places.afresh(entity, &transform),
                        false => *transform,
                    };
                    desk.place(slot, player, &place);
                }
                if changed {
                    desk.copy_controls(slot, entity, player, disabled);
                }
                continue;
            }
            (playback.slot, track) = (None, Some(desk.slots[slot].track.clone()));
        }

        let Some(effect) = effects.get(id) else {
            if player.despawn_when_finished && server.load_state(id).is_failed() {
                commands.entity(entity).try_despawn();
            }
            continue;
        };
        let program = classes.program(id, effect);
        // One that is being reloaded goes straight on.
        let is_new = track.is_none() || id != playback.effect;
        if is_new && settings.follow_time && classes.holds(&program) {
            continue;
        }
        warn_of_unknown_parameters(player, effect);
        // It may have been spawned since transforms were propagated.
        let place = places.afresh(entity, &transform);
        let track = track.unwrap_or_else(|| Track::new(pose_of(&place)));
        let slot = desk.slots.open(entity, program.clone(), track);
        (playback.slot, playback.effect) = (Some(slot), id);
        if starts && player.requests.events.first() != Some(&ParticleEvent::Start) {
            player.requests.events.insert(0, ParticleEvent::Start);
        }
        desk.place(slot, player, &place);
        desk.copy_controls(slot, entity, player, disabled);
        if program.needs_mesh {
            mesh_players.0.insert(entity);
        }
        if program.needs_body {
            body_players.0.insert(entity);
        }
        let seed = player.seed.unwrap_or(playback.default_seed);
        rows.add(&classes[program.root], slot, seed, &desk.slots);
    }
    classes.update_needs();
}

fn warn_of_unknown_parameters(player: &EffectPlayer, effect: &Effect) {
    let known = &effect.def().parameters;
    for (name, _) in player.parameters.iter().filter(|(name, _)| !known.contains_key(name)) {
        warn!(
            "the effect has no parameter `{name}`{}",
            did_you_mean(name, known.keys().map(String::as_str))
        );
    }
}
