//! Lets effects that nobody sees sleep.
//!
//! A sleeper's particles are marked, which puts them in tables that no pass visits, and the row that
//! runs its emitters is put aside.

mod watch;

use bevy::{ecs::entity_disabling::Disabled, prelude::*};
use cinder_effect::TICK;

pub use watch::EffectSleep;

use crate::{
    EffectPlayer, ParticleClasses, ParticleSettings, ParticleSystems, ParticleUpdate, Playback,
    SlotId, Slots, catch_up,
    components::{Asleep, Particle, Step},
    find_finished,
    game::Mail,
    schedule::Settle,
    slots::Slot,
    sync::PlayerRows,
};

pub(crate) fn plugin(app: &mut App) {
    // Each is an entity, which would otherwise appear in the middle of the game.
    app.world_mut().register_system_cached(decide);
    app.world_mut().register_system_cached(move_particles);
    let measure = watch::measure_reach.in_set(ParticleSystems::Bounds);
    app.init_resource::<Sleepers>()
        .add_systems(Settle, settle)
        .add_systems(ParticleUpdate, measure.after(find_finished))
        .configure_sets(PostUpdate, WakeEffects.in_set(ParticleSystems::Cull))
        .add_systems(PostUpdate, settle.run_if(has_sleepers).in_set(WakeEffects));
}

/// On an [`EffectPlayer`]: what it does while no camera can see it.
///
/// Only an effect that goes on until it is stopped sleeps, and only if none of its classes is
/// [essential](crate::ParticleClass::is_essential). Moving it, or asking anything of it, wakes it.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Component, Default)]
#[require(EffectSleep)]
pub enum WhenUnseen {
    /// Goes on, as it does without this component.
    #[default]
    Simulate,
    /// Stands still, and goes on from there when it is seen. That suits a steady effect.
    Sleep,
    /// Stands still, and when it is seen runs the ticks that it has missed, up to
    /// [`ParticleSettings::max_catch_up`].
    CatchUp,
}

/// The part of [`ParticleSystems::Cull`] that wakes the effects that have come into view. Set
/// [`EffectSleep::is_seen`] before it, and draw after it.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct WakeEffects;

#[derive(Resource, Default)]
struct Sleepers {
    slots: Vec<SlotId>,
    rows: PlayerRows,
}

fn has_sleepers(sleepers: Res<Sleepers>) -> bool {
    !sleepers.slots.is_empty()
}

#[derive(Default)]
struct Changes {
    drowsy: Vec<SlotId>,
    woken: Vec<SlotId>,
}

fn settle(world: &mut World) -> Result {
    let changes = world.run_system_cached(decide)?;
    if changes.drowsy.is_empty() && changes.woken.is_empty() {
        return Ok(());
    }
    world.run_system_cached_with(move_particles, &changes)?;
    catch_up::run_head_starts(world, &changes.woken)
}

fn decide(
    mut players: Query<(&Playback, &mut EffectSleep, Option<&WhenUnseen>), Allow<Disabled>>,
    (classes, mail, settings): (Res<ParticleClasses>, Res<Mail>, Res<ParticleSettings>),
    (mut slots, mut sleepers): (ResMut<Slots>, ResMut<Sleepers>),
) -> Changes {
    let most_ticks =
        ((settings.max_catch_up / TICK).round() as u32).min(EffectPlayer::MAX_HEAD_START);
    let (mut changes, mut asleep) = (Changes::default(), Vec::with_capacity(sleepers.slots.len()));
    for (playback, mut watch, when_unseen) in &mut players {
        let Some(id) = playback.slot else { continue };
        let (slot, when_unseen) = (&mut slots[id], when_unseen.copied().unwrap_or_default());
        let may_sleep = when_unseen != WhenUnseen::Simulate
            && is_left_alone(slot, &classes)
            && !mail.has_any_for(id);
        if watch.bypass_change_detection().update(id, slot, may_sleep) {
            asleep.push(id);
            if slot.slept.is_none() {
                slot.slept = Some(0);
                changes.drowsy.push(id);
            }
        } else if let (Some(slept), WhenUnseen::CatchUp) = (slot.slept, when_unseen)
            && !slot.clearing
        {
            slot.head_start.get_or_insert_default().missed = slept.min(most_ticks);
        }
    }
    if asleep != sleepers.slots {
        // This also finds those whose players are gone.
        let stays = slots.flags(asleep.iter().copied());
        changes.woken = std::mem::replace(&mut sleepers.slots, asleep);
        changes.woken.retain(|id| !stays[id.index()]);
        changes.woken.iter().for_each(|&id| slots[id].slept = None);
    }
    changes
}

/// Whether it would only go on as it is. One that is coming to an end must get there.
fn is_left_alone(slot: &Slot, classes: &ParticleClasses) -> bool {
    let is_dispensable = (slot.program.as_ref())
        .is_some_and(|program| program.is_scenery && !classes[program.root].is_essential());
    is_dispensable
        && slot.started
        && !slot.clearing
        && slot.events.is_empty()
        && slot.bursts.is_empty()
}

fn move_particles(
    InRef(changes): InRef<Changes>,
    mut awake: Query<(Entity, &Particle, &mut Step), (Without<Asleep>, Allow<Disabled>)>,
    asleep: Query<(Entity, &Particle), (With<Asleep>, Allow<Disabled>)>,
    (slots, mut sleepers, mut rows): (Res<Slots>, ResMut<Sleepers>, ResMut<PlayerRows>),
    mut commands: Commands,
) {
    if !changes.drowsy.is_empty() {
        let drowsy = slots.flags(changes.drowsy.iter().copied());
        rows.give(&drowsy, &mut sleepers.rows);
        awake.iter_mut().for_each(|(entity, particle, mut step)| {
            if drowsy[particle.slot.index()] {
                step.0 = 0.0;
                commands.entity(entity).try_insert(Asleep);
            }
        });
    }
    if !changes.woken.is_empty() {
        let woken = slots.flags(changes.woken.iter().copied());
        sleepers.rows.give(&woken, &mut rows);
        asleep.iter().for_each(|(entity, particle)| {
            if woken[particle.slot.index()] {
                commands.entity(entity).try_remove::<Asleep>();
            }
        });
    }
}
