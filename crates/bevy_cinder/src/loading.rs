//! Turns effect files into [`Effect`] assets.

mod source_files;
mod watch;

use std::sync::{Arc, Weak};

use bevy::{
    asset::{
        AssetLoader, LoadContext,
        io::{AssetSourceId, ErasedAssetReader, Reader},
    },
    prelude::*,
};
use cinder_effect::{Diagnostic, EffectDef, Place, RonValue, ValueFault};
use cinder_formats::{ComponentTypes, Imported, Importer};
use cinder_sim::{Effect, ParticleComponents};

use source_files::SourceFiles;
use watch::Ledger;

/// Loads effect files, and reloads them when any file that they reach changes.
#[derive(Default)]
pub struct EffectLoaderPlugin {
    /// Folders of the asset source that references count from, in order: a mod, then the game.
    /// The folders that hold the referring file are tried after them. Default: none.
    pub search_paths: Vec<String>,
}

impl Plugin for EffectLoaderPlugin {
    fn build(&self, app: &mut App) {
        let server = app.world().resource::<AssetServer>().clone();
        let search_paths = self
            .search_paths
            .iter()
            .filter_map(|path| cinder_formats::paths::join("", path))
            .collect();
        let components = app.world_mut().get_resource_or_init::<ParticleComponents>().clone();
        let files = EffectFiles(Arc::new(Shared {
            server,
            search_paths,
            components,
            ledger: Ledger::default(),
        }));
        app.register_asset_loader(EffectLoader(Arc::downgrade(&files.0)))
            .insert_resource(files)
            .add_plugins(watch::plugin);
    }
}

/// Gives effects built in Rust the use of asset files.
#[derive(Resource, Clone)]
pub struct EffectFiles(Arc<Shared>);

struct Shared {
    server: AssetServer,
    search_paths: Vec<String>,
    components: ParticleComponents,
    ledger: Ledger,
}

impl Shared {
    fn importer<'a>(&self, reader: &'a dyn ErasedAssetReader) -> Importer<SourceFiles<'a>> {
        Importer::new(SourceFiles(reader), self.search_paths.clone())
            .with_components(GameComponents(self.components.clone()))
    }
}

struct GameComponents(ParticleComponents);

impl ComponentTypes for GameComponents {
    fn names(&self) -> Vec<String> {
        self.0.names()
    }

    fn check(&self, name: &str, value: &RonValue) -> Option<Result<(), ValueFault>> {
        self.0.check(name, value)
    }
}

impl EffectFiles {
    /// Loads the pictures and effect files that `def` names, counted from the asset folder. A fault
    /// is logged. The result is not hot reloaded.
    pub fn load(&self, def: EffectDef) -> Handle<Effect> {
        const NAME: &str = "(built in Rust)";
        let shared = self.0.clone();
        self.0.server.add_async(async move {
            let source = shared.server.get_source(AssetSourceId::Default);
            let reader =
                source.map_err(|error| Diagnostic::error(NAME, Place::File, error))?.reader();
            let mut importer = shared.importer(reader);
            let imported = importer.complete(NAME, def).await;
            importer.take_warnings().iter().for_each(|warning| warn!("{warning}"));
            to_asset(NAME, imported?)
        })
    }
}

/// Bevy would look for an effect's other assets in the default source.
fn keep_to_source(def: &mut EffectDef, source: &AssetSourceId) {
    let AssetSourceId::Name(source) = source else { return };
    def.change_assets(|path| {
        if !path.contains("://") {
            *path = format!("{source}://{path}");
        }
    });
}

fn to_asset(path: &str, imported: Imported) -> Result<Effect, Diagnostic> {
    Effect::with_pictures(imported.def, imported.pictures)
        .map_err(|invalid| Diagnostic::error(path, Place::File, invalid))
}

/// The link is weak because the asset server owns its loaders.
#[derive(TypePath)]
struct EffectLoader(Weak<Shared>);

impl AssetLoader for EffectLoader {
    type Asset = Effect;
    type Settings = ();
    type Error = BevyError;

    /// Other files are read straight from the source, because Bevy's own tracking of them cannot
    /// cope with cycles, or with files that are missing or broken.
    async fn load(
        &self,
        _: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> Result<Effect> {
        let shared = self.0.upgrade().ok_or("the app has ended")?;
        let asset_path = context.path().clone();
        let path = asset_path.path().to_string_lossy().replace('\\', "/");
        let reader = shared.server.get_source(asset_path.source())?.reader();
        let mut importer = shared.importer(reader);
        let began = shared.ledger.begin_load();
        let imported = importer.import(&path).await;
        shared.ledger.record(
            asset_path.clone(),
            began,
            importer.wanted().clone(),
            importer.take_warnings(),
        );

        let mut first = None;
        for mut imported in imported? {
            keep_to_source(&mut imported.def, asset_path.source());
            let label = imported.label.clone();
            let effect = to_asset(&path, imported)?;
            first.get_or_insert_with(|| effect.clone());
            if !label.is_empty() {
                context.add_labeled_asset(label, effect);
            }
        }
        Ok(first.ok_or("the file holds no effect")?)
    }

    /// A handle without a label reaches this loader by its type, whatever the extension. One with a
    /// label goes by extension, in exact case. Bare `xml` and `ron` are left to others.
    fn extensions(&self) -> &[&str] {
        &["fx.ron", "oni", "kfx", "ef3", "EF3", "Ef3", "wwm", "WWM", "Wwm"]
    }
}
