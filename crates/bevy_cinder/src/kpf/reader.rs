//! Loose files over archives.

use std::{collections::BTreeSet, fs::File, path::Path, sync::Arc};

use bevy::{
    asset::io::{
        AssetReader, AssetReaderError, PathStream, Reader, VecReader, file::FileAssetReader,
    },
    tasks::futures_lite::{StreamExt, stream},
};
use cinder_formats::{archive::Archive, paths};

type Outcome<T> = Result<T, AssetReaderError>;

/// For a file that is nowhere it gives the loose reader's error, whose path tells hot reload what
/// folder to watch.
pub(super) struct LayeredReader {
    pub loose: FileAssetReader,
    /// The first that has a file wins.
    pub archives: Arc<[Archive<File>]>,
}

impl LayeredReader {
    fn unpack(&self, path: &Path) -> Option<std::io::Result<Vec<u8>>> {
        let path = inside(path)?;
        self.archives.iter().find_map(|archive| archive.read(&path))
    }

    fn has_packed_folder(&self, path: &Path) -> bool {
        inside(path).is_some_and(|path| self.archives.iter().any(|it| it.has_folder(&path)))
    }
}

/// A path as archives spell it.
fn inside(path: &Path) -> Option<String> {
    paths::join("", path.to_str()?)
}

impl AssetReader for LayeredReader {
    async fn read<'a>(&'a self, path: &'a Path) -> Outcome<Box<dyn Reader + 'a>> {
        match self.loose.read(path).await {
            Err(absent @ AssetReaderError::NotFound(_)) => {
                Ok(Box::new(VecReader::new(self.unpack(path).ok_or(absent)??)))
            }
            loose => Ok(Box::new(loose?)),
        }
    }

    /// Bevy's `.meta` files are the game's own business, and are never taken from an archive.
    async fn read_meta<'a>(&'a self, path: &'a Path) -> Outcome<impl Reader + 'a> {
        self.loose.read_meta(path).await
    }

    async fn read_directory<'a>(&'a self, path: &'a Path) -> Outcome<Box<PathStream>> {
        let mut all: BTreeSet<_> = match self.loose.read_directory(path).await {
            Err(_) if self.has_packed_folder(path) => BTreeSet::new(),
            loose => loose?.collect().await,
        };
        if let Some(folder) = inside(path) {
            let packed = self.archives.iter().flat_map(|archive| archive.list(&folder));
            all.extend(packed.map(|entry| path.join(entry.name)));
        }
        Ok(Box::new(stream::iter(all)))
    }

    async fn is_directory<'a>(&'a self, path: &'a Path) -> Outcome<bool> {
        let has_file = |path: String| self.archives.iter().any(|archive| archive.has_file(&path));
        match self.loose.is_directory(path).await {
            Err(_) if self.has_packed_folder(path) => Ok(true),
            Err(_) if inside(path).is_some_and(has_file) => Ok(false),
            loose => loose,
        }
    }
}
