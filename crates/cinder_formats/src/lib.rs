//! Readers that turn Oni, Turok, WarBirds III and `.fx.ron` files into the one effect model.
//!
//! An [`Importer`] reads a file and everything that it reaches, and returns effects that stand
//! alone. It does no I/O of its own: give it [`Files`].

pub mod archive;
mod components;
mod export;
mod files;
mod format;
mod impacts;
mod importer;
mod link;
mod native;
mod oni;
pub mod paths;
mod picture;
mod search;
mod turok;
mod warbirds;

pub use components::ComponentTypes;
pub use export::{Export, export, export_with_table};
pub use files::{Entry, Files, MAX_FILE_BYTES, MemoryFiles};
pub use format::Format;
pub use impacts::ImportedTable;
pub use importer::{Imported, Importer};
pub use link::MAX_FILES_REACHED;
