//! The actions that write variables.

use cinder_effect::{Action, ColorValue, Scalar, Variable};

use super::{Translator, dt, set, term::Term};
use crate::oni::{document, grammar::ActionKind};

impl Translator<'_> {
    pub(super) fn animate(&mut self, call: &document::Action) -> Option<Vec<Action>> {
        let target = self.number_variable(call.parameter(0))?;
        let now = || Term::name(&target);
        let advanced = |rate: Term| now() + rate * dt();
        let mut actions = Vec::new();
        match call.kind {
            ActionKind::AnimateAccelerated => {
                let velocity = self.number_variable(call.parameter(1))?;
                let gain = self.number(call.parameter(2)) * dt();
                actions.push(set(&velocity, Term::name(&velocity) + gain));
                actions.push(set(&target, advanced(Term::name(&velocity))));
            }
            ActionKind::AnimateRandom => {
                let [min, max] = self.drawn_once(call, 1, &mut actions);
                let quarters = (now() - &min) / ((max - &min) / 4.0).at_least(1e-6);
                // The nearer a bound, the more the walk leans away from it.
                let [low, high] = [1.0, 3.0].map(|edge| {
                    Term::call("Clamp", [Term::from(edge) - &quarters, (-1.0).into(), 1.0.into()])
                });
                let rate = self.number(call.parameter(3));
                actions.push(set(&target, advanced(Term::random(low, high) * rate)));
            }
            ActionKind::AnimatePingPong => {
                let state = self.number_variable(call.parameter(1))?;
                let falling = || Term::name(&state);
                let [min, max, rate] = self.drawn_once(call, 2, &mut actions);
                actions.push(set(&target, advanced(falling().choose(-rate.clone(), rate))));
                let passed = falling().choose(now().below(&min), now().above(&max));
                let turn = vec![
                    set(&target, falling().choose(min, max)),
                    set(&state, falling().equals(0.0)),
                ];
                actions.push(Action::If(passed.into(), turn));
            }
            ActionKind::AnimateLoop => {
                let [min, max, rate] = self.drawn_once(call, 1, &mut actions);
                actions.push(set(&target, advanced(rate.clone())));
                let falling = now().below(&min).choose(&max, now());
                let rising = now().above(max).choose(min, now());
                actions.push(set(&target, rate.below(0.0).choose(falling, rising)));
            }
            ActionKind::AnimateToValue => {
                let [rate, goal] = self.drawn_once(call, 1, &mut actions);
                let capped = |limit| Term::call(limit, [advanced(rate.clone()), goal.clone()]);
                actions.push(set(
                    &target,
                    rate.clone().below(0.0).choose(capped("Max"), capped("Min")),
                ));
            }
            ActionKind::SuperParticle => {
                let [base, delta, min, max] = self.numbers(call, 1);
                let value =
                    if delta.is(0.0) { base } else { base + delta * self.parameter("power") };
                actions.push(set(&target, Term::call("Clamp", [value, min, max])));
            }
            _ => actions.push(set(&target, advanced(self.number(call.parameter(1))))),
        }
        Some(actions)
    }

    /// Parameters that may be read several times: a random one is first stored by `actions`.
    pub(super) fn drawn_once<const N: usize>(
        &mut self,
        call: &document::Action,
        first: usize,
        actions: &mut Vec<Action>,
    ) -> [Term; N] {
        self.numbers(call, first).map(|term| {
            if !term.is_random() {
                return term;
            }
            let name = self.own_variable(&format!("drawn_{}", actions.len()), Scalar::ZERO);
            actions.push(set(&name, term));
            Term::name(&name)
        })
    }

    pub(super) fn set_variable(&mut self, call: &document::Action) -> Option<Action> {
        Some(match self.variable(call.parameter(0))? {
            Variable::Number(name, _) => set(&name, self.number(call.parameter(1))),
            Variable::Color(name, _) => Action::SetColor(name, self.color(call.parameter(1))),
        })
    }

    pub(super) fn color_interpolate(&mut self, call: &document::Action) -> Option<Action> {
        let target = self.color_variable(call.parameter(0))?;
        let ends = vec![self.color(call.parameter(1)), self.color(call.parameter(2))];
        Some(Action::SetColor(target, ColorValue::Mix(ends, self.number(call.parameter(3)).into())))
    }

    pub(super) fn recalculate_all(&self) -> Vec<Action> {
        let declared = self.class.variables[..self.declared.len()].iter().cloned();
        declared
            .map(|variable| match variable {
                Variable::Number(name, initial) => Action::Set(name, initial),
                Variable::Color(name, initial) => Action::SetColor(name, initial),
            })
            .collect()
    }
}
