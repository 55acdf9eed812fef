//! Actions that hurt the game's world.

use std::{collections::BTreeMap, sync::Arc};

use cinder_effect::Blast;

use super::Act;
use crate::{
    HitKind,
    collision::Contact,
    lanes::Mask,
    news::{Harm, News, Reach},
    run::{Moment, Run},
    value::Value,
};

/// A compiled `Damage` action.
pub(super) struct Damage {
    pub amount: Value,
    pub stun: Value,
    pub knockback: Value,
    pub kind: Arc<str>,
    pub details: Arc<BTreeMap<String, String>>,
    /// With its radius.
    pub blast: Option<(Blast, Value)>,
    pub spares_owner: bool,
    pub once: bool,
}

impl Damage {
    pub fn act(self) -> Act {
        Box::new(move |run, moment, mask| self.deal(run, moment, mask))
    }

    fn deal(&self, run: &mut Run, moment: &Moment, mask: &Mask) {
        let [amounts, stuns] = [&self.amount, &self.stun].map(|value| run.eval(value, moment));
        let knockbacks = run.eval_length(&self.knockback, moment);
        let blast = self.blast.as_ref().map(|(it, radius)| (it, run.eval_length(radius, moment)));
        let (slots, anatomy) = (run.context.slots, run.context.anatomy);
        for row in mask.rows() {
            let harm = Box::new(Harm {
                amount: amounts[row],
                stun: stuns[row],
                knockback: knockbacks[row],
                kind: self.kind.clone(),
                details: self.details.clone(),
            });
            let (particle, contact) = (run.batch.particles[row], moment.hits.get(row).copied());
            let owner = slots.owner(&particle).filter(|_| self.spares_owner);
            let owner = owner.and_then(|owner| anatomy.character_of(owner));
            let struck = |contact: &Contact| {
                (contact.hit.kind == HitKind::Character).then(|| contact.character(anatomy))?
            };
            if let Some((blast, radii)) = &blast {
                let lift = blast.lift * slots.scale(particle.slot);
                let reach = Reach {
                    centre: contact.map_or(run.batch.positions[row].0, |it| it.lifted(lift)),
                    radius: radii[row],
                    falloff: blast.falloff,
                    environment: blast.environment,
                    spared: [owner, contact.as_ref().and_then(struck)],
                };
                run.tell(row, News::Blast(harm, reach));
            } else if let Some(contact) = contact.or_else(|| run.stuck_to(row)) {
                let is_spared = struck(&contact).is_some_and(|it| {
                    Some(it) == owner || (self.once && !run.batch.victims[row].add(it))
                });
                if !is_spared {
                    run.tell(row, News::Damage(harm, contact));
                }
            }
        }
    }
}

impl Run<'_> {
    fn stuck_to(&self, row: usize) -> Option<Contact> {
        let (point, normal) = (self.batch.positions[row].0, -self.batch.heading(row));
        let entity = self.batch.perches.get(row)?.0?;
        self.context.obstacles.colliders.touch(entity, point, normal)
    }
}

pub(super) fn shatter(radius: Value, speed: Value) -> Act {
    Box::new(move |run, moment, mask| {
        let [radii, speeds] = [&radius, &speed].map(|value| run.eval_length(value, moment));
        for row in mask.rows() {
            let centre = run.batch.positions[row].0;
            run.tell(row, News::Shatter { centre, radius: radii[row], speed: speeds[row] });
        }
    })
}
