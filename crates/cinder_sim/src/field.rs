//! Fields: those that a class places around its player, and those that the game places.

mod curl;
mod law;
mod placed;
mod quad;

use bevy::prelude::*;
use cinder_effect::{Field, FieldKind};

pub use placed::ParticleField;
pub(crate) use placed::{PlacedFields, plugin};

use crate::{
    SlotId,
    lanes::Lane,
    modifier::Force,
    reach::ALL_ROWS,
    storage::Batch,
    value::{Compiler, Scope, Value},
};
use law::{Law, Numbers, Site, Subjects};
use quad::Shared;

/// A field that moves with each particle's player.
pub(crate) fn compile(field: &Field, compiler: &mut Compiler) -> Force {
    let numbers = Numbers::of(field).map(|scalar| compiler.scalar(scalar));
    let (active, law) = (compiler.switch(&field.active), Law::new(field, compiler.salt()));
    let (position, axis) = (field.position, field.axis.normalize());
    let turns = !field.world_axes && law.has_axis();
    let has_wake = matches!(field.kind, FieldKind::Air { .. });
    let has_time = matches!(field.kind, FieldKind::CurlNoise { .. });
    Box::new(move |run, moment| {
        if run.batch.velocities.is_empty() {
            return;
        }
        let (scope, slots) = (run.scope(moment), run.context.slots);
        let players = Players::of(&scope);
        let wake = |id| slots.per_second(id, slots[id].track.velocity) / slots.scale(id);
        let site = Site {
            centre: match position {
                Vec3::ZERO => players.each(|id| slots.pose(id).translation.into()),
                _ => players.each(|id| slots.pose(id) * (position * slots.scale(id))),
            },
            axis: players.each_if(turns, axis, |id| slots.pose(id).rotation * axis),
            velocity: players.each_if(has_wake, Vec3::ZERO, wake),
            time: players.each_if(has_time, 0.0, |id| slots[id].time as f32),
            scale: (!slots.styles().is_empty()).then(|| players.each(|id| slots.scale(id))),
            numbers: numbers.map(|value| match value {
                Value::Constant(number) => Shared::Same(*number),
                _ => Shared::Each(value.eval(&scope)),
            }),
        };
        let (dt, rows) = (run.steps_while(active.as_ref(), moment), &ALL_ROWS[..run.batch.len()]);
        law.apply(&site, &mut subjects(&mut run.batch, &dt), rows);
    })
}

fn subjects<'a>(batch: &'a mut Batch, dt: &'a [f32]) -> Subjects<'a> {
    let Batch { particles, ages, positions, velocities, .. } = batch;
    Subjects { particles, ages, positions, velocities, dt }
}

/// The players of a chunk, of which there is often only one.
struct Players<'a> {
    scope: &'a Scope<'a>,
    only: Option<SlotId>,
}

impl<'a> Players<'a> {
    fn of(scope: &'a Scope<'a>) -> Self {
        let particles = &scope.batch.particles;
        let first = particles[0].slot;
        Self {
            scope,
            only: particles.iter().all(|particle| particle.slot == first).then_some(first),
        }
    }

    #[inline(always)]
    fn each<T: Lane>(&self, get: impl Fn(SlotId) -> T) -> Shared<T> {
        match self.only {
            Some(slot) => Shared::Same(get(slot)),
            None => Shared::Each(self.scope.read(self.scope.batch.particles, |own| get(own.slot))),
        }
    }

    #[inline(always)]
    fn each_if<T: Lane>(&self, wanted: bool, otherwise: T, get: impl Fn(SlotId) -> T) -> Shared<T> {
        if wanted { self.each(get) } else { Shared::Same(otherwise) }
    }
}
