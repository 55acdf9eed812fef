//! Checks impact tables.

use std::collections::HashSet;

use super::{Checked, Invalid, at, check_version, each, require, sound::check_sound};
use crate::{ImpactEntry, ImpactTableDef};

impl ImpactTableDef {
    /// Checks its sounds, and that no entry hides another.
    pub fn validate(&self) -> Result<(), Invalid> {
        at("version", check_version(self.version))?;
        (self.kinds.iter())
            .try_for_each(|(kind, entries)| at("kinds", at(kind.as_str(), check_entries(entries))))
    }
}

fn check_entries(entries: &[ImpactEntry]) -> Checked {
    let mut seen = HashSet::new();
    each(entries, |entry| {
        require(seen.insert((&entry.surface, entry.weight)), || {
            "an earlier entry has the same `surface` and `weight`".into()
        })?;
        let is_named = entry.surface.as_deref().is_none_or(|name| !["", "*"].contains(&name));
        at("surface", require(is_named, || "for any surface, leave `surface` out".into()))?;
        let check_path =
            |path: &String| require(!path.is_empty(), || "an effect needs a path".into());
        at("effects", each(&entry.effects, check_path))?;
        at("sounds", each(&entry.sounds, check_sound))
    })
}
