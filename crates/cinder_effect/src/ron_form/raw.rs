//! Takes a value as raw text, so that its spelling can pick its form.

use std::{collections::BTreeMap, fmt, marker::PhantomData};

use ron::value::RawValue;
use serde::{
    Deserialize, Deserializer,
    de::{DeserializeOwned, MapAccess, Visitor},
};

use super::{
    fault::Fault,
    tokens::{Token, tokens},
};

/// The most brackets that may be open in one value. Each level is parsed afresh, out of sight of
/// the parser's own limit.
const MAX_BRACKETS: isize = 24;

/// Hands `read` the text of the next value and its first token. Faults count from that token.
pub(super) fn read_raw<'de, D: Deserializer<'de>, T>(
    deserializer: D,
    read: impl FnOnce(&str, Token) -> Result<T, Fault>,
) -> Result<T, D::Error> {
    read_value(&Box::<RawValue>::deserialize(deserializer)?, read)
}

fn read_value<T, E: serde::de::Error>(
    raw: &RawValue,
    read: impl FnOnce(&str, Token) -> Result<T, Fault>,
) -> Result<T, E> {
    let padded = raw.get_ron();
    let (first, last) = (tokens(padded).next())
        .zip(tokens(padded).last())
        .ok_or_else(|| E::custom("expected a value"))?;
    let text = &padded[first.start..last.end()];
    let mut depth = 0;
    let too_deep = tokens(text).any(|token| {
        depth += token.nesting();
        depth > MAX_BRACKETS
    });
    let value =
        if too_deep { Err(Fault::at(0, "this nests too deeply")) } else { read(text, first) };
    value.map_err(|fault| fault.into_error(text))
}

pub(super) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Fault> {
    ron::from_str(text).map_err(|error| Fault::from_parser(text, error))
}

/// Reads a map, and refuses a key that is given twice, where serde would keep the last.
pub(crate) fn unique_keys<'de, D, K, V>(deserializer: D) -> Result<BTreeMap<K, V>, D::Error>
where
    D: Deserializer<'de>,
    K: DeserializeOwned + Ord + fmt::Display,
    V: Deserialize<'de>,
{
    deserializer.deserialize_map(UniqueKeys(PhantomData))
}

struct UniqueKeys<K, V>(PhantomData<(K, V)>);

impl<'de, K, V> Visitor<'de> for UniqueKeys<K, V>
where
    K: DeserializeOwned + Ord + fmt::Display,
    V: Deserialize<'de>,
{
    type Value = BTreeMap<K, V>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
        let mut map = BTreeMap::new();
        while let Some(raw) = entries.next_key::<Box<RawValue>>()? {
            let key = read_value(&raw, |text, _| match parse(text)? {
                key if map.contains_key(&key) => {
                    Err(Fault::at(0, format!("`{key}` is given twice")))
                }
                key => Ok(key),
            })?;
            map.insert(key, entries.next_value()?);
        }
        Ok(map)
    }
}
