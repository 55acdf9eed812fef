//! The components of a particle. Each has only those that its class needs.
//!
//! Query them, change them, add your own, or despawn the entity. Removing one of these ends the
//! particle. The simulation writes whole slices and does not mark them as changed, so `Changed`
//! filters do not see its work.

use std::sync::Arc;

use bevy::prelude::*;
use bytemuck::{Pod, Zeroable};
use cinder_effect::Sound;
use smallvec::SmallVec;

use crate::{
    ClassId, SlotId,
    emit::Timer,
    random,
    ties::{Child, Sighting},
};

/// Marks a particle, and ties it to its class and its player.
#[derive(Component, Clone, Copy, Debug, Default)]
#[component(clone_behavior = Ignore)]
pub struct Particle {
    pub(crate) slot: SlotId,
    pub(crate) seed: u32,
    /// The class above the [`Flag`]s, as every pass reads this.
    bits: u32,
}

#[derive(Clone, Copy)]
pub(crate) enum Flag {
    Dead = 1,
    Hidden = 1 << 1,
    Stuck = 1 << 2,
    Fading = 1 << 3,
    Attached = 1 << 4,
    FromPlayer = 1 << 5,
    /// A hit's list has turned it aside.
    Deflected = 1 << 6,
    /// It passes through everything.
    Intangible = 1 << 7,
    FacesVelocity = 1 << 8,
    Ownerless = 1 << 9,
    /// Another particle may be tied to it.
    Watched = 1 << 10,
    CutsLinks = 1 << 11,
    /// Its `LinkLost` list has yet to run.
    LostLink = 1 << 12,
    Underwater = 1 << 13,
    FlewBy = 1 << 14,
}

const FLAG_BITS: u32 = 15;

impl Particle {
    pub(crate) fn new(class: ClassId, slot: SlotId, seed: u32) -> Self {
        Self { slot, seed, bits: class.0 << FLAG_BITS }
    }

    /// Its class. Look it up in [`ParticleClasses`](crate::ParticleClasses).
    #[inline]
    pub fn class(&self) -> ClassId {
        ClassId(self.bits >> FLAG_BITS)
    }

    /// Its player's place in [`Slots`](crate::Slots).
    #[inline]
    pub fn slot(&self) -> SlotId {
        self.slot
    }

    /// A random number that is fixed at birth, and repeats with the player's seed.
    #[inline]
    pub fn seed(&self) -> u32 {
        self.seed
    }

    /// A draw from 0 up to 1 that is fixed at birth. Each `salt` gives a draw of its own.
    #[inline]
    pub fn random(&self, salt: u32) -> f32 {
        random::uniform(self.seed, random::derive(salt, 0))
    }

    /// Whether it has died in this tick. No system outside the tick sees a dead particle.
    #[inline]
    pub fn is_dead(&self) -> bool {
        self.has(Flag::Dead)
    }

    /// Whether an action has hidden it.
    #[inline]
    pub fn is_hidden(&self) -> bool {
        self.has(Flag::Hidden)
    }

    /// Whether its player carries it along.
    #[inline]
    pub fn is_attached(&self) -> bool {
        self.has(Flag::Attached)
    }

    #[inline]
    pub(crate) fn has(&self, flag: Flag) -> bool {
        self.bits & flag as u32 != 0
    }

    #[inline]
    pub(crate) fn set(&mut self, flag: Flag, on: bool) {
        self.bits = self.bits & !(flag as u32) | if on { flag as u32 } else { 0 };
    }
}

