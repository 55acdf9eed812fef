//! Actions that make sounds and impacts.

use std::sync::Arc;

use bevy::utils::default;
use cinder_effect::{Sound, Weight};

use super::Act;
use crate::{
    collision::{Contact, Hit},
    news::News,
};

pub(super) fn impact(kind: Arc<str>, weight: Weight, lift: f32) -> Act {
    Box::new(move |run, moment, mask| {
        for row in mask.rows() {
            let mut contact = moment.hits.get(row).copied().unwrap_or_else(|| Contact {
                point: run.batch.positions[row].0,
                hit: Hit { normal: -run.batch.heading(row), ..default() },
                ..default()
            });
            contact.hit.surface = run.scope(moment).surface(row);
            contact.point =
                contact.lifted(lift * run.context.slots.scale(run.batch.particles[row].slot));
            run.tell(row, News::Impact(kind.clone(), weight, contact));
        }
    })
}

pub(super) fn sound(sound: Arc<Sound>) -> Act {
    Box::new(move |run, _, mask| {
        for row in mask.rows() {
            run.tell(row, News::Sound(sound.clone(), run.batch.positions[row].0, None));
        }
    })
}

pub(super) fn loop_sound(sound: Option<Arc<Sound>>) -> Act {
    Box::new(move |run, _, mask| {
        for row in mask.rows() {
            let Some(looping) = run.batch.sounds.get_mut(row) else { return };
            looping.0.clone_from(&sound);
        }
    })
}
