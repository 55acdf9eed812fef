//! Where the bytes come from.

use std::{collections::BTreeMap, io};

use crate::paths;

/// The largest file that is read, in bytes.
pub const MAX_FILE_BYTES: usize = 64 << 20;

/// One item of a folder.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    /// Its name, without the folder's.
    pub name: String,
    /// Whether it is itself a folder.
    pub is_folder: bool,
}

/// A tree of files. Paths use `/`, and have no `.` or `..` in them.
pub trait Files {
    /// Reads a file. There is no need to read more than one byte past [`MAX_FILE_BYTES`].
    fn read(&self, path: &str) -> impl Future<Output = io::Result<Vec<u8>>>;

    /// Lists a folder; empty if it cannot be listed.
    fn list(&self, folder: &str) -> impl Future<Output = Vec<Entry>>;
}

/// Files held in memory, by path.
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles(pub BTreeMap<String, Vec<u8>>);

impl MemoryFiles {
    /// Adds a file.
    pub fn with(mut self, path: &str, content: impl AsRef<[u8]>) -> Self {
        self.0.insert(path.to_owned(), content.as_ref().to_vec());
        self
    }
}

impl Files for MemoryFiles {
    async fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        self.0.get(path).cloned().ok_or_else(|| io::ErrorKind::NotFound.into())
    }

    async fn list(&self, folder: &str) -> Vec<Entry> {
        list_paths(&self.0, folder)
    }
}

/// Lists a folder of the tree whose files have the keys of `files` for their paths.
pub(crate) fn list_paths<T>(files: &BTreeMap<String, T>, folder: &str) -> Vec<Entry> {
    let prefix = paths::child(folder, "");
    let mut entries = Vec::new();
    let mut inside = files.range(prefix.clone()..);
    while let Some(rest) = inside.next().and_then(|(path, _)| path.strip_prefix(&prefix)) {
        let subfolder = rest.split_once('/').map(|(name, _)| name);
        if let Some(name) = subfolder {
            // `0` follows `/`, so this passes over all that is in the subfolder.
            inside = files.range(format!("{prefix}{name}0")..);
        }
        let name = subfolder.unwrap_or(rest).to_owned();
        entries.push(Entry { name, is_folder: subfolder.is_some() });
    }
    entries
}
