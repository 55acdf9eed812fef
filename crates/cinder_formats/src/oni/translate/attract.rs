//! Attractors, which are the model's targets.

use cinder_effect::{Action, Among, Axes, Modifier, PreferAhead, Scalar, Seek};

use super::{TICKS_PER_SECOND, Translator, set, term::Term, when};
use crate::oni::{
    document::{self, Value},
    grammar::{ActionKind, AttractorSelector, AttractorTarget, Flag, Keyword, Setting},
};

/// The most seconds that a search is put off by, after one that finds nothing.
const SEARCH_JITTER: f32 = 10.0 / TICKS_PER_SECOND;

pub(super) fn has_target() -> Term {
    Term::name("target.found")
}

impl Translator<'_> {
    pub(super) fn seek(&mut self) {
        let source = self.source;
        let name = || source.setting(Setting::Class).value.name().unwrap_or_default().to_owned();
        let among = match source.attractor() {
            AttractorTarget::None => return,
            AttractorTarget::Link => Among::Link,
            AttractorTarget::Class => Among::Class(name()),
            AttractorTarget::Tag => Among::Tag(name()),
            AttractorTarget::Characters => Among::Others,
            AttractorTarget::Hostiles => Among::Enemies,
            AttractorTarget::EmittedTowards => Among::Given,
            AttractorTarget::ParentAttractor => Among::HostsTarget,
            AttractorTarget::AllCharacters => Among::Characters,
        };
        let mut seek = Seek { among, ..Seek::default() };
        if seek.among.is_searched() {
            seek.range = self.constant(Setting::MaxDistance, 150.0).max(0.0) / 10.0;
            seek.needs_sight = source.has(Flag::DontAttractThroughWalls);
            let by_angle = Value::Number(AttractorSelector::Angle.id() as f32);
            if source.setting(Setting::Selector).value == by_angle {
                seek.degrees = self.constant(Setting::MaxAngle, 30.0).max(0.0);
                seek.prefer_ahead = Some(PreferAhead {
                    from: self.constant(Setting::AngleSelectMin, 3.0),
                    to: self.constant(Setting::AngleSelectMax, 3.0),
                    times: self.constant(Setting::AngleSelectWeight, 3.0).max(0.0),
                });
            }
        }
        self.class.seek = Some(seek);
    }

    pub(super) fn find_attractor(&mut self, call: &document::Action) -> Option<Vec<Action>> {
        self.class.seek.as_ref().filter(|seek| seek.among.is_searched())?;
        let delay = self.number(call.parameter(0));
        if delay.is(0.0) {
            return Some(when(!has_target(), vec![Action::FindTarget]));
        }
        let (next, age) = (self.own_variable("next_search", Scalar::ZERO), Term::name("age"));
        let is_due =
            delay.clone().equals(0.0).choose(!has_target(), age.clone().above(Term::name(&next)));
        let jitter = has_target().choose(0.0, Term::random(0.0, SEARCH_JITTER));
        Some(when(is_due, vec![set(&next, age + delay + jitter), Action::FindTarget]))
    }

    pub(super) fn attract(&mut self, call: &document::Action) -> Option<Vec<Action>> {
        self.require(Flag::HasVelocity).and(self.class.seek.as_ref())?;
        let is_set = |index| call.parameter(index).value.is_set();
        let modifier = match call.kind {
            ActionKind::AttractHoming => Modifier::Home {
                degrees: self.number(call.parameter(0)).amount(),
                lead: is_set(1),
                level: is_set(2),
            },
            ActionKind::AttractSpring => {
                let [stiffness, max_change, length] = self.numbers(call, 0);
                Modifier::Spring {
                    stiffness: stiffness.into(),
                    length: length.metres().into(),
                    max_change: Some(max_change.metres().into()),
                }
            }
            _ => return Some(self.attract_gravity(call, is_set(2))),
        };
        Some(vec![Action::Apply(modifier)])
    }

    /// Oni's factor of 100 is just what turns its units into metres.
    fn attract_gravity(&mut self, call: &document::Action, is_level: bool) -> Vec<Action> {
        let mut actions = Vec::new();
        let [gravity, most] = self.drawn_once(call, 0, &mut actions);
        let distance = Term::name("target.distance");
        let pull = Term::call("Min", [gravity / (distance.clone() * &distance), most]);
        let mut by = ["to_target.x", "to_target.y", "to_target.z"]
            .map(|way| Scalar::from(Term::name(way) * &pull));
        if is_level {
            by[1] = Scalar::ZERO;
        }
        actions.push(Action::Push { by, axes: Axes::World });
        when(distance.above(0.0), actions)
    }
}
