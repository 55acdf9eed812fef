use bevy::prelude::*;
use cinder_effect::{Field, FieldKind, Scalar};

use super::{Force, accelerate};
use crate::{
    field,
    value::{Compiler, Value},
    vectors,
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
    let Some(range) = range.map(inclusive) else { return accelerate::along(-normal, strength) };
    let to_plane = Mat3A::from_quat(Quat::from_rotation_arc(normal.normalize_or(Vec3::Y), Vec3::Y));
    let half = Vec3A::new(size.x, 0.0, size.y).abs() / 2.0;
    Box::new(move |run, moment| {
        let (batch, slots) = (&run.batch, run.context.slots);
        let mut changes = run.eval_length(&strength, moment).zip(moment.dt, |pull, dt| pull * dt);
        let (mut placed, mut scale) = (Vec3A::ZERO, 1.0);
        for (row, change) in changes.iter_mut().enumerate() {
            if row == 0 || !batch.share_origin(row - 1, row) {
                scale = slots.scale(batch.particles[row].slot);
                placed = batch.origin(row, slots) * (Vec3A::from(centre) * scale);
            }
            let offset = to_plane * (Vec3A::from(batch.positions[row].0) - placed);
            let gap = (offset.abs() - half * scale).max(Vec3A::ZERO).length();
            *change *= f32::from(gap <= range * scale);
        }
        vectors::add_along(run.batch.velocities_mut(), -normal, &changes);
    })
}
