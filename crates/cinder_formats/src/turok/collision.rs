//! What a particle does when it meets the level.

use cinder_effect::{Action, Event, Scalar};

use super::{animation::PICTURE_RATE, document::Trigger, keys::Key, translate::Translation};

/// What a bounce keeps of the speed into the surface, beyond `mass`.
const EXTRA_BOUNCE: f32 = 0.05;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Response {
    Pass,
    Hit,
    Bounce,
    Stick,
}

impl Translation<'_> {
    fn response(&self, key: Key) -> Response {
        match self.definition.choice(key) {
            0 => Response::Pass,
            2 | 3 if !self.definition.flag(Key::Bullet) => Response::Bounce,
            4 => Response::Stick,
            _ => Response::Hit,
        }
    }

    /// The model has one list for every hit. Floors are most of a level, so theirs is preferred.
    fn leading_key(&self) -> Key {
        if self.definition.flag(Key::CollideFloor) { Key::CollideFloor } else { Key::CollideWall }
    }

    pub fn bounces(&self) -> bool {
        self.response(self.leading_key()) == Response::Bounce
    }

    pub fn add_collision(&mut self) {
        let definition = self.definition;
        let key = self.leading_key();
        let response = self.response(key);
        if response == Response::Pass || !definition.moves() {
            return;
        }
        if self.response(Key::CollideWall) != self.response(Key::CollideFloor) {
            let case = " with another response for walls than for floors";
            self.warn(self.first_on(&[key]), case, "this one serves for both");
        }
        if self.class.variables.iter().any(|variable| variable.name() == PICTURE_RATE) {
            self.on(Event::HitWall, Action::Set(PICTURE_RATE.to_owned(), Scalar::ZERO));
        }
        if response == Response::Bounce {
            return self.add_bounce(key);
        }
        if matches!(definition.choice(key), 2 | 3) && definition.number(Key::Mass) > 0.0 {
            self.warn(self.first_on(&[Key::Mass]), " on a bullet", "it never ricochets");
        }
        self.add_impact(key);
        self.on(
            Event::HitWall,
            if response == Response::Hit { Action::Die } else { Action::Stick },
        );
    }

    fn add_bounce(&mut self, key: Key) {
        let across = (self.definition.number(Key::Mass) + EXTRA_BOUNCE).max(0.0);
        let friction =
            if key == Key::CollideFloor { self.definition.number(Key::Friction) } else { 0.0 };
        if (1.0 - friction - across).abs() > 0.005 {
            let case = " with another loss of speed along the surface than into it";
            let instead = format!("a bounce keeps {across:.2} of the whole speed");
            self.warn(self.first_on(&[key]), case, &instead);
        }
        self.on(Event::HitWall, Action::Bounce(across.into()));
    }

    fn add_impact(&mut self, key: Key) {
        let definition = self.definition;
        let [on_walls, on_floors] =
            [Key::NoWallSpawn, Key::NoGroundSpawn].map(|skip| !definition.flag(skip));
        let fires = if key == Key::CollideFloor { on_floors } else { on_walls };
        let mut blocks = definition.blocks.range(Trigger::Impact(0)..=Trigger::Impact(u8::MAX));
        if blocks.all(|(_, block)| block.is_empty()) {
            return;
        }
        if on_walls != on_floors && key == Key::CollideFloor && definition.flag(Key::CollideWall) {
            let skip = self.first_on(&[Key::NoWallSpawn, Key::NoGroundSpawn]);
            self.warn(skip, " alone", "walls count as floors");
        }
        if fires {
            self.spawn_at(Trigger::Impact(0), Event::HitWall);
            let others = definition.blocks.range(Trigger::Impact(1)..=Trigger::Impact(u8::MAX));
            let other = others.map(|(_, block)| block).find(|block| !block.is_empty());
            let instead = "every surface counts as `[0]`";
            self.warn(other.map(|block| block.key), " for a surface other than 0", instead);
        }
    }
}
