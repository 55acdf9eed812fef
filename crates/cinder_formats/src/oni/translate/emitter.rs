//! Emitters.

use cinder_effect::{Axis, Direction, Emitter, Link, Rate, Scalar, Shape, Start, Variable};
use glam::Vec3;

use super::{Role, TINT, Translator, term::Term};
use crate::oni::{
    document::{self, Call, LinkTo},
    grammar::{
        DirectionKind, EmitterFlag, Keyword, Orientation, PositionKind, RateKind, Setting,
        SpeedKind,
    },
};

/// Seconds between the firings of an `Instant` emitter.
const INSTANT: f32 = 1.0 / 6000.0;

impl Translator<'_> {
    pub(super) fn emitters(&mut self) {
        let sources = self.source.emitters.iter().enumerate();
        self.class.emitters = sources.map(|(index, source)| self.emitter(index, source)).collect();
    }

    fn emitter(&mut self, index: usize, source: &document::Emitter) -> Emitter {
        let stops = source.has(EmitterFlag::IncreaseParticleCount)
            && source.has(EmitterFlag::TurnOffAtTreshold);
        let mut emitter = Emitter {
            start: if source.has(EmitterFlag::InitiallyOn) {
                Start::WithHost
            } else {
                Start::Manual
            },
            // The threshold is tested after a firing, so there is always one.
            firings: stops.then_some(source.threshold.max(1).unsigned_abs()),
            chance: Term::from(source.probability.min(1.0)).amount(),
            count: Term::from(source.copies).amount(),
            inherit_velocity: source.has(EmitterFlag::EmitWithParentVelocity).into(),
            orientation: orientation(source.forward, source.up),
            link: self.link(index, source),
            ..Emitter::of(self.child(&source.class.value))
        };
        for flag in [EmitterFlag::OrientToVelocity, EmitterFlag::OnePerAttractor] {
            if source.has(flag) {
                self.unsupported(source.flags_at, flag.name());
            }
        }
        if source.has(EmitterFlag::InheritTint) {
            let tint = self.color(self.source.setting(Setting::Tint));
            emitter.set.push(Variable::Color(TINT.into(), tint));
        }

        // `Stratified` goes by how far out a particle is in the cone, or else in the shape.
        let stratified = source.speed.kind == SpeedKind::Stratified;
        let is_cone =
            matches!(source.direction.kind, DirectionKind::Cone | DirectionKind::Inaccurate);
        let in_shape = self.position(&source.position, stratified && !is_cone, &mut emitter);
        let in_cone = self.direction(&source.direction, stratified, &mut emitter);
        let [first, second] = self.numbers(&source.speed, 0).map(Term::metres);
        emitter.speed = match in_cone.or(in_shape) {
            Some(share) => Term::call("Mix", [first.clone(), second, share]).into(),
            None => first.clone().into(),
        };
        self.rate(&source.rate, first, &mut emitter);
        emitter
    }

    fn link(&mut self, index: usize, source: &document::Emitter) -> Link {
        if let Role::Contrail { needs_link } = self.role(&source.class.value) {
            if !source.chains(index) {
                let class = source.class.value.name().unwrap_or_default();
                let case = "as a contrail whose emitter is not linked to itself";
                self.replaced_when(source.class.at, class, case, "it is drawn as if it were");
            } else if !needs_link {
                return Link::None;
            }
        }
        let target = match source.link {
            LinkTo::Nothing => return Link::None,
            LinkTo::Parent => return Link::Parent,
            LinkTo::NewestOf(emitter) => emitter.to_string(),
            LinkTo::ParentsLink => "link".into(),
        };
        self.replaced(source.link_at, &format!("LinkTo {target}"), "the particle has no link");
        Link::None
    }

    fn rate(&mut self, call: &Call<RateKind>, launch_speed: Term, emitter: &mut Emitter) {
        let [first, second] = self.numbers(call, 0);
        let interval = match call.kind {
            RateKind::Continous => first,
            RateKind::Random => Term::random(first, second),
            RateKind::Instant => INSTANT.into(),
            RateKind::Distance => {
                self.replaced(call.at, "Distance", "the interval is estimated from the speed");
                let parting = Term::name("velocity.length") * (1.0 - emitter.inherit_velocity)
                    + Term::call("Abs", [launch_speed]);
                first.metres() / parting.at_least(1.0)
            }
            RateKind::Attractor => {
                self.replaced(call.at, "Attractor", "the emitter makes nothing");
                emitter.chance = Scalar::ZERO;
                first
            }
        };
        emitter.rate = Rate::Every(interval.amount());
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
            PositionKind::BodySurface | PositionKind::BodyBones => {
                self.replaced(call.at, call.kind.name(), "particles start on the emitter");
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
                emitter.shape = Shape::Box((first * 2.0).into(), Scalar::ZERO, Scalar::ZERO);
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
            // With no shooter there is no inaccuracy, and only the base angle is left.
            DirectionKind::Cone | DirectionKind::Inaccurate => {
                let draw = biased(if call.kind == DirectionKind::Cone { second } else { third });
                share = shared.then(|| self.share(draw.clone(), emitter));
                let degrees = first * share.clone().unwrap_or(draw);
                Direction::Tilt {
                    degrees: degrees.into(),
                    azimuth: Term::random(0.0, 360.0).into(),
                }
            }
            DirectionKind::Attractor => {
                self.replaced(call.at, "Attractor", "particles leave straight ahead");
                Direction::Up
            }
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
