//! An `ATTRACTOR` block: a force on every particle of its system.

use cinder_effect::Modifier;
use glam::Vec3;

use super::{
    parser::{Parser, Statement},
    scanner::Parsed,
    units::{metres, y_up, y_up_metres},
    values::set,
};

/// In feet and seconds, with +Z up.
#[derive(Default)]
pub(super) struct Attractor {
    on: bool,
    kind: Kind,
    sides: Vec3,
    position: Vec3,
    direction: Vec3,
    strength: f32,
    range: Option<f32>,
}

#[derive(Clone, Copy, Default)]
enum Kind {
    #[default]
    Plane,
    Point,
}

const STATEMENTS: &[Statement<Attractor>] = &[
    ("ON", |_, a| set(&mut a.on, true)),
    ("OFF", |_, a| set(&mut a.on, false)),
    ("TYPE", |p, a| p.choice(&mut a.kind, &[("PLANE", Kind::Plane), ("POINT", Kind::Point)])),
    ("PARAMS", |p, a| set(&mut a.sides, p.vector()?)),
    ("POSITION", |p, a| set(&mut a.position, p.vector()?)),
    ("DIRECTION", |p, a| set(&mut a.direction, p.vector()?)),
    ("STRENGTH", |p, a| set(&mut a.strength, p.number()?)),
    ("RANGE", |p, a| set(&mut a.range, Some(p.number()?))),
];

impl Attractor {
    pub fn parse(parser: &mut Parser) -> Parsed<Self> {
        parser.block(Self { direction: Vec3::Z, ..Self::default() }, STATEMENTS)
    }

    /// `None` if it exerts no force.
    pub fn modifier(&self) -> Option<Modifier> {
        if !self.on || self.strength == 0.0 || self.range.is_some_and(|range| range < 0.0) {
            return None;
        }
        let position = y_up_metres(self.position);
        let strength = metres(self.strength).into();
        let range = self.range.map(metres);
        Some(match self.kind {
            Kind::Point => Modifier::PointAttractor { position, strength, range },
            Kind::Plane => Modifier::PlaneAttractor {
                position,
                normal: y_up(self.direction.try_normalize()?),
                size: self.sides.truncate().abs().map(metres),
                strength,
                range,
            },
        })
    }
}
