//! Finds a part of an effect in its text, for errors that only show after parsing.

use std::fmt;

use ron::value::RawValue;
use serde::{
    Deserialize, Deserializer,
    de::{MapAccess, SeqAccess, Visitor},
};

use crate::{Event, PathStep};

/// The offset in bytes of the part of a `.fx.ron` text that `path` leads to, or of the nearest
/// enclosing part that is written out.
pub fn locate(text: &str, path: &[PathStep]) -> usize {
    let mut part = text;
    for step in path {
        let is_map = part.starts_with('{');
        match super::options().from_str_seed(part, Child { step, is_map }) {
            Ok(Some(child)) => part = child.trim().get_ron(),
            _ => break,
        }
    }
    part.as_ptr().addr() - text.as_ptr().addr()
}

struct Child<'a> {
    step: &'a PathStep,
    is_map: bool,
}

impl<'de> serde::de::DeserializeSeed<'de> for Child<'_> {
    type Value = Option<&'de RawValue>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Child<'_> {
    type Value = Option<&'de RawValue>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a struct, a map or a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Self::Value, A::Error> {
        let items =
            Vec::<&RawValue>::deserialize(serde::de::value::SeqAccessDeserializer::new(items))?;
        Ok(match self.step {
            PathStep::Index(index) => items.get(*index).copied(),
            PathStep::Name(_) => None,
        })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
        let mut found = None;
        loop {
            let key =
                if self.is_map { entries.next_key()?.map(key_name) } else { entries.next_key()? };
            let Some(key) = key else { return Ok(found) };
            let value = entries.next_value()?;
            if *self.step == PathStep::Name(key) {
                found = Some(value);
            }
        }
    }
}

/// A map's key is a name in quotes or an event.
fn key_name(key: &RawValue) -> String {
    key.into_rust()
        .or_else(|_| key.into_rust::<Event>().map(|event| event.to_string()))
        .unwrap_or_default()
}
