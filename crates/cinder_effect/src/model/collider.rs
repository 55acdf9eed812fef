use bevy_reflect::Reflect;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{is_default, is_one, is_up};
use crate::{Action, Scalar};

/// A surface that one class's particles hit, from either side. It is placed on their
/// [origin](crate::Origin).
#[derive(Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Collider {
    /// Default: [`Solid::Plane`].
    pub shape: Solid,
    /// The centre in metres, on the origin's axes. Default: `(0, 0, 0)`.
    #[serde(skip_serializing_if = "is_default")]
    pub position: Vec3,
    /// Where the shape's +Y points, by the shortest turn; any length. Default: +Y.
    #[serde(skip_serializing_if = "is_up")]
    pub axis: Vec3,
    /// Degrees that the shape is first turned about its +Y. Default: 0.
    #[serde(skip_serializing_if = "is_default")]
    pub twist: f32,
    /// It is there while this is not 0. Default: 1.
    #[serde(skip_serializing_if = "is_one")]
    pub active: Scalar,
    /// What a particle does when it hits. Default: `[Bounce(1)]`.
    pub actions: Vec<Action>,
}

impl Default for Collider {
    fn default() -> Self {
        Self {
            shape: Solid::Plane,
            position: Vec3::ZERO,
            axis: Vec3::Y,
            twist: 0.0,
            active: Scalar::ONE,
            actions: vec![Action::Bounce(Scalar::ONE)],
        }
    }
}

/// A space in which one class's particles die, if a step ends there. It is placed on their
/// [origin](crate::Origin).
#[derive(Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct KillVolume {
    /// Default: [`Solid::Plane`].
    pub shape: Solid,
    /// The centre in metres, on the origin's axes. Default: `(0, 0, 0)`.
    #[serde(skip_serializing_if = "is_default")]
    pub position: Vec3,
    /// Where the shape's +Y points, by the shortest turn; any length. Default: +Y.
    #[serde(skip_serializing_if = "is_up")]
    pub axis: Vec3,
    /// Degrees that the shape is first turned about its +Y. Default: 0.
    #[serde(skip_serializing_if = "is_default")]
    pub twist: f32,
    /// Kills those outside the shape instead. Default: `false`.
    #[serde(skip_serializing_if = "is_default")]
    pub outside: bool,
    /// It kills while this is not 0. Default: 1.
    #[serde(skip_serializing_if = "is_one")]
    pub active: Scalar,
}

impl Default for KillVolume {
    fn default() -> Self {
        Self {
            shape: Solid::Plane,
            position: Vec3::ZERO,
            axis: Vec3::Y,
            twist: 0.0,
            outside: false,
            active: Scalar::ONE,
        }
    }
}

/// The shape of a [`Collider`] or a [`KillVolume`], in metres about its centre.
#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
pub enum Solid {
    /// The whole XZ plane. Its inside is all that lies below it.
    #[default]
    Plane,
    /// A part of that plane, with these full sides along X and Z. Its inside is what lies below it.
    Rectangle(f32, f32),
    /// A ball of this radius.
    Sphere(f32),
    /// A box with these full sides.
    Box(f32, f32, f32),
}
