//! Fields: those that a class places around its player, and those that the game places.

mod curl;
mod law;
mod placed;
mod quad;
mod site;

use bevy::prelude::*;
use cinder_effect::{Field, FieldKind};

pub use placed::ParticleField;
pub(crate) use placed::{PlacedFields, plugin};

use crate::{
    lanes::{Lane, Lanes},
    modifier::Force,
    reach::ALL_ROWS,
    storage::Batch,
    value::{Compiler, Value},
};
use law::Law;
use quad::Shared;
use site::{Numbers, Site, Subjects};

/// A field that moves with each particle's origin.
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
        let (batch, origins) = (&run.batch, Origins::of(&run.batch));
        let scale = |row: usize| slots.scale(batch.particles[row].slot);
        let wake = |row: usize| {
            let id = batch.particles[row].slot;
            let velocity = slots.per_second(id, slots[id].track.velocity) / scale(row);
            if batch.origin_is_on_player(row) { velocity } else { Vec3::ZERO }
        };
        let site = Site {
            centre: match position {
                Vec3::ZERO => origins.each(|row| batch.origin(row, slots).translation.into()),
                _ => origins.each(|row| batch.origin(row, slots) * (position * scale(row))),
            },
            axis: origins.each_if(turns, axis, |row| batch.origin(row, slots).rotation * axis),
            velocity: origins.each_if(has_wake, Vec3::ZERO, wake),
            time: origins.each_if(has_time, 0.0, |row| batch.time(row, slots)),
            scale: (!slots.styles().is_empty()).then(|| origins.each(scale)),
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

/// The origins of a chunk, of which there is often only one.
struct Origins {
    len: usize,
    are_one: bool,
}

impl Origins {
    fn of(batch: &Batch) -> Self {
        let first = batch.particles[0].slot;
        let one_player = batch.particles.iter().all(|particle| particle.slot == first);
        Self { len: batch.len(), are_one: one_player && batch.origins.is_empty() }
    }

    #[inline(always)]
    fn each<T: Lane>(&self, get: impl Fn(usize) -> T) -> Shared<T> {
        if self.are_one {
            Shared::Same(get(0))
        } else {
            Shared::Each(Lanes::from_fn(self.len, get))
        }
    }

    #[inline(always)]
    fn each_if<T: Lane>(&self, wanted: bool, otherwise: T, get: impl Fn(usize) -> T) -> Shared<T> {
        if wanted { self.each(get) } else { Shared::Same(otherwise) }
    }
}
