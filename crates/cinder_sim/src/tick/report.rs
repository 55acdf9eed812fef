//! Turns the tick's news into messages.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::pass::{Pass, Workers};
use crate::{
    DamageCause, HitKind, ParticleBlast, ParticleDamage, ParticleHit, ParticleImpact,
    ParticleShatter, ParticleSound, ParticleSource,
    collision::Contact,
    news::{Harm, News, Reach, Report},
    ties::Who,
};

/// Where [`report`] writes.
#[derive(SystemParam)]
pub struct Writers<'w> {
    hits: MessageWriter<'w, ParticleHit>,
    harms: MessageWriter<'w, ParticleDamage>,
    blasts: MessageWriter<'w, ParticleBlast>,
    shatters: MessageWriter<'w, ParticleShatter>,
    impacts: MessageWriter<'w, ParticleImpact>,
    sounds: MessageWriter<'w, ParticleSound>,
}

/// Writes this tick's [`ParticleHit`]s, [`ParticleDamage`]s and other messages, in an order that
/// repeats.
pub fn report(mut pass: Pass, mut writers: Writers) {
    let workers = &mut pass.workers;
    let outboxes = &workers.outboxes.boxes;
    let mut reports: Vec<_> = outboxes.iter().flat_map(|outbox| &outbox.reports).collect();
    // The sort is stable, and one thread has all that one particle does in one pass, in its order.
    reports.sort_by_cached_key(|report| (report.particle.seed, report.particle.slot));
    reports.into_iter().for_each(|report| writers.write(report, workers));
    workers.outboxes.boxes.iter_mut().for_each(|outbox| outbox.reports.clear());
}

impl Writers<'_> {
    fn write(&mut self, Report { particle, entity, news }: &Report, workers: &Workers) {
        let slot = &workers.slots[particle.slot];
        let source = ParticleSource {
            class: workers.classes[particle.class()].name.clone(),
            particle: Some(*entity).filter(|&entity| entity != Entity::PLACEHOLDER),
            seed: particle.seed,
            player: slot.player,
            owner: workers.slots.owner(particle),
            damage_muted: slot.controls.damage_muted,
        };
        match *news {
            News::Hit(ref contact) => _ = self.hits.write(hit(contact, source)),
            News::Damage(ref harm, ref contact) => self.hurt(harm, contact, source, workers),
            News::Blast(ref harm, ref reach) => self.blast(harm, reach, source, workers),
            News::Shatter { centre, radius, speed } => {
                let near = workers.colliders.breakables(centre, radius);
                let breakables = near.map(|(entity, _)| entity).collect();
                self.shatters.write(ParticleShatter { centre, radius, speed, breakables, source });
            }
            News::Impact(ref kind, weight, Contact { point, hit, .. }) => {
                self.impacts.write(ParticleImpact {
                    kind: kind.clone(),
                    weight,
                    table: slot.program.as_ref().and_then(|program| program.impacts.clone()),
                    point,
                    normal: hit.normal,
                    surface: hit.surface,
                    entity: hit.entity,
                    scale: slot.scale,
                    source,
                });
            }
            News::Sound(ref sound, position, flew_by) => {
                self.sounds.write(ParticleSound {
                    sound: sound.clone(),
                    position,
                    flew_by,
                    source,
                });
            }
        }
    }

    fn hurt(&mut self, harm: &Harm, contact: &Contact, source: ParticleSource, workers: &Workers) {
        let (cause, victim) = match contact.hit.kind {
            HitKind::Character => (DamageCause::Direct, contact.character(&workers.anatomy)),
            _ => (DamageCause::Environment, contact.hit.entity),
        };
        let way = contact.incoming.normalize_or(-contact.hit.normal);
        let hit = Some(hit(contact, source.clone()));
        let whole = damage(harm, (cause, victim), contact.point, way, source);
        self.harms.write(ParticleDamage { hit, ..whole });
    }

    fn blast(&mut self, harm: &Harm, reach: &Reach, source: ParticleSource, workers: &Workers) {
        let Reach { centre, radius, falloff, environment, spared } = *reach;
        let Harm { amount, stun, knockback, .. } = *harm;
        let (kind, details) = (harm.kind.clone(), harm.details.clone());
        let blast = ParticleBlast {
            centre,
            radius,
            falloff,
            amount,
            stun,
            knockback,
            kind,
            details,
            source,
        };

        let characters = workers.roster.characters.near(centre, radius).filter_map(|seen| {
            let Who::Entity(character) = seen.who else { return None };
            Some((DamageCause::Blast, character, seen.position))
        });
        let breakables = environment.then(|| workers.colliders.breakables(centre, radius));
        let breakables = breakables.into_iter().flatten();
        for (cause, victim, point) in
            characters.chain(breakables.map(|(it, point)| (DamageCause::Environment, it, point)))
        {
            let share = blast.share_at(point);
            if share > 0.0 && !spared.contains(&Some(victim)) {
                let push = (point - centre).normalize_or(Vec3::Y) * share;
                let whole = damage(harm, (cause, Some(victim)), point, push, blast.source.clone());
                self.harms.write(ParticleDamage {
                    amount: amount * share,
                    stun: stun * share,
                    ..whole
                });
            }
        }
        self.blasts.write(blast);
    }
}

fn hit(contact: &Contact, source: ParticleSource) -> ParticleHit {
    ParticleHit {
        kind: contact.hit.kind,
        point: contact.point,
        normal: contact.hit.normal,
        surface: contact.hit.surface,
        entity: contact.hit.entity,
        velocity: contact.incoming,
        source,
    }
}

fn damage(
    harm: &Harm,
    (cause, victim): (DamageCause, Option<Entity>),
    point: Vec3,
    push: Vec3,
    source: ParticleSource,
) -> ParticleDamage {
    ParticleDamage {
        cause,
        victim,
        amount: harm.amount,
        stun: harm.stun,
        knockback: push * harm.knockback,
        kind: harm.kind.clone(),
        details: harm.details.clone(),
        point,
        hit: None,
        source,
    }
}
