use bevy_reflect::Reflect;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{is_default, is_one, is_up};
use crate::Scalar;

/// A force that depends on where a particle is, around a centre and an axis.
///
/// At a distance `d` beyond `inner_range`, it has this share of its strength, which `decay` and
/// `floor` then adjust:
///
/// - with a range, `(1 - d / (range - inner_range)) ^ attenuation`;
/// - with none, `(1 + d) ^ -attenuation`.
#[derive(Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Field {
    /// What it does. Default: [`FieldKind::Attractor`].
    pub kind: FieldKind,
    /// In m/s², unless its kind says otherwise. Default: 1.
    pub strength: Scalar,
    /// The centre in metres, on the axes of what carries it. Default: `(0, 0, 0)`.
    #[serde(skip_serializing_if = "is_default")]
    pub position: Vec3,
    /// The axis, which turns with what carries it; any length. Default: +Y.
    #[serde(skip_serializing_if = "is_up")]
    pub axis: Vec3,
    /// Keeps the axis on world axes. Default: `false`.
    #[serde(skip_serializing_if = "is_default")]
    pub world_axes: bool,
    /// Metres from the centre at which it ends. Default: no limit.
    #[serde(skip_serializing_if = "is_default")]
    pub range: Option<Scalar>,
    /// Metres from the centre at which attenuation begins. Default: 0.
    #[serde(skip_serializing_if = "is_default")]
    pub inner_range: f32,
    /// How fast it weakens with distance, as an exponent. Default: 0, for not at all.
    #[serde(skip_serializing_if = "is_default")]
    pub attenuation: Scalar,
    /// Also weakens it by `exp(-decay * metres)`, from the centre or, if it is directional, from
    /// the plane across its axis. Default: 0.
    #[serde(skip_serializing_if = "is_default")]
    pub decay: f32,
    /// The share of its strength that distance never takes away, within range. Default: 0.
    #[serde(skip_serializing_if = "is_default")]
    pub floor: f32,
    /// It acts while this is not 0. Default: 1.
    #[serde(skip_serializing_if = "is_one")]
    pub active: Scalar,
}

impl Default for Field {
    fn default() -> Self {
        Self::new(FieldKind::Attractor, 1.0)
    }
}

impl Field {
    /// A field that is equally strong everywhere.
    pub fn new(kind: FieldKind, strength: impl Into<Scalar>) -> Self {
        Self {
            kind,
            strength: strength.into(),
            position: Vec3::ZERO,
            axis: Vec3::Y,
            world_axes: false,
            range: None,
            inner_range: 0.0,
            attenuation: Scalar::ZERO,
            decay: 0.0,
            floor: 0.0,
            active: Scalar::ONE,
        }
    }

    /// Sets the axis.
    pub fn along(self, axis: Vec3) -> Self {
        Self { axis, ..self }
    }

    /// Sets the range, in metres.
    pub fn within(self, range: impl Into<Scalar>) -> Self {
        Self { range: Some(range.into()), ..self }
    }

    /// Sets the attenuation: with a range, 1 fades in a straight line to its edge.
    pub fn attenuated(self, exponent: impl Into<Scalar>) -> Self {
        Self { attenuation: exponent.into(), ..self }
    }
}

/// What a [`Field`] does.
#[derive(Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum FieldKind {
    /// Pulls toward the centre, as a planet's gravity does.
    Attractor,
    /// Pushes away from the centre.
    Radial,
    /// Pushes along the axis, as gravity does near the ground.
    Directional,
    /// Pushes outward, as a blast does. Give it a time with [`Field::active`].
    Bomb(Symmetry),
    /// Pushes around the axis, anticlockwise as seen from its tip.
    Vortex,
    /// Slows particles. The strength is a rate: `exp(-strength * t)` is left after `t` seconds.
    Drag,
    /// The same, on only the part of the velocity along the axis.
    AxialDrag,
    /// Takes a share of the velocity along the axis. The strength is the share lost in 1/30 s.
    Damping,
    /// Brings particles to the speed of a wind along the axis. The strength is that speed, in m/s.
    /// With no range, distance does not attenuate it.
    Air {
        /// The share of the gap to the wind that closes in 1/30 s, from 0 to 1.
        friction: Scalar,
        /// The share of the field's own velocity that the wind gains, for a wake. Default: 0.
        #[serde(default, skip_serializing_if = "is_default")]
        inherit_velocity: Scalar,
        /// Makes it a fan: it blows away from the centre, within this many degrees of the axis.
        /// Default: none.
        #[serde(default, skip_serializing_if = "is_default")]
        spread: Option<Scalar>,
        /// Changes only the speed along the wind, and never lessens it. Default: `false`.
        #[serde(default, skip_serializing_if = "is_default")]
        component_only: bool,
    },
    /// Pushes each particle a random way of its own.
    Turbulence {
        /// How many times a second that way is drawn anew; 0 for never.
        frequency: f32,
    },
    /// Pushes neighbours alike, in swirls that neither gather nor scatter them.
    CurlNoise {
        /// Metres across the largest swirls.
        size: f32,
        /// About how many times a second the pattern changes. Default: 0.
        #[serde(default, skip_serializing_if = "is_default")]
        frequency: f32,
        /// Layers of finer swirls, each half the size of the last, up to
        /// [`MAX_CURL_DETAIL`](crate::MAX_CURL_DETAIL). Default: 0.
        #[serde(default, skip_serializing_if = "is_default")]
        detail: u32,
    },
}

/// What a [`FieldKind::Bomb`] pushes away from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Reflect, Serialize, Deserialize)]
pub enum Symmetry {
    /// Its centre.
    Spherical,
    /// Its axis.
    Cylindrical,
    /// The plane across its axis.
    Planar,
}
