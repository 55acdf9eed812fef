//! Reading and writing `.fx.ron`.

mod locate;
mod values;

use ron::{Options, extensions::Extensions, ser::PrettyConfig};

pub use locate::locate;

use crate::{Diagnostic, EffectDef, Source, validate::check_version};

fn options() -> Options {
    Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

impl EffectDef {
    /// Parses and [validates](Self::validate) the text of a `.fx.ron` file.
    pub fn from_ron(source: &Source) -> Result<Self, Diagnostic> {
        let text = source.text();
        let effect: Self = options().from_str(text).map_err(|error| {
            // A newer file fails on what is new in it, and its version is the real cause.
            let at = locate(text, &["version".into()]);
            let digits = text[at..].split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
            match digits.parse().map(check_version) {
                Ok(Err(invalid)) => source.error(at, invalid.cause),
                _ => source.error(offset_of(text, error.span.start), error.code),
            }
        })?;
        effect
            .validate()
            .map_err(|invalid| source.error(locate(text, &invalid.path), invalid.cause))?;
        Ok(effect)
    }

    /// The text of a `.fx.ron` file that reads back as exactly this effect.
    pub fn to_ron(&self) -> Result<String, ron::Error> {
        Ok(options().to_string_pretty(self, PrettyConfig::new().depth_limit(5).new_line("\n"))?
            + "\n")
    }
}

fn offset_of(text: &str, position: ron::error::Position) -> usize {
    let line_start: usize = text.split_inclusive('\n').take(position.line - 1).map(str::len).sum();
    let rest = &text[line_start..];
    let rest = &rest[rest.char_indices().nth(position.col - 1).map_or(rest.len(), |(at, _)| at)..];
    text.len() - rest.trim_start().len()
}
