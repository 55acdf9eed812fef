use std::collections::BTreeMap;

use bevy_reflect::Reflect;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{is_default, is_one, is_true};
use crate::{
    Action, Collider, ColorValue, Emitter, Event, Field, FlyBy, KillVolume, Layers, Light, Look,
    Modifier, RonValue, Scalar, Seek, ron_form::unique_keys,
};

/// A kind of particle.
#[derive(Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Class {
    /// Seconds to live, read once at birth; `inf` for no limit. Default: 1.
    #[serde(skip_serializing_if = "is_one")]
    pub lifetime: Scalar,
    /// When in a tick the lifetime runs out. Default: [`Expiry::PastLifetime`].
    #[serde(skip_serializing_if = "is_default")]
    pub expiry: Expiry,
    /// Lets a birth take over the entity of a particle that dies in the same tick, which is much
    /// cheaper. An `Entity` that you kept may then name a new particle. Default: `false`.
    #[serde(skip_serializing_if = "is_default")]
    pub decorative: bool,
    /// The least level of detail at which it is born, unless it
    /// or a descendant [affects the game](Self::affects_game). Default: [`Detail::Low`].
    #[serde(skip_serializing_if = "is_default")]
    pub detail: Detail,
    /// When no more particles fit, a birth takes the place of the oldest with a lower priority. Among
    /// equals, decorative ones give way. Default: 0.
    #[serde(skip_serializing_if = "is_default")]
    pub priority: i32,
    /// Each owner has one at most: another birth only sets the age of that one back. Default: `false`.
    #[serde(skip_serializing_if = "is_default")]
    pub one_per_owner: bool,
    /// How velocity becomes movement. Default: [`Motion::Euler`].
    #[serde(skip_serializing_if = "is_default")]
    pub motion: Motion,
    /// Carries particles along as the player moves and turns, unless their parent was a particle
    /// that is not carried. Those born on a body or on what was hit may move with that. Default: `false`, which leaves them behind.
    #[serde(skip_serializing_if = "is_default")]
    pub attached: bool,
    /// Keeps each particle on the one that it is [linked](crate::Link) to, while that lasts.
    /// Default: `false`.
    #[serde(skip_serializing_if = "is_default")]
    pub rides_link: bool,
    /// Gives each particle axes of its own, with +Y as its heading; its emitters aim along them.
    /// Default: `false`, for world axes, and velocity as the heading.
    #[serde(skip_serializing_if = "is_default")]
    pub oriented: bool,
    /// Turns each particle's axes steadily, which makes it oriented. Default: none.
    #[serde(skip_serializing_if = "is_default")]
    pub tumble: Option<Tumble>,
    /// State that each particle keeps, set at birth in this order.
    #[serde(skip_serializing_if = "is_default")]
    pub variables: Vec<Variable>,
    /// How each particle picks a target. Default: its link is its target.
    #[serde(skip_serializing_if = "is_default")]
    pub seek: Option<Seek>,
    /// Forces, applied every tick: attractors first, then the rest in this order.
    #[serde(skip_serializing_if = "is_default")]
    pub modifiers: Vec<Modifier>,
    /// What its fields, attractors, colliders, kill volumes and `time` count from. Default:
    /// [`Origin::Player`].
    #[serde(skip_serializing_if = "is_default")]
    pub origin: Origin,
    /// Forces around its origin, applied in this order before the modifiers.
    #[serde(skip_serializing_if = "is_default")]
    pub fields: Vec<Field>,
    /// Surfaces around its origin that only this class hits.
    #[serde(skip_serializing_if = "is_default")]
    pub colliders: Vec<Collider>,
    /// Spaces around its origin in which it dies.
    #[serde(skip_serializing_if = "is_default")]
    pub kill_volumes: Vec<KillVolume>,
    /// The layers on which the game's fields and kill volumes reach it. Default: `[0]`.
    #[serde(skip_serializing_if = "is_default")]
    pub layers: Layers,
    /// The layers of the game's colliders that it hits. Default: all.
    #[serde(skip_serializing_if = "Layers::is_all")]
    pub hits_layers: Layers,
    /// Lets it hit whoever shot it. Default: `false`.
    #[serde(skip_serializing_if = "is_default")]
    pub hits_shooter: bool,
    /// It hits characters as a ball of this many metres' radius, and all else as a point. Default: 0.
    #[serde(skip_serializing_if = "is_default")]
    pub hit_radius: f32,
    /// Its owner is its host's, which for a player is the shooter. Without this, it and its
    /// descendants have none. Default: `true`.
    #[serde(skip_serializing_if = "is_true")]
    pub owned: bool,
    /// Tells the game of each hit in its world. Default: yes, unless it is decorative.
    #[serde(skip_serializing_if = "is_default")]
    pub reports_hits: Option<bool>,
    /// The game's own components to give each particle, by the names that the game registered.
    #[serde(skip_serializing_if = "is_default", deserialize_with = "unique_keys")]
    pub components: BTreeMap<String, RonValue>,
    /// Numbers for the game to read, such as how far off its characters should dodge it.
    #[serde(skip_serializing_if = "is_default", deserialize_with = "unique_keys")]
    pub hints: BTreeMap<String, f32>,
    /// Default: none.
    #[serde(skip_serializing_if = "is_default")]
    pub fly_by: Option<FlyBy>,
    /// How it is drawn; `None` for not at all. Default: a soft white dot.
    pub look: Option<Look>,
    /// A light that each particle carries. Default: none.
    #[serde(skip_serializing_if = "is_default")]
    pub light: Option<Light>,
    /// Emitters that each particle carries.
    #[serde(skip_serializing_if = "is_default")]
    pub emitters: Vec<Emitter>,
    /// The actions to run at each event, in order.
    #[serde(skip_serializing_if = "is_default", deserialize_with = "unique_keys")]
    pub on: BTreeMap<Event, Vec<Action>>,
    /// Places in the [`Event::Update`] list that start switched off. See [`Action::Switch`].
    #[serde(skip_serializing_if = "is_default")]
    pub switched_off: Vec<usize>,
}

