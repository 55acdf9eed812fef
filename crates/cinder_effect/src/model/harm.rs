//! The details of what particles do to the game's world.

use bevy_reflect::Reflect;
use serde::{Deserialize, Serialize};

use super::is_default;
use crate::Scalar;

/// Spreads an [`Action::Damage`](crate::Action::Damage) over the characters around a particle,
/// except for one that it has just hit.
#[derive(Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Blast {
    /// Metres. Default: 1.
    pub radius: Scalar,
    /// Default: [`Falloff::Linear`].
    #[serde(skip_serializing_if = "is_default")]
    pub falloff: Falloff,
    /// At a hit, its centre is this many metres off the surface. Default: 0.
    #[serde(skip_serializing_if = "is_default")]
    pub lift: f32,
    /// Also hurts the breakable colliders in its radius. Default: `false`.
    #[serde(skip_serializing_if = "is_default")]
    pub environment: bool,
}

impl Default for Blast {
    fn default() -> Self {
        Self { radius: Scalar::ONE, falloff: Falloff::default(), lift: 0.0, environment: false }
    }
}

/// How a [`Blast`] weakens from its centre to its radius.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect, Serialize, Deserialize)]
pub enum Falloff {
    /// Not at all.
    None,
    /// Evenly, to nothing.
    #[default]
    Linear,
    /// Whole for the first tenth of the way, and then with the inverse square of the distance.
    InverseSquare,
}

impl Falloff {
    /// The share of a blast that reaches a `place` from 0, its centre, to 1, its radius.
    pub fn share(self, place: f32) -> f32 {
        match self {
            _ if place > 1.0 || place.is_nan() => 0.0,
            Self::None => 1.0,
            Self::Linear => 1.0 - place,
            Self::InverseSquare => (place * 10.0).max(1.0).powi(-2),
        }
    }
}

/// How hard an [`Action::Impact`](crate::Action::Impact) is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Reflect, Serialize, Deserialize)]
pub enum Weight {
    /// Not said.
    #[default]
    Any,
    /// As of a pistol's bullet.
    Light,
    /// Between the two.
    Medium,
    /// As of a shell.
    Heavy,
}
