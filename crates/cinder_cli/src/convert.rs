//! `cinder convert`

use std::{fs, path::PathBuf};

use cinder_formats::{Format, export_with_table};
use clap::Args;

use crate::{
    disk,
    failure::{Failure, Outcome},
    input::Input,
};

/// Writes an effect, with all that it reaches, as one .fx.ron file and a folder of pictures
#[derive(Args)]
pub struct Convert {
    #[command(flatten)]
    input: Input,
    /// The file to write; the pictures, sounds and impact table of X.fx.ron go in X.pictures beside it
    #[arg(long, value_name = "X.fx.ron")]
    out: PathBuf,
}

impl Convert {
    pub fn run(self) -> Outcome {
        let name = self.out.file_name().unwrap_or_default().to_string_lossy();
        if Format::of(&name) != Some(Format::Native) {
            return Err(Failure::Usage("--out must end in .fx.ron".into()));
        }
        if fs::canonicalize(&self.out)
            .is_ok_and(|out| fs::canonicalize(self.input.path()).is_ok_and(|source| source == out))
        {
            return Err(Failure::Usage(
                "--out is the file being converted, whose comments and references would be lost"
                    .into(),
            ));
        }
        let stem = &name[..name.len() - ".ron".len()];
        let folder = format!(
            "{}.pictures",
            stem.strip_suffix(".fx").unwrap_or(stem).replace([':', '\\'], "_")
        );
        let (effect, table) = self.input.load()?;
        let files = export_with_table(&effect, table.as_ref(), &folder)
            .map_err(|error| Failure::writing(&self.out, error))?;
        // Pictures first, so that a game that is watching never sees the effect without them.
        for (path, png) in &files.pictures {
            disk::write(&self.out.with_file_name(path), png)?;
        }
        disk::write(&self.out, files.ron.as_bytes())
    }
}
