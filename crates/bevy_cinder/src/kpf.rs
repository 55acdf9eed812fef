//! A game's folder, with its `.kpf` archives, as an asset source.

mod reader;

use std::{fs::File, sync::Arc};

use bevy::{
    asset::io::{AssetSourceBuilder, AssetSourceId, file::FileAssetReader},
    prelude::*,
    tasks::block_on,
};
use cinder_effect::{Diagnostic, Severity};
use cinder_formats::archive::{self, Archive};

use crate::loading::SourceFiles;
use reader::LayeredReader;

/// Serves assets of every kind from a folder's loose files, then its `mods/*.kpf`, then its
/// `game.kpf`. Add it before `DefaultPlugins`.
///
/// The archives are opened once, as the app is built. Loose files are hot reloaded.
pub struct KpfPlugin {
    /// The source to make. Default: the default one, in place of `AssetPlugin::file_path`.
    pub source: AssetSourceId<'static>,
    /// Absolute, or counted as `AssetPlugin::file_path` is. Default: `assets`.
    pub folder: String,
}

impl KpfPlugin {
    /// Serves `folder` under paths such as `source://fx/grenade.kfx`.
    pub fn named(source: impl Into<String>, folder: impl Into<String>) -> Self {
        Self { source: source.into().into(), folder: folder.into() }
    }
}

impl Default for KpfPlugin {
    fn default() -> Self {
        Self { source: AssetSourceId::Default, folder: AssetPlugin::default().file_path }
    }
}

/// An error for each archive that could not be opened, and a warning for each that had entries left
/// out. They are logged too.
#[derive(Resource, Default, Debug, Deref)]
pub struct KpfFaults(Vec<Diagnostic>);

impl Plugin for KpfPlugin {
    fn build(&self, app: &mut App) {
        if !app.world().contains_resource::<KpfFaults>() {
            // There is no log yet.
            app.init_resource::<KpfFaults>().add_systems(PreStartup, log_faults);
        }
        let archives = open_all(&self.folder, &mut app.world_mut().resource_mut::<KpfFaults>().0);
        let folder = self.folder.clone();
        let source =
            AssetSourceBuilder::platform_default(&self.folder, None).with_reader(move || {
                let loose = FileAssetReader::new(&folder);
                Box::new(LayeredReader { loose, archives: archives.clone() })
            });
        app.register_asset_source(self.source.clone(), source);
    }

    fn is_unique(&self) -> bool {
        false
    }
}

fn open_all(folder: &str, faults: &mut Vec<Diagnostic>) -> Arc<[Archive<File>]> {
    let loose = FileAssetReader::new(folder);
    let mut archives = Vec::new();
    for path in block_on(archive::of_game(&SourceFiles(&loose), "")) {
        let path = loose.root_path().join(path);
        match Archive::open(&path.to_string_lossy(), File::open(&path)) {
            Ok(archive) => {
                faults.extend(archive.warning());
                archives.push(archive);
            }
            Err(error) => faults.push(error),
        }
    }
    archives.into()
}

fn log_faults(faults: Res<KpfFaults>) {
    for fault in faults.iter() {
        match fault.severity {
            Severity::Error => error!("{fault}"),
            _ => warn!("{fault}"),
        }
    }
}
