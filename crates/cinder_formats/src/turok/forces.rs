//! What changes a particle's velocity in flight.

use cinder_effect::{Action, Event, Modifier, Motion};

use super::{
    keys::Key,
    quantity::{AXES, UNIT, formula},
    translate::{Translation, when},
};

/// The share of its launch speed below which a bullet is removed.
const BULLET_CUTOFF: f32 = 0.65;
/// The `waterFriction` that acts on sinking.
const SINKING_FRICTION: f32 = 0.1;

impl Translation<'_> {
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
                formula(
                    self.variable(&format!("brake_{axis}"), formula(part)) + " * !is.underwater",
                )
            });
            self.class.modifiers.push(Modifier::Accelerate(x, y, z));
        }
        if definition.flag(Key::WaterFriction) {
            let level = kept(definition.number(Key::WaterFriction));
            let slowed = Action::SetVelocity(
                formula(format!("velocity.x * {level}")),
                formula(format!("Max(velocity.y, velocity.y * {})", kept(SINKING_FRICTION))),
                formula(format!("velocity.z * {level}")),
            );
            self.on(Event::Update, when("is.underwater", vec![slowed]));
        }
        let may_slow = !self.class.modifiers.is_empty() || definition.flag(Key::WaterFriction);
        if definition.flag(Key::Bullet) && may_slow {
            let slowest =
                self.variable("slowest", formula(format!("{BULLET_CUTOFF} * velocity.length")));
            let spent = format!("velocity.length < {slowest} and !is.stuck");
            self.on(Event::Update, when(spent, vec![Action::Die]));
        }
    }
}

/// A formula for the share of a speed that is left after one step under water.
fn kept(friction: f32) -> String {
    format!("Pow({}, 60 * dt)", (1.0 - friction / 4.0).clamp(0.0, 1.0))
}
