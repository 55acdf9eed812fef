use bevy::prelude::*;
use cinder_effect::{Field, FieldKind, Scalar};

use super::Force;
use crate::{
    field,
    value::{Compiler, Value},
};

/// An attractor's edge is within its range, however it rounds.
fn inclusive(range: f32) -> f32 {
    range * (1.0 + 1e-6)
}

pub(super) fn point(
    position: Vec3,
    strength: &Scalar,
    range: Option<f32>,
    compiler: &mut Compiler,
) -> Force {
    let (strength, range) = (strength.clone(), range.map(|range| inclusive(range).into()));
    field::compile(
        &Field { position, range, ..Field::new(FieldKind::Attractor, strength) },
        compiler,
    )
}

pub(super) fn plane(
    centre: Vec3,
    normal: Vec3,
    size: Vec2,
    strength: Value,
    range: Option<f32>,
) -> Force {
    let normal = normal.normalize_or_zero();
    let to_plane = Mat3::from_quat(Quat::from_rotation_arc(normal.normalize_or(Vec3::Y), Vec3::Y));
    let half = Vec3::new(size.x, 0.0, size.y).abs() / 2.0;
    Box::new(move |run, moment| {
        let changes = run.eval_length(&strength, moment).zip(moment.dt, |pull, dt| pull * dt);
        let (batch, slots) = (&mut run.batch, run.context.slots);
        for row in 0..batch.velocities.len() {
            let reaches = |range| {
                let (id, position) = (batch.particles[row].slot, batch.positions[row].0);
                let scale = slots.scale(id);
                let offset = (position - batch.origin(row, slots) * (centre * scale)) / scale;
                ((to_plane * offset).abs() - half).max(Vec3::ZERO).length() <= inclusive(range)
            };
            if range.is_none_or(reaches) {
                batch.velocities[row].0 -= normal * changes[row];
            }
        }
    })
}
