//! The state of one player.

use std::sync::Arc;

use bevy::prelude::*;
use cinder_effect::{Event as ParticleEvent, Layers, TICK};

use crate::{
    Surface,
    classes::Program,
    emit::PosedMesh,
    track::{FrameSpan, Track},
};

/// Seconds for which particles that could renew themselves for ever outlive their player.
const ORPHAN_GRACE: f64 = 60.0;

/// The state of one player.
#[derive(Default)]
pub struct Slot {
    /// `None` while the slot is free.
    pub(crate) program: Option<Arc<Program>>,
    pub(crate) player: Option<Entity>,
    /// Whether the row that runs its emitters still names it.
    pub(crate) has_row: bool,
    pub(crate) track: Track,
    pub(crate) controls: Controls,
    /// What its transform's scale does to the shapes of its emitters, beyond its own scale.
    pub(crate) stretch: Vec3,
    /// Its scale in this tick and in the one before.
    pub(crate) scale: f32,
    pub(crate) previous_scale: f32,
    /// Seconds that it has run in all, and since it was last started.
    pub(crate) age: f64,
    pub(crate) time: f64,
    /// These two are held back while it is paused. A burst is an emitter and a count.
    pub(crate) events: Vec<ParticleEvent>,
    pub(crate) bursts: Vec<(usize, u32)>,
    /// How many of each this tick deals with.
    events_due: usize,
    pub(crate) bursts_due: usize,
    /// Its particles are removed at the start of the next tick.
    pub(crate) clearing: bool,
    /// `None` until it is first started.
    pub(crate) head_start: Option<HeadStart>,
    /// While it is asleep, the ticks that it has missed.
    pub(crate) slept: Option<u32>,
    /// This tick is one that the game is not told of.
    pub(crate) prewarming: bool,
    pub(crate) meshes: Vec<PosedMesh>,
    /// The character colliders of its shooter, if its effect emits from those.
    pub(crate) body: Vec<Entity>,
    /// Frames that it has waited for its first mesh, until it has one.
    pub(crate) mesh_wait: Option<u32>,
    /// Whether `Start` arrived later than any `Stop`.
    pub(crate) started: bool,
    pub(crate) emitting: bool,
    /// Changes whenever one of its emitters fires.
    pub(crate) firings: u32,
    /// The `age` at which it lost its player.
    abandoned_at: f64,
    /// It has had something to play since it last finished.
    pub(crate) playing: bool,
}

/// What was last read from the [`EffectPlayer`](crate::EffectPlayer).
#[derive(Default)]
pub(crate) struct Controls {
    pub paused: bool,
    pub speed: f32,
    pub despawn_when_finished: bool,
    pub shooter: Option<Entity>,
    pub hits_layers: Option<Layers>,
    pub surface: Surface,
    pub damage_muted: bool,
}

/// Ticks that a player has yet to run by itself, before it joins the others.
#[derive(Clone, Copy, Default)]
pub(crate) struct HeadStart {
    pub prewarm: u32,
    pub late: u32,
    /// Those that it has slept through.
    pub missed: u32,
}

impl HeadStart {
    pub fn ticks(self) -> u32 {
        self.prewarm + self.late + self.missed
    }
}

/// What the `Age` set reads for every particle.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pace {
    pub step: f32,
    /// A particle with a longer lifetime than this is removed.
    pub longest_life: f32,
}

impl Slot {
    pub(super) fn new(player: Entity, program: Arc<Program>, track: Track) -> Self {
        let mesh_wait = program.needs_mesh.then_some(0);
        let (program, player) = (Some(program), Some(player));
        Self { program, player, mesh_wait, has_row: true, track, scale: 1.0, ..default() }
    }

    /// Parts it from its player. Its mortal particles may live on.
    pub(crate) fn abandon(&mut self, particles_outlive: bool) {
        (self.player, self.emitting, self.abandoned_at) = (None, false, self.age);
        self.clearing |= !particles_outlive;
        self.events.clear();
        self.bursts.clear();
        (self.events_due, self.bursts_due) = (0, 0);
        // Nothing is left that could resume it.
        self.controls.paused = false;
        if self.controls.speed == 0.0 {
            self.controls.speed = 1.0;
        }
    }

    pub(crate) fn is_long_abandoned(&self) -> bool {
        self.player.is_none() && self.age - self.abandoned_at > ORPHAN_GRACE
    }

    pub(crate) fn due_events(&self) -> &[ParticleEvent] {
        &self.events[..self.events_due]
    }

    /// Whether it has nothing left to make particles with.
    pub(crate) fn is_spent(&self) -> bool {
        match self.player {
            _ if self.slept.is_some() => false,
            Some(_) => {
                self.playing && !self.emitting && self.events.is_empty() && self.bursts.is_empty()
            }
            None => !self.has_row,
        }
    }

    pub(super) fn next_step(&mut self) -> f32 {
        self.prewarming = false;
        if self.controls.paused || self.mesh_wait.is_some() {
            0.0
        } else if let Some(slept) = &mut self.slept {
            *slept = slept.saturating_add(1);
            0.0
        } else {
            TICK * self.controls.speed
        }
    }

    pub(crate) fn next_step_of_head_start(&mut self) -> f32 {
        let left = self.head_start.get_or_insert_default();
        self.prewarming = left.prewarm > 0 || left.missed > 0;
        let (ticks, speed) = match (left.prewarm, left.missed) {
            (1.., _) => (&mut left.prewarm, 1.0),
            (_, 1..) => (&mut left.missed, self.controls.speed),
            _ => (&mut left.late, self.controls.speed),
        };
        let step = if *ticks > 0 { TICK * speed } else { 0.0 };
        *ticks = ticks.saturating_sub(1);
        step
    }

    pub(super) fn advance(&mut self, step: f32, scale: f32, span: &FrameSpan) -> Pace {
        self.track.begin_tick(span);
        self.previous_scale = std::mem::replace(&mut self.scale, scale);
        // What was asked after `Start` is meant for the effect as it will be seen.
        let start = self.events.iter().position(|event| *event == ParticleEvent::Start);
        self.events_due = match (step > 0.0, self.prewarming) {
            (true, false) => self.events.len(),
            (true, true) if !self.started => start.map_or(0, |start| start + 1),
            _ => 0,
        };
        if self.starts_afresh() {
            self.time = 0.0;
        }
        self.age += f64::from(step);
        self.time += f64::from(step);
        let longest_life = match (std::mem::take(&mut self.clearing), self.player) {
            (true, _) => f32::NEG_INFINITY,
            (false, None) => f32::MAX,
            (false, Some(_)) => f32::INFINITY,
        };
        Pace { step, longest_life }
    }

    /// A game may well call `start` on every frame that a key is held.
    fn starts_afresh(&self) -> bool {
        let runs_on = || {
            self.started
                && !self.due_events().contains(&ParticleEvent::Stop)
                && self.program.as_ref().is_some_and(|program| program.is_endless)
        };
        self.due_events().contains(&ParticleEvent::Start) && !runs_on()
    }

    pub(super) fn retire_events(&mut self) {
        for event in self.events.drain(..std::mem::take(&mut self.events_due)) {
            match event {
                ParticleEvent::Start => (self.started, self.playing) = (true, true),
                ParticleEvent::Stop => self.started = false,
                _ => {}
            }
        }
    }
}
