//! The readers, through the importer.

mod archive;
mod native;
mod oni;
mod targa;
mod turok;
mod warbirds;

use cinder_effect::Diagnostic;
use cinder_formats::{Imported, Importer, MemoryFiles};

/// Imports `path`, and returns its effects and the warnings.
fn import(files: &MemoryFiles, path: &str) -> Result<(Vec<Imported>, Vec<Diagnostic>), Diagnostic> {
    let mut importer = Importer::new(files.clone(), Vec::new());
    let effects = futures_lite::future::block_on(importer.import(path))?;
    Ok((effects, importer.take_warnings()))
}
