use std::fmt;

use bevy_reflect::Reflect;
use serde::{Deserialize, Serialize};

/// Something that happens to a particle, and runs its class's list of [`Action`](crate::Action)s.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Reflect, Serialize, Deserialize)]
#[reflect(Hash, PartialEq)]
pub enum Event {
    /// It is born.
    Create,
    /// Every step. A tick is cut into steps at each firing of the particle's emitters, and at
    /// each hit unless its motion is manual. In every
    /// other list, `dt` is 0.
    Update,
    /// Its lifetime runs out. It then dies, unless the list gives it more time.
    Expire,
    /// It dies, for any reason but a despawn, a reload or the loss of its player. Sending or
    /// raising this event kills it.
    Die,
    /// It meets something solid in the game's world. Only a class with this list looks for such
    /// hits, and a particle passes through unless the list does something about it.
    HitWall,
    /// The same for a character.
    HitCharacter,
    /// The same for water, from outside.
    EnterWater,
    /// The same for water, from within.
    LeaveWater,
    /// A step ends with all of its emitters off.
    EmittersOff,
    /// The particle that it is [linked](crate::Link) to has died, or has cut its links.
    LinkLost,
    /// [`Action::FindTarget`](crate::Action::FindTarget) finds a target while it has none.
    TargetFound,
    /// Sent by the game. A player is sent this when it is spawned, unless asked to wait.
    Start,
    /// Sent by the game.
    Stop,
    /// Any other name, sent by the game or another particle, or run by [`Action::Raise`](crate::Action::Raise).
    Named(String),
}

impl Event {
    /// The events that the game's world raises.
    pub const HITS: [Self; 4] =
        [Self::HitWall, Self::HitCharacter, Self::EnterWater, Self::LeaveWater];
}

impl From<&str> for Event {
    fn from(name: &str) -> Self {
        let known = [
            Self::Create,
            Self::Update,
            Self::Expire,
            Self::Die,
            Self::HitWall,
            Self::HitCharacter,
            Self::EnterWater,
            Self::LeaveWater,
            Self::EmittersOff,
            Self::LinkLost,
            Self::TargetFound,
            Self::Start,
            Self::Stop,
        ];
        known
            .into_iter()
            .find(|event| event.to_string() == name)
            .unwrap_or_else(|| Self::Named(name.to_owned()))
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Named(name) => f.write_str(name),
            known => write!(f, "{known:?}"),
        }
    }
}
