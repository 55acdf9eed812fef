//! The part of `cinder check` for property sets.

use std::{
    collections::HashSet,
    io::{self, Write},
    path::Path,
    sync::Arc,
};

use bevy::tasks::block_on;
use bevy_cinder::{
    effect::did_you_mean,
    properties::{
        PropertyFile, Rules,
        effects::{Parameter, PlacedEffect},
    },
};
use cinder_formats::{Importer, paths};

use super::{Tally, list};
use crate::{
    disk::Disk,
    failure::Outcome,
    input,
    rules::{self, GameFunctions},
};

impl Tally {
    /// Returns whether the file is one.
    pub(super) fn gather_property_file(&mut self, path: &str) -> Outcome<bool> {
        if !path.to_ascii_lowercase().ends_with(".xml") {
            return Ok(false);
        }
        let bytes = rules::read(path)?;
        if !PropertyFile::claims(&bytes) {
            return Ok(false);
        }
        if !self.property_files.contains_key(path) {
            let mut warnings = Vec::new();
            let file = PropertyFile::parse(path, &bytes, &mut warnings);
            self.print_warnings(warnings);
            self.property_files.insert(path.to_owned(), file.as_ref().ok().cloned());
            file?;
        }
        Ok(true)
    }

    pub(super) fn check_rules(
        &mut self,
        importer: &mut Importer<Disk>,
        functions: &GameFunctions,
    ) -> Outcome {
        // With a file left out, the others would be blamed for the names that it has.
        let files: Option<Vec<_>> = self.property_files.values().cloned().collect();
        let Some(files) = files else { return Ok(()) };
        let mut warnings = Vec::new();
        let rules = Rules::link(&files, &functions.with_built_in(), &mut warnings);
        self.print_warnings(warnings);
        let rules = rules?;
        describe(&rules)?;
        let mut seen = HashSet::new();
        for (effect, parameters) in rules.effects().filter(|(it, _)| seen.insert(&raw const **it)) {
            let outcome = self.check_use(importer, effect, parameters);
            self.note(outcome)?;
        }
        Ok(())
    }

    fn check_use(
        &mut self,
        importer: &mut Importer<Disk>,
        effect: &PlacedEffect,
        parameters: &[Arc<Parameter>],
    ) -> Outcome {
        // Only the game knows its other sources.
        if effect.file.contains("://") {
            return Ok(());
        }
        let (file, label) = input::split_label(&effect.file);
        let Some(path) = find(effect.spot.file(), &file.to_string_lossy()) else {
            self.print_warnings(vec![effect.spot.missing("effect", &effect.file)]);
            return Ok(());
        };
        let effects = block_on(importer.import(&path));
        self.print_warnings(importer.take_warnings());
        let found = match label {
            Some(_) => input::pick(effects?, Path::new(&path), label)?,
            None => effects?.swap_remove(0),
        };
        let known = &found.def.parameters;
        let warnings = parameters.iter().filter(|it| !known.contains_key(&it.name)).map(|it| {
            let hint = did_you_mean(&it.name, known.keys().map(String::as_str));
            it.spot.warning(format!("`{}` has no parameter `{}`{hint}", effect.file, it.name))
        });
        self.print_warnings(warnings.collect());
        Ok(())
    }
}

/// A path that begins with `/` counts from the asset folder, which may be any above the referrer.
fn find(referrer: &str, reference: &str) -> Option<String> {
    let tried = if reference.starts_with('/') { usize::MAX } else { 1 };
    let folders = Path::new(referrer).ancestors().skip(1).take(tried);
    let mut paths = folders.filter_map(|folder| paths::join(folder.to_str()?, reference));
    paths.find(|path| rules::read(path).is_ok())
}

fn describe(rules: &Rules) -> io::Result<()> {
    let mut out = io::stdout().lock();
    for set in rules.sets() {
        let parent = rules.parent_of(set).map(|parent| format!(" extends {}", parent.name()));
        let mut interactions: Vec<_> =
            set.interactions().map(|(name, with)| format!("{name} with {with}")).collect();
        interactions.sort();
        writeln!(out, "set {}{}", set.name(), parent.unwrap_or_default())?;
        writeln!(out, "  properties: {}", list(set.properties().map(str::to_owned).collect()))?;
        writeln!(out, "  interactions: {}", list(interactions))?;
    }
    Ok(())
}
