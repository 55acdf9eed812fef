//! `.fx.ron` files, and the parts of the importer that every format shares.

mod assets;
mod components;
mod impacts;
mod linking;
mod pictures;
mod search;

use cinder_effect::Diagnostic;
use cinder_formats::{Imported, MemoryFiles};

use crate::import;

fn files(texts: &[(&str, &str)]) -> MemoryFiles {
    texts.iter().fold(MemoryFiles::default(), |files, (path, text)| files.with(path, text))
}

/// An effect that emits `class` once.
fn emitting(class: &str) -> String {
    format!("(emitters: [(class: {class:?}, rate: Once)])")
}

#[track_caller]
fn import_one(files: &MemoryFiles, path: &str) -> (Imported, Vec<Diagnostic>) {
    let (mut effects, warnings) = import(files, path).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(effects.len(), 1);
    (effects.remove(0), warnings)
}
