//! The short spellings of numbers, colours, layers and sounds.
//!
//! Serde's untagged enums would drop the name in `OverLife(…)` and hide the cause of an error, so
//! a value is taken as raw text and its first token picks the form.

use ron::{ser::PrettyConfig, value::RawValue};
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser::Error};

use super::{
    fault::Fault,
    locate,
    raw::{parse, read_raw},
};
use crate::{ColorValue, Layers, Rgba, Scalar, Sound};

const EXPECTED_SCALAR: &str = "expected a number, a range such as (1, 2), a formula in quotes, OverLife([…]) or Keyed(keys: […])";
const EXPECTED_COLOR: &str =
    r##"expected a colour: "#rrggbb", "#rrggbbaa", (r, g, b) or (r, g, b, a)"##;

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
    Rgb(Scalar, Scalar, Scalar),
}

fn parse_formula(quoted: &str) -> Result<Scalar, Fault> {
    let text: String = parse(quoted)?;
    Scalar::formula(&text).map_err(|error| {
        // With escapes in it, the formula is not in the file letter for letter.
        let body = quoted.find('"').map_or(0, |quote| quote + 1);
        let offset = if quoted[body..].starts_with(&text) { body + error.offset } else { 0 };
        Fault::at(offset, format!("in this formula: {error}"))
    })
}

impl<'de> Deserialize<'de> for Scalar {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let expected = |_| Fault::at(0, EXPECTED_SCALAR);
        read_raw(deserializer, |text, first| match first.text {
            _ if first.is_string() => parse_formula(text),
            "(" => parse(text).map(|(a, b)| Self::Between(a, b)).map_err(expected),
            "OverLife" => parse(text).map(|NamedScalar::OverLife(keys)| Self::OverLife(keys)),
            "Keyed" => parse(text).map(Self::Keyed),
            _ => parse(text).map(Self::Constant).map_err(expected),
        })
    }
}

impl Serialize for Scalar {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Constant(number) => number.serialize(serializer),
            Self::Between(a, b) => (a, b).serialize(serializer),
            Self::OverLife(keys) => NamedScalar::OverLife(keys.clone()).serialize(serializer),
            Self::Keyed(controller) => {
                let named = PrettyConfig::new().struct_names(true).depth_limit(0);
                let text =
                    ron::ser::to_string_pretty(controller, named).map_err(S::Error::custom)?;
                RawValue::from_ron(&text).map_err(S::Error::custom)?.serialize(serializer)
            }
            Self::Formula(formula) => formula.text().serialize(serializer),
        }
    }
}

fn parse_rgba(text: &str) -> Result<Rgba, Fault> {
    let hex = ron::from_str::<String>(text).ok().and_then(|text| Rgba::from_hex(&text));
    hex.or_else(|| ron::from_str(text).ok().map(|(r, g, b)| Rgba([r, g, b, 1.0])))
        .or_else(|| ron::from_str(text).ok().map(Rgba))
        .ok_or_else(|| Fault::at(0, EXPECTED_COLOR))
}

impl<'de> Deserialize<'de> for Rgba {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_raw(deserializer, |text, _| parse_rgba(text))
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
        read_raw(deserializer, |text, first| match first.string() {
            Some(name) if !name.starts_with('#') => Ok(Self::Variable(name)),
            _ if first.is_word() && text.ends_with(')') => parse(text).map(|named| match named {
                NamedColor::OverLife(keys) => Self::OverLife(keys),
                NamedColor::Mix(colors, place) => Self::Mix(colors, place),
                NamedColor::Rgb(red, green, blue) => Self::Rgb(red, green, blue),
            }),
            _ => parse_rgba(text).map(Self::Constant),
        })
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
            Self::Rgb(red, green, blue) => {
                NamedColor::Rgb(red.clone(), green.clone(), blue.clone()).serialize(serializer)
            }
        }
    }
}

/// Reaches the derived forms, which `remote = "Self"` leaves as plain functions.
#[derive(Deserialize)]
#[serde(transparent)]
struct WholeSound(#[serde(with = "Sound")] Sound);

impl<'de> Deserialize<'de> for Sound {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_raw(deserializer, |text, first| match first.string() {
            Some(name) => Ok(name.as_str().into()),
            None => parse(text).map(|WholeSound(sound)| sound),
        })
    }
}

impl Serialize for Sound {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.clips.is_empty() {
            true => self.name.serialize(serializer),
            false => Self::serialize(self, serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Layers {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_raw(deserializer, |text, _| {
            let list: Vec<u32> = parse(text)?;
            let sound = list.iter().take_while(|&&layer| Self::only(layer) != Self::NONE).count();
            Self::try_from(list).map_err(|cause| Fault::at(locate(text, &[sound.into()]), cause))
        })
    }
}
