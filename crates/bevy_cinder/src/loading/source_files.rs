use std::{io, path::Path};

use bevy::{
    asset::io::{AssetReaderError, ErasedAssetReader},
    tasks::futures_lite::{AsyncReadExt, StreamExt},
};
use cinder_formats::{Entry, Files, MAX_FILE_BYTES};

/// The files of one of Bevy's asset sources.
pub(crate) struct SourceFiles<'a>(pub &'a dyn ErasedAssetReader);

impl Files for SourceFiles<'_> {
    async fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let reader = self.0.read(Path::new(path)).await.map_err(|error| match error {
            AssetReaderError::NotFound(_) => io::ErrorKind::NotFound.into(),
            AssetReaderError::Io(error) => io::Error::new(error.kind(), error),
            other => io::Error::other(other),
        })?;
        let mut bytes = Vec::new();
        reader.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes).await?;
        Ok(bytes)
    }

    async fn list(&self, folder: &str) -> Vec<Entry> {
        let mut entries = Vec::new();
        let Ok(mut paths) = self.0.read_directory(Path::new(folder)).await else { return entries };
        while let Some(path) = paths.next().await {
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            entries
                .push(Entry { name, is_folder: self.0.is_directory(&path).await.unwrap_or(false) });
        }
        entries
    }
}
