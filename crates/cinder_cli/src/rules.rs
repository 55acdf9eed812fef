//! Reading property files, for `check` and `interact`.

use bevy::tasks::block_on;
use bevy_cinder::{
    effect::{Diagnostic, Place},
    properties::{Call, PropertyFunctions},
};
use cinder_formats::Files;
use clap::Args;

use crate::disk::Disk;

/// More than any formula would spell out.
type Count = u8;

#[derive(Args)]
pub struct GameFunctions {
    /// Declares a function of the game's, so that property sets which call it load; may be repeated
    #[arg(long = "function", value_name = "NAME:ARGUMENTS[:RESULTS]", value_parser = signature)]
    signatures: Vec<(String, Count, Count)>,
}

fn signature(text: &str) -> Result<(String, Count, Count), String> {
    let (name, counts) = text.split_once(':').ok_or("expected NAME:ARGUMENTS[:RESULTS]")?;
    let (arguments, results) = counts.split_once(':').unwrap_or((counts, "1"));
    let count = |text: &str| text.parse().map_err(|_| format!("`{text}` is not a count"));
    Ok((name.to_owned(), count(arguments)?, count(results)?))
}

impl GameFunctions {
    pub fn with_built_in(&self) -> PropertyFunctions {
        let mut functions = PropertyFunctions::default();
        for &(ref name, arguments, results) in &self.signatures {
            let refuse = |_: &mut Call| Err("only the game can call it".into());
            functions.add(name, arguments.into(), results.into(), refuse);
        }
        functions
    }
}

pub fn read(path: &str) -> Result<Vec<u8>, Diagnostic> {
    let unreadable =
        |error| Diagnostic::error(path, Place::File, format!("cannot read the file: {error}"));
    block_on(Disk.read(path)).map_err(unreadable)
}
