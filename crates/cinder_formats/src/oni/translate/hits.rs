//! The actions that answer a hit.

use cinder_effect::{Action, Axis, Emitter, Event, Scalar};
use glam::Vec3;

use super::{Translator, end_list_if, events, set, speed, term::Term, when};
use crate::oni::{
    document::{self, Value},
    grammar::{ActionKind, EventKind, Flag},
};

/// In m/s: a bounce that leaves less than this sticks.
const STICKING_SPEED: f32 = 0.1;

/// The variable that holds the seconds that a chop takes, and is 0 before it.
const CHOP_TIME: &str = "chop_time";

/// What `SuperBallTrigger` sends a child whose fuse is still burning.
pub(super) fn explode_on_hit() -> Event {
    "ExplodeOnHit".into()
}

impl Translator<'_> {
    /// What comes before Oni's own actions in the list of a hit.
    pub(super) fn before_hit(&mut self, event: EventKind) -> Vec<Action> {
        let mut actions = Vec::new();
        if self.source.events.contains_key(&EventKind::Explode) {
            let armed = self.own_variable("explodes_on_hit", Scalar::ZERO);
            self.class.on.insert(explode_on_hit(), vec![set(&armed, 1.0)]);
            let explode = vec![Action::Raise(events::event(EventKind::Explode)), Action::EndList];
            actions = when(Term::name(&armed), explode);
        }
        let hides = self.source.has(Flag::InitiallyHidden) || self.source.does(ActionKind::Hide);
        let has_list = !actions.is_empty() || self.source.events.contains_key(&event);
        if event == EventKind::HitCharacter && hides && has_list {
            actions.splice(..0, end_list_if(Term::name("is.hidden")));
        }
        actions
    }

    pub(super) fn bounce(
        &mut self,
        event: EventKind,
        call: &document::Action,
    ) -> Option<Vec<Action>> {
        self.require(Flag::HasVelocity)?;
        let mut actions = vec![Action::Bounce(self.number(call.parameter(0)).into())];
        let sticks = self.at_wall(event).and(speed().below(STICKING_SPEED));
        actions.extend(when(sticks, vec![Action::Stick]));
        Some(actions)
    }

    pub(super) fn collision_effect(&mut self, call: &document::Action) -> Option<Action> {
        let class = &self.child(call.parameter(0))?.written;
        let forward = match call.parameter(2).value {
            Value::Number(0.0) => None,
            Value::Number(1.0) => Some(Axis::Host(Vec3::NEG_Y)),
            Value::Number(2.0) => Some(Axis::Reflected),
            _ => Some(Axis::Normal),
        };
        Some(Action::Emit(vec![Emitter {
            lift: self.number(call.parameter(1)).metres().into(),
            orientation: forward.map(|forward| (forward, Axis::Host(Vec3::Z))),
            attach_to_hit: call.parameter(3).value.is_set(),
            ..Emitter::one(class)
        }]))
    }

    /// Lives on for the time that it takes to travel its own length.
    pub(super) fn chop(&mut self) -> Option<Vec<Action>> {
        self.require(Flag::HasVelocity)?;
        let time = self.own_variable(CHOP_TIME, Scalar::ZERO);
        let actions = vec![
            set(&time, (self.width() / speed()).at_least(1e-6)),
            Action::Collide(Scalar::ZERO),
            Action::LiveFor(Term::name(&time).into()),
        ];
        Some(when(speed().above(0.0).and(!Term::name("is.fading")), actions))
    }

    /// 0 unless it is chopped.
    pub(super) fn chop_time(&mut self) -> Term {
        if self.source.has(Flag::HasVelocity) && self.source.does(ActionKind::Chop) {
            return Term::name(&self.own_variable(CHOP_TIME, Scalar::ZERO));
        }
        0.0.into()
    }
}
