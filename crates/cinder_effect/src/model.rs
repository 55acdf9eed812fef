//! The data that describes an effect.

mod action;
mod class;
mod collider;
mod color;
mod controller;
mod custom;
mod emitter;
mod event;
mod field;
mod harm;
mod impacts;
mod layers;
mod light;
mod look;
mod modifier;
mod scalar;
mod seek;
mod sound;
mod walk;

use std::collections::BTreeMap;

use bevy_reflect::Reflect;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::ron_form::unique_keys;

pub use action::{Action, Recipient};
pub use class::{Class, Detail, Expiry, Motion, Origin, Tumble, Variable};
pub use collider::{Collider, KillVolume, Solid};
pub use color::{ColorValue, Rgba};
pub use controller::{Controller, Cycle};
pub use custom::RonValue;
pub use emitter::{Axes, Axis, BodyPart, Direction, Emitter, Link, MeshPart, Rate, Shape, Start};
pub use event::Event;
pub use field::{Field, FieldKind, Symmetry};
pub use harm::{Blast, Falloff, Weight};
pub use impacts::{ImpactEntry, ImpactTableDef};
pub use layers::Layers;
pub use light::Light;
pub use look::*;
pub use modifier::Modifier;
pub use scalar::Scalar;
pub use seek::{Among, PreferAhead, Seek, Targets};
pub use sound::{Clip, FlyBy, Sound};

/// The newest version of the `.fx.ron` form, and the one that is written.
pub const VERSION: u32 = 1;

/// The length of one tick of the simulation, in seconds.
pub const TICK: f32 = 1.0 / 60.0;

/// Seconds within which an age counts as equal to a lifetime, since ages are sums of rounded ticks.
pub const EXPIRY_SLACK: f32 = 5e-4;

/// The definition of an effect.
#[derive(Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Effect")]
pub struct EffectDef {
    /// The version of the form. Default: [`VERSION`].
    pub version: u32,
    /// Numbers that formulas read and each player may set, with their defaults.
    #[serde(skip_serializing_if = "is_default", deserialize_with = "unique_keys")]
    pub parameters: BTreeMap<String, f32>,
    /// The path of the impact table for its [`Action::Impact`]s, which comes before the game's own.
    /// Default: none.
    #[serde(skip_serializing_if = "is_default")]
    pub impacts: Option<String>,
    /// The emitters on the player itself.
    pub emitters: Vec<Emitter>,
    /// The kinds of particle, by name.
    #[serde(deserialize_with = "unique_keys")]
    pub classes: BTreeMap<String, Class>,
}

impl Default for EffectDef {
    fn default() -> Self {
        Self {
            version: VERSION,
            parameters: BTreeMap::new(),
            impacts: None,
            emitters: Vec::new(),
            classes: BTreeMap::new(),
        }
    }
}

impl EffectDef {
    /// Adds a parameter with its default.
    pub fn with_parameter(mut self, name: impl Into<String>, default: f32) -> Self {
        self.parameters.insert(name.into(), default);
        self
    }

    /// Adds an emitter to the player.
    pub fn with_emitter(mut self, emitter: Emitter) -> Self {
        self.emitters.push(emitter);
        self
    }

    /// Adds a class.
    pub fn with_class(mut self, name: impl Into<String>, class: Class) -> Self {
        self.classes.insert(name.into(), class);
        self
    }

    /// The classes that can be born from those named in `from`, these included, each once.
    pub fn reachable<'a>(
        &'a self,
        from: impl IntoIterator<Item = &'a str>,
    ) -> Vec<(&'a str, &'a Class)> {
        let mut seen = std::collections::HashSet::new();
        let mut found = Vec::new();
        let mut pending: Vec<&str> = from.into_iter().collect();
        while let Some(name) = pending.pop() {
            if let Some(class) = self.classes.get(name).filter(|_| seen.insert(name)) {
                found.push((name, class));
                pending.extend(class.children());
            }
        }
        found
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn is_one(value: &Scalar) -> bool {
    *value == Scalar::ONE
}

fn is_up(axis: &Vec3) -> bool {
    *axis == Vec3::Y
}

fn one() -> Scalar {
    Scalar::ONE
}

fn is_true(value: &bool) -> bool {
    *value
}
