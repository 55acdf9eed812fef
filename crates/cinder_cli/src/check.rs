//! `cinder check`

mod rules;

use std::{
    collections::{BTreeMap, BTreeSet, HashSet},
    io::{self, Write},
    path::Path,
};

use bevy::tasks::block_on;
use bevy_cinder::{
    effect::{Diagnostic, Event, ImpactTableDef, Place, Severity, Start},
    properties::PropertyFile,
};
use cinder_formats::{Format, Imported, Importer, paths};
use clap::Args;
use walkdir::WalkDir;

use crate::{
    archives,
    disk::{self, Disk},
    failure::{Failure, Outcome, print_diagnostic},
    input::{self, Roots},
    rules::GameFunctions,
};

/// Validates effect files, impact tables and property sets, and lists what is in each
#[derive(Args)]
pub struct Check {
    /// Files, or folders and archives to look through; other kinds of file are passed over
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<String>,
    #[command(flatten)]
    roots: Roots,
    #[command(flatten)]
    functions: GameFunctions,
}

#[derive(Default)]
struct Tally {
    effects: usize,
    warnings: usize,
    failures: usize,
    passed_over: usize,
    missing: HashSet<String>,
    /// Many effects may name one table, which is checked once.
    tables: HashSet<String>,
    /// A broken file fails all that reach it, and is reported once.
    errors: HashSet<Diagnostic>,
    /// By path, with `None` for a broken one. They share their names, and so are checked together.
    property_files: BTreeMap<String, Option<PropertyFile>>,
}

impl Check {
    pub fn run(self) -> Outcome {
        let search_paths = self.roots.search_paths()?;
        let mut importer = Importer::new(Disk, search_paths.clone());
        let mut tally = Tally::default();
        for argument in &self.paths {
            let (path, label) = input::split_label(argument);
            let path = &*input::locate(path, &search_paths);
            if tally.check_packed(&mut importer, path, label)? {
                continue;
            }
            for entry in WalkDir::new(path).follow_links(true).sort_by_file_name() {
                let outcome = match entry {
                    Ok(entry) if entry.file_type().is_dir() => Ok(()),
                    Ok(entry) if tally.check_packed(&mut importer, entry.path(), label)? => Ok(()),
                    Ok(entry) => {
                        tally.check(&mut importer, entry.path(), label, entry.depth() == 0)
                    }
                    Err(error) => {
                        let file = error.path().unwrap_or(path).display().to_string();
                        let cause =
                            error.io_error().map_or_else(|| error.to_string(), ToString::to_string);
                        Err(Diagnostic::error(&file, Place::File, cause).into())
                    }
                };
                tally.note(outcome)?;
            }
        }
        let outcome = tally.check_rules(&mut importer, &self.functions);
        tally.note(outcome)?;
        let Tally { effects, warnings, failures, passed_over, missing, .. } = tally;
        let missing = missing.len();
        writeln!(
            io::stdout(),
            "effects: {effects}, warnings: {warnings}, missing files: {missing}, other files passed over: {passed_over}"
        )?;
        if failures > 0 {
            Err(Failure::input(format_args!("files that cannot be played: {failures}")))
        } else {
            Ok(())
        }
    }
}

impl Tally {
    /// Returns whether `path` is an archive, or leads into one.
    fn check_packed(
        &mut self,
        importer: &mut Importer<Disk>,
        path: &Path,
        label: Option<&str>,
    ) -> Outcome<bool> {
        let files = match archives::files_at(path) {
            Ok(Some(files)) => files,
            Ok(None) => return Ok(false),
            Err(failure) => return self.note(Err(failure)).map(|()| true),
        };
        for file in files {
            let outcome = self.check(importer, &file, label, file == path);
            self.note(outcome)?;
        }
        Ok(true)
    }

    fn check(
        &mut self,
        importer: &mut Importer<Disk>,
        file: &Path,
        label: Option<&str>,
        is_named: bool,
    ) -> Outcome {
        let path = disk::absolute(file)?;
        if ImpactTableDef::is_file_name(paths::file_name(&path)) {
            return self.check_table(importer, &path);
        }
        if self.gather_property_file(&path)? {
            return Ok(());
        }
        let is_named_ron = is_named && Format::of(&path) == Some(Format::Native);
        if !is_named_ron && !block_on(importer.is_effect(&path)) {
            self.passed_over += 1;
            return Ok(());
        }
        let effects = block_on(importer.import(&path));
        self.print_warnings(importer.take_warnings());
        let effects =
            if label.is_some() { vec![input::pick(effects?, file, label)?] } else { effects? };
        self.effects += effects.len();
        effects.iter().try_for_each(|effect| describe(file, effect))?;
        let mut tables = effects.iter().filter_map(input::table_of);
        tables.try_for_each(|table| self.check_table(importer, table))
    }

    fn check_table(&mut self, importer: &mut Importer<Disk>, path: &str) -> Outcome {
        if !self.tables.insert(path.to_owned()) {
            return Ok(());
        }
        let table = block_on(importer.import_table(path));
        self.print_warnings(importer.take_warnings());
        let kinds = list(table?.def.kinds.into_keys().collect());
        Ok(writeln!(io::stdout(), "{}\n  kinds of impact: {kinds}", disk::shown(path))?)
    }

    fn print_warnings(&mut self, warnings: Vec<Diagnostic>) {
        for warning in warnings {
            match &warning.severity {
                Severity::Missing(name) if !self.missing.insert(name.to_lowercase()) => continue,
                Severity::Missing(_) => {}
                _ => self.warnings += 1,
            }
            print_diagnostic(&warning);
        }
    }

    fn note(&mut self, outcome: Outcome) -> Outcome {
        match outcome {
            Ok(()) => return Ok(()),
            Err(Failure::ClosedPipe) => return outcome,
            Err(Failure::InFile(error)) if !self.errors.insert(error.clone()) => {}
            Err(failure) => _ = failure.report(),
        }
        self.failures += 1;
        Ok(())
    }
}

fn describe(file: &Path, Imported { label, def, .. }: &Imported) -> io::Result<()> {
    let mut events: BTreeSet<_> = def.classes.values().flat_map(|class| class.on.keys()).collect();
    if def.emitters.iter().any(|emitter| emitter.start == Start::WithHost) {
        events.extend([&Event::Start, &Event::Stop]);
    }
    let mut out = io::stdout().lock();
    writeln!(out, "{}{}{label}", file.display(), if label.is_empty() { "" } else { "#" })?;
    writeln!(out, "  classes: {}", list(def.classes.keys().cloned().collect()))?;
    writeln!(
        out,
        "  parameters: {}",
        list(def.parameters.iter().map(|(name, value)| format!("{name} = {value}")).collect())
    )?;
    writeln!(out, "  events: {}", list(events.iter().map(ToString::to_string).collect()))?;
    writeln!(out, "  finishes: {}", if def.finishes() { "yes" } else { "no" })
}

fn list(items: Vec<String>) -> String {
    if items.is_empty() { "none".to_owned() } else { items.join(", ") }
}
