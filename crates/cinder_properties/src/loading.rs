//! Loads property files, and puts them in force whenever they change.

use std::{collections::HashSet, sync::Arc};

use bevy::{
    asset::{AssetLoader, LoadContext, io::Reader},
    ecs::entity_disabling::Disabled,
    prelude::*,
    tasks::futures_lite::AsyncReadExt,
};
use cinder_effect::{Diagnostic, Severity};

use crate::{
    InstanceReady, Properties, PropertyFile, PropertyFunctions, PropertyRng, PropertySystems, Rules,
};

/// Messages can hold values, so there may be no end of different ones.
const MAX_LOGGED: usize = 1000;

pub(crate) fn plugin(app: &mut App) {
    app.init_asset::<PropertyFile>()
        .register_asset_loader(Loader)
        .init_resource::<PropertyFiles>()
        .add_systems(PreUpdate, follow_files.in_set(PropertySystems::Load));
}

/// It claims no extension, since `xml` is anyone's. A handle reaches it by its type.
#[derive(TypePath)]
struct Loader;

impl AssetLoader for Loader {
    type Asset = PropertyFile;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> Result<PropertyFile> {
        let (mut bytes, mut warnings) = (Vec::new(), Vec::new());
        reader.take(PropertyFile::MAX_BYTES as u64 + 1).read_to_end(&mut bytes).await?;
        let file = PropertyFile::parse(&context.path().to_string(), &bytes, &mut warnings);
        warnings.iter().for_each(|warning| warn!("{warning}"));
        Ok(file?)
    }
}

/// The files that the [`Rules`] come from. They share their names, so they are put in force
/// together, once all have loaded.
#[derive(Resource, Default)]
pub struct PropertyFiles {
    handles: Vec<Handle<PropertyFile>>,
    /// As they were when last linked, with or without success.
    tried: Vec<PropertyFile>,
    is_loading: bool,
    error: Option<Diagnostic>,
    logged: HashSet<Diagnostic>,
}

impl PropertyFiles {
    /// Adds a file, unless it is there already.
    pub fn add(&mut self, file: Handle<PropertyFile>) -> &mut Self {
        if !self.handles.contains(&file) {
            self.handles.push(file);
            self.is_loading = true;
        }
        self
    }

    /// Takes a file out of force. The instances of its sets keep their values.
    pub fn remove(&mut self, file: impl Into<AssetId<PropertyFile>>) {
        let id = file.into();
        self.handles.retain(|handle| handle.id() != id);
    }

    /// Whether a file that was added has yet to load or fail.
    pub fn is_loading(&self) -> bool {
        self.is_loading
    }

    /// Why the files, as they last loaded, could not be put in force. A file that does not load at all
    /// is a failure of the asset server's.
    pub fn error(&self) -> Option<&Diagnostic> {
        self.error.as_ref()
    }

    /// Logs a fault of the rules once, however often it is met.
    pub fn log(&mut self, fault: Diagnostic) {
        if self.logged.len() < MAX_LOGGED && !self.logged.contains(&fault) {
            match fault.severity {
                Severity::Error => error!("{fault}"),
                _ => warn!("{fault}"),
            }
            self.logged.insert(fault);
        }
    }

    /// Whether a set that is unknown now is likely to arrive.
    pub(crate) fn may_bring_more(&self) -> bool {
        self.is_loading || self.handles.is_empty()
    }
}

fn follow_files(
    mut files: ResMut<PropertyFiles>,
    (assets, server): (Res<Assets<PropertyFile>>, Res<AssetServer>),
    functions: Res<PropertyFunctions>,
    (mut rules, mut rng): (ResMut<Rules>, ResMut<PropertyRng>),
    mut instances: Query<(Entity, &mut Properties), Allow<Disabled>>,
    mut ready: MessageWriter<InstanceReady>,
) {
    let files = &mut *files;
    let was_loading = files.is_loading;
    let is_on_its_way = |it: &Handle<_>| !assets.contains(it) && server.load_state(it).is_loading();
    files.is_loading = files.handles.iter().any(is_on_its_way);
    // A file whose reload fails keeps its last asset.
    let loaded = || files.handles.iter().filter_map(|handle| assets.get(handle));
    let identity = |file: &PropertyFile| Arc::as_ptr(&file.0);
    let is_same = loaded().map(identity).eq(files.tried.iter().map(identity));
    let has_news = !is_same || was_loading || (functions.is_changed() && !files.tried.is_empty());
    if files.is_loading || !has_news {
        return;
    }
    files.tried = loaded().cloned().collect();
    files.logged.clear();

    let mut faults = Vec::new();
    let linked = Rules::link(&files.tried, &functions, &mut faults).and_then(|new| {
        // Nothing is changed until every living instance is known to fit.
        let mut updates = Vec::new();
        for (entity, instance) in &instances {
            match new.instantiate(instance, &mut rng) {
                Ok(updated) => updates.push((entity, updated)),
                Err(error) if instance.is_ready() && new.set(instance.set_name()).is_some() => {
                    return Err(error);
                }
                Err(error) if !files.handles.is_empty() => faults.push(error),
                Err(_) => {}
            }
        }
        Ok((new, updates))
    });
    files.error = linked.as_ref().err().cloned();
    faults.into_iter().chain(files.error.clone()).for_each(|fault| files.log(fault));
    let Ok((new, updates)) = linked else { return };
    *rules = new;
    for (entity, updated) in updates {
        if let Ok((_, mut instance)) = instances.get_mut(entity) {
            *instance = updated;
            ready.write(InstanceReady(entity));
        }
    }
}
