//! Gives players a head start, by running the real tick on their particles alone.
//!
//! Those particles are marked meanwhile, which puts them in tables of their own. All others get a
//! `Step` of zero, so that the game's systems leave them as they are.

use std::mem::take;

use bevy::{ecs::entity_disabling::Disabled, prelude::*};

use crate::{
    ParticleClock, ParticleUpdate, SlotId, Slots,
    components::{CatchingUp, Step},
    game::Roster,
    schedule::{BeginTick, TickStage},
    slots::{HeadStart, Slot},
    storage::Tables,
    sync::PlayerRows,
    track::FrameSpan,
};

pub(crate) fn plugin(app: &mut App) {
    app.world_mut().register_system_cached(set_apart);
    app.world_mut().register_system_cached(rejoin);
    app.init_resource::<Latecomers>()
        .add_systems(BeginTick, run_latecomers.in_set(TickStage::CatchUp));
}

/// The players that have a head start to run before the next tick.
#[derive(Resource, Default)]
pub(crate) struct Latecomers(pub Vec<SlotId>);

fn run_latecomers(world: &mut World) -> Result {
    if world.resource::<Latecomers>().0.is_empty() {
        return Ok(());
    }
    let ready: Vec<_> = world.resource_scope(|world, mut latecomers: Mut<Latecomers>| {
        let slots = world.resource::<Slots>();
        latecomers.0.retain(|&id| slots[id].player.is_some());
        latecomers.0.extract_if(.., |id| slots[*id].mesh_wait.is_none()).collect()
    });
    run_head_starts(world, &ready)
}

pub(crate) fn run_head_starts(world: &mut World, players: &[SlotId]) -> Result {
    let slots = world.resource::<Slots>();
    let ticks = players.iter().filter_map(|&id| slots[id].head_start).map(HeadStart::ticks).max();
    let Some(ticks @ 1..) = ticks else { return Ok(()) };
    let chosen = slots.flags(players.iter().copied());
    world.run_system_cached_with(set_apart, &chosen[..])?;
    let mut other_rows = take(&mut *world.resource_mut::<PlayerRows>());
    other_rows.give(&chosen, &mut world.resource_mut());
    // The next tick's newborns look for their targets among these.
    let sought = take(&mut world.resource_mut::<Roster>().by_class);

    let span = *world.resource::<FrameSpan>();
    world.resource_mut::<ParticleClock>().catching_up = true;
    for _ in 0..ticks {
        let players = players.iter().copied();
        world.resource_mut::<Slots>().advance(players, &span, Slot::next_step_of_head_start);
        world.run_schedule(ParticleUpdate);
    }
    world.resource_mut::<ParticleClock>().catching_up = false;

    world.resource_mut::<Roster>().by_class = sought;
    world.resource_mut::<PlayerRows>().give(&chosen, &mut other_rows);
    *world.resource_mut() = other_rows;
    Ok(world.run_system_cached(rejoin)?)
}

fn set_apart(InRef(chosen): InRef<[bool]>, mut tables: Tables, mut commands: Commands) {
    for batch in tables.all() {
        batch.steps.fill(Step(0.0));
        for (&entity, particle) in batch.entities.iter().zip(batch.particles) {
            if chosen[particle.slot.index()] {
                commands.entity(entity).try_insert(CatchingUp);
            }
        }
    }
}

fn rejoin(
    mut tables: Tables,
    slots: Res<Slots>,
    marked: Query<Entity, (With<CatchingUp>, Allow<Disabled>)>,
    mut commands: Commands,
) {
    // A frame may be drawn before the next tick, and places particles by their last steps.
    for batch in tables.all() {
        for (row, step) in batch.steps.iter_mut().enumerate() {
            step.0 = slots.step(batch.particles[row].slot).min(batch.ages[row].0);
        }
    }
    marked.iter().for_each(|entity| _ = commands.entity(entity).try_remove::<CatchingUp>());
}
