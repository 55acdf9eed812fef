//! The short spellings of numbers and colours.
//!
//! Serde's untagged enums would drop the name in `OverLife(…)` and hide the cause of an error, so
//! a value is taken as raw text and its first character picks the form.

use ron::value::RawValue;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::{ColorValue, Rgba, Scalar};

/// The most brackets that may be open in one value. Each level is parsed afresh, out of sight of
/// the parser's own limit.
const MAX_NESTING: usize = 16;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Scalar")]
enum NamedScalar {
    OverLife(Vec<(f32, f32)>),
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Color")]
enum NamedColor {
    OverLife(Vec<(f32, Rgba)>),
    Mix(Vec<ColorValue>, Scalar),
}

fn raw<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Box<RawValue>, D::Error> {
    let raw = Box::<RawValue>::deserialize(deserializer)?.trim_boxed();
    let mut depths = raw.get_ron().bytes().scan(0, |depth: &mut usize, byte| {
        *depth = (*depth + usize::from(byte == b'(')).saturating_sub(usize::from(byte == b')'));
        Some(*depth)
    });
    if !raw.get_ron().starts_with('"') && depths.any(|depth| depth > MAX_NESTING) {
        return Err(Error::custom(format_args!(
            "this value nests more than {MAX_NESTING} levels deep"
        )));
    }
    Ok(raw)
}

fn parse<'a, T: Deserialize<'a>, E: Error>(raw: &'a RawValue) -> Result<T, E> {
    raw.into_rust().map_err(|error| E::custom(error.code))
}

impl<'de> Deserialize<'de> for Scalar {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let raw = raw(deserializer)?;
        let expected = || {
            Error::custom(
                "expected a number, a range such as (1, 2), a formula in quotes or OverLife([…])",
            )
        };
        match raw.get_ron().chars().next() {
            Some('"') => {
                let text: String = parse(&raw)?;
                Self::formula(&text).map_err(|error| {
                    let character = text[..error.offset].chars().count() + 1;
                    Error::custom(format_args!("{error}, at character {character} of the formula"))
                })
            }
            Some('(') => raw.into_rust().map(|(a, b)| Self::Between(a, b)).map_err(|_| expected()),
            _ if raw.get_ron().starts_with("OverLife") => {
                parse(&raw).map(|NamedScalar::OverLife(keys)| Self::OverLife(keys))
            }
            _ => raw.into_rust().map(Self::Constant).map_err(|_| expected()),
        }
    }
}

impl Serialize for Scalar {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Constant(number) => number.serialize(serializer),
            Self::Between(a, b) => (a, b).serialize(serializer),
            Self::OverLife(keys) => NamedScalar::OverLife(keys.clone()).serialize(serializer),
            Self::Formula(formula) => formula.text().serialize(serializer),
        }
    }
}

fn parse_rgba<E: Error>(raw: &RawValue) -> Result<Rgba, E> {
    let hex = raw.into_rust::<String>().ok().and_then(|text| Rgba::from_hex(&text));
    let opaque = || raw.into_rust().ok().map(|(r, g, b)| Rgba([r, g, b, 1.0]));
    hex.or_else(opaque).or_else(|| raw.into_rust().ok().map(Rgba)).ok_or_else(|| {
        E::custom(r##"expected a colour: "#rrggbb", "#rrggbbaa", (r, g, b) or (r, g, b, a)"##)
    })
}

impl<'de> Deserialize<'de> for Rgba {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        parse_rgba(&raw(deserializer)?)
    }
}

impl Serialize for Rgba {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.to_hex() {
            Some(hex) => hex.serialize(serializer),
            None => self.0.serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for ColorValue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let raw = raw(deserializer)?;
        match raw.get_ron().as_bytes() {
            [b'"', b'#', ..] | [b'(', ..] => parse_rgba(&raw).map(Self::Constant),
            [b'"', ..] => parse(&raw).map(Self::Variable),
            _ => parse(&raw).map(|named| match named {
                NamedColor::OverLife(keys) => Self::OverLife(keys),
                NamedColor::Mix(colors, place) => Self::Mix(colors, place),
            }),
        }
    }
}

impl Serialize for ColorValue {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Constant(color) => color.serialize(serializer),
            Self::Variable(name) => name.serialize(serializer),
            Self::OverLife(keys) => NamedColor::OverLife(keys.clone()).serialize(serializer),
            Self::Mix(colors, place) => {
                NamedColor::Mix(colors.clone(), place.clone()).serialize(serializer)
            }
        }
    }
}
