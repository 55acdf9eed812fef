//! Where an emitter puts a particle, and how it sends it off.

use cinder_effect::{Axis, BodyPart, Direction, Emitter, Scalar, Shape};
use glam::Vec3;

use super::{Translator, term::Term};
use crate::oni::{
    document::{self, Call},
    grammar::{DirectionKind, Keyword, Orientation, PositionKind, SpeedKind},
};

impl Translator<'_> {
    pub(super) fn launch(&mut self, source: &document::Emitter, emitter: &mut Emitter) {
        emitter.orientation = orientation(source.forward, source.up);
        // `Stratified` goes by how far out a particle is in the cone, or else in the shape.
        let stratified = source.speed.kind == SpeedKind::Stratified;
        let is_cone =
            matches!(source.direction.kind, DirectionKind::Cone | DirectionKind::Inaccurate);
        let in_shape = self.position(&source.position, stratified && !is_cone, emitter);
        let in_cone = self.direction(&source.direction, stratified, emitter);
        let [first, second] = self.numbers(&source.speed, 0).map(Term::metres);
        emitter.speed = match in_cone.or(in_shape) {
            Some(share) => Term::call("Mix", [first, second, share]).into(),
            None => first.into(),
        };
    }

    /// Makes a draw a local of the emitter, so that the speed can read it too.
    fn share(&self, draw: Term, emitter: &mut Emitter) -> Term {
        let name = self.free_name("share");
        emitter.locals.push((name.clone(), draw.into()));
        Term::name(&name)
    }

    /// If `shared`, returns how far out the particle is, from 0 to 1, where the shape tells.
    fn position(
        &mut self,
        call: &Call<PositionKind>,
        shared: bool,
        emitter: &mut Emitter,
    ) -> Option<Term> {
        let [first, second, third] = self.numbers(call, 0).map(Term::metres);
        let (shape, inner, outer): (fn(Scalar) -> Shape, _, _) = match call.kind {
            PositionKind::Point => return None,
            PositionKind::BodySurface => {
                emitter.shape = Shape::Body(BodyPart::Surface, first.into());
                return None;
            }
            PositionKind::BodyBones => {
                emitter.shape = Shape::Body(BodyPart::Bones, first.into());
                return None;
            }
            PositionKind::Offset => {
                emitter.offset = [first, second, third].map(Scalar::from);
                return None;
            }
            PositionKind::Line if shared => {
                let along = self.share(Term::random(-1.0, 1.0), emitter);
                emitter.offset[0] = (first * &along).into();
                return Some(Term::call("Abs", [along]));
            }
            PositionKind::Line => {
                emitter.shape = Shape::Line((first * 2.0).into());
                return None;
            }
            PositionKind::Circle => (Shape::Circle, first, second),
            PositionKind::Sphere => (Shape::Shell, first, second),
            PositionKind::Cylinder => {
                emitter.offset[1] = Term::random(0.0, first).into();
                (Shape::Circle, second, third)
            }
        };
        let share = shared.then(|| self.share(Term::random(0.0, 1.0), emitter));
        let radius = match &share {
            Some(share) => Term::call("Mix", [inner, outer, share.clone()]),
            None => Term::random(inner, outer),
        };
        emitter.shape = shape(radius.into());
        share
    }

    /// If `shared`, returns how far from the axis of a cone the particle leaves, from 0 to 1.
    fn direction(
        &mut self,
        call: &Call<DirectionKind>,
        shared: bool,
        emitter: &mut Emitter,
    ) -> Option<Term> {
        let [first, second, third] = self.numbers(call, 0);
        let mut share = None;
        emitter.direction = match call.kind {
            DirectionKind::Straight => Direction::Up,
            DirectionKind::Random => Direction::Any,
            DirectionKind::Offset => Direction::Vector(first.into(), second.into(), third.into()),
            DirectionKind::Ring => {
                let around = Term::name("emitter.index") / Term::name("emitter.count") * 360.0;
                Direction::Tilt { degrees: first.into(), azimuth: (second + around).into() }
            }
            DirectionKind::Cone | DirectionKind::Inaccurate => {
                let (angle, bias) = match call.kind {
                    DirectionKind::Cone => (first, second),
                    _ => (first + second * self.parameter("inaccuracy"), third),
                };
                let draw = biased(bias);
                share = shared.then(|| self.share(draw.clone(), emitter));
                let degrees = angle * share.clone().unwrap_or(draw);
                Direction::Tilt {
                    degrees: degrees.into(),
                    azimuth: Term::random(0.0, 360.0).into(),
                }
            }
            DirectionKind::Attractor if self.class.seek.is_some() => Direction::Target,
            DirectionKind::Attractor => Direction::Up,
        };
        share
    }
}

/// A draw from 0 to 1 that a positive bias pulls toward 0, and a negative one toward 1.
fn biased(bias: Term) -> Term {
    let one = || Term::from(1.0);
    let exponent = bias.clone().below(0.0).choose(one() / (one() - &bias), one() + &bias);
    let draw = Term::random(0.0, 1.0);
    if exponent.is(1.0) { draw } else { Term::call("Pow", [draw, exponent]) }
}

fn orientation(forward: Orientation, up: Orientation) -> Option<(Axis, Axis)> {
    // Ids come in pairs, plus then minus, and three pairs make a frame.
    let pair = forward.id() as usize / 2;
    let up = if pair < 6 && pair == up.id() as usize / 2 {
        Orientation::ALL[2 * (pair / 3 * 3 + (pair + 1) % 3)]
    } else {
        up
    };
    ((forward, up) != (Orientation::LocalPosY, Orientation::LocalPosZ))
        .then(|| (axis(forward), axis(up)))
}

fn axis(orientation: Orientation) -> Axis {
    const AXES: [Vec3; 6] = [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z];
    let along = AXES[orientation.id() as usize % 6];
    match orientation {
        Orientation::Velocity => Axis::Forward,
        Orientation::ReverseVelocity => Axis::Backward,
        Orientation::TowardsEmitter => Axis::Inward,
        Orientation::AwayFromEmitter => Axis::Outward,
        local if local < Orientation::WorldPosX => Axis::Host(along),
        _ => Axis::World(along),
    }
}
