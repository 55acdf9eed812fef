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
    let any = |latecomers: Res<Latecomers>, slots: Res<Slots>| {
        latecomers.waiting.iter().any(|&id| is_ready(&slots[id]))
    };
    let systems = (set_apart, run_extra_ticks, rejoin).chain().run_if(any);
    app.init_resource::<Latecomers>().add_systems(BeginTick, systems.in_set(TickStage::CatchUp));
}

#[derive(Resource, Default)]
pub(crate) struct Latecomers {
    /// Those that have a head start to run, and those that are running it.
    pub waiting: Vec<SlotId>,
    players: Vec<SlotId>,
    /// Meanwhile, the rows of all other players.
    other_rows: PerClass<Rows>,
}

fn is_ready(slot: &Slot) -> bool {
    slot.mesh_wait.is_none() || slot.player.is_none()
}

fn set_apart(
    mut latecomers: ResMut<Latecomers>,
    slots: Res<Slots>,
    mut tables: Tables,
    mut rows: ResMut<PlayerRows>,
    mut commands: Commands,
) {
    let ready = latecomers.waiting.extract_if(.., |id| is_ready(&slots[*id]));
    latecomers.players = ready.filter(|&id| slots[id].player.is_some()).collect();
    let mut chosen = vec![false; slots.len()];
    latecomers.players.iter().for_each(|id| chosen[id.index()] = true);
    for batch in tables.all() {
        batch.steps.fill(Step(0.0));
        for (&entity, particle) in batch.entities.iter().zip(batch.particles) {
            if chosen[particle.slot.index()] {
                commands.entity(entity).try_insert(CatchingUp);
            }
        }
    }
    std::mem::swap(&mut rows.0, &mut latecomers.other_rows);
    latecomers.other_rows.retain(|class, others| {
        for row in (0..others.len()).rev() {
            if chosen[others.particles[row].slot.index()] {
                others.give(row, rows.0.touch(class));
            }
        }
        others.len() > 0
    });
}

fn run_extra_ticks(world: &mut World) {
    let players = std::mem::take(&mut world.resource_mut::<Latecomers>().players);
    let head_starts = players.iter().filter_map(|&id| world.resource::<Slots>()[id].head_start);
    let ticks = head_starts.map(|ticks| ticks.prewarm + ticks.late).max().unwrap_or(0);
    let span = *world.resource::<FrameSpan>();
    world.resource_mut::<ParticleClock>().catching_up = true;
    for _ in 0..ticks {
        let players = players.iter().copied();
        world.resource_mut::<Slots>().advance(players, &span, Slot::next_step_of_head_start);
        world.run_schedule(ParticleUpdate);
    }
    world.resource_mut::<ParticleClock>().catching_up = false;
}

fn rejoin(
    mut latecomers: ResMut<Latecomers>,
    mut rows: ResMut<PlayerRows>,
    marked: Query<Entity, (With<CatchingUp>, Allow<Disabled>)>,
    mut commands: Commands,
) {
    rows.0.drain(|class, rows| latecomers.other_rows.touch(class).append(rows));
    std::mem::swap(&mut rows.0, &mut latecomers.other_rows);
    marked.iter().for_each(|entity| _ = commands.entity(entity).try_remove::<CatchingUp>());
}
