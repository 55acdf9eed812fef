//! Files on disk and in archives, by their absolute paths.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{self, Component, Path, PathBuf},
};

use cinder_formats::{Entry, Files, MAX_FILE_BYTES};

use crate::{
    archives,
    failure::{Failure, Outcome},
};

pub struct Disk;

impl Files for Disk {
    async fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        if let Some((archive, rest)) = archives::enter(path) {
            let archive = archive.map_err(|error| io::Error::other(error.message))?;
            return archive.read(rest).ok_or(io::ErrorKind::NotFound)?;
        }
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    async fn list(&self, folder: &str) -> Vec<Entry> {
        if let Some((archive, rest)) = archives::enter(folder) {
            return archive.map(|archive| archive.list(rest)).unwrap_or_default();
        }
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        entries
            .map(|entry| Entry {
                name: entry.file_name().to_string_lossy().into_owned(),
                is_folder: entry.path().is_dir(),
            })
            .collect()
    }
}

/// A path as the importer takes it.
pub fn absolute(path: &Path) -> Outcome<String> {
    let whole = path::absolute(path)
        .map_err(|error| Failure::input(format_args!("{}: {error}", path.display())))?;
    let mut plain = PathBuf::new();
    for part in whole.components() {
        match part {
            Component::ParentDir => _ = plain.pop(),
            other => plain.push(other),
        }
    }
    Ok(plain.to_string_lossy().replace(path::MAIN_SEPARATOR, "/"))
}

/// An absolute path, shortened if it is within the working folder.
pub fn shown(path: &str) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    Path::new(path)
        .strip_prefix(here)
        .map_or_else(|_| path.to_owned(), |inside| inside.display().to_string())
}

/// Makes the folder if need be, and replaces the file only once all of it is written.
pub fn write(path: &Path, bytes: &[u8]) -> Outcome {
    let attempt = || -> io::Result<()> {
        let folder = path::absolute(path)?.parent().map(Path::to_owned).unwrap_or_default();
        fs::create_dir_all(&folder)?;
        let mut draft = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
        draft.write_all(bytes)?;
        draft.persist(path)?;
        Ok(())
    };
    attempt().map_err(|error| Failure::writing(path, error))
}
