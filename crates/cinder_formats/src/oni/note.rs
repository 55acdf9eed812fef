//! Errors and warnings at an offset, which mean the same in both forms.

use cinder_effect::{Diagnostic, Place, Source};

use super::names::Form;
use crate::{Files, Importer};

/// The most warnings given for one file.
const MAX_WARNINGS: usize = 200;

/// Something to say about the byte at `at`.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Note {
    pub at: usize,
    pub cause: String,
}

impl Note {
    pub fn new(at: usize, cause: impl ToString) -> Self {
        Self { at, cause: cause.to_string() }
    }
}

/// The file that notes point into.
pub(super) enum Origin<'a> {
    Text(Source),
    Binary(&'a str),
}

impl<'a> Origin<'a> {
    pub fn new(path: &'a str, bytes: &[u8]) -> Self {
        match Form::of(path) {
            Form::Xml => Self::Text(Source::new(path, bytes)),
            Form::Binary => Self::Binary(path),
        }
    }

    pub fn path(&self) -> &str {
        match self {
            Self::Text(source) => source.path(),
            Self::Binary(path) => path,
        }
    }

    pub fn place(&self, at: usize) -> Place {
        match self {
            Self::Text(source) => source.place(at),
            Self::Binary(_) => Place::Byte(at),
        }
    }

    pub fn error(&self, note: Note) -> Diagnostic {
        Diagnostic::error(self.path(), self.place(note.at), note.cause)
    }

    /// Gives the warnings in file order.
    pub fn warn(&self, importer: &mut Importer<impl Files>, mut notes: Vec<Note>) {
        notes.sort();
        notes.dedup();
        for note in notes.iter().take(MAX_WARNINGS) {
            importer.warn(Diagnostic::warning(self.path(), self.place(note.at), &note.cause));
        }
        if notes.len() > MAX_WARNINGS {
            let cause = format!("{} more warnings are not shown", notes.len() - MAX_WARNINGS);
            importer.warn(Diagnostic::warning(self.path(), Place::File, cause));
        }
    }
}
