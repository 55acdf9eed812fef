//! The actions that move a particle or depend on where it is.

use cinder_effect::{Action, Axes, Modifier, Scalar};

use super::{Translator, term::Term, when};
use crate::oni::{
    document,
    grammar::{ActionKind, Flag},
};

/// In m/s².
const GRAVITY: f32 = 9.8;

impl Translator<'_> {
    /// Oni skips whatever needs a piece of state that the class lacks.
    pub(super) fn require(&self, property: Flag) -> Option<()> {
        self.source.has(property).then_some(())
    }

    /// Whether the `Space` at `index` means the particle's own frame, and it has one.
    pub(super) fn in_own_frame(&mut self, call: &document::Action, index: usize) -> bool {
        self.integer(call.parameter(index)) == Some(0) && self.class.oriented
    }

    pub(super) fn motion(&mut self, call: &document::Action) -> Option<Action> {
        self.require(Flag::HasVelocity)?;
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
            _ => return Some(Action::Move),
        };
        Some(Action::Apply(modifier))
    }

    pub(super) fn set_velocity(&mut self, call: &document::Action) -> Option<Vec<Action>> {
        self.require(Flag::HasVelocity)?;
        let goal = self.number(call.parameter(0)).metres();
        let push = |by: Term| Action::Push {
            by: [Scalar::ZERO, by.into(), Scalar::ZERO],
            axes: Axes::Host,
        };
        Some(if !self.in_own_frame(call, 1) {
            vec![Action::SetSpeed(goal.into())]
        } else if call.parameter(2).value.is_set() {
            vec![Action::SetSpeed(Scalar::ZERO), push(goal)]
        } else {
            vec![push(goal - Term::name("velocity.ahead"))]
        })
    }

    pub(super) fn float_above_player(&mut self, call: &document::Action) -> Action {
        let [x, y, z] = ["hero.x", "hero.y", "hero.z"].map(Term::name);
        let height = self.number(call.parameter(0)).metres();
        Action::SetPosition(x.into(), (y + height).into(), z.into())
    }

    pub(super) fn kill_beyond(&mut self, call: &document::Action) -> Option<Vec<Action>> {
        let direction = self.integer(call.parameter(0))? as usize;
        let place = Term::name(["position.x", "position.y", "position.z"].get(direction / 2)?);
        let limit = self.number(call.parameter(1)).metres();
        let beyond =
            if direction.is_multiple_of(2) { place.above(limit) } else { place.below(limit) };
        Some(when(beyond, vec![Action::Die]))
    }
}
