//! Reading and writing `.fx.ron` and `impacts.ron`.

mod custom;
mod fault;
mod locate;
mod raw;
mod tokens;
mod values;

use ron::{Options, extensions::Extensions, ser::PrettyConfig};
use serde::{Serialize, de::DeserializeOwned};

pub use custom::ValueFault;
pub use locate::{locate, locate_strings, locate_value};
pub(crate) use raw::unique_keys;

use crate::{Diagnostic, EffectDef, ImpactTableDef, Invalid, Source, validate::check_version};
use fault::Fault;

/// The parser counts several levels for each bracket. This leaves room for any valid effect.
const RECURSION_LIMIT: usize = 192;

fn options() -> Options {
    Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME)
        .with_recursion_limit(RECURSION_LIMIT)
}

impl EffectDef {
    /// Parses and [validates](Self::validate) the text of a `.fx.ron` file.
    pub fn from_ron(source: &Source) -> Result<Self, Diagnostic> {
        read(source, Self::validate)
    }

    /// The text of a `.fx.ron` file that reads back as exactly this effect.
    pub fn to_ron(&self) -> Result<String, ron::Error> {
        write(self, 5)
    }
}

impl ImpactTableDef {
    /// Parses and [validates](Self::validate) the text of an `impacts.ron` file.
    pub fn from_ron(source: &Source) -> Result<Self, Diagnostic> {
        read(source, Self::validate)
    }

    /// The text of an `impacts.ron` file that reads back as exactly this table.
    pub fn to_ron(&self) -> Result<String, ron::Error> {
        write(self, 3)
    }
}

fn read<T: DeserializeOwned>(
    source: &Source,
    validate: fn(&T) -> Result<(), Invalid>,
) -> Result<T, Diagnostic> {
    let text = source.text();
    let value = options().from_str(text).map_err(|error| {
        // A newer file fails on what is new in it, and its version is the real cause.
        if let Some(Err(invalid)) = locate::version(text).map(check_version) {
            return source.error(locate(text, &["version".into()]), invalid.cause);
        }
        let fault = Fault::from_parser(text, error);
        source.error(fault.offset, fault.cause)
    })?;
    validate(&value).map_err(|invalid| source.error(locate(text, &invalid.path), invalid.cause))?;
    Ok(value)
}

/// What lies within more than `depth` brackets stays on one line.
fn write(value: &impl Serialize, depth: usize) -> Result<String, ron::Error> {
    let config = PrettyConfig::new().depth_limit(depth).new_line("\n");
    Ok(options().to_string_pretty(value, config)? + "\n")
}