impl Default for Class {
    fn default() -> Self {
        Self {
            lifetime: Scalar::ONE,
            expiry: Expiry::default(),
            decorative: false,
            detail: Detail::default(),
            priority: 0,
            one_per_owner: false,
            motion: Motion::default(),
            attached: false,
            rides_link: false,
            oriented: false,
            variables: Vec::new(),
            tumble: None,
            seek: None,
            modifiers: Vec::new(),
            origin: Origin::default(),
            fields: Vec::new(),
            colliders: Vec::new(),
            kill_volumes: Vec::new(),
            layers: Layers::default(),
            hits_layers: Layers::ALL,
            hits_shooter: false,
            hit_radius: 0.0,
            owned: true,
            reports_hits: None,
            components: BTreeMap::new(),
            hints: BTreeMap::new(),
            fly_by: None,
            look: Some(Look::default()),
            light: None,
            emitters: Vec::new(),
            on: BTreeMap::new(),
            switched_off: Vec::new(),
        }
    }
}

/// A level of detail, which the game sets.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Reflect, Serialize, Deserialize,
)]
pub enum Detail {
    /// The least.
    #[default]
    Low,
    /// More.
    Medium,
    /// Everything.
    High,
}

/// The place, axes and moment that a particle's surroundings count from. One that is set by an
/// attached particle moves with the player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect, Serialize, Deserialize)]
pub enum Origin {
    /// Its player, since that was last started.
    #[default]
    Player,
    /// Its host, as that stood at its birth, as suits the debris of a blast. If the host's origin
    /// is `Host` too, it shares that. Its `time` goes on from a host whose origin is not `Player`.
    Host,
    /// Itself, at its birth.
    Birth,
}

/// A steady turning of a particle's axes. For a picture on the screen, see [`Look::spin`].
#[derive(Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tumble {
    /// Degrees a second, anticlockwise as seen from the tip of the axis. Default: 0.
    pub speed: Scalar,
    /// Degrees that it is already turned at birth. Default: 0.
    #[serde(skip_serializing_if = "is_default")]
    pub angle: Scalar,
    /// On the particle's own axes; any length. Default: a random one for each particle.
    #[serde(skip_serializing_if = "is_default")]
    pub axis: Option<Vec3>,
    /// Turns half of the particles the other way. Default: `false`.
    #[serde(skip_serializing_if = "is_default")]
    pub either_way: bool,
}

/// A named piece of state on each particle, with its value at birth.
#[derive(Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
pub enum Variable {
    /// A number, which formulas read by name.
    Number(String, Scalar),
    /// A colour.
    Color(String, ColorValue),
}

impl Variable {
    /// The variable's name.
    pub fn name(&self) -> &str {
        let (Self::Number(name, _) | Self::Color(name, _)) = self;
        name
    }
}

/// When in a tick a particle's lifetime runs out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect, Serialize, Deserialize)]
pub enum Expiry {
    /// Before moving, in the tick that takes its age past its lifetime.
    #[default]
    PastLifetime,
    /// Before moving, in the tick that brings its age to its lifetime or past it.
    AtLifetime,
    /// After moving and its `Update` list, once less than a tick of its life is left.
    AfterLastStep,
}

/// How a particle's velocity becomes movement.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect, Serialize, Deserialize)]
pub enum Motion {
    /// Forces change the velocity, then the particle moves at the new velocity.
    #[default]
    Euler,
    /// It moves at the mean of the old and new velocities, which is exact for a constant force.
    Trapezoid,
    /// It has a velocity, but only [`Action::Move`] applies it.
    Manual,
    /// It has no velocity.
    Still,
}
