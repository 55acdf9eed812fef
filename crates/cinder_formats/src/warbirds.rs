//! Reads WarBirds III effects: the systems of a `.wwm`, and the groups of an `.ef3` that run them.

mod attractor;
mod emitter;
mod group;
pub(crate) mod gunfire;
mod library;
mod look;
mod named;
mod palette;
mod parser;
mod scanner;
mod schedule;
mod script;
mod texture;
mod translate;
mod units;
mod values;

use cinder_effect::{Diagnostic, EffectDef, Place, Source, did_you_mean};

use self::{group::Mode, library::Library, script::Script, translate::Translator};
use crate::{Files, Importer, format::Document, search::Base};

/// The file in which the game keeps its systems.
const LIBRARY_FILE: &str = "EF3.WWM";

type Effects = Vec<(String, EffectDef)>;

pub(crate) async fn read(
    importer: &mut Importer<impl Files>,
    path: &str,
) -> Result<Document, Diagnostic> {
    let effects = if gunfire::is_picture(path) {
        vec![(String::new(), gunfire::read(importer, path).await?)]
    } else if holds_groups(path) {
        read_groups(importer, path).await?
    } else {
        read_systems(importer, path).await?
    };
    Ok(Document { effects, ..Document::default() })
}

pub(crate) fn check_syntax(source: &Source) -> Result<(), Diagnostic> {
    let script = &mut Script::new(source);
    match holds_groups(source.path()) {
        true => group::parse(script).map(drop),
        false => Library::parse(script).map(drop),
    }
}

fn holds_groups(path: &str) -> bool {
    path.to_ascii_lowercase().ends_with(".ef3")
}

async fn read_systems(
    importer: &mut Importer<impl Files>,
    path: &str,
) -> Result<Effects, Diagnostic> {
    let source = importer.read_text(path).await?;
    let mut script = Script::new(&source);
    let library = Library::parse(&mut script)?;
    let mut translator = Translator::new(&library, &mut script);
    let mut effects = Vec::new();
    for (name, system) in library.systems.iter() {
        let mut effect = EffectDef::default();
        translator.add(importer, &mut effect, system, Mode::Loop).await?;
        effects.push((name.to_owned(), effect));
    }
    script.report(importer);
    Ok(effects)
}

async fn read_groups(
    importer: &mut Importer<impl Files>,
    path: &str,
) -> Result<Effects, Diagnostic> {
    let source = importer.read_text(path).await?;
    let mut script = Script::new(&source);
    let groups = group::parse(&mut script)?;
    let Some(library_path) = importer.find(path, LIBRARY_FILE, Base::Referrer).await else {
        script.report(importer);
        importer.warn(Diagnostic::missing(path, Place::File, "file of systems", LIBRARY_FILE));
        return Ok(groups.iter().map(|(name, _)| (name.into(), EffectDef::default())).collect());
    };
    let library_source = importer.read_text(&library_path).await?;
    let mut library_script = Script::new(&library_source);
    let library = Library::parse(&mut library_script)?;

    let mut translator = Translator::new(&library, &mut library_script);
    let mut effects = Vec::new();
    for (name, runs) in groups.iter() {
        let mut effect = EffectDef::default();
        for run in runs {
            let wanted = &run.system.text;
            let Some(system) = library.systems.get(wanted) else {
                script.warn(run.system.at, || {
                    let hint = did_you_mean(wanted, library.systems.names());
                    format!("there is no system `{wanted}` in {LIBRARY_FILE}{hint}")
                });
                continue;
            };
            translator.add(importer, &mut effect, system, run.mode).await?;
        }
        effects.push((name.to_owned(), effect));
    }
    script.report(importer);
    library_script.report(importer);
    Ok(effects)
}
