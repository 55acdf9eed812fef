//! What particles have to tell the game, as it waits for the end of the tick.

use std::{collections::BTreeMap, sync::Arc};

use bevy::prelude::*;
use cinder_effect::{Falloff, Sound, Weight};

use crate::{
    collision::{Contact, Source},
    components::Particle,
    run::Run,
};

pub(crate) struct Report {
    pub particle: Particle,
    pub entity: Entity,
    pub news: News,
}

pub(crate) enum News {
    Hit(Contact),
    Damage(Box<Harm>, Contact),
    Blast(Box<Harm>, Reach),
    Shatter {
        centre: Vec3,
        radius: f32,
        speed: f32,
    },
    Impact(Arc<str>, Weight, Contact),
    /// With its place, and the listener that it flew by.
    Sound(Arc<Sound>, Vec3, Option<Entity>),
}

/// One `Damage` action's numbers for one particle.
pub(crate) struct Harm {
    pub amount: f32,
    pub stun: f32,
    pub knockback: f32,
    pub kind: Arc<str>,
    pub details: Arc<BTreeMap<String, String>>,
}

/// Whom a blast hurts.
pub(crate) struct Reach {
    pub centre: Vec3,
    pub radius: f32,
    pub falloff: Falloff,
    pub environment: bool,
    pub spared: [Option<Entity>; 2],
}

impl Run<'_> {
    /// Queues news, unless the game is not to hear of it.
    #[inline]
    pub fn tell(&mut self, row: usize, news: News) {
        let (particle, entity) = (self.batch.particles[row], self.batch.entities[row]);
        let slot = &self.context.slots[particle.slot];
        let is_muted = match &news {
            News::Damage(_, Contact { source: Source::Own(_), .. }) => true,
            News::Damage(..) | News::Blast(..) | News::Shatter { .. } => slot.controls.damage_muted,
            News::Hit(_) | News::Impact(..) | News::Sound(..) => false,
        };
        if !is_muted && !slot.prewarming {
            self.outbox.reports.push(Report { particle, entity, news });
        }
    }
}
