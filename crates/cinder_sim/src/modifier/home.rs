use bevy::prelude::*;

use super::Force;
use crate::value::Value;

/// The most seconds by which a target is led.
const MAX_LEAD: f32 = 1.0;

pub(super) fn home(degrees: Value, leads: bool, is_level: bool) -> Force {
    let kept = if is_level { Vec3::new(1.0, 0.0, 1.0) } else { Vec3::ONE };
    Box::new(move |run, moment| {
        let (degrees, batch) = (run.eval(&degrees, moment), &mut run.batch);
        for row in (0..batch.velocities.len()).filter(|&row| moment.dt[row] > 0.0) {
            let Some(target) = batch.target(row) else { continue };
            let (velocity, mut way) = (batch.velocities[row].0, batch.to_target(row));
            if leads {
                way += target.velocity * (way.length() / velocity.length()).min(MAX_LEAD);
            }
            let (turned, way) = (velocity * kept, way * kept);
            if turned.try_normalize().and(way.try_normalize()).is_some() {
                let most = degrees[row].max(0.0).to_radians() * moment.dt[row];
                let angle = turned.cross(way).length().atan2(turned.dot(way)).min(most);
                let about =
                    if is_level { Vec3::Y } else { turned.normalize().any_orthonormal_vector() };
                let turn = Quat::from_axis_angle(turned.cross(way).normalize_or(about), angle);
                batch.velocities[row].0 = turn * velocity;
            }
        }
    })
}
