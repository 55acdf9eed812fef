//! How a particle stands toward the camera.

use bevy_reflect::Reflect;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::model::is_default;

/// Which way a quad is turned. A particle's heading is its +Y if it is oriented, and otherwise its
/// velocity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Facing {
    /// Flat to the screen.
    #[default]
    Camera,
    /// Upright in the world, and turned about that to the camera.
    Upright,
    /// Flat to the screen, with the picture's right along the heading.
    Heading,
    /// With the picture's right along the heading in the world, and turned about that to the camera.
    Beam,
    /// Level in the world, with the picture's top toward -Z.
    Flat,
    /// Across the particle's +Y, which is the surface's normal if it is born at a hit. This makes
    /// it oriented.
    Normal,
    /// Fixed on the particle's axes, which makes it oriented.
    Fixed {
        /// Where the picture's right points; any length.
        right: Vec3,
        /// Where its top points; any length.
        up: Vec3,
    },
}

/// Fades a particle as it turns edge-on, by how squarely it is seen: 1 from straight on, and 0 from
/// the side.
///
/// That is the cosine between the way to the eye and the quad's normal. For a beam, a line or a ribbon
/// it is 1 less the cosine to its length. A mesh, or a quad that is flat to the screen, uses its +Z if
/// it is oriented, and otherwise its velocity.
#[derive(Clone, Copy, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct EdgeFade {
    /// The squareness at which it is gone. Default: 0.
    pub gone: f32,
    /// The squareness at which it is whole. Default: 0.3.
    pub full: f32,
    /// Counts the squareness as negative from behind. Default: `false`.
    #[serde(skip_serializing_if = "is_default")]
    pub one_sided: bool,
}

impl Default for EdgeFade {
    fn default() -> Self {
        Self { gone: 0.0, full: 0.3, one_sided: false }
    }
}

impl EdgeFade {
    /// The share of its opacity that is left at this squareness.
    #[inline]
    pub fn share(&self, squareness: f32) -> f32 {
        ramp(self.gone, self.full, if self.one_sided { squareness } else { squareness.abs() })
    }
}

/// 0 at `from` and 1 at `to`, with a step if they are equal.
#[inline]
pub fn ramp(from: f32, to: f32, value: f32) -> f32 {
    if from == to { f32::from(value >= to) } else { ((value - from) / (to - from)).clamp(0.0, 1.0) }
}

/// The view that a particle is drawn in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect, Serialize, Deserialize)]
pub enum View {
    /// With the rest of the scene.
    #[default]
    World,
    /// With the first-person weapon, if the game has given that a view of its own.
    FirstPerson,
    /// In the middle of the screen and over the scene, wherever it is. Its sizes are shares of the
    /// screen's height.
    Screen,
}
