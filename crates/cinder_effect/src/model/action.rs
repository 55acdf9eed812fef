use std::fmt;

use bevy_reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::{ColorValue, Modifier, Scalar};

/// Something that happens to a particle, and runs its class's list of [`Action`]s.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Reflect, Serialize, Deserialize)]
#[reflect(Hash, PartialEq)]
pub enum Event {
    /// It is born.
    Create,
    /// Every step. A tick is cut into steps at each firing of the particle's emitters. In every
    /// other list, `dt` is 0.
    Update,
    /// Its lifetime runs out. It then dies, unless the list gives it more time.
    Expire,
    /// It dies, for any reason but a despawn, a reload or the loss of its player.
    Die,
    /// It meets the game's world. Only a class with this list collides, and a particle passes
    /// through unless the list does something about it.
    HitWall,
    /// A step ends with all of its emitters off.
    EmittersOff,
    /// Sent by the game. A player is sent this when it is spawned, unless asked to wait.
    Start,
    /// Sent by the game.
    Stop,
    /// Any other name, sent by the game or by [`Action::Raise`].
    Named(String),
}

impl From<&str> for Event {
    fn from(name: &str) -> Self {
        let known = [
            Self::Create,
            Self::Update,
            Self::Expire,
            Self::Die,
            Self::HitWall,
            Self::EmittersOff,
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

/// One thing that a particle does at an [`Event`]. Conditions hold when they are not 0.
#[derive(Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(no_field_bounds)]
pub enum Action {
    /// Assigns a number variable: `Set("size", "size + 2 * dt")`.
    Set(String, Scalar),
    /// Assigns a colour variable.
    SetColor(String, ColorValue),
    /// Applies a force for this step.
    Apply(Modifier),
    /// Moves by its velocity for this step. For [`Motion::Manual`](crate::Motion::Manual).
    Move,
    /// At a hit, mirrors the velocity and keeps this share of it.
    Bounce(Scalar),
    /// Stops for good, where it is.
    Stick,
    /// Dies, which ends the list.
    Die,
    /// Sets the seconds that it has left; `inf` for no limit.
    LiveFor(Scalar),
    /// Fades from its present opacity over this many seconds, then dies with no `Expire` event.
    /// Does nothing if it is already fading, and dies at once if it is already transparent.
    FadeOut(Scalar),
    /// Draws it again after [`Action::Hide`].
    Show,
    /// Stops drawing it. All else goes on.
    Hide,
    /// Makes one particle of a class here, at rest, with this one's axes. In a file this may also
    /// be `other.fx.ron#class`, or the path of a whole effect.
    Spawn(String),
    /// Switches on the emitter at this place in the class's list, from its beginning.
    StartEmitter(usize),
    /// Switches off the emitter at this place.
    StopEmitter(usize),
    /// Fires the emitter at this place this many times, even if it is off.
    Fire(usize, u32),
    /// Switches the action at this place in the `Update` list on if the condition holds, else off.
    Switch(usize, Scalar),
    /// Runs these actions if the condition holds.
    If(Scalar, Vec<Action>),
    /// Runs these actions, which count as one for [`Action::Switch`].
    Group(Vec<Action>),
    /// Skips the rest of the event's list.
    EndList,
    /// Runs another event's list now, unless the particle is already in the middle of that list.
    Raise(Event),
}

impl Action {
    /// The actions of `list`, with those nested in them.
    pub fn flatten(list: &[Action]) -> impl Iterator<Item = &Action> {
        let mut pending: Vec<&Action> = list.iter().rev().collect();
        std::iter::from_fn(move || {
            let action = pending.pop()?;
            if let Self::If(_, nested) | Self::Group(nested) = action {
                pending.extend(nested.iter().rev());
            }
            Some(action)
        })
    }
}
