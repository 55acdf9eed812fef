//! Marks on the game's world.

use bevy_reflect::Reflect;
use serde::{Deserialize, Serialize};

/// Lays the picture on the game's solid colliders, where it stays and moves with them.
///
/// Born at a hit, it lies on what was hit. Otherwise it takes the nearest surface along its own Y.
/// With no surface it is not drawn.
#[derive(Clone, Copy, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Decal {
    /// It folds onto faces within this many degrees of the one that it lies on, up to
    /// [`MAX_WRAP`](Self::MAX_WRAP). Default: 60.
    pub wrap: f32,
    /// How many metres it looks for a surface along its -Y. Default: 1.
    pub reach: f32,
    /// The most degrees between that surface's normal and its +Y. Default: 90.
    pub slant: f32,
    /// Beyond this many of the class, over all players, the oldest fade and die. Default: 500.
    pub limit: u32,
    /// Seconds over which it fades before it dies. Default: 0.5.
    pub fade: f32,
}

impl Default for Decal {
    fn default() -> Self {
        Self { wrap: 60.0, reach: 1.0, slant: 90.0, limit: 500, fade: 0.5 }
    }
}

impl Decal {
    /// The widest angle that it can fold over, in degrees.
    pub const MAX_WRAP: f32 = 135.0;
}
