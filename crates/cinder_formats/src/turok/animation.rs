//! Which picture shows, and when the last one ends the particle.

use cinder_effect::{Action, Event, Scalar, TICK};

use super::{
    document::Dialect,
    keys::Key,
    quantity::{UNIT, formula},
    translate::Translation,
};

/// The variable for pictures a second, on a particle whose animation stops at a hit.
pub(super) const PICTURE_RATE: &str = "picture_rate";
/// A share of a picture, added so that rounding cannot hold one for a tick too long.
const SLACK: f32 = 0.001;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Playback {
    ThenDie,
    ThenHold,
    Loop,
    LoopFromAny,
    ThenHoldAny,
    OneTick,
    Unseen,
}

impl Translation<'_> {
    pub fn playback(&self) -> Playback {
        match (self.definition.choice(Key::AnimType), self.dialect) {
            (0, _) | (3, Dialect::Early) => Playback::ThenDie,
            (1, _) => Playback::ThenHold,
            (2, _) => Playback::Loop,
            (4, Dialect::Early) => Playback::OneTick,
            (4, _) => Playback::LoopFromAny,
            (5, _) => Playback::ThenHoldAny,
            _ => Playback::Unseen,
        }
    }

    /// A formula for the picture to show out of `count`, or `None` if it is always the first.
    pub fn animate(&mut self, count: usize) -> Option<String> {
        let any = Scalar::Between(0.0, count as f32);
        match self.playback() {
            Playback::OneTick => {
                let drawn = formula("age > 1.5 / 60");
                self.on(Event::Update, [Action::If(drawn, vec![Action::Die])]);
                None
            }
            Playback::Unseen => None,
            _ if count < 2 => None,
            Playback::ThenDie => {
                let played = self.pictures_played();
                let over = formula(format!("{played} >= {count}"));
                self.on(Event::Update, [Action::If(over, vec![Action::Die])]);
                // Or the last picture would fade into the first.
                let blends = self.definition.flag(Key::CrossFade);
                Some(if blends { format!("Min({played}, {})", count - 1) } else { played })
            }
            Playback::ThenHold => Some(format!("Min({}, {})", self.pictures_played(), count - 1)),
            Playback::Loop => Some(self.pictures_played()),
            Playback::LoopFromAny => {
                Some(format!("Floor({}) + {}", self.variable("first", any), self.pictures_played()))
            }
            Playback::ThenHoldAny => {
                let (played, held) = (self.pictures_played(), self.variable("held", any));
                Some(format!("If({played} < {count}, Min({played}, {}), Floor({held}))", count - 1))
            }
        }
    }

    fn pictures_played(&mut self) -> String {
        let definition = self.definition;
        let steps_per_second = if self.dialect == Dialect::Early { 1000.0 } else { 900.0 };
        let steps = definition.number(Key::AnimSpeed);
        let rate = if steps > 0.0 { steps_per_second / steps } else { TICK.recip().round() };
        let full_speed = definition.number(Key::AnimFriction) * UNIT;
        let stops = definition.flag(Key::StopAnimOnImpact) && definition.flag(Key::CollideFloor);
        if !stops && full_speed <= 0.0 {
            return format!("{rate} * age + {SLACK}");
        }
        let mut rate =
            if stops { self.variable(PICTURE_RATE, rate.into()) } else { rate.to_string() };
        if full_speed > 0.0 {
            rate += &format!(" * Min(velocity.length / {full_speed}, 1)");
        }
        let played = self.variable("played", SLACK.into());
        let advanced = formula(format!("{played} + dt * {rate}"));
        self.on(Event::Update, [Action::Set(played.clone(), advanced)]);
        played
    }
}
