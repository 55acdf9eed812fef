//! The actions that hurt the game's world, or mark it.

use std::collections::BTreeMap;

use cinder_effect::{Action, Blast, Falloff, Weight};

use super::{Translator, when};
use crate::oni::{
    document::{self, Field, Value},
    grammar::{ActionKind, EventKind},
};

/// By `DamageType`.
const KINDS: [&str; 7] = [
    "normal",
    "minor_stun",
    "major_stun",
    "minor_knockdown",
    "major_knockdown",
    "blown_up",
    "pick_up",
];

/// Metres off the surface.
const BLAST_LIFT: f32 = 0.05;
const IMPACT_LIFT: f32 = 0.02;

/// For the booleans that hold when they are left out.
fn is_cleared(field: &Field) -> bool {
    field.value == Value::Number(0.0)
}

impl Translator<'_> {
    pub(super) fn damage(&mut self, event: EventKind, call: &document::Action) -> Vec<Action> {
        let is_set = |index| call.parameter(index).value.is_set();
        let (mut kind, mut blast, mut spares_owner, mut once) = (KINDS[0], None, false, false);
        let applies = match call.kind {
            ActionKind::DamageChar => {
                kind = self.one_of(call.parameter(3), KINDS);
                (spares_owner, once) = (is_set(4), is_cleared(call.parameter(5)));
                // Only what is meant to hurt its owner is stopped by the owner's body.
                self.class.hits_shooter |= self.class.owned && !spares_owner;
                self.at_character(event)
            }
            ActionKind::DamageBlast => {
                (kind, spares_owner) = (self.one_of(call.parameter(5), KINDS), is_set(6));
                let falloffs = [Falloff::None, Falloff::Linear, Falloff::InverseSquare];
                blast = Some(Blast {
                    radius: self.number(call.parameter(3)).metres().amount(),
                    falloff: self.one_of(call.parameter(4), falloffs),
                    lift: BLAST_LIFT,
                    environment: !is_cleared(call.parameter(7)),
                });
                1.0.into()
            }
            _ => self.at_wall(event),
        };
        let [amount, stun, knockback] = self.numbers(call, 0);
        let damage = Action::Damage {
            amount: amount.into(),
            kind: kind.to_owned(),
            stun: stun.into(),
            knockback: knockback.metres().into(),
            blast,
            spares_owner,
            once,
            details: BTreeMap::new(),
        };
        when(applies, vec![damage])
    }

    pub(super) fn glass_charge(&mut self, call: &document::Action) -> Action {
        let [speed, radius] = self.numbers(call, 0);
        Action::Shatter { radius: radius.metres().amount(), speed: speed.metres().into() }
    }

    pub(super) fn impact(&mut self, call: &document::Action) -> Option<Action> {
        let weights = [Weight::Any, Weight::Heavy, Weight::Medium, Weight::Light];
        Some(Action::Impact {
            kind: call.parameter(0).value.name()?.to_owned(),
            weight: self.one_of(call.parameter(1), weights),
            lift: IMPACT_LIFT,
        })
    }
}
