//! A text file, and the warnings about it.

use std::collections::BTreeMap;

use cinder_effect::{Diagnostic, Place, Source};

use crate::{Files, Importer};

/// Each warning costs a pass over its line, and a whole file may be one line.
const MAX_WARNINGS: usize = 1000;

/// Holds one warning for each place, however many groups run the system that it is in.
pub(super) struct Script<'a> {
    pub source: &'a Source,
    warnings: BTreeMap<usize, Diagnostic>,
    has_more: bool,
}

impl<'a> Script<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self { source, warnings: BTreeMap::new(), has_more: false }
    }

    pub fn warn(&mut self, at: usize, message: impl FnOnce() -> String) {
        self.note(at, |source| source.warning(at, message()));
    }

    pub fn warn_of_missing_picture(&mut self, at: usize, name: &str) {
        self.note(at, |source| source.missing(at, "picture", name));
    }

    fn note(&mut self, at: usize, warning: impl FnOnce(&Source) -> Diagnostic) {
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.entry(at).or_insert_with(|| warning(self.source));
        } else {
            self.has_more |= !self.warnings.contains_key(&at);
        }
    }

    /// Hands over the warnings, in file order.
    pub fn report(self, importer: &mut Importer<impl Files>) {
        self.warnings.into_values().for_each(|warning| importer.warn(warning));
        if self.has_more {
            let message = format!("only {MAX_WARNINGS} of this file's warnings are shown");
            importer.warn(Diagnostic::warning(self.source.path(), Place::File, message));
        }
    }
}
