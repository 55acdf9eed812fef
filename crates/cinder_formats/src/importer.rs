//! Reads a file and all that it reaches, each file once.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap, HashSet},
    io,
    sync::Arc,
};

use cinder_effect::{Diagnostic, EffectDef, Pictures, Place, Severity, Source};

use crate::{
    ComponentTypes, Entry, Files, Format, MAX_FILE_BYTES, format::Document, link, native, paths,
};

/// An effect that stands alone: it refers to no other file.
#[derive(Clone, Debug, PartialEq)]
pub struct Imported {
    /// Its name within a file of several, or else empty.
    pub label: String,
    /// The effect, with every class that it reaches.
    pub def: EffectDef,
    /// The pictures that it uses, less any that are missing.
    pub pictures: Pictures,
    /// The bytes of the shaders, meshes, clips and impact table that it names, by path, less any that
    /// are missing.
    pub assets: BTreeMap<String, Arc<[u8]>>,
}

/// Imports effect files. It remembers what it has read, so make a new one to see changes.
pub struct Importer<F> {
    pub(crate) files: F,
    pub(crate) search_paths: Vec<String>,
    pub(crate) listings: HashMap<String, Arc<[Entry]>>,
    pub(crate) pictures: Pictures,
    pub(crate) assets: HashMap<String, Arc<[u8]>>,
    pub(crate) components: Option<Box<dyn ComponentTypes>>,
    contents: HashMap<String, Result<Arc<[u8]>, Arc<io::Error>>>,
    documents: HashMap<String, Result<Arc<Document>, Diagnostic>>,
    wanted: BTreeSet<String>,
    warnings: Vec<Diagnostic>,
    warned: HashSet<Diagnostic>,
}

impl<F: Files> Importer<F> {
    /// `search_paths` are the folders that references count from, in order: a mod, then the game.
    /// The folders that hold the referring file are tried after them.
    pub fn new(files: F, search_paths: Vec<String>) -> Self {
        Self {
            files,
            search_paths: search_paths.into_iter().map(paths::tidy).collect(),
            listings: HashMap::new(),
            pictures: Pictures::new(),
            assets: HashMap::new(),
            components: None,
            contents: HashMap::new(),
            documents: HashMap::new(),
            wanted: BTreeSet::new(),
            warnings: Vec::new(),
            warned: HashSet::new(),
        }
    }

    /// Checks the components that files name against the game's. Otherwise any are accepted.
    pub fn with_components(self, components: impl ComponentTypes) -> Self {
        Self { components: Some(Box::new(components)), ..self }
    }

    /// The effects of a file, in its order; at least one. A broken file anywhere in reach is an
    /// error, and a missing one is a [warning](Self::take_warnings).
    pub async fn import(&mut self, path: &str) -> Result<Vec<Imported>, Diagnostic> {
        let document = self.document(path).await?;
        link::link(self, path, &document).await
    }

    /// Gathers the pictures and files that an effect built in Rust names, as if it were the file
    /// at `path`.
    pub async fn complete(&mut self, path: &str, def: EffectDef) -> Result<Imported, Diagnostic> {
        def.validate().map_err(|invalid| Diagnostic::error(path, Place::File, invalid))?;
        let document = native::resolve(self, path, def, |_| Place::File).await?;
        Ok(link::link(self, path, &Arc::new(document)).await?.swap_remove(0))
    }

    /// Whether a file is meant as an effect, sound or broken, and not as some other kind of file.
    pub async fn is_effect(&mut self, path: &str) -> bool {
        let Some(format) = Format::of(path) else { return false };
        self.read(path).await.map_or(true, |bytes| format.claims(path, &bytes))
    }

    /// The warnings since the last call. None is ever given twice, and a missing file is named
    /// only at the first reference to it.
    pub fn take_warnings(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.warnings)
    }

    /// The names, in lower case and without folders, of all files read or looked for. A change to
    /// a file of any other name cannot change what was imported.
    pub fn wanted(&self) -> &BTreeSet<String> {
        &self.wanted
    }

    pub(crate) fn warn(&mut self, warning: Diagnostic) {
        let identity = match warning.severity {
            Severity::Missing(_) => {
                let message = warning.message.to_lowercase().replace('\\', "/");
                Diagnostic::warning("", Place::File, message)
            }
            _ => warning.clone(),
        };
        if self.warned.insert(identity) {
            self.warnings.push(warning);
        }
    }

    pub(crate) fn want(&mut self, path: &str) {
        self.wanted.insert(paths::file_name(path).to_lowercase());
    }

    async fn content(&mut self, path: &str) -> Result<Arc<[u8]>, Arc<io::Error>> {
        if !self.contents.contains_key(path) {
            self.want(path);
            let content = self.files.read(path).await.map(Arc::from).map_err(Arc::new);
            self.contents.insert(path.to_owned(), content);
        }
        self.contents[path].clone()
    }

    /// An unreadable file exists, so that the reason is reported.
    pub(crate) async fn exists(&mut self, path: &str) -> bool {
        use io::ErrorKind::{InvalidFilename, InvalidInput, IsADirectory, NotADirectory, NotFound};
        let absent = [NotFound, NotADirectory, IsADirectory, InvalidFilename, InvalidInput];
        !self.content(path).await.is_err_and(|error| absent.contains(&error.kind()))
    }

    pub(crate) async fn read(&mut self, path: &str) -> Result<Arc<[u8]>, Diagnostic> {
        let cause = match self.content(path).await {
            Ok(bytes) if bytes.len() <= MAX_FILE_BYTES => return Ok(bytes),
            Ok(_) => format!("the file is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20),
            Err(error) => format!("cannot read the file: {error}"),
        };
        Err(Diagnostic::error(path, Place::File, cause))
    }

    /// Keeps a file that was found, and that Bevy will load, for the effects that name it by `path`:
    /// a shader, a mesh, a clip or an impact table.
    pub(crate) async fn asset(&mut self, path: &str) -> Result<(), Diagnostic> {
        let bytes = self.read(path).await?;
        self.assets.insert(path.to_owned(), bytes);
        Ok(())
    }

    /// The file of an [asset](Self::asset)'s path, with its bytes.
    pub(crate) fn kept_asset(&self, path: &str) -> Option<(String, Arc<[u8]>)> {
        let (file, bytes) = self.assets.get_key_value(paths::split_label(path).0)?;
        Some((file.clone(), bytes.clone()))
    }

    pub(crate) async fn read_text(&mut self, path: &str) -> Result<Source, Diagnostic> {
        Ok(Source::new(path, &self.read(path).await?))
    }

    pub(crate) async fn document(&mut self, path: &str) -> Result<Arc<Document>, Diagnostic> {
        if !self.documents.contains_key(path) {
            let document = match Format::of(path) {
                Some(format) => format.read(self, path).await.map(Arc::new),
                None => {
                    let cause =
                        "not an effect file: expected .fx.ron, .xml, .oni, .kfx, .wwm or .ef3";
                    Err(Diagnostic::error(path, Place::File, cause))
                }
            };
            self.documents.insert(path.to_owned(), document);
        }
        self.documents[path].clone()
    }
}
