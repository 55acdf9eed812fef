//! Gathers what the game has done to effects and players, every frame, for the next tick.

use std::collections::HashSet;

use bevy::{ecs::entity_disabling::Disabled, prelude::*, transform::helper::TransformHelper};
use cinder_effect::{Event as ParticleEvent, did_you_mean};

use crate::{
    Effect, EffectPlayer, ParticleClasses, Playback, SlotId, Slots,
    components::{Flag, Particle},
    emit::initialise,
    random,
    schedule::GatherPlayers,
    storage::{PerClass, Rows},
};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<PlayerRows>()
        .add_observer(seed_player)
        .add_observer(abandon_slot)
        .add_systems(GatherPlayers, gather);
}

/// The players of each effect, as rows of its root class.
#[derive(Resource, Default)]
pub struct PlayerRows(pub(crate) PerClass<Rows>);

fn seed_player(
    added: On<Add, EffectPlayer>,
    mut playbacks: Query<&mut Playback>,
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
    mut playbacks: Query<&mut Playback, Allow<Disabled>>,
    mut slots: ResMut<Slots>,
) {
    if let Some(slot) =
        playbacks.get_mut(discarded.entity).ok().and_then(|mut playback| playback.slot.take())
    {
        slots.abandon(slot);
    }
}

fn gather(
    mut asset_events: MessageReader<AssetEvent<Effect>>,
    effects: Res<Assets<Effect>>,
    mut players: Query<(
        Entity,
        &mut EffectPlayer,
        &mut Playback,
        Ref<GlobalTransform>,
        Has<Disabled>,
    )>,
    transforms: TransformHelper,
    mut classes: ResMut<ParticleClasses>,
    mut slots: ResMut<Slots>,
    mut rows: ResMut<PlayerRows>,
) {
    let mut replaced = HashSet::new();
    for event in asset_events.read() {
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

    for (entity, mut player, mut playback, transform, disabled) in &mut players {
        let id = player.effect.id();
        let disabled_changed =
            std::mem::replace(&mut playback.bypass_change_detection().disabled, disabled)
                != disabled;
        let mut starts = player.autostart;
        if let Some(slot) = playback.slot {
            let playing = || slots[slot].program.as_ref().map(|program| program.key);
            if id != playback.effect {
                slots.abandon(slot);
            } else if replaced.contains(&id)
                && effects.get(id).map(|effect| effect.key) != playing()
            {
                starts = slots[slot].started;
                player.unsent.splice(..0, slots[slot].events.drain(..));
                slots.clear(slot);
            } else {
                if transform.is_changed() {
                    slots[slot].target = pose_of(&transform);
                }
                if player.is_changed() || disabled_changed {
                    copy_controls(player.bypass_change_detection(), disabled, slot, &mut slots);
                }
                continue;
            }
            playback.slot = None;
        }

        let Some(effect) = effects.get(id) else { continue };
        warn_of_unknown_parameters(&player, effect);
        let program = classes.program(id, effect);
        let root = &classes[program.root];
        // It may have been spawned since transforms were propagated.
        let pose = pose_of(&transforms.compute_global_transform(entity).unwrap_or(*transform));
        let slot = slots.open(entity, program, pose);
        (playback.slot, playback.effect) = (Some(slot), id);
        slots[slot].events.extend(starts.then_some(ParticleEvent::Start));
        copy_controls(player.bypass_change_detection(), disabled, slot, &mut slots);

        let seed = player.seed.unwrap_or(playback.default_seed);
        let mut row = rows.0.touch(root.id).grow(&root.columns, 1);
        row.particles[0] = Particle::new(
            root.id,
            slot,
            random::derive(random::mix((seed >> 32) as u32), seed as u32),
        );
        row.particles[0].set(Flag::Attached, true);
        row.particles[0].set(Flag::FromPlayer, true);
        initialise(root, &mut row, &slots, |_| None);
    }
}

fn pose_of(transform: &GlobalTransform) -> Isometry3d {
    // A scale of zero leaves no rotation to find.
    let rotation = Some(transform.rotation()).filter(|rotation| rotation.is_finite());
    Isometry3d::new(transform.translation(), rotation.unwrap_or_default().normalize())
}

fn copy_controls(player: &mut EffectPlayer, disabled: bool, slot: SlotId, slots: &mut Slots) {
    slots[slot].paused = player.paused || disabled;
    slots[slot].events.append(&mut player.unsent);
    let Some(program) = slots[slot].program.clone() else { return };
    for parameter in &program.parameters {
        let set = player.parameters.iter().find(|(name, _)| *name == parameter.name);
        slots.set_parameter(slot, parameter.id, set.map_or(parameter.default, |(_, value)| *value));
    }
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
