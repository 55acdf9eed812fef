use bevy_reflect::Reflect;
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::is_default;
use crate::Scalar;

/// A force on a particle. List it in a class, or run it as [`Action::Apply`](crate::Action::Apply).
#[derive(Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Modifier {
    /// Pulls toward the world's -Y, in m/s².
    Gravity(Scalar),
    /// A push on world axes, in m/s².
    Accelerate(Scalar, Scalar, Scalar),
    /// Slows it: after `t` seconds at this rate, `exp(-rate * t)` of the velocity is left.
    Drag(Scalar),
    /// Like [`Modifier::Drag`], on only the part of the speed above a floor.
    DragAbove {
        /// The floor, in m/s.
        speed: Scalar,
        /// The rate of loss, a second.
        rate: Scalar,
    },
    /// Steers the velocity toward a steady current.
    Drift {
        /// The way the current flows, on world axes; any length.
        direction: [Scalar; 3],
        /// The current's speed in m/s. At 0 there is no limit, and `rate` is a push in m/s².
        speed: Scalar,
        /// How fast the gap to that speed closes, a second.
        rate: Scalar,
        /// Drag across the current, a second. Default: 0.
        #[serde(default, skip_serializing_if = "is_default")]
        side_drag: Scalar,
        /// Takes `direction` on the axes of an oriented particle. Default: `false`.
        #[serde(default, skip_serializing_if = "is_default")]
        own_axes: bool,
    },
    /// Pulls toward a point that moves with the player, equally hard at any distance.
    PointAttractor {
        /// In metres, on the player's axes. Default: the player itself.
        #[serde(default, skip_serializing_if = "is_default")]
        position: Vec3,
        /// In m/s²; negative repels.
        strength: Scalar,
        /// Metres beyond which it does nothing. Default: no limit.
        #[serde(default, skip_serializing_if = "is_default")]
        range: Option<f32>,
    },
    /// Pulls against a rectangle's normal, on both sides of it. The rectangle moves with the player.
    PlaneAttractor {
        /// The centre in metres, on the player's axes. Default: the player itself.
        #[serde(default, skip_serializing_if = "is_default")]
        position: Vec3,
        /// The normal, on world axes; any length.
        normal: Vec3,
        /// Full sides in metres, along X and Z as the shortest turn from +Y to `normal` leaves them.
        #[serde(default, skip_serializing_if = "is_default")]
        size: Vec2,
        /// In m/s²; negative reverses it.
        strength: Scalar,
        /// Metres from the rectangle beyond which it does nothing. Default: no limit.
        #[serde(default, skip_serializing_if = "is_default")]
        range: Option<f32>,
    },
    /// Pulls toward its [target](crate::Class::seek), while it has one.
    Spring {
        /// m/s² for each metre of stretch.
        stiffness: Scalar,
        /// The distance at which it rests, in metres. Default: 0.
        #[serde(default, skip_serializing_if = "is_default")]
        length: Scalar,
        /// The most speed that one step may add toward the target, in m/s. Default: no limit.
        #[serde(default, skip_serializing_if = "is_default")]
        max_change: Option<Scalar>,
    },
    /// Turns its velocity toward its [target](crate::Class::seek), while it has one.
    Home {
        /// The most degrees a second.
        degrees: Scalar,
        /// Aims at where the target will be when it arrives, up to a second on. Default: `false`.
        #[serde(default, skip_serializing_if = "is_default")]
        lead: bool,
        /// Turns only about the world's Y. Default: `false`.
        #[serde(default, skip_serializing_if = "is_default")]
        level: bool,
    },
}

impl Modifier {
    /// Whether it pulls toward a place. Attractors run before the other forces.
    pub fn is_attractor(&self) -> bool {
        matches!(
            self,
            Self::PointAttractor { .. }
                | Self::PlaneAttractor { .. }
                | Self::Spring { .. }
                | Self::Home { .. }
        )
    }
}
