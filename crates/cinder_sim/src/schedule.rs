//! The fixed tick and its sets.

use bevy::{
    ecs::schedule::{ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
    transform::systems::{mark_dirty_trees, propagate_parent_transforms, sync_simple_transforms},
};
use cinder_effect::TICK;

use crate::{ParticleSettings, scene::Unseen, track::FrameSpan};

/// One tick of the simulation, 1/60 s. It runs in `PostUpdate`, in [`RunParticleTicks`].
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ParticleUpdate;

/// Runs before the ticks of every frame, even when there are none.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Gather;

/// Runs after [`Gather`], in a frame that has ticks.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Settle;

/// Runs before each tick.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct BeginTick;

/// The stages of [`BeginTick`], in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum TickStage {
    Surroundings,
    CatchUp,
    Players,
}

/// Runs after the ticks of every frame.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct EndFrame;

/// Propagates transforms, for ticks that the game runs itself.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Propagate;

/// The set in `PostUpdate` that runs [`ParticleUpdate`], after transforms are propagated.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RunParticleTicks;

/// The stages of a tick, in order. Births and deaths are committed after `Spawn` and `Actions`.
///
/// Where the order of your system and Cinder's own within a set matters, name the latter.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ParticleSystems {
    /// Sets each `Step`, adds it to `Age`, and ends lives: [`age`](crate::age).
    Age,
    /// Players emit: [`emit_from_players`](crate::emit_from_players).
    Emit,
    /// The particles that have just expired can be seen, marked as dead.
    Spawn,
    /// Tumbling, and looks that follow age and parameters: [`animate_looks`](crate::animate_looks).
    General,
    /// Fields and attractors: [`apply_attractors`](crate::apply_attractors).
    Attractors,
    /// All other forces: [`apply_forces`](crate::apply_forces).
    Forces,
    /// Hits on the coming step: [`collide`](crate::collide).
    Collide,
    /// Velocity moves particles: [`integrate`](crate::integrate).
    Move,
    /// Sent events, `Update` lists, emitters on particles and kill volumes: [`act`](crate::act).
    Actions,
    /// Looks that follow variables and motion, and fades:
    /// [`limit_decals`](crate::limit_decals) and
    /// [`animate_looks_from_state`](crate::animate_looks_from_state).
    PostMove,
    /// The tick's state is final: [`report`](crate::report),
    /// [`measure_bounds`](crate::measure_bounds) and [`find_finished`](crate::find_finished).
    Bounds,
    /// Chooses what each camera draws. This one runs in `PostUpdate`, once a frame, after the ticks.
    Cull,
}

impl ParticleSystems {
    /// Every set, in order.
    pub const ALL: [Self; 12] = {
        use ParticleSystems::*;
        [
            Age, Emit, Spawn, General, Attractors, Forces, Collide, Move, Actions, PostMove,
            Bounds, Cull,
        ]
    };
}

pub(crate) fn plugin(app: &mut App) {
    use ParticleSystems::*;
    // The systems form a chain, and each spreads its own work over the cores.
    for label in [
        ParticleUpdate.intern(),
        Gather.intern(),
        Settle.intern(),
        BeginTick.intern(),
        EndFrame.intern(),
        Propagate.intern(),
    ] {
        app.edit_schedule(label, |schedule| {
            schedule.set_executor(SingleThreadedExecutor::new());
        });
    }
    let tick =
        (Age, Emit, Spawn, General, Attractors, Forces, Collide, Move, Actions, PostMove, Bounds);
    let propagate = (mark_dirty_trees, propagate_parent_transforms, sync_simple_transforms).chain();
    app.init_resource::<ParticleClock>()
        .init_resource::<FrameSpan>()
        .add_systems(Propagate, propagate.run_if(resource_exists::<StaticTransformOptimizations>))
        .configure_sets(
            BeginTick,
            (TickStage::Surroundings, TickStage::CatchUp, TickStage::Players).chain(),
        )
        .configure_sets(ParticleUpdate, tick.chain())
        .configure_sets(PostUpdate, Cull.after(RunParticleTicks))
        .add_systems(PostUpdate, run_due_ticks.in_set(RunParticleTicks));
}

/// How far the simulation has come.
#[derive(Resource, Debug, Default)]
pub struct ParticleClock {
    ticks: u64,
    /// Time that has passed and is not yet simulated, in ticks.
    owed: f64,
    lead: f32,
    pub(crate) catching_up: bool,
}

impl ParticleClock {
    /// Ticks run so far.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Whether this is an extra tick, run for the players that are prewarming or starting some
    /// ticks in. Their particles are marked [`CatchingUp`](crate::components::CatchingUp), and all
    /// others have a `Step` of zero. It does not count among [`ticks`](Self::ticks).
    pub fn is_catching_up(&self) -> bool {
        self.catching_up
    }

    /// The share of its last step, from 0 to 1, by which to draw a particle behind its position.
    /// That makes motion smooth at any frame rate.
    pub fn lead(&self) -> f32 {
        self.lead
    }
}

fn run_due_ticks(world: &mut World) {
    let settings = world.resource::<ParticleSettings>().clone();
    let passed = world.resource::<Time<Virtual>>().delta_secs_f64() * 60.0;
    let mut clock = world.resource_mut::<ParticleClock>();
    if !settings.follow_time {
        clock.lead = 0.0;
        return step_particles(world, 0);
    }
    clock.owed += passed;
    // A frame of 1/60 s cannot be told in whole nanoseconds, and must still count as a tick.
    let due = (clock.owed + 1e-4) as u32;
    clock.owed -= f64::from(due);
    clock.lead = (1.0 - clock.owed as f32).clamp(0.0, 1.0);
    let (ticks, owed) = (due.min(settings.max_ticks_per_frame), clock.owed.max(0.0) as f32);
    run_frame(world, ticks, passed as f32 - (due - ticks) as f32, owed);
}

/// Runs ticks now, with every transform as it now stands. Turn off
/// [`ParticleSettings::follow_time`] to run no others.
pub fn step_particles(world: &mut World, ticks: u32) {
    if ticks == 0 {
        return world.run_schedule(Gather);
    }
    world.run_schedule(Propagate);
    run_frame(world, ticks, ticks as f32, 0.0);
}

/// The frame lasts `length` ticks, and ends `owed` of a tick after its last one.
fn run_frame(world: &mut World, ticks: u32, length: f32, owed: f32) {
    let settings = world.resource::<ParticleSettings>().clone();
    let teleport_distance = settings.teleport_speed * TICK;
    *world.resource_mut() = FrameSpan { length, share: 1.0, teleport_distance };
    world.run_schedule(Gather);
    if ticks > 0 {
        world.run_schedule(Settle);
    }
    for ticks_after in (0..ticks).rev() {
        let share = (1.0 - (ticks_after as f32 + owed) / length).max(0.0);
        world.resource_mut::<FrameSpan>().share = share;
        world.resource_mut::<Unseen>().begin_tick(settings.max_ticks_per_frame);
        world.run_schedule(BeginTick);
        world.resource_mut::<ParticleClock>().ticks += 1;
        world.run_schedule(ParticleUpdate);
    }
    world.run_schedule(EndFrame);
}
