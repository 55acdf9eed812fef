//! What a particle does when it meets an actor, a wall or a floor.

use cinder_effect::{Action, Event, Layers, Scalar};

use super::{
    animation::PICTURE_RATE,
    document::Dialect,
    keys::Key,
    quantity::{UNIT, formula},
    surfaces::PRESSED,
    translate::{Translation, either, when},
};

/// What a bounce keeps of the speed into the surface, beyond `mass`.
const EXTRA_BOUNCE: f32 = 0.05;
/// How often a bullet may ricochet, unless its definition says.
const RICOCHETS: f32 = 2.0;
/// The layer of the colliders that only `bPerPolyCollision` hits.
const DETAIL_LAYER: u32 = 31;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Response {
    Pass,
    Hit,
    Bounce,
    Ricochet,
    Stick,
    /// It sticks, and goes on dealing its damage.
    Press,
}

impl Translation<'_> {
    pub fn response(&self, key: Key) -> Response {
        let definition = self.definition;
        match definition.choice(key) {
            _ if !definition.moves() => Response::Pass,
            0 => Response::Pass,
            4 => Response::Press,
            _ if key == Key::CollideActor && definition.flag(Key::StickOnTarget) => Response::Stick,
            2 | 3 if !definition.flag(Key::Bullet) => Response::Bounce,
            2 | 3 if definition.number(Key::Mass) > 0.0 => Response::Ricochet,
            _ => Response::Hit,
        }
    }

    pub fn add_collision(&mut self) {
        let [actor, wall, floor] =
            [Key::CollideActor, Key::CollideWall, Key::CollideFloor].map(|key| self.answer(key));
        if actor.is_empty() && wall.is_empty() && floor.is_empty() {
            return;
        }
        self.on(Event::HitCharacter, actor);
        self.on(Event::HitWall, either("hit.normal.y > 0.5", floor, "hit.normal.y <= 0.5", wall));
        self.class.hits_shooter =
            self.dialect == Dialect::Released && !self.definition.flag(Key::NoHitSource);
        if !self.definition.flag(Key::PerPolyCollision) {
            self.class.hits_layers = Layers::ALL.without(DETAIL_LAYER);
        }
    }

    /// The list for a hit on what `key` stands for.
    fn answer(&mut self, key: Key) -> Vec<Action> {
        let (definition, response) = (self.definition, self.response(key));
        let is_floor = key == Key::CollideFloor;
        let skips_impact = match key {
            Key::CollideFloor => definition.flag(Key::NoGroundSpawn),
            Key::CollideWall => definition.flag(Key::NoWallSpawn),
            _ => false,
        };
        let mut list = Vec::new();
        match response {
            Response::Pass => return list,
            _ if skips_impact => {}
            Response::Bounce if definition.flag(Key::BounceImpact) => {
                let least = definition.number(Key::BounceImpactThreshold) * UNIT;
                list.extend(when(format!("hit.speed > {least}"), Vec::from_iter(self.impact())));
            }
            Response::Bounce => {}
            _ => list.extend(self.impact()),
        }
        if is_floor && response != Response::Hit && self.has_variable(PICTURE_RATE) {
            list.push(Action::Set(PICTURE_RATE.to_owned(), Scalar::ZERO));
        }
        match response {
            Response::Bounce => {
                let lost = if is_floor { definition.number(Key::Friction) } else { 0.0 };
                let across = (definition.number(Key::Mass) + EXTRA_BOUNCE).max(0.0).into();
                list.push(Action::Rebound { across, along: (1.0 - lost).into() });
            }
            Response::Ricochet => list.extend(self.ricochet()),
            Response::Press if !skips_impact && self.has_variable(PRESSED) => {
                list.extend([Action::Set(PRESSED.to_owned(), Scalar::ONE), Action::Stick])
            }
            Response::Press | Response::Stick => list.push(Action::Stick),
            Response::Hit | Response::Pass => list.extend(self.vanish()),
        }
        list
    }

    fn ricochet(&mut self) -> [Action; 3] {
        let most = self.definition.positive_or(Key::MaxBulletBounces, RICOCHETS);
        let (bounces, mass) =
            (self.variable("bounces", Scalar::ZERO), self.definition.number(Key::Mass));
        let mut stops = format!("{bounces} >= {most}");
        if mass < 1.0 {
            stops += &format!(" or hit.speed > {mass} * velocity.length");
        }
        [
            Action::If(formula(stops), self.vanish()),
            Action::Set(bounces.clone(), formula(format!("{bounces} + 1"))),
            Action::Bounce(Scalar::ONE),
        ]
    }

    /// A hit in its last tick fires its expiry too.
    fn vanish(&self) -> Vec<Action> {
        let expiry =
            self.class.on.contains_key(&Event::Expire).then_some(Action::Raise(Event::Expire));
        let last = when("remaining < 0.016", Vec::from_iter(expiry));
        last.into_iter().chain([Action::Die]).collect()
    }
}
