//! Keeps loaded the effects that the rules name.

use std::collections::HashMap;

use bevy::{
    asset::{AssetLoadFailedEvent, AssetPath, ParseAssetPathError},
    prelude::*,
};
use cinder_properties::{PropertyFile, PropertyFiles, Rules, effects::PlacedEffect};
use cinder_sim::Effect;

use crate::EffectFiles;

#[derive(Resource, Default)]
pub(super) struct Library {
    effects: HashMap<AssetPath<'static>, Handle<Effect>>,
    /// Whether any set has these. Rules with none cost nothing for each hit and each player.
    pub has_triggers: bool,
    pub has_parameters: bool,
}

impl Library {
    pub fn get(&self, effect: &PlacedEffect) -> Option<&Handle<Effect>> {
        self.effects.get(&path_of(effect).ok()?)
    }
}

fn path_of(effect: &PlacedEffect) -> Result<AssetPath<'static>, ParseAssetPathError> {
    AssetPath::try_parse(effect.spot.file())?.resolve_embed_str(&effect.file)
}

pub(super) fn stock(
    mut library: ResMut<Library>,
    (rules, server): (Res<Rules>, Res<AssetServer>),
    mut files: ResMut<PropertyFiles>,
) {
    let mut effects = HashMap::new();
    for (effect, _) in rules.effects() {
        match path_of(effect) {
            Ok(path) => _ = effects.entry(path).or_insert_with_key(|path| server.load(path)),
            Err(cause) => files.log(effect.spot.warning(cause)),
        }
    }
    let sets = || rules.sets().iter();
    let mut attachments = sets().flat_map(|set| set.attachments());
    *library = Library {
        effects,
        has_triggers: sets().any(|set| !set.triggers().is_empty()),
        has_parameters: sets().any(|set| !set.parameters().is_empty())
            || attachments.any(|attachment| !attachment.parameters.is_empty()),
    };
}

pub(super) fn watch_files(
    mut loads: MessageReader<AssetEvent<PropertyFile>>,
    mut failures: MessageReader<AssetLoadFailedEvent<PropertyFile>>,
    (server, files): (Res<AssetServer>, Res<EffectFiles>),
) {
    let loaded = loads.read().filter_map(|event| match *event {
        AssetEvent::Added { id } => server.get_path(id),
        _ => None,
    });
    loaded.for_each(|path| files.watch(&path));
    failures.read().for_each(|failure| files.watch(&failure.path));
}
