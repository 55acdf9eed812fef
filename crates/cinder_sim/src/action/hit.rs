//! Actions that answer a hit.

use bevy::math::Vec3;

use super::{Act, ActionList, flow};
use crate::{
    collision::Contact,
    components::Flag,
    lanes::{Lanes, Mask},
    run::Moment,
    value::Value,
};

/// With no share `along` the surface, the one `across` it serves for both.
pub(super) fn rebound(across: Value, along: Option<Value>) -> Act {
    Box::new(move |run, moment, mask| {
        let across = run.eval(&across, moment);
        let along = along.as_ref().map(|along| run.eval(along, moment));
        let along = along.as_ref().unwrap_or(&across);
        for row in mask.rows() {
            let Some(contact) = moment.hits.get(row) else { return };
            let (normal, surface) = (contact.hit.normal, contact.hit.velocity);
            run.batch.particles[row].set(Flag::Deflected, true);
            if let Some(velocity) = run.batch.velocities.get_mut(row) {
                let relative = velocity.0 - surface;
                let height = relative.dot(normal);
                let level = relative - normal * height;
                velocity.0 = surface + level * along[row] + normal * (height.abs() * across[row]);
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

pub(super) fn collide(condition: Value) -> Act {
    Box::new(move |run, moment, mask| {
        let holds = run.eval(&condition, moment);
        mask.rows()
            .for_each(|row| run.batch.particles[row].set(Flag::Intangible, holds[row] == 0.0));
    })
}

pub(super) fn probe(metres: Value, list: ActionList) -> Act {
    Box::new(move |run, moment, mask| {
        let metres = run.eval_length(&metres, moment);
        let mut found = Mask::splat(mask.len(), false);
        let mut contacts = Lanes::splat(mask.len(), Contact::default());
        for row in mask.rows() {
            let (from, incoming) = (run.batch.positions[row].0, run.batch.velocity(row));
            let to = from + incoming.normalize_or(run.batch.heading(row)) * metres[row];
            if let Some(contact) = run.context.obstacles.first(run.aim_at_walls(row), from, to) {
                (found[row], contacts[row]) = (true, Contact { incoming, ..contact });
            }
        }
        flow::on_some(mask, &found, |chosen| {
            list.run(run, &Moment { hits: &contacts, ..*moment }, chosen)
        });
        if moment.hits.is_empty() {
            // Its next real hit has not turned it aside.
            found.rows().for_each(|row| run.batch.particles[row].set(Flag::Deflected, false));
        }
    })
}
