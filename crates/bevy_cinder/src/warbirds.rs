//! Looks up WarBirds III's effects as that game does: by name, and by weapon.

use bevy::{
    asset::{AssetLoader, LoadContext, io::Reader},
    prelude::*,
};
use cinder_sim::Effect;

use crate::loading::{EffectLoader, Labelled};

/// All the groups of an `.ef3` file, or the systems of a `.wwm`. Load the file with no label.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_cinder::{WarBirdsGroups, prelude::*};
/// #[derive(Resource)]
/// struct Groups(Handle<WarBirdsGroups>);
///
/// fn setup(mut commands: Commands, assets: Res<AssetServer>) {
///     commands.insert_resource(Groups(assets.load("warbirds/EFFECTS.EF3")));
/// }
///
/// fn burst(mut commands: Commands, groups: Res<Groups>, loaded: Res<Assets<WarBirdsGroups>>) {
///     let Some(groups) = loaded.get(&groups.0) else { return };
///     commands.spawn_batch(groups.for_weapon(149, "air", "flak").map(EffectPlayer::once));
/// }
/// ```
#[derive(Asset, TypePath, Debug)]
pub struct WarBirdsGroups(Labelled);

impl WarBirdsGroups {
    /// The group with this name, in any letter case.
    pub fn get(&self, name: &str) -> Option<Handle<Effect>> {
        self.0.get(&name.to_ascii_lowercase()).cloned()
    }

    /// A weapon's own group for a context, such as `wp149air` for 149 and `"air"`, or if it has
    /// none the group called `default`.
    pub fn for_weapon(&self, weapon: u32, context: &str, default: &str) -> Option<Handle<Effect>> {
        self.get(&format!("wp{weapon}{context}")).or_else(|| self.get(default))
    }
}

/// It claims no extension, and is chosen by the type of the handle.
#[derive(TypePath)]
pub(crate) struct GroupsLoader(pub EffectLoader);

impl AssetLoader for GroupsLoader {
    type Asset = WarBirdsGroups;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        _: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> Result<WarBirdsGroups> {
        Ok(WarBirdsGroups(self.0.load_all(context).await?.1))
    }
}
