//! What every modifier, action and emitter works on.

use bevy::prelude::*;
use cinder_effect::Event;

use crate::{
    ParticleClass, ParticleClasses, Slots,
    budget::Budget,
    collision::{Contact, Obstacles},
    emit::Thinning,
    field::PlacedFields,
    game::{Anatomy, Mail, Roster},
    kill::PlacedVolumes,
    lanes::{CHUNK, Lanes, Mask},
    news::Report,
    storage::{Batch, PerClass, Rows},
    ties::Identity,
    value::{Scope, Value},
};

/// What is shared, and only read, during a pass.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub classes: &'a ParticleClasses,
    pub slots: &'a Slots,
    pub obstacles: Obstacles<'a>,
    pub anatomy: &'a Anatomy<'a, 'a>,
    pub roster: &'a Roster,
    pub mail: &'a Mail,
    pub thinning: Thinning<'a>,
    pub fields: &'a PlacedFields,
    pub kill_volumes: &'a PlacedVolumes,
    /// Ticks since a frame was shown, this one included; 0 if the dead are not to be kept.
    pub unseen_ticks: u32,
}

/// The births, deaths, news and events that one thread has queued.
#[derive(Default)]
pub(crate) struct Outbox {
    pub births: PerClass<Rows>,
    pub deaths: PerClass<Vec<Entity>>,
    pub unseen: PerClass<Rows>,
    pub reports: Vec<Report>,
    pub letters: Vec<(Identity, Event)>,
    pub budget: Budget,
}

/// One chunk of one class, in the hands of one thread.
pub(crate) struct Run<'a> {
    pub class: &'a ParticleClass,
    pub batch: Batch<'a>,
    pub context: Context<'a>,
    pub outbox: &'a mut Outbox,
}

/// When in the tick something happens, for each particle of a chunk.
#[derive(Clone, Copy)]
pub(crate) struct Moment<'a> {
    /// Seconds in the step that is being taken.
    pub dt: &'a [f32],
    /// Seconds of the tick that come after it, which anything born now still has to live through.
    pub spare: &'a [f32],
    /// Seconds past it to which the particles have already been moved.
    pub moved_ahead: &'a [f32],
    /// The surfaces hit; empty outside a hit.
    pub hits: &'a [Contact],
    /// See [`Scope::nonce`].
    pub nonce: u32,
    /// The events whose lists are under way.
    pub within: &'a [&'a Event],
    /// The product of how many events each of those lists may raise.
    pub fan_out: u32,
}

impl Moment<'_> {
    /// An instant at the end of the tick.
    pub const END: Moment<'static> = Moment {
        dt: &[0.0; CHUNK],
        spare: &[0.0; CHUNK],
        moved_ahead: &[0.0; CHUNK],
        hits: &[],
        nonce: 0,
        within: &[],
        fan_out: 1,
    };
}

impl Run<'_> {
    pub fn scope<'s>(&'s self, moment: &Moment<'s>) -> Scope<'s> {
        Scope::new(&self.batch, self.context.slots, moment)
    }

    pub fn eval(&self, value: &Value, moment: &Moment) -> Lanes<f32> {
        value.eval(&self.scope(moment))
    }

    /// A length, speed or force, at the scale of each particle's player.
    pub fn eval_length(&self, value: &Value, moment: &Moment) -> Lanes<f32> {
        let scope = self.scope(moment);
        scope.scaled(value.eval(&scope))
    }

    /// `moment.dt`, and 0 where `switch` is off.
    pub fn steps_while(&self, switch: Option<&Value>, moment: &Moment) -> Lanes<f32> {
        let steps = Lanes::of(moment.dt[..self.batch.len()].iter().copied());
        let Some(switch) = switch else { return steps };
        steps.zip(&self.eval(switch, moment), |dt, on| if on != 0.0 { dt } else { 0.0 })
    }

    pub fn positions(&self) -> Lanes<Vec3> {
        Lanes::copied(bytemuck::must_cast_slice(self.batch.positions))
    }

    pub fn steps(&self) -> Lanes<f32> {
        Lanes::of(self.batch.steps.iter().map(|step| step.0))
    }

    pub fn living(&self) -> Mask {
        Mask::of(self.batch.particles.iter().map(|particle| !particle.is_dead()))
    }

    /// Neither dead nor paused.
    pub fn advancing(&self) -> Mask {
        Mask::of(self.batch.steps.iter().map(|step| step.0 > 0.0))
    }
}
