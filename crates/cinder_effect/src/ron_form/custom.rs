//! The values of the game's own components, which pass through as text.

use ron::value::RawValue;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::DeserializeOwned, ser::Error};

use super::{fault::Fault, options, raw::read_raw};
use crate::RonValue;

/// Why a [`RonValue`] is not a value of some type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ValueFault {
    /// Bytes into the value's text.
    pub offset: usize,
    /// What is wrong there.
    pub cause: String,
}

impl RonValue {
    /// The text of a value.
    pub fn of(value: &impl Serialize) -> Result<Self, ron::Error> {
        ron::to_string(value).map(Self)
    }

    /// Reads it as a `T`, by the same rules as the rest of an effect.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, ValueFault> {
        options().from_str(&self.0).map_err(|error| {
            let Fault { offset, cause } = Fault::from_parser(&self.0, error);
            ValueFault { offset, cause }
        })
    }
}

impl<'de> Deserialize<'de> for RonValue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_raw(deserializer, |text, _| Ok(Self(text.to_owned())))
    }
}

impl Serialize for RonValue {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        RawValue::from_ron(&self.0).map_err(S::Error::custom)?.serialize(serializer)
    }
}