macro_rules! plain {
    ($($(#[$doc:meta])* $name:ident($inner:ty);)*) => {$(
        $(#[$doc])*
        #[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut, Reflect)]
        #[reflect(Component)]
        #[repr(transparent)]
        pub struct $name(pub $inner);
    )*};
}

plain! {
    /// The seconds that the particle advances in this tick: 0 when its player is paused or asleep,
    /// and less than a tick when it is newborn. After a hit, it is what is left. Modifiers use this, never
    /// `Time`.
    Step(f32);
    /// Seconds since birth, as of the end of this tick.
    Age(f32);
    /// The age at which it expires, in seconds; may be infinite.
    Lifetime(f32);
    /// Metres, in the world.
    #[derive(Pod, Zeroable)]
    Position(Vec3);
    /// Metres a second, on world axes.
    #[derive(Pod, Zeroable)]
    Velocity(Vec3);
    /// The axes of an oriented particle, in the world. +Y is its heading.
    Orientation(Quat);
    /// The full width and height that it is drawn at, in metres, before its player's scale.
    ///
    /// This, [`Tint`], [`Roll`] and [`Frame`] are set at birth, and again each tick only where the
    /// class's look changes them.
    Size(Vec2);
    /// Red, green and blue in sRGB, where above 1 is overbright, and then opacity.
    Tint(Vec4);
    /// Radians anticlockwise, as seen from its front.
    Roll(f32);
    /// The flipbook frame that it shows, counted from 0. The fraction is the way to the next.
    Frame(f32);
    /// How many splits lie between it and a particle that was emitted, in a class that splits.
    Generation(u32);
}

/// The light that a particle carries, before its player's scale and tint. It is set as [`Size`] is.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Component)]
pub struct Glow {
    /// Red, green and blue in sRGB.
    pub color: Vec3,
    /// As for Bevy's `PointLight`.
    pub lumens: f32,
    /// Metres beyond which it lights nothing.
    pub range: f32,
}

/// What is cut off a quad and how far it is moved, in shares of its width. It is set as [`Size`] is.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Component)]
pub struct Cropping {
    /// Off the picture's left.
    pub left: f32,
    /// Off its right.
    pub right: f32,
    /// To the right.
    pub slide: f32,
}

/// The sound that a particle loops, if any, in a class with a `LoopSound` action.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct LoopingSound(pub Option<Arc<Sound>>);

/// The collider that a particle moves with, if any, in a class that can be stuck or attached.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Perch(pub Option<Entity>);

/// A particle's place in a ribbon. The oldest comes first, and `firing` and `index` settle ties.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Strand {
    /// The same for the particles of one player that are joined.
    pub band: u32,
    /// The firing of its emitter that made it.
    pub firing: u32,
    /// Its place among the particles of that firing.
    pub index: u32,
    /// Where it was born, in metres on its host's axes.
    pub offset: Vec3,
}

/// Marks the particles that an [extra tick](crate::ParticleClock::is_catching_up) is run for.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct CatchingUp;

/// Marks the particles of a player that [sleeps](crate::WhenUnseen). Their `Step` is zero, and
/// Cinder neither runs nor draws them.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Asleep;

/// What the random draws of its look come from, which splitting hands on.
#[derive(Component, Clone, Default)]
pub(crate) struct LookSeed(pub u32);

/// What its class's fields and `time` count from, where that is not simply its player.
#[derive(Component, Clone, Copy, Default)]
pub(crate) struct OwnOrigin {
    /// In the world, or else on the player's axes, before its scale.
    pub pose: Isometry3d,
    pub on_player: bool,
    /// Its `time` less its age.
    pub time_ahead: f32,
}

/// The velocity before this tick's forces.
#[derive(Component, Clone, Default)]
pub(crate) struct StartVelocity(pub Vec3);

/// The first places of the class's variables, in their declared order. A colour takes four.
#[derive(Component, Clone, Default)]
pub(crate) struct Variables(pub [f32; Self::PLACES]);

impl Variables {
    pub const PLACES: usize = 8;
}

/// The rest, in the few classes that have more. They are kept apart as they are slower to reach.
#[derive(Component, Clone, Default)]
pub(crate) struct MoreVariables(pub SmallVec<[f32; 8]>);

/// One timer for each of the class's emitters.
#[derive(Component, Clone, Default)]
pub(crate) struct Timers(pub SmallVec<[Timer; 1]>);

/// A bit for each action of the `Update` list that is switched off.
#[derive(Component, Clone, Default)]
pub(crate) struct SwitchedOff(pub u64);

/// While fading, the opacity for each second that is left.
#[derive(Component, Clone, Default)]
pub(crate) struct FadeRate(pub f32);

#[derive(Component, Clone, Default)]
pub(crate) struct Linked(pub Option<Sighting>);

#[derive(Component, Clone, Default)]
pub(crate) struct Target(pub Option<Sighting>);

/// One for each of the class's emitters.
#[derive(Component, Clone, Default)]
pub(crate) struct Newest(pub SmallVec<[Child; 1]>);

/// How far an `Orbit` holds it from its path.
#[derive(Component, Clone, Default)]
pub(crate) struct OffPath(pub Vec3);

/// The characters that it has hurt.
#[derive(Component, Clone, Default)]
pub(crate) struct Victims(SmallVec<[Entity; 2]>);

impl Victims {
    /// Returns whether it is new.
    pub fn add(&mut self, character: Entity) -> bool {
        let is_new = !self.0.contains(&character);
        self.0.extend(is_new.then_some(character));
        is_new
    }
}

/// Where an attached particle is on its player. Keeping this stops rounding from building up.
#[derive(Component, Clone, Default)]
pub(crate) struct Anchor {
    /// On the player's axes, before its scale.
    pub local: Vec3,
    /// The world position that `local` stood for when last carried.
    pub placed: Vec3,
}
