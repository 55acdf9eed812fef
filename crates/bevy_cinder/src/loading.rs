//! Turns effect files into [`Effect`] assets.

mod named;
mod source_files;
mod table;
mod watch;

use std::{
    collections::HashMap,
    sync::{Arc, Weak},
};

use bevy::{
    asset::{
        AssetLoader, AssetPath, LoadContext,
        io::{AssetSourceId, ErasedAssetReader, Reader},
    },
    prelude::*,
};
use cinder_effect::{Diagnostic, EffectDef, Place, RonValue, ValueFault};
use cinder_formats::{ComponentTypes, Imported, Importer};
use cinder_sim::{Effect, ParticleComponents};

use crate::{ImpactTable, WarBirdsGroups, warbirds::GroupsLoader};
pub(crate) use source_files::SourceFiles;
use table::TableLoader;
use watch::Ledger;

/// Loads effect files and impact tables, and reloads them when any file that they reach changes.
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
        app.init_asset::<ImpactTable>()
            .register_asset_loader(EffectLoader(Arc::downgrade(&files.0)))
            .register_asset_loader(TableLoader(Arc::downgrade(&files.0)))
            .init_asset::<WarBirdsGroups>()
            .register_asset_loader(GroupsLoader(EffectLoader(Arc::downgrade(&files.0))))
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

    /// Notes what a load that `began` then has read, whether or not it failed.
    fn record(&self, path: &AssetPath<'static>, began: u64, mut importer: Importer<SourceFiles>) {
        self.ledger.record(
            path.clone(),
            began,
            importer.wanted().clone(),
            importer.take_warnings(),
        );
    }

    /// Ends only when the effect's impact table has loaded or failed, so that its first hit finds it.
    async fn finish(
        &self,
        path: &str,
        mut imported: Imported,
        source: &AssetSourceId<'_>,
    ) -> Result<Effect, Diagnostic> {
        named::settle_effect(&mut imported, source);
        let mut effect = Effect::with_pictures(imported.def, imported.pictures)
            .map_err(|invalid| Diagnostic::error(path, Place::File, invalid))?;
        if let Some(table) = &effect.def().impacts {
            let table = AssetPath::try_parse(table)
                .map_err(|error| Diagnostic::error(path, Place::File, error))?;
            let table = self.server.load::<ImpactTable>(table);
            // The server logs a failure, and the effect plays without marks until that is mended.
            _ = self.server.wait_for_asset(&table).await;
            effect.hold(table);
        }
        Ok(effect)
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
            shared.finish(NAME, imported?, &AssetSourceId::Default).await
        })
    }
}

/// A path as the importer takes it.
fn path_within_source(path: &AssetPath) -> String {
    path.path().to_string_lossy().replace('\\', "/")
}

/// The link is weak because the asset server owns its loaders.
#[derive(TypePath)]
pub(crate) struct EffectLoader(Weak<Shared>);

/// Effects by their labels, in lower case.
pub(crate) type Labelled = HashMap<String, Handle<Effect>>;

impl EffectLoader {
    /// Returns a file's first effect, and those that have labels.
    ///
    /// Other files are read straight from the source, because Bevy's own tracking of them cannot
    /// cope with cycles, or with files that are missing or broken.
    pub async fn load_all(&self, context: &mut LoadContext<'_>) -> Result<(Effect, Labelled)> {
        let shared = self.0.upgrade().ok_or("the app has ended")?;
        let asset_path = context.path().clone();
        let path = path_within_source(&asset_path);
        let reader = shared.server.get_source(asset_path.source())?.reader();
        let mut importer = shared.importer(reader);
        let began = shared.ledger.begin_load();
        let imported = importer.import(&path).await;
        shared.record(&asset_path, began, importer);

        let (mut first, mut labelled) = (None, Labelled::new());
        for imported in imported? {
            let label = imported.label.clone();
            let effect = shared.finish(&path, imported, asset_path.source()).await?;
            first.get_or_insert_with(|| effect.clone());
            if !label.is_empty() {
                // Bevy's labels are exact. Lower case finds one however its author has spelt it.
                let lower = label.to_ascii_lowercase();
                if lower != label {
                    context.add_labeled_asset(label, effect.clone());
                }
                labelled.insert(lower.clone(), context.add_labeled_asset(lower, effect));
            }
        }
        Ok((first.ok_or("the file holds no effect")?, labelled))
    }
}

impl AssetLoader for EffectLoader {
    type Asset = Effect;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        _: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> Result<Effect> {
        Ok(self.load_all(context).await?.0)
    }

    /// A handle without a label reaches this loader by its type, whatever the extension. One with a
    /// label goes by extension, in exact case. Bare `xml` and `ron` are left to others.
    fn extensions(&self) -> &[&str] {
        &["fx.ron", "oni", "kfx", "ef3", "EF3", "Ef3", "wwm", "WWM", "Wwm"]
    }
}
