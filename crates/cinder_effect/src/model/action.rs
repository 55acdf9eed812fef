use std::collections::BTreeMap;

use bevy_reflect::Reflect;
use serde::{Deserialize, Serialize};

use super::{is_default, is_one, one};
use crate::{Axes, Blast, ColorValue, Emitter, Event, Modifier, Scalar, Sound, Weight};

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
    /// Puts it at these metres in the world.
    SetPosition(Scalar, Scalar, Scalar),
    /// Sets its velocity, in m/s on world axes.
    SetVelocity(Scalar, Scalar, Scalar),
    /// Sets its speed in m/s, and keeps its direction. At rest, that is its heading.
    SetSpeed(Scalar),
    /// Adds to its velocity at once.
    Push {
        /// In m/s.
        by: [Scalar; 3],
        /// Default: [`Axes::Host`], its own.
        #[serde(default, skip_serializing_if = "is_default")]
        axes: Axes,
    },
    /// Turns its axes at once: `Turn(axis: (0, 1, 0), degrees: "90 * dt")`.
    Turn {
        /// Any length.
        axis: [Scalar; 3],
        /// Anticlockwise, as seen from the tip of the axis.
        degrees: Scalar,
        /// Those of `axis`. Default: [`Axes::Host`], its own.
        #[serde(default, skip_serializing_if = "is_default")]
        axes: Axes,
        /// Turns its velocity too. Default: `false`.
        #[serde(default, skip_serializing_if = "is_default")]
        velocity: bool,
    },
    /// Holds it beside its path, which begins on its host. A growing angle makes a spiral.
    Orbit {
        /// Around its velocity, from +X toward +Z of [`Axes::Velocity`].
        degrees: Scalar,
        /// Metres off the path. Default: as far as it now is.
        #[serde(default, skip_serializing_if = "is_default")]
        radius: Option<Scalar>,
    },
    /// At a hit, mirrors the velocity and keeps this share of it, both as the surface sees it.
    Bounce(Scalar),
    /// As [`Action::Bounce`], with a share for each part of the velocity.
    Rebound {
        /// Of the part that is into the surface.
        across: Scalar,
        /// Of the rest.
        along: Scalar,
    },
    /// Stops for good, where it is. After a hit on one of the game's colliders, it moves with that.
    Stick,
    /// Lets it hit things if the condition holds, and else makes it pass through all.
    Collide(Scalar),
    /// Looks this many metres along its velocity, and runs these actions if something solid is there.
    /// They take that for a hit, though the particle stays where it is.
    Probe(Scalar, Vec<Action>),
    /// Searches again, as the class's [`seek`](crate::Class::seek) says.
    FindTarget,
    /// Drops its link, with no event.
    Unlink,
    /// Makes the particles that are linked to it lose it.
    CutLinks,
    /// Tells the game to hurt what was hit, or else what it is stuck to, or with a `blast` all around.
    Damage {
        /// In the game's own units.
        amount: Scalar,
        /// The game's name for this sort of harm. Default: empty.
        #[serde(default, skip_serializing_if = "is_default")]
        kind: String,
        /// In the game's own units. Default: 0.
        #[serde(default, skip_serializing_if = "is_default")]
        stun: Scalar,
        /// Metres to move the victim, the way that the particle or the blast goes. A negative one
        /// pulls. Default: 0.
        #[serde(default, skip_serializing_if = "is_default")]
        knockback: Scalar,
        /// Default: none.
        #[serde(default, skip_serializing_if = "is_default")]
        blast: Option<Blast>,
        /// Never hurts its owner. Default: `false`.
        #[serde(default, skip_serializing_if = "is_default")]
        spares_owner: bool,
        /// Passes over a character that it has hit and hurt before. Default: `false`.
        #[serde(default, skip_serializing_if = "is_default")]
        once: bool,
        /// Anything else for the game to know. Default: nothing.
        #[serde(default, skip_serializing_if = "is_default")]
        details: BTreeMap<String, String>,
    },
    /// Tells the game to break the glass around it.
    Shatter {
        /// Metres.
        radius: Scalar,
        /// How fast the pieces fly, in m/s. Default: 0.
        #[serde(default, skip_serializing_if = "is_default")]
        speed: Scalar,
    },
    /// Plays what the impact table has for the surface that was hit, and tells the game.
    Impact {
        /// The table's name for this sort of impact.
        kind: String,
        /// Default: [`Weight::Any`].
        #[serde(default, skip_serializing_if = "is_default")]
        weight: Weight,
        /// Metres off the surface. Default: 0.
        #[serde(default, skip_serializing_if = "is_default")]
        lift: f32,
    },
    /// Plays a sound once, where the particle now is.
    Sound(Sound),
    /// Loops a sound that follows it until it dies, in place of any other.
    LoopSound(Sound),
    /// Ends that.
    StopSound,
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
    /// Fires each of these emitters once: `Emit([(class: "spark", count: 12, axes: Normal)])`.
    Emit(Vec<Emitter>),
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
    /// Fires the emitter at this place this many times, even if it is off. Its interval begins again.
    Fire(usize, u32),
    /// Switches the action at this place in the `Update` list on if the condition holds, else off.
    Switch(usize, Scalar),
    /// Runs these actions if the condition holds.
    If(Scalar, Vec<Action>),
    /// Runs these actions, which count as one for [`Action::Switch`].
    Group(Vec<Action>),
    /// Skips the rest of the event's list.
    EndList,
    /// Runs another event's list now. One that the particle is in the middle of is not run again, and
    /// gives a warning.
    Raise(Event),
    /// Sends another particle an event, which arrives within a tick.
    Send(Recipient, Event),
}

/// Whom an [`Action::Send`] is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Reflect, Serialize, Deserialize)]
pub enum Recipient {
    /// The particle that it is [linked](crate::Link) to.
    Link,
    /// Its [target](crate::Seek), if that is a particle.
    Target,
    /// The newest particle of the emitter at this place in the class's list.
    Newest(usize),
}
