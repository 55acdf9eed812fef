//! The actions that move a particle or depend on where it is.

use cinder_effect::{Action, Modifier, Scalar};

use super::{Translator, term::Term};
use crate::oni::{
    document,
    grammar::{ActionKind, AttractorTarget, EventKind, Flag, Keyword, Setting},
};

/// In m/s².
const GRAVITY: f32 = 9.8;

/// In m/s: a bounce that leaves less than this sticks.
const STICKING_SPEED: f32 = 0.1;

/// A rate that closes any gap within one step.
const AT_ONCE: f32 = 1e9;

fn speed() -> Term {
    Term::name("velocity.length")
}

impl Translator<'_> {
    /// Without a velocity, Oni skips whatever needs one.
    fn require_velocity(&self) -> Option<()> {
        self.source.has(Flag::HasVelocity).then_some(())
    }

    /// Whether the `Space` at `index` means the particle's own frame, and it has one.
    fn in_own_frame(&mut self, call: &document::Action, index: usize) -> bool {
        self.integer(call.parameter(index)) == Some(0) && self.class.oriented
    }

    pub(super) fn motion(&mut self, event: EventKind, call: &document::Action) -> Option<Action> {
        self.require_velocity()?;
        let [first, second] = self.numbers(call, 0);
        let modifier = match call.kind {
            ActionKind::MoveGravity => Modifier::Gravity((first * GRAVITY).into()),
            ActionKind::MoveResistance if second.is(0.0) => Modifier::Drag(first.into()),
            ActionKind::MoveResistance => {
                Modifier::DragAbove { speed: second.metres().into(), rate: first.into() }
            }
            ActionKind::MoveDrift => Modifier::Drift {
                direction: self.numbers(call, 3).map(Scalar::from),
                // With no top speed the rate is an acceleration, and has a unit of length.
                rate: second.clone().equals(0.0).choose(first.clone().metres(), first).into(),
                speed: second.metres().into(),
                side_drag: self.number(call.parameter(2)).into(),
                own_axes: self.in_own_frame(call, 6),
            },
            ActionKind::SetVelocity => self.set_velocity(event, call, first.metres())?,
            ActionKind::StopIfSlow => {
                return Some(Action::If(
                    speed().below(first.metres()).into(),
                    vec![Action::EndList],
                ));
            }
            _ => return Some(Action::Move),
        };
        Some(Action::Apply(modifier))
    }

    /// A drift that takes hold at once. It needs a step to act in, which only `Update` has.
    fn set_velocity(
        &mut self,
        event: EventKind,
        call: &document::Action,
        goal: Term,
    ) -> Option<Modifier> {
        if event != EventKind::Update {
            self.warn(call.at, "`SetVelocity` is not supported yet outside `Update`");
            return None;
        }
        let own_axes = self.in_own_frame(call, 1);
        let direction = if own_axes {
            [Scalar::ZERO, Scalar::ONE, Scalar::ZERO]
        } else {
            ["velocity.x", "velocity.y", "velocity.z"].map(|name| Term::name(name).into())
        };
        let clears_sideways = own_axes && call.parameter(2).value.is_set();
        // A drift of speed 0 would be a push.
        let goal =
            if goal.is_random() { goal } else { goal.clone().equals(0.0).choose(1e-6, goal) };
        Some(Modifier::Drift {
            direction,
            speed: goal.into(),
            rate: AT_ONCE.into(),
            side_drag: if clears_sideways { AT_ONCE.into() } else { Scalar::ZERO },
            own_axes,
        })
    }

    pub(super) fn attract(&mut self, call: &document::Action) -> Option<Action> {
        let notices_new = self.source.events.contains_key(&EventKind::NewAttractor);
        match (self.source.attractor(), call.kind) {
            (AttractorTarget::None, _) => {}
            // A link is known from birth, so there is nothing to search for.
            (AttractorTarget::Link, ActionKind::FindAttractor) if !notices_new => {}
            (AttractorTarget::Link, ActionKind::AttractSpring) => {
                self.require_velocity()?;
                let [stiffness, max_change, length] = self.numbers(call, 0);
                return Some(Action::Apply(Modifier::Spring {
                    stiffness: stiffness.into(),
                    length: length.metres().into(),
                    max_change: Some(max_change.metres().into()),
                }));
            }
            (target, ActionKind::AttractSpring) => {
                let cause =
                    format!("`AttractSpring` is not supported yet toward `{}`", target.name());
                self.warn(call.at, cause);
            }
            (_, kind) => self.unsupported(call.at, kind.name()),
        }
        None
    }

    /// Warns if the turn would show.
    pub(super) fn rotate(&mut self, call: &document::Action) -> Option<Action> {
        let turns_velocity = self.source.has(Flag::HasVelocity) && call.parameter(2).value.is_set();
        if call.parameter(1).value.is_set() && (self.class.oriented || turns_velocity) {
            self.unsupported(call.at, call.kind.name());
        }
        None
    }

    pub(super) fn kill_beyond(&mut self, call: &document::Action) -> Option<Action> {
        let direction = self.integer(call.parameter(0))? as usize;
        let place = Term::name(["position.x", "position.y", "position.z"].get(direction / 2)?);
        let limit = self.number(call.parameter(1)).metres();
        let beyond =
            if direction.is_multiple_of(2) { place.above(limit) } else { place.below(limit) };
        Some(Action::If(beyond.into(), vec![Action::Die]))
    }

    pub(super) fn bounce(
        &mut self,
        event: EventKind,
        call: &document::Action,
    ) -> Option<Vec<Action>> {
        self.require_velocity()?;
        let mut actions = vec![Action::Bounce(self.number(call.parameter(0)).into())];
        if event == EventKind::HitWall {
            actions.push(Action::If(speed().below(STICKING_SPEED).into(), vec![Action::Stick]));
        }
        Some(actions)
    }

    /// Fades over the time that it takes to travel its own length.
    pub(super) fn chop(&mut self, call: &document::Action) -> Option<Action> {
        self.require_velocity()?;
        self.replaced(call.at, "Chop", "the particle fades instead");
        let length = self.number_or(self.source.setting(Setting::Scale), 1.0) / 5.0;
        let fade = Action::FadeOut((length / speed()).amount());
        Some(Action::If(speed().above(0.0).into(), vec![fade]))
    }
}
