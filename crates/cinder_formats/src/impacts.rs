//! Reads an impact table, and every effect that it names.

use std::{collections::BTreeMap, sync::Arc};

use cinder_effect::{Diagnostic, Emitter, ImpactTableDef, Rate, Sound};

use crate::{Files, Imported, Importer, native, search::Base};

/// An impact table that stands alone.
#[derive(Clone, Debug, PartialEq)]
pub struct ImportedTable {
    /// The table, with exact paths.
    pub def: ImpactTableDef,
    /// Its effects, by the names that it gives them, less any that are missing. None has a table of
    /// its own: this one answers their impacts, so tables never form a cycle.
    pub effects: BTreeMap<String, Imported>,
    /// The bytes of its own clips, by path, less any that are missing.
    pub assets: BTreeMap<String, Arc<[u8]>>,
}

impl<F: Files> Importer<F> {
    /// Reads an impact table. As with [`import`](Self::import), a broken file anywhere in reach is
    /// an error, and a missing one is a warning.
    pub async fn import_table(&mut self, path: &str) -> Result<ImportedTable, Diagnostic> {
        let source = self.read_text(path).await?;
        let mut def = ImpactTableDef::from_ron(&source)?;
        let place_of = native::places_in(&source);

        let mut effects = BTreeMap::new();
        for written in def.effects_mut().collect::<Vec<_>>() {
            let place = place_of(written);
            let (file, part) = written.split_once('#').unwrap_or((written, ""));
            let Some(found) = self.find(path, file, Base::Referrer).await else {
                self.warn(Diagnostic::missing(path, place, "effect", file));
                continue;
            };
            let name = format!("{found}{}", &written[file.len()..]);
            if !effects.contains_key(&name) {
                let Some(mut effect) = pick(self.import(&found).await?, part) else {
                    self.warn(Diagnostic::missing(path, place, "class", written));
                    continue;
                };
                if let Some(own_table) = effect.def.impacts.take() {
                    effect.assets.remove(&own_table);
                }
                effects.insert(name.clone(), effect);
            }
            *written = name;
        }

        let mut assets = BTreeMap::new();
        def.sounds_mut().for_each(Sound::imply_clip);
        for file in def.sounds_mut().flat_map(Sound::files_mut).collect::<Vec<_>>() {
            *file = native::find_asset(self, path, file, &place_of).await?;
            assets.extend(self.kept_asset(file));
        }
        Ok(ImportedTable { def, effects, assets })
    }
}

/// The effect with this label, or else one particle of this class, at rest.
fn pick(mut effects: Vec<Imported>, part: &str) -> Option<Imported> {
    if let Some(index) = effects.iter().position(|it| part.is_empty() || it.label == part) {
        return Some(effects.swap_remove(index));
    }
    let mut effect = effects.into_iter().find(|it| it.def.classes.contains_key(part))?;
    effect.def.emitters =
        vec![Emitter { rate: Rate::Once, speed: 0.0.into(), ..Emitter::of(part) }];
    Some(effect)
}
