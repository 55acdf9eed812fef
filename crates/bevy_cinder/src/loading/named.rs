//! Fits the paths that an imported file names for the asset server.

use std::{collections::BTreeMap, sync::Arc};

use bevy::asset::io::AssetSourceId;
use cinder_effect::Sound;
use cinder_formats::{Imported, ImportedTable};

type Found = BTreeMap<String, Arc<[u8]>>;

/// Leaves out the clips and the table that are missing, which have had their warning.
pub(super) fn settle_effect(Imported { def, assets, .. }: &mut Imported, source: &AssetSourceId) {
    for class in def.classes.values_mut() {
        class.change_sounds(|sound| drop_missing_clips(sound, assets));
    }
    def.impacts.take_if(|table| !is_found(table, assets));
    def.change_assets(|path| keep_to_source(path, source));
}

pub(super) fn settle_table(table: &mut ImportedTable, source: &AssetSourceId) {
    for sound in table.def.sounds_mut() {
        drop_missing_clips(sound, &table.assets);
        sound.files_mut().for_each(|path| keep_to_source(path, source));
    }
}

fn drop_missing_clips(sound: &mut Sound, found: &Found) {
    sound.clips.retain(|clip| is_found(&clip.file, found));
}

fn is_found(path: &str, found: &Found) -> bool {
    names_its_source(path) || found.contains_key(path)
}

/// Bevy would look for it in the default source.
fn keep_to_source(path: &mut String, source: &AssetSourceId) {
    if let AssetSourceId::Name(source) = source
        && !names_its_source(path)
    {
        *path = format!("{source}://{path}");
    }
}

fn names_its_source(path: &str) -> bool {
    path.contains("://")
}
