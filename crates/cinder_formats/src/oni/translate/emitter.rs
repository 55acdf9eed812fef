//! Emitters: when they fire, and what they hand to their particles.

use cinder_effect::{EXPIRY_SLACK, Emitter, Rate, Scalar, Start, TICK, Targets, Variable};

use super::{ENDLESS, TINT, Translator, attract::has_target, links::newest, term::Term};
use crate::oni::{
    document::{self, Call},
    grammar::{EmitterFlag, RateKind, Setting},
};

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
            face_velocity: source.has(EmitterFlag::OrientToVelocity),
            link: self.link(index, source),
            rate: self.rate(index, &source.rate),
            ..Emitter::of(self.child(&source.class).map_or("", |child| &child.written))
        };
        if source.has(EmitterFlag::InheritTint) {
            let tint = self.color(self.source.setting(Setting::Tint));
            emitter.set.push(Variable::Color(TINT.into(), tint));
        }
        let each = source.has(EmitterFlag::OnePerAttractor);
        let targets = Targets {
            each,
            in_turn: source.has(EmitterFlag::CycleAttractors),
            required: each && !source.has(EmitterFlag::AtLeastOne),
        };
        if self.class.seek.is_some() {
            emitter.targets = (targets != Targets::default()).then_some(targets);
        } else if targets.required {
            emitter.chance = Scalar::ZERO;
        }
        self.launch(source, &mut emitter);
        emitter
    }

    fn rate(&mut self, index: usize, call: &Call<RateKind>) -> Rate {
        let [first, second] = self.numbers(call, 0);
        let since_last = newest("NewestAge", index);
        match call.kind {
            RateKind::Continous => Rate::Every(first.amount()),
            RateKind::Random => Rate::Every(Term::random(first, second).amount()),
            RateKind::Instant => Rate::Rapid,
            RateKind::Distance => {
                let is_far = newest("NewestDistance", index).above(first.metres());
                Rate::When(since_last.above(ENDLESS).or(is_far).into())
            }
            RateKind::Attractor if self.class.seek.is_none() => Rate::When(Scalar::ZERO),
            RateKind::Attractor => {
                // Half a tick keeps the polls clear of the ends of ticks, where rounding would tell.
                let since_poll = (Term::name("age") - TICK / 2.0) % second.at_least(TICK);
                let is_ready = since_last.above(first - EXPIRY_SLACK);
                Rate::When(has_target().and(is_ready).and(since_poll.below(TICK)).into())
            }
        }
    }
}
