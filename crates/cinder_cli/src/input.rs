//! The arguments that name an effect, and loading it.

use std::path::{Path, PathBuf};

use bevy::tasks::block_on;
use cinder_formats::{Imported, ImportedTable, Importer};
use clap::Args;

use crate::{
    archives,
    disk::{self, Disk},
    failure::{Failure, Outcome, print_diagnostic},
};

#[derive(Args)]
pub struct Roots {
    /// A folder or a .kpf archive that references count from; repeat it, a mod before the game. The
    /// folders that hold the referring file are always tried.
    #[arg(long = "root", value_name = "DIR")]
    roots: Vec<PathBuf>,
}

impl Roots {
    pub fn search_paths(&self) -> Outcome<Vec<String>> {
        let each = self.roots.iter().map(|root| archives::search_paths(root));
        Ok(each.collect::<Outcome<Vec<_>>>()?.concat())
    }
}

/// `path` itself if it is there, or else the first file of that path under a root.
pub fn locate(path: &Path, search_paths: &[String]) -> PathBuf {
    let under_roots = search_paths.iter().map(|root| Path::new(root).join(path));
    let is_there =
        |path: &PathBuf| path.exists() || matches!(archives::files_at(path), Ok(Some(_)));
    let mut found = [path.to_owned()].into_iter().chain(under_roots).filter(is_there);
    found.next().unwrap_or_else(|| path.to_owned())
}

#[derive(Args)]
pub struct Input {
    /// An effect file, as in game.kpf/fx/a.kfx or counted from a root; FILE#name picks one effect of several
    #[arg(value_name = "FILE")]
    file: String,
    #[command(flatten)]
    roots: Roots,
}

impl Input {
    pub fn path(&self) -> &Path {
        split_label(&self.file).0
    }

    /// The effect and its impact table. Prints the warnings.
    pub fn load(&self) -> Outcome<(Imported, Option<ImportedTable>)> {
        let (path, label) = split_label(&self.file);
        let search_paths = self.roots.search_paths()?;
        let file = disk::absolute(&locate(path, &search_paths))?;
        let mut importer = Importer::new(Disk, search_paths);
        let effects = block_on(importer.import(&file));
        importer.take_warnings().iter().for_each(print_diagnostic);
        let effect = pick(effects?, path, label)?;
        let table = table_of(&effect).map(|table| block_on(importer.import_table(table)));
        importer.take_warnings().iter().for_each(print_diagnostic);
        Ok((effect, table.transpose()?))
    }
}

/// The path of an effect's impact table, unless that is missing.
pub fn table_of(effect: &Imported) -> Option<&str> {
    effect.def.impacts.as_deref().filter(|path| effect.assets.contains_key(*path))
}

pub fn split_label(argument: &str) -> (&Path, Option<&str>) {
    match argument.rsplit_once('#') {
        Some((file, label)) if !Path::new(argument).exists() => (Path::new(file), Some(label)),
        _ => (Path::new(argument), None),
    }
}

pub fn pick(mut effects: Vec<Imported>, path: &Path, label: Option<&str>) -> Outcome<Imported> {
    let found = match label {
        Some(label) => effects.iter().position(|effect| effect.label.eq_ignore_ascii_case(label)),
        None => (effects.len() == 1).then_some(0),
    };
    if let Some(index) = found {
        return Ok(effects.swap_remove(index));
    }
    let (path, labels) = (
        path.display(),
        effects.iter().map(|effect| effect.label.as_str()).collect::<Vec<_>>().join(", "),
    );
    Err(Failure::Input(match label {
        Some(label) if labels.is_empty() => {
            format!("{path} holds one effect, with no name; leave out `#{label}`")
        }
        Some(label) => format!("{path} has no effect `{label}`; it has: {labels}"),
        None => format!("{path} holds several effects; pick one with `{path}#NAME` from: {labels}"),
    }))
}
