//! Where a particle starts, and how fast.

use cinder_effect::{Axes, Direction, Emitter, Scalar, Shape};
use glam::Vec3;

use super::{
    keys::Key,
    quantity::{AXES, Span, UNIT, formula, to_y_up},
    translate::Translation,
};

impl Translation<'_> {
    /// An emitter that launches one particle, and scatters it by blending directions.
    pub fn launcher(&self) -> Emitter {
        let mut emitter = self.unaimed();
        if self.definition.is_launched() {
            self.aim(&mut emitter);
        }
        emitter
    }

    /// The same, by adding random vectors. `None` if it is not scattered.
    pub fn additive_launcher(&self) -> Option<Emitter> {
        let definition = self.definition;
        if !definition.is_launched() || !self.is_scattered() {
            return None;
        }
        let [base, more] =
            [Key::Translation, Key::TranslationRandom].map(|key| to_y_up(definition.vector(key)));
        let [x, y, z] = [0, 1, 2].map(|i| Span::between(base[i], base[i] + more[i]).scalar());
        let scatter = definition.number(Key::TranslationRandomGlobal).abs().into();
        Some(Emitter { direction: Direction::Toward(x, y, z), scatter, ..self.unaimed() })
    }

    fn is_scattered(&self) -> bool {
        self.definition.any(&[Key::TranslationRandom, Key::TranslationRandomGlobal])
    }

    fn unaimed(&self) -> Emitter {
        let definition = self.definition;
        let spread = to_y_up(definition.vector(Key::OffsetRandom)) * UNIT;
        let base = if definition.flag(Key::MuzzleEffect) { Key::MuzzleOffset } else { Key::Offset };
        let ahead = Vec3::Y * definition.number(Key::SpawnDistOffset);
        let centre = to_y_up(definition.vector(base) + ahead) * UNIT + spread / 2.0;
        let mut emitter = Emitter {
            offset: centre.to_array().map(Scalar::from),
            lift: if definition.flag(Key::DecalOffset) { UNIT.into() } else { Scalar::ZERO },
            axes: match (definition.flag(Key::Projectile), definition.flag(Key::NoDirection)) {
                (true, _) => Axes::AtHero,
                (false, true) => Axes::World,
                (false, false) => Axes::Host,
            },
            inherit_velocity: definition.flag(Key::AddOffset).into(),
            ..Emitter::one(&self.name)
        };
        if spread != Vec3::ZERO {
            let [x, y, z] = spread.abs().to_array().map(Scalar::from);
            emitter.shape = Shape::Box(x, y, z);
        }
        if definition.is_launched() {
            let speed = definition.span(Key::ForwardSpeed, Key::ForwardSpeedRandom);
            emitter.speed = speed.map(|speed| speed * UNIT).scalar();
        }
        emitter
    }

    fn aim(&self, emitter: &mut Emitter) {
        let straight = to_y_up(self.definition.vector(Key::Translation)).normalize_or_zero();
        let weights = self.definition.vector(Key::TranslationRandom);
        let global = self.definition.number(Key::TranslationRandomGlobal);
        if !self.is_scattered() {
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
