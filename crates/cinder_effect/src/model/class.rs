use std::collections::BTreeMap;

use bevy_reflect::Reflect;
use serde::{Deserialize, Serialize};

use super::{is_default, is_one};
use crate::{Action, ColorValue, Emitter, Event, Look, Modifier, Scalar, ron_form::unique_keys};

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
    /// How velocity becomes movement. Default: [`Motion::Euler`].
    #[serde(skip_serializing_if = "is_default")]
    pub motion: Motion,
    /// Carries particles along as the player moves and turns, unless their parent was a particle
    /// that is not carried. Default: `false`, which leaves them behind.
    #[serde(skip_serializing_if = "is_default")]
    pub attached: bool,
    /// Gives each particle axes of its own, with +Y as its heading; its emitters aim along them.
    /// Default: `false`, for world axes, and velocity as the heading.
    #[serde(skip_serializing_if = "is_default")]
    pub oriented: bool,
    /// State that each particle keeps, set at birth in this order.
    #[serde(skip_serializing_if = "is_default")]
    pub variables: Vec<Variable>,
    /// Forces, applied every tick: attractors first, then the rest in this order.
    #[serde(skip_serializing_if = "is_default")]
    pub modifiers: Vec<Modifier>,
    /// How it is drawn; `None` for not at all. Default: a soft white dot.
    pub look: Option<Look>,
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
            motion: Motion::default(),
            attached: false,
            oriented: false,
            variables: Vec::new(),
            modifiers: Vec::new(),
            look: Some(Look::default()),
            emitters: Vec::new(),
            on: BTreeMap::new(),
            switched_off: Vec::new(),
        }
    }
}

impl Class {
    /// Every action of every event, nested ones included.
    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        self.on.values().flat_map(|list| Action::flatten(list))
    }

    /// The names of the classes that this one emits or spawns.
    pub fn children(&self) -> impl Iterator<Item = &str> {
        let spawned = self.actions().filter_map(|action| match action {
            Action::Spawn(class) => Some(class.as_str()),
            _ => None,
        });
        self.emitters.iter().map(|emitter| emitter.class.as_str()).chain(spawned)
    }

    /// The same names as [`Class::children`], for renaming.
    pub fn children_mut(&mut self) -> Vec<&mut String> {
        let mut names: Vec<_> =
            self.emitters.iter_mut().map(|emitter| &mut emitter.class).collect();
        let mut pending: Vec<&mut Action> = self.on.values_mut().flatten().collect();
        while let Some(action) = pending.pop() {
            match action {
                Action::Spawn(class) => names.push(class),
                Action::If(_, list) | Action::Group(list) => pending.extend(list),
                _ => {}
            }
        }
        names
    }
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
