//! Archives on disk. A path goes through one as through a folder: `game.kpf/fx/grenade.kfx`.

use std::{
    collections::BTreeMap,
    fs::File,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
};

use bevy::tasks::block_on;
use bevy_cinder::effect::Diagnostic;
use cinder_formats::archive::{self, Archive, is_archive};

use crate::{
    disk::{self, Disk},
    failure::{Failure, Outcome, print_diagnostic},
};

type Opened = Result<Arc<Archive<File>>, Diagnostic>;

/// Each archive is checked, and warned of, once in a run.
fn open(path: &str) -> Opened {
    static OPENED: Mutex<BTreeMap<String, Opened>> = Mutex::new(BTreeMap::new());
    let mut opened = OPENED.lock().unwrap_or_else(PoisonError::into_inner);
    let open = || {
        let archive = Archive::open(&disk::shown(path), File::open(path))?;
        archive.warning().iter().for_each(print_diagnostic);
        Ok(Arc::new(archive))
    };
    opened.entry(path.to_owned()).or_insert_with(open).clone()
}

/// The archive that an absolute path is or leads into, and the rest of the path.
pub fn enter(path: &str) -> Option<(Opened, &str)> {
    let ends = path.match_indices('/').map(|(at, _)| at).chain([path.len()]);
    let mut parts = ends.map(|at| path.split_at(at));
    let (file, rest) = parts.find(|(file, _)| is_archive(file) && Path::new(file).is_file())?;
    Some((open(file), rest.trim_start_matches('/')))
}

/// The search paths for one `--root`. A game's folder brings its archives, less any that are broken.
pub fn search_paths(root: &Path) -> Outcome<Vec<String>> {
    let path = disk::absolute(root)?;
    let is_folder = match enter(&path) {
        Some((archive, rest)) => archive?.has_folder(rest) || rest.is_empty(),
        None => root.is_dir(),
    };
    if !is_folder {
        let root = root.display();
        return Err(Failure::input(format_args!("the root {root} is not a folder or an archive")));
    }
    let archives = if root.is_dir() { block_on(archive::of_game(&Disk, &path)) } else { vec![] };
    let is_sound = |path: &String| {
        let warn = |error: Diagnostic| {
            print_diagnostic(&Diagnostic::warning(&error.file, *error.place, error.message));
        };
        open(path).map_err(warn).is_ok()
    };
    Ok([path].into_iter().chain(archives.into_iter().filter(is_sound)).collect())
}

/// If `path` is an archive or leads into one, the files that it stands for.
pub fn files_at(path: &Path) -> Outcome<Option<Vec<PathBuf>>> {
    let absolute = disk::absolute(path)?;
    let Some((archive, rest)) = enter(&absolute) else { return Ok(None) };
    let archive = archive?;
    if archive.has_file(rest) {
        return Ok(Some(vec![path.to_owned()]));
    }
    let below = archive.paths().filter_map(|file| Path::new(file).strip_prefix(rest).ok());
    let files: Vec<_> = below.map(|file| path.join(file)).collect();
    if files.is_empty() && !rest.is_empty() {
        return Err(Failure::input(format_args!("{} is not in the archive", path.display())));
    }
    Ok(Some(files))
}
