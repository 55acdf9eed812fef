//! Values and their types.

use std::{any::Any, fmt, sync::Arc};

/// The longest text, in bytes. Text that doubles in each formula would soon fill memory.
pub(crate) const MAX_TEXT_BYTES: usize = 1 << 16;

/// What a property holds, or a formula gives.
#[derive(Clone, Debug)]
pub enum Value {
    /// An `int`.
    Int(i32),
    /// A `float`, which is always finite.
    Float(f64),
    /// A `bool`.
    Bool(bool),
    /// A `string`.
    Text(Arc<str>),
    /// Anything of the game's. One function may hand it to another; it cannot be stored.
    Host(Arc<dyn Any + Send + Sync>),
}

impl Value {
    /// Wraps a value of the game's own.
    pub fn host(value: impl Any + Send + Sync) -> Self {
        Self::Host(Arc::new(value))
    }

    /// An int or a float, as a float.
    #[inline]
    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Int(whole) => Some(whole.into()),
            Self::Float(number) => Some(number),
            _ => None,
        }
    }

    /// Its type with an article, for messages.
    pub(crate) fn kind(&self) -> &'static str {
        match self {
            Self::Int(_) => "an int",
            Self::Float(_) => "a float",
            Self::Bool(_) => "a bool",
            Self::Text(_) => "a string",
            Self::Host(_) => "a value of the game's",
        }
    }

    #[cold]
    pub(crate) fn is_not(&self, wanted: &str) -> String {
        format!("expected {wanted}, found {}", self.kind())
    }

    /// Refuses what no formula may give.
    #[inline]
    pub(crate) fn check(&self) -> Result<(), String> {
        match self {
            Self::Float(number) if !number.is_finite() => {
                Err("the result is not a finite number".into())
            }
            Self::Text(text) if text.len() > MAX_TEXT_BYTES => {
                Err(format!("the text is longer than {MAX_TEXT_BYTES} bytes"))
            }
            _ => Ok(()),
        }
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Int(a), Self::Int(b)) => a == b,
            (Self::Float(a), Self::Float(b)) => a == b,
            (Self::Bool(a), Self::Bool(b)) => a == b,
            (Self::Text(a), Self::Text(b)) => a == b,
            (Self::Host(a), Self::Host(b)) => Arc::ptr_eq(a, b),
            _ => false,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(whole) => whole.fmt(f),
            Self::Float(number) => number.fmt(f),
            Self::Bool(truth) => truth.fmt(f),
            Self::Text(text) => text.fmt(f),
            Self::Host(_) => self.kind().fmt(f),
        }
    }
}

macro_rules! convert {
    ($variant:ident from $($from:ty),+) => {$(
        impl From<$from> for Value {
            fn from(value: $from) -> Self {
                Self::$variant(value.into())
            }
        }
    )+};
    ($variant:ident into $into:ty, $wanted:literal) => {
        impl TryFrom<Value> for $into {
            type Error = String;

            #[inline]
            fn try_from(value: Value) -> Result<Self, String> {
                match value {
                    Value::$variant(inner) => Ok(inner),
                    other => Err(other.is_not($wanted)),
                }
            }
        }
    };
}

convert!(Int from i32);
convert!(Float from f32, f64);
convert!(Bool from bool);
convert!(Text from &str, String, Arc<str>);
convert!(Int into i32, "an int");
convert!(Bool into bool, "a bool");
convert!(Text into Arc<str>, "a string");

/// Takes an int too.
impl TryFrom<Value> for f64 {
    type Error = String;

    #[inline]
    fn try_from(value: Value) -> Result<Self, String> {
        value.number().ok_or_else(|| value.is_not("a number"))
    }
}

/// The type of a property.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Type {
    Int,
    Float,
    Bool,
    Text,
}

impl Type {
    pub const NAMED: [(&str, Self); 4] =
        [("int", Self::Int), ("float", Self::Float), ("bool", Self::Bool), ("string", Self::Text)];

    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }

    /// Converts a value as storing it does.
    #[inline]
    pub fn convert(self, value: &mut Value) -> Result<(), String> {
        value.check()?;
        match (self, &*value) {
            (Self::Int, Value::Int(_))
            | (Self::Float, Value::Float(_))
            | (Self::Bool, Value::Bool(_))
            | (Self::Text, Value::Text(_)) => {}
            (Self::Float, &Value::Int(whole)) => *value = Value::Float(whole.into()),
            (Self::Int, &Value::Float(number)) => *value = Value::Int(narrow(number as i64)?),
            (Self::Text, Value::Int(_) | Value::Float(_) | Value::Bool(_)) => {
                *value = value.to_string().into();
            }
            (_, other) => {
                return Err(format!(
                    "a property of type `{}` cannot hold {}",
                    self.name(),
                    other.kind()
                ));
            }
        }
        Ok(())
    }
}

/// An int, if it fits in one.
#[inline]
pub(crate) fn narrow(wide: i64) -> Result<i32, String> {
    i32::try_from(wide)
        .map_err(|_| format!("overflow: an int is from {} to {}", i32::MIN, i32::MAX))
}
