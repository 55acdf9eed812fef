//! Gives players a head start, by running the real tick on their particles alone.
//!
//! Those particles are marked meanwhile, which puts them in tables of their own. All others get a
//! `Step` of zero, so that the game's systems leave them as they are.

use bevy::{ecs::entity_disabling::Disabled, prelude::*};

use crate::{
    ParticleClock, ParticleUpdate, SlotId, Slots,
    components::{CatchingUp, Step},
    schedule::{BeginTick, TickStage},
    slots::Slot,
    storage::{PerClass, Rows, Tables},
    sync::PlayerRows,
    track::FrameSpan,
};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Latecomers>().add_systems(BeginTick, catch_up.in_set(TickStage::CatchUp));
}

/// The players that have a head start to run before the next tick.
#[derive(Resource, Default)]
pub(crate) struct Latecomers(pub Vec<SlotId>);

fn catch_up(world: &mut World) -> Result {
    let mut players = std::mem::take(&mut world.resource_mut::<Latecomers>().0);
    let slots = world.resource::<Slots>();
    players.retain(|&id| slots[id].player.is_some());
    let head_starts = players.iter().filter_map(|&id| slots[id].head_start);
    let Some(ticks) = head_starts.map(|ticks| ticks.prewarm + ticks.late).max() else {
        return Ok(());
    };
    let mut chosen = vec![false; slots.len()];
    players.iter().for_each(|id| chosen[id.index()] = true);

    let mut other_rows = world.run_system_cached_with(set_apart, &chosen[..])?;
    world.resource_mut::<ParticleClock>().catching_up = true;
    let span = *world.resource::<FrameSpan>();
    for _ in 0..ticks {
        let players = players.iter().copied();
        world.resource_mut::<Slots>().advance(players, &span, Slot::next_step_of_head_start);
        world.run_schedule(ParticleUpdate);
    }
    world.resource_mut::<ParticleClock>().catching_up = false;

    let mut rows = world.resource_mut::<PlayerRows>();
    rows.0.drain(|class, rows| other_rows.touch(class).append(rows));
    rows.0 = other_rows;
    Ok(world.run_system_cached(rejoin)?)
}

/// Leaves only the chosen slots' rows in [`PlayerRows`], and returns the others.
fn set_apart(
    InRef(chosen): InRef<[bool]>,
    mut tables: Tables,
    mut rows: ResMut<PlayerRows>,
    mut commands: Commands,
) -> PerClass<Rows> {
    for batch in tables.all() {
        batch.steps.fill(Step(0.0));
        for (&entity, particle) in batch.entities.iter().zip(batch.particles) {
            if chosen[particle.slot.index()] {
                commands.entity(entity).try_insert(CatchingUp);
            }
        }
    }
    let mut others = std::mem::take(&mut rows.0);
    others.retain(|class, others| {
        for row in (0..others.len()).rev() {
            if chosen[others.particles[row].slot.index()] {
                others.give(row, rows.0.touch(class));
            }
        }
        others.len() > 0
    });
    others
}

fn rejoin(marked: Query<Entity, (With<CatchingUp>, Allow<Disabled>)>, mut commands: Commands) {
    marked.iter().for_each(|entity| _ = commands.entity(entity).try_remove::<CatchingUp>());
}
