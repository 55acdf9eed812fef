//! `.kpf` archives, which are ZIP files. They come from strangers, so nothing in one is trusted.

mod game;
mod metered;

use std::{
    collections::BTreeMap,
    io::{self, Read, Seek, SeekFrom},
    sync::{Mutex, PoisonError},
};

use cinder_effect::{Diagnostic, Place};
use zip::{
    ZipArchive,
    read::{ArchiveOffset, Config},
    result::ZipError,
};

pub use game::of_game;
use metered::Metered;

use crate::{Entry, MAX_FILE_BYTES, files::list_paths, paths};

/// The most bytes that are read to find an archive's directory and take it in.
pub const MAX_DIRECTORY_BYTES: u64 = 16 << 20;
/// Any archive may unpack to this many bytes in all.
pub const ALLOWED_BYTES: u64 = 256 << 20;
/// Beyond [`ALLOWED_BYTES`], an archive may unpack to this many times its own size.
pub const MAX_RATIO: u64 = 20;

/// An open archive. Its files are unpacked one at a time, and only into memory.
pub struct Archive<R> {
    path: String,
    zip: Mutex<ZipArchive<Metered<R>>>,
    /// The place of each file in `zip`.
    files: BTreeMap<String, usize>,
    /// The names of the entries that are links, or that lead outside.
    left_out: Vec<String>,
}

impl<R: Read + Seek> Archive<R> {
    /// Reads and checks the directory. `path` is for messages, and `file` is the outcome of opening it.
    pub fn open(path: &str, file: io::Result<R>) -> Result<Self, Diagnostic> {
        file.and_then(|file| Self::index(path, file)).map_err(|cause| {
            Diagnostic::error(path, Place::File, format!("cannot read the archive: {cause}"))
        })
    }

    fn index(path: &str, mut file: R) -> io::Result<Self> {
        let allowed = ALLOWED_BYTES.max(file.seek(SeekFrom::End(0))?.saturating_mul(MAX_RATIO));
        let mut zip = read_directory(file)?;
        let (mut files, mut left_out, mut spans) = (BTreeMap::new(), Vec::new(), Vec::new());
        let mut unpacked = 0_u64;
        for index in 0..zip.len() {
            let entry = zip.by_index_raw(index).map_err(damaged)?;
            let data = entry.data_start().unwrap_or_default();
            spans.push((entry.header_start(), data.saturating_add(entry.compressed_size())));
            unpacked = unpacked.saturating_add(entry.size());
            match path_inside(entry.name()).filter(|_| !entry.is_symlink()) {
                _ if entry.is_dir() => {}
                Some(path) => _ = files.insert(path, index),
                None => left_out.push(entry.name().to_owned()),
            }
        }
        spans.sort_unstable();
        if spans.windows(2).any(|pair| pair[0].1 > pair[1].0) {
            return Err(refusal("its entries overlap"));
        }
        if unpacked > allowed {
            let [unpacked, allowed] = [unpacked, allowed].map(|bytes| bytes.div_ceil(1 << 20));
            return Err(refusal(format!(
                "it would unpack to {unpacked} MiB, and the limit for its size is {allowed} MiB"
            )));
        }
        Ok(Self { path: path.to_owned(), zip: Mutex::new(zip), files, left_out })
    }

    /// A warning, if entries were left out for being links or for leading outside.
    pub fn warning(&self) -> Option<Diagnostic> {
        let message = format!(
            "entries that are links or lead outside the archive are left out: {}, such as `{}`",
            self.left_out.len(),
            self.left_out.first()?.escape_debug(),
        );
        Some(Diagnostic::warning(&self.path, Place::File, message))
    }

    /// The paths of its files, in order.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    /// Lists a folder; empty if there is none.
    pub fn list(&self, folder: &str) -> Vec<Entry> {
        list_paths(&self.files, folder)
    }

    /// Whether it has a file with exactly this path.
    pub fn has_file(&self, path: &str) -> bool {
        self.files.contains_key(path)
    }

    /// Whether there are files under this path.
    pub fn has_folder(&self, folder: &str) -> bool {
        let prefix = paths::child(folder, "");
        self.files.range(prefix.clone()..).next().is_some_and(|(path, _)| path.starts_with(&prefix))
    }

    /// Unpacks the file with exactly this path, or returns `None` if there is none.
    pub fn read(&self, path: &str) -> Option<io::Result<Vec<u8>>> {
        let explain = |cause| refusal(format!("`{path}` in {}: {cause}", self.path));
        Some(self.unpack(*self.files.get(path)?).map_err(explain))
    }

    fn unpack(&self, index: usize) -> io::Result<Vec<u8>> {
        let mut zip = self.zip.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = zip.by_index(index)?;
        let stated = entry.size();
        if stated > MAX_FILE_BYTES as u64 {
            let limit = MAX_FILE_BYTES >> 20;
            return Err(refusal(format!("it is larger than the limit of {limit} MiB")));
        }
        let mut bytes = Vec::new();
        if entry.take(stated + 1).read_to_end(&mut bytes)? as u64 != stated {
            return Err(refusal(format!("it does not unpack to its stated {stated} bytes")));
        }
        Ok(bytes)
    }
}

/// Whether a file is named as an archive: `.kpf` or `.zip`, in any letter case.
pub fn is_archive(path: &str) -> bool {
    has_extension(path, "kpf") || has_extension(path, "zip")
}

fn has_extension(path: &str, extension: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, own)| own.eq_ignore_ascii_case(extension))
}

fn read_directory<R: Read + Seek>(file: R) -> io::Result<ZipArchive<Metered<R>>> {
    let (file, meter) = Metered::new(file, MAX_DIRECTORY_BYTES);
    // Otherwise an archive within a damaged one could be taken for it.
    let zip = ZipArchive::with_config(Config { archive_offset: ArchiveOffset::Known(0) }, file);
    if !meter.lift() {
        let limit = MAX_DIRECTORY_BYTES >> 20;
        return Err(refusal(format!("it is damaged, or its directory is over {limit} MiB")));
    }
    zip.map_err(damaged)
}

/// `None` if the name is absolute, or has a drive or `..` in it.
fn path_inside(name: &str) -> Option<String> {
    let leaves = name.starts_with(['/', '\\']) || name.split(['/', '\\']).any(|part| part == "..");
    paths::join("", name).filter(|path| !leaves && !path.is_empty())
}

fn damaged(cause: ZipError) -> io::Error {
    refusal(format!("it is damaged, or is not a ZIP file ({cause})"))
}

fn refusal(cause: impl Into<String>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, cause.into())
}
