//! The arguments that name an effect, and loading it.

use std::path::{Path, PathBuf};

use bevy::tasks::block_on;
use cinder_formats::{Imported, ImportedTable, Importer};
use clap::Args;

use crate::{
    disk::{self, Disk},
    failure::{Failure, Outcome, print_diagnostic},
};

#[derive(Args)]
pub struct Roots {
    /// A folder that references count from; repeat it, a mod before the game. The folders that hold
    /// the referring file are always tried.
    #[arg(long = "root", value_name = "DIR")]
    roots: Vec<PathBuf>,
}

impl Roots {
    pub fn importer(&self) -> Outcome<Importer<Disk>> {
        if let Some(root) = self.roots.iter().find(|root| !root.is_dir()) {
            return Err(Failure::input(format_args!(
                "the root {} is not a folder",
                root.display()
            )));
        }
        Ok(Importer::new(
            Disk,
            self.roots.iter().map(|root| disk::absolute(root)).collect::<Outcome<_>>()?,
        ))
    }
}

#[derive(Args)]
pub struct Input {
    /// An effect file; FILE#name picks one effect of several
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
        let mut importer = self.roots.importer()?;
        let effects = block_on(importer.import(&disk::absolute(path)?));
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
