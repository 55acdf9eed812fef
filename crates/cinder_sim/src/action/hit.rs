//! Actions that answer a hit.

use std::sync::Arc;

use bevy::math::Vec3;

use super::Act;
use crate::{components::Flag, value::Value};

pub(super) fn bounce(kept: Value) -> Act {
    Box::new(move |run, moment, mask| {
        let kept = run.eval(&kept, moment);
        for row in mask.rows() {
            let Some(contact) = moment.hits.get(row) else { return };
            let (normal, surface) = (contact.hit.normal, contact.hit.velocity);
            run.batch.particles[row].set(Flag::Deflected, true);
            if let Some(velocity) = run.batch.velocities.get_mut(row) {
                let relative = velocity.0 - surface;
                let mirrored = relative - normal * (2.0 * relative.dot(normal).min(0.0));
                velocity.0 = surface + mirrored * kept[row];
            }
        }
    })
}

pub(super) fn stick() -> Act {
    Box::new(|run, moment, mask| {
        for row in mask.rows() {
            run.batch.particles[row].set(Flag::Stuck, true);
            if let Some(contact) = moment.hits.get(row) {
                run.batch.perches[row].0 = contact.hit.entity;
                if contact.hit.entity.is_some() {
                    run.batch.particles[row].set(Flag::Attached, false);
                }
            }
            if let Some(velocity) = run.batch.velocities.get_mut(row) {
                velocity.0 = Vec3::ZERO;
            }
        }
    })
}

pub(super) fn damage(amount: Value, kind: Arc<str>) -> Act {
    Box::new(move |run, moment, mask| {
        let amounts = run.eval(&amount, moment);
        for row in mask.rows() {
            let Some(contact) = moment.hits.get(row) else { return };
            run.report(row, contact, Some((amounts[row], kind.clone())));
        }
    })
}
