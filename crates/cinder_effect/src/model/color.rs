use bevy_reflect::Reflect;

use crate::Scalar;

/// Red, green and blue in sRGB, and opacity, each from 0 to 1. Channels above 1 are overbright.
///
/// Written `"#ff8020"`, `"#ff802080"` or `(1, 0.5, 0.1, 0.5)`. Colours are blended as displayed.
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
pub struct Rgba(pub [f32; 4]);

impl Rgba {
    /// Opaque white, which leaves a picture as it is.
    pub const WHITE: Self = Self([1.0; 4]);
    /// Opaque black.
    pub const BLACK: Self = Self([0.0, 0.0, 0.0, 1.0]);

    pub(crate) fn is_white(&self) -> bool {
        *self == Self::WHITE
    }

    /// From channels of 0 to 255.
    pub fn from_bytes(bytes: [u8; 4]) -> Self {
        Self(bytes.map(|byte| f32::from(byte) / 255.0))
    }

    /// From `#rrggbb` or `#rrggbbaa`.
    pub fn from_hex(text: &str) -> Option<Self> {
        let digits = text.strip_prefix('#').filter(|digits| !digits.starts_with('+'))?;
        let number = u32::from_str_radix(digits, 16).ok()?;
        match digits.len() {
            6 => Some(Self::from_bytes((number << 8 | 0xff).to_be_bytes())),
            8 => Some(Self::from_bytes(number.to_be_bytes())),
            _ => None,
        }
    }

    /// As `#rrggbb` or `#rrggbbaa`, if that loses nothing.
    pub fn to_hex(self) -> Option<String> {
        let bytes = self.0.map(|channel| (channel * 255.0).round() as u8);
        let number = u32::from_be_bytes(bytes);
        (Self::from_bytes(bytes) == self).then(|| match bytes[3] {
            255 => format!("#{:06x}", number >> 8),
            _ => format!("#{number:08x}"),
        })
    }
}

/// A colour, which may differ between particles and over time.
#[derive(Clone, Debug, PartialEq, Reflect)]
#[reflect(no_field_bounds)]
pub enum ColorValue {
    /// `"#ff8020"`
    Constant(Rgba),
    /// `"tint"`: a colour variable of the particle.
    Variable(String),
    /// `OverLife([(0, "#ffd080"), (1, "#ff300000")])`: linear between keys, from birth to death.
    OverLife(Vec<(f32, Rgba)>),
    /// `Mix(["#ff0000", "#0000ff"], (0, 1))`: a place from 0 to 1 along evenly spaced colours.
    Mix(Vec<ColorValue>, Scalar),
    /// `Rgb("heat", 0.5, 0)`: an opaque colour from three numbers.
    Rgb(Scalar, Scalar, Scalar),
}

impl Default for ColorValue {
    fn default() -> Self {
        Self::Constant(Rgba::WHITE)
    }
}

impl From<Rgba> for ColorValue {
    fn from(color: Rgba) -> Self {
        Self::Constant(color)
    }
}
