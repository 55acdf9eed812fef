//! Turns `impacts.ron` files into [`ImpactTable`] assets.

use std::{collections::HashMap, sync::Weak};

use bevy::{
    asset::{AssetLoader, LoadContext, io::Reader},
    prelude::*,
};

use super::{Shared, named, path_within_source};
use crate::ImpactTable;

#[derive(TypePath)]
pub(super) struct TableLoader(pub Weak<Shared>);

impl AssetLoader for TableLoader {
    type Asset = ImpactTable;
    type Settings = ();
    type Error = BevyError;

    /// Its effects are parts of it, so that they arrive with it and never hold it in turn.
    async fn load(
        &self,
        _: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> Result<ImpactTable> {
        let shared = self.0.upgrade().ok_or("the app has ended")?;
        let asset_path = context.path().clone();
        let source = asset_path.source();
        let mut importer = shared.importer(shared.server.get_source(source)?.reader());
        let began = shared.ledger.begin_load();
        let imported = importer.import_table(&path_within_source(&asset_path)).await;
        shared.record(&asset_path, began, importer);

        let mut table = imported?;
        named::settle_table(&mut table, source);
        let mut effects = HashMap::new();
        for (name, imported) in table.effects {
            let effect = shared.finish(&name, imported, source).await?;
            effects.insert(name.clone(), context.add_labeled_asset(name, effect));
        }
        Ok(ImpactTable::new(table.def, effects)?)
    }

    /// A plain `impacts.ron` reaches this loader by the type of its handle.
    fn extensions(&self) -> &[&str] {
        &["impacts.ron"]
    }
}
