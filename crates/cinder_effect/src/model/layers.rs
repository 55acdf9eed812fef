use bevy_reflect::Reflect;
use serde::Serialize;

/// A set of the layers 0 to 31, as a bit for each. Written as a list: `[0, 3]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Reflect, Serialize)]
#[serde(into = "Vec<u32>")]
pub struct Layers(pub u32);

impl Layers {
    /// No layer.
    pub const NONE: Self = Self(0);
    /// Every layer.
    pub const ALL: Self = Self(u32::MAX);

    /// One layer. A number above 31 gives none.
    pub const fn only(layer: u32) -> Self {
        Self(1u32.unbounded_shl(layer))
    }

    /// These and one more.
    pub const fn with(self, layer: u32) -> Self {
        Self(self.0 | Self::only(layer).0)
    }

    /// These, less one.
    pub const fn without(self, layer: u32) -> Self {
        Self(self.0 & !Self::only(layer).0)
    }

    /// Whether the two have a layer in common.
    pub const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub(super) fn is_all(&self) -> bool {
        *self == Self::ALL
    }
}

/// Layer 0.
impl Default for Layers {
    fn default() -> Self {
        Self::only(0)
    }
}

impl TryFrom<Vec<u32>> for Layers {
    type Error = String;

    fn try_from(list: Vec<u32>) -> Result<Self, String> {
        list.into_iter().try_fold(Self::NONE, |layers, layer| match layer {
            0..32 => Ok(layers.with(layer)),
            _ => Err(format!("there is no layer {layer}; they run from 0 to 31")),
        })
    }
}

impl From<Layers> for Vec<u32> {
    fn from(layers: Layers) -> Self {
        (0..32).filter(|&layer| layers.meets(Layers::only(layer))).collect()
    }
}
