use bevy_reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::{ColorValue, Scalar};

/// A point light that each particle carries. It casts no shadows. The renderer lights only as many as
/// its budget allows, and picks those that matter most to the view.
#[derive(Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Light {
    /// Its opacity multiplies `lumens`. Default: white.
    pub color: ColorValue,
    /// As for Bevy's `PointLight`. Default: 100,000.
    pub lumens: Scalar,
    /// Metres beyond which it lights nothing. Default: 10.
    pub range: Scalar,
}

impl Default for Light {
    fn default() -> Self {
        Self { color: ColorValue::default(), lumens: 100_000.0.into(), range: 10.0.into() }
    }
}
