//! Tells the game of hits and damage.

use std::sync::Arc;

use bevy::prelude::*;

use super::pass::Pass;
use crate::{
    ParticleDamage, ParticleHit,
    collision::{Contact, Report, Source},
    run::Run,
};

impl Run<'_> {
    /// Queues word of a hit, or of the damage that it does.
    pub fn report(&mut self, row: usize, contact: &Contact, damage: Option<(f32, Arc<str>)>) {
        let (particle, entity) = (self.batch.particles[row], self.batch.entities[row]);
        let slot = &self.context.slots[particle.slot];
        let is_muted = slot.prewarming || (damage.is_some() && slot.controls.damage_muted);
        if !is_muted && !matches!(contact.source, Source::Own(_)) {
            self.outbox.reports.push(Report { particle, entity, contact: *contact, damage });
        }
    }
}

/// Writes this tick's [`ParticleHit`]s and [`ParticleDamage`]s, in an order that repeats.
pub fn report_hits(
    mut pass: Pass,
    mut hits: MessageWriter<ParticleHit>,
    mut harms: MessageWriter<ParticleDamage>,
) {
    let workers = &mut pass.workers;
    let outboxes = &workers.outboxes.boxes;
    let mut reports: Vec<_> = outboxes.iter().flat_map(|outbox| &outbox.reports).collect();
    // The sort is stable, and one thread has all the hits of one particle, in their order.
    reports.sort_by_cached_key(|report| (report.particle.seed, report.particle.slot));
    for Report { particle, entity, contact, damage } in reports {
        let slot = &workers.slots[particle.slot];
        let hit = ParticleHit {
            kind: contact.hit.kind,
            point: contact.point,
            normal: contact.hit.normal,
            surface: contact.hit.surface,
            entity: contact.hit.entity,
            velocity: contact.incoming,
            class: workers.classes[particle.class()].name.clone(),
            particle: Some(*entity).filter(|&entity| entity != Entity::PLACEHOLDER),
            player: slot.player,
            shooter: slot.controls.shooter,
        };
        match damage.clone() {
            Some((amount, kind)) => _ = harms.write(ParticleDamage { amount, kind, hit }),
            None => _ = hits.write(hit),
        }
    }
    workers.outboxes.boxes.iter_mut().for_each(|outbox| outbox.reports.clear());
}
