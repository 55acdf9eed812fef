//! What an impact leaves on each surface.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::is_default;
use crate::{Sound, VERSION, Weight, ron_form::unique_keys};

/// The definition of an impact table, which answers [`Action::Impact`](crate::Action::Impact)s.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "ImpactTable")]
pub struct ImpactTableDef {
    /// The version of the form. Default: [`VERSION`].
    pub version: u32,
    /// The entries for each kind of impact, and for [any kind](Self::ANY_KIND).
    #[serde(deserialize_with = "unique_keys")]
    pub kinds: BTreeMap<String, Vec<ImpactEntry>>,
}

/// What is played for one kind of impact, on one surface and at one weight.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ImpactEntry {
    /// The name of the surface. Default: any.
    #[serde(skip_serializing_if = "is_default")]
    pub surface: Option<String>,
    /// Default: [`Weight::Any`].
    #[serde(skip_serializing_if = "is_default")]
    pub weight: Weight,
    /// The paths of effects, which all play with their +Y along the normal. Default: none.
    #[serde(skip_serializing_if = "is_default")]
    pub effects: Vec<String>,
    /// These all play too. Default: none.
    #[serde(skip_serializing_if = "is_default")]
    pub sounds: Vec<Sound>,
}

impl Default for ImpactTableDef {
    fn default() -> Self {
        Self { version: VERSION, kinds: BTreeMap::new() }
    }
}

impl ImpactTableDef {
    /// Stands for every kind of impact.
    pub const ANY_KIND: &str = "*";

    /// Whether a file is named as a table: `impacts.ron` or `*.impacts.ron`, in any letter case.
    pub fn is_file_name(name: &str) -> bool {
        format!(".{}", name.to_ascii_lowercase()).ends_with(".impacts.ron")
    }

    /// The entry that fits best. The kind counts most, then the surface, then the weight.
    pub fn find(&self, kind: &str, surface: &str, weight: Weight) -> Option<&ImpactEntry> {
        let fits = |entry: &&ImpactEntry| {
            entry.surface.as_ref().is_none_or(|own| own == surface)
                && [Weight::Any, weight].contains(&entry.weight)
        };
        let rank = |entry: &&ImpactEntry| (entry.surface.is_some(), entry.weight != Weight::Any);
        [kind, Self::ANY_KIND]
            .into_iter()
            .find_map(|kind| self.kinds.get(kind)?.iter().filter(fits).max_by_key(rank))
    }

    /// Every entry.
    pub fn entries(&self) -> impl Iterator<Item = &ImpactEntry> {
        self.kinds.values().flatten()
    }

    /// The path of every effect.
    pub fn effects_mut(&mut self) -> impl Iterator<Item = &mut String> {
        self.kinds.values_mut().flatten().flat_map(|entry| &mut entry.effects)
    }

    /// Every sound.
    pub fn sounds_mut(&mut self) -> impl Iterator<Item = &mut Sound> {
        self.kinds.values_mut().flatten().flat_map(|entry| &mut entry.sounds)
    }
}
