//! The actions that turn a particle, or wind it round its path.

use cinder_effect::{Action, Axes, Scalar};

use super::{Translator, dt, set, term::Term, when};
use crate::oni::{
    document,
    grammar::{ActionKind, Flag, Keyword},
};

const RADIANS_PER_DEGREE: f32 = std::f32::consts::PI / 180.0;

/// Seconds between the probes of `AvoidWalls`.
const PROBE_INTERVAL: f32 = 0.2;

fn cos_sin(radians: Term) -> [Term; 2] {
    match radians {
        Term::Constant(radians) => [radians.cos().into(), radians.sin().into()],
        _ => ["Cos", "Sin"].map(|function| Term::call(function, [radians.clone()])),
    }
}

impl Translator<'_> {
    pub(super) fn rotate(&mut self, call: &document::Action) -> Option<Action> {
        let velocity = self.source.has(Flag::HasVelocity) && call.parameter(2).value.is_set();
        let degrees = self.number(call.parameter(1)) * dt();
        let axes = if self.in_own_frame(call, 0) { Axes::Host } else { Axes::World };
        let about = call.kind.id() - ActionKind::RotateX.id();
        let axis = [0, 1, 2].map(|axis| f32::from(axis == about).into());
        let shows = !degrees.is(0.0) && (self.class.oriented || velocity);
        shows.then(|| Action::Turn { axis, degrees: degrees.into(), axes, velocity })
    }

    pub(super) fn move_spiral(&mut self, call: &document::Action) -> Option<Vec<Action>> {
        self.require(Flag::HasPositionOffset)?;
        let theta = self.number_variable(call.parameter(0))?;
        let [radius, rate] = self.numbers(call, 1);
        let radius = (!radius.is(0.0)).then(|| radius.metres().into());
        Some(vec![
            set(&theta, Term::name(&theta) + rate * dt()),
            Action::Orbit { degrees: Term::name(&theta).into(), radius },
        ])
    }

    pub(super) fn spiral_tangent(&mut self, call: &document::Action) -> Option<Vec<Action>> {
        self.require(Flag::HasVelocity)?;
        let mut actions = Vec::new();
        let [theta, radius, rate] = self.drawn_once(call, 0, &mut actions);
        let speed = radius.metres() * (rate * RADIANS_PER_DEGREE);
        let [cos, sin] = cos_sin(theta * RADIANS_PER_DEGREE);
        let by = [-(sin * &speed), 0.0.into(), cos * speed].map(Scalar::from);
        actions.push(Action::Push { by, axes: Axes::Velocity });
        Some(actions)
    }

    pub(super) fn random_swirl(&mut self, call: &document::Action) -> Option<Vec<Action>> {
        self.require(Flag::HasOrientation)?;
        let angle = self.number_variable(call.parameter(0))?;
        let [base, delta, rate] = self.numbers(call, 1);
        let [cos, sin] = cos_sin(Term::name(&angle));
        Some(vec![
            set(&angle, Term::name(&angle) + (base + delta) * RADIANS_PER_DEGREE * dt()),
            Action::Turn {
                axis: [cos.into(), Scalar::ZERO, sin.into()],
                degrees: (rate * dt()).into(),
                axes: Axes::Host,
                velocity: self.source.has(Flag::HasVelocity),
            },
        ])
    }

    pub(super) fn avoid_walls(&mut self, call: &document::Action) -> Option<Vec<Action>> {
        self.require(Flag::HasVelocity)?;
        let [x, y, z, rate, wait] =
            [0, 1, 2, 3, 4].map(|index| self.number_variable(call.parameter(index)));
        let (axis, rate, wait) = ([x?, y?, z?], rate?, wait?);
        let [reach, full_rate, decay] = self.numbers(call, 5);
        let product = |of_normal: &str, of_velocity: &str| {
            Term::name(&format!("hit.normal.{of_normal}"))
                * Term::name(&format!("velocity.{of_velocity}"))
        };
        let cross =
            [("y", "z"), ("z", "x"), ("x", "y")].map(|(a, b)| product(a, b) - product(b, a));
        let mut at_wall: Vec<_> = axis.iter().zip(cross).map(|(name, it)| set(name, it)).collect();
        at_wall.push(set(&rate, full_rate));
        let probing = vec![
            set(&wait, PROBE_INTERVAL),
            set(&rate, (Term::name(&rate) - decay * dt()).at_least(0.0)),
            Action::Probe(reach.metres().into(), at_wall),
            // A positive turn about that axis would lead into the wall.
            Action::Turn {
                axis: axis.map(|name| Term::name(&name).into()),
                degrees: (Term::name(&rate) * dt() / -RADIANS_PER_DEGREE).into(),
                axes: Axes::World,
                velocity: true,
            },
        ];
        let mut actions = vec![set(&wait, Term::name(&wait) - dt())];
        actions.extend(when(Term::name(&wait).below(1e-4), probing));
        Some(actions)
    }
}
