use std::fmt;

use bevy_reflect::Reflect;
use serde::{Deserialize, Serialize};

use super::{is_default, is_one, one};
use crate::{ColorValue, Modifier, Scalar};

/// Something that happens to a particle, and runs its class's list of [`Action`]s.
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
    /// It dies, for any reason but a despawn, a reload or the loss of its player.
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
    /// Sent by the game. A player is sent this when it is spawned, unless asked to wait.
    Start,
    /// Sent by the game.
    Stop,
    /// Any other name, sent by the game or by [`Action::Raise`].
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
#[serde(deny_unknown_fields)]
pub enum Action {
    /// Assigns a number variable: `Set("size", "size + 2 * dt")`.
    Set(String, Scalar),
    /// Assigns a colour variable.
    SetColor(String, ColorValue),
    /// Applies a force for this step.
    Apply(Modifier),
    /// Moves by its velocity for this step. For [`Motion::Manual`](crate::Motion::Manual).
    Move,
    /// At a hit, mirrors the velocity and keeps this share of it, both as the surface sees it.
    Bounce(Scalar),
    /// Stops for good, where it is. After a hit on one of the game's colliders, it moves with that.
    Stick,
    /// At a hit in the game's world, tells the game to hurt what was hit.
    Damage {
        /// In the game's own units.
        amount: Scalar,
        /// The game's name for this sort of harm. Default: empty.
        #[serde(default, skip_serializing_if = "is_default")]
        kind: String,
    },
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
    /// Makes children of its own class here, one `generation` later. They have its velocity, its
    /// variables and the random draws of its look.
    Split {
        /// It splits only if its `generation` is below this.
        generations: u32,
        /// The chance, from 0 to 1, that it splits. Default: 1.
        #[serde(default = "one", skip_serializing_if = "is_one")]
        chance: Scalar,
        /// How many children; a fraction is the chance of one more. Default: 1.
        #[serde(default = "one", skip_serializing_if = "is_one")]
        count: Scalar,
        /// Multiplies each child's speed. Default: 1.
        #[serde(default = "one", skip_serializing_if = "is_one")]
        speed: Scalar,
        /// Degrees by which each child's direction is tilted, to any side. Default: 0.
        #[serde(default, skip_serializing_if = "is_default")]
        tilt: Scalar,
        /// Seconds for each child to live. Default: the class's lifetime.
        #[serde(default, skip_serializing_if = "is_default")]
        lifetime: Option<Scalar>,
    },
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
