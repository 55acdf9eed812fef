//! What every modifier, action and emitter works on.

use bevy::prelude::*;
use cinder_effect::Event;

use crate::{
    Geometry, ParticleClass, ParticleClasses, Slots,
    lanes::{CHUNK, Lanes, Mask},
    storage::{Batch, PerClass, Rows},
    value::{Scope, Value},
};

/// What is shared, and only read, during a pass.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub classes: &'a ParticleClasses,
    pub slots: &'a Slots,
    pub geometry: Option<&'a dyn Geometry>,
}

/// The births and deaths that one thread has queued.
#[derive(Default)]
pub(crate) struct Outbox {
    pub births: PerClass<Rows>,
    pub deaths: PerClass<Vec<Entity>>,
    /// Births that may still be queued.
    pub room: usize,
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
    /// Whether the particles have already been moved to the end of the tick.
    pub moved_ahead: bool,
    /// The surfaces hit; empty outside a hit.
    pub normals: &'a [Vec3],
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
        moved_ahead: false,
        normals: &[],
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
