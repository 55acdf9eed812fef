//! Picks the reader for a file.

use std::collections::HashMap;

use cinder_effect::{Diagnostic, EffectDef, Place, Source};

use crate::{Files, Importer, native, oni, paths, turok, warbirds};

/// A kind of effect file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Cinder's own `.fx.ron`.
    Native,
    /// An Oni particle class, as `.xml` or `.oni`.
    Oni,
    /// A Turok `.kfx`.
    Turok,
    /// A WarBirds III `.wwm` or `.ef3`, or its picture of a tracer or a muzzle flash.
    WarBirds,
}

impl Format {
    /// The format that a file's name suggests, in any letter case.
    pub fn of(path: &str) -> Option<Self> {
        match path.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
            "ron" => Some(Self::Native),
            "xml" | "oni" => Some(Self::Oni),
            "kfx" | "particle" => Some(Self::Turok),
            "wwm" | "ef3" => Some(Self::WarBirds),
            _ => warbirds::gunfire::is_picture(path).then_some(Self::WarBirds),
        }
    }

    /// Reads one text file into its format's own terms, and looks for no fault beyond that. Nothing
    /// is translated, and no other file is read.
    pub fn check_syntax(self, source: &Source) -> Result<(), Diagnostic> {
        match self {
            Self::Native => EffectDef::from_ron(source).map(drop),
            Self::Oni => oni::check_syntax(source),
            Self::Turok => turok::check_syntax(source),
            Self::WarBirds => warbirds::check_syntax(source),
        }
    }

    /// Whether a file is meant as an effect, sound or broken, and is not something else that
    /// shares this format's extension.
    pub(crate) fn claims(self, path: &str, bytes: &[u8]) -> bool {
        match self {
            Self::Native => paths::file_name(path).to_ascii_lowercase().ends_with(".fx.ron"),
            Self::Oni => oni::is_class(path, bytes),
            Self::Turok | Self::WarBirds => true,
        }
    }

    pub(crate) async fn read(
        self,
        importer: &mut Importer<impl Files>,
        path: &str,
    ) -> Result<Document, Diagnostic> {
        match self {
            Self::Native => native::read(importer, path).await,
            Self::Oni => oni::read(importer, path).await,
            Self::Turok => turok::read(importer, path).await,
            Self::WarBirds => warbirds::read(importer, path).await,
        }
    }
}

/// One file in the model's terms, before the effect files that it refers to are merged in.
#[derive(Debug, Default)]
pub(crate) struct Document {
    /// Its effects in file order, with their labels. A format with one effect a file uses `""`.
    pub effects: Vec<(String, EffectDef)>,
    /// The class names that stand for something in another file. Each has a `.` in it; such a
    /// name that is neither here nor a class is a missing file, and emits nothing.
    pub references: HashMap<String, Reference>,
}

/// A class or an effect in another file, which was found.
#[derive(Debug)]
pub(crate) struct Reference {
    pub path: String,
    /// The label of an effect, or else the name of a class; `""` for the file's first effect.
    pub name: String,
    /// Where the referring file says so.
    pub place: Place,
    /// Joins that class's ribbon to its emitter, in a format where that is the parent's setting.
    pub joins_ribbon: bool,
}

impl Reference {
    pub fn new(path: String, name: &str, place: Place) -> Self {
        Self { path, name: name.to_owned(), place, joins_ribbon: false }
    }
}
