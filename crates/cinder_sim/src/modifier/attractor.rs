use bevy::prelude::*;

use super::Force;
use crate::value::Value;

pub(super) fn point(centre: Vec3, strength: Value, range: Option<f32>) -> Force {
    attractor(centre, strength, range, |offset| (offset, -offset.normalize_or_zero()))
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
    if range.is_none() {
        return attractor(centre, strength, range, move |_| (Vec3::ZERO, -normal));
    }
    let half = Vec3::new(size.x, 0.0, size.y).abs() / 2.0;
    attractor(centre, strength, range, move |offset| {
        (((to_plane * offset).abs() - half).max(Vec3::ZERO), -normal)
    })
}

/// `field` turns a particle's offset from the centre into its gap from the attractor and the way
/// that it is pulled.
fn attractor(
    centre: Vec3,
    strength: Value,
    range: Option<f32>,
    field: impl Fn(Vec3) -> (Vec3, Vec3) + Send + Sync + 'static,
) -> Force {
    // The edge is within range, however it rounds.
    let reach_squared = range.map_or(f32::INFINITY, |range| range * range.abs() * (1.0 + 2e-6));
    Box::new(move |run, moment| {
        let changes = run.eval(&strength, moment).zip(moment.dt, |strength, dt| strength * dt);
        let batch = &mut run.batch;
        for (row, velocity) in batch.velocities.iter_mut().enumerate() {
            let centre = run.context.slots[batch.particles[row].slot].pose * centre;
            let (gap, pull) = field(batch.positions[row].0 - centre);
            if gap.length_squared() <= reach_squared {
                velocity.0 += pull * changes[row];
            }
        }
    })
}
