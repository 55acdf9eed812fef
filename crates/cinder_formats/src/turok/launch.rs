//! Where a particle starts, and how it moves.

use cinder_effect::{Action, Axes, Direction, Emitter, Event, Modifier, Motion, Scalar, Shape};
use glam::Vec3;

use super::{
    keys::Key,
    quantity::{UNIT, formula, to_y_up},
    translate::Translation,
};

/// The share of its launch speed below which a bullet is removed.
const BULLET_CUTOFF: f32 = 0.65;
const AXES: [&str; 3] = ["x", "y", "z"];

impl Translation<'_> {
    /// An emitter that launches one particle of `class`.
    pub fn launcher(&self, class: &str) -> Emitter {
        let definition = self.definition;
        let spread = to_y_up(definition.vector(Key::OffsetRandom)) * UNIT;
        let mut centre = to_y_up(definition.vector(Key::Offset)) * UNIT + spread / 2.0;
        if definition.choice(Key::DrawType) == 2 {
            // It lies flat, just clear of the floor.
            centre.y += UNIT;
        }
        let mut emitter = Emitter {
            offset: centre.to_array().map(Scalar::from),
            axes: if definition.flag(Key::NoDirection) { Axes::World } else { Axes::Host },
            inherit_velocity: definition.flag(Key::AddOffset).into(),
            ..Emitter::one(class)
        };
        if spread != Vec3::ZERO {
            let [x, y, z] = spread.abs().to_array().map(Scalar::from);
            emitter.shape = Shape::Box(x, y, z);
        }
        if definition.is_launched() {
            let speed = definition.span(Key::ForwardSpeed, Key::ForwardSpeedRandom);
            emitter.speed = speed.map(|speed| speed * UNIT).scalar();
            self.aim(&mut emitter);
        }
        emitter
    }

    fn aim(&self, emitter: &mut Emitter) {
        let straight = to_y_up(self.definition.vector(Key::Translation)).normalize_or_zero();
        let weights = self.definition.vector(Key::TranslationRandom);
        let global = self.definition.number(Key::TranslationRandomGlobal);
        if weights == Vec3::ZERO && global == 0.0 {
            let [x, y, z] = straight.to_array().map(Scalar::from);
            emitter.direction = Direction::Toward(x, y, z);
            return;
        }
        let mut locals = Locals(&mut emitter.locals);
        let mut way = straight.to_array().map(|part| part.to_string());
        // The game takes its own axes in turn: right, forward, up.
        for (axis, weight) in [(0, weights.x), (2, weights.y), (1, weights.z)] {
            if weight != 0.0 {
                let mut target = way.clone();
                target[axis] = locals.draw();
                way = locals.blend(&way, &target, weight);
            }
        }
        if global == 0.0 {
            let [x, y, z] = way.map(formula);
            emitter.direction = Direction::Toward(x, y, z);
            return;
        }
        if weights != Vec3::ZERO {
            let length = locals.length(&way);
            way = way.map(|part| format!("{part} / {length}"));
        }
        let target = [(); 3].map(|()| locals.draw());
        // This blend is not normalised, so it slows the particle too.
        let [x, y, z] = locals.blend(&way, &target, global).map(formula);
        emitter.direction = Direction::Vector(x, y, z);
    }

    /// Whether its velocity always points the way that its effect faces.
    pub fn flies_straight_ahead(&self) -> bool {
        let definition = self.definition;
        let turning = [
            Key::TranslationRandom,
            Key::TranslationRandomGlobal,
            Key::Gravity,
            Key::GravityRandom,
            Key::AddOffset,
            Key::NoDirection,
        ];
        definition.vector(Key::Translation).normalize_or_zero().abs_diff_eq(Vec3::Y, 1e-4)
            && definition.span(Key::ForwardSpeed, Key::ForwardSpeedRandom).low >= 0.0
            && self.first_on(&turning).is_none()
            && !self.bounces()
    }

    pub fn add_forces(&mut self) {
        let definition = self.definition;
        if !definition.moves() {
            self.class.motion = Motion::Still;
            return;
        }
        let gravity = definition.span(Key::Gravity, Key::GravityRandom);
        if gravity.constant() != Some(0.0) {
            self.class.modifiers.push(Modifier::Gravity(gravity.map(|up| -up * UNIT).scalar()));
        }
        if definition.flag(Key::AirFriction) {
            let push = -definition.number(Key::AirFriction) * UNIT;
            let [x, y, z] = AXES.map(|axis| {
                let part = format!("{push} * velocity.{axis} / Max(velocity.length, 1e-6)");
                formula(self.at_launch(&format!("brake_{axis}"), &part))
            });
            self.class.modifiers.push(Modifier::Accelerate(x, y, z));
        }
        if definition.flag(Key::Bullet) {
            let slowest = self.at_launch("slowest", &format!("{BULLET_CUTOFF} * velocity.length"));
            let spent = formula(format!("velocity.length < {slowest}"));
            self.on(Event::Update, Action::If(spent, vec![Action::Die]));
        }
    }

    /// A variable that keeps what `value` was at launch.
    fn at_launch(&mut self, name: &str, value: &str) -> String {
        self.on(Event::Create, Action::Set(name.to_owned(), formula(value)));
        self.variable(name, Scalar::ZERO)
    }
}

/// Vector arithmetic, written out as an emitter's locals.
struct Locals<'a>(&'a mut Vec<(String, Scalar)>);

impl Locals<'_> {
    fn add(&mut self, stem: &str, value: String) -> String {
        let earlier = self.0.iter().filter(|(name, _)| name.starts_with(stem)).count();
        let name = format!("{stem}{}", earlier + 1);
        self.0.push((name.clone(), formula(value)));
        name
    }

    fn draw(&mut self) -> String {
        self.add("draw", "Random(-1, 1)".to_owned())
    }

    fn length(&mut self, [x, y, z]: &[String; 3]) -> String {
        self.add("length", format!("Max(Sqrt({x} * {x} + {y} * {y} + {z} * {z}), 1e-6)"))
    }

    /// Moves `from` by `weight` toward the unit vector along `target`.
    fn blend(&mut self, from: &[String; 3], target: &[String; 3], weight: f32) -> [String; 3] {
        let length = self.length(target);
        [0, 1, 2].map(|axis| {
            let (from, to) = (&from[axis], &target[axis]);
            self.add(AXES[axis], format!("Mix({from}, {to} / {length}, {weight})"))
        })
    }
}
