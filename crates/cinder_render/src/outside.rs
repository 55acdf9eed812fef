//! Follows the shaders and meshes that looks name, which Bevy loads.

use std::{collections::HashMap, sync::Arc};

use bevy::{asset::AssetPath, prelude::*};
use cinder_effect::{Look, Model};
use cinder_sim::{ParticleClass, ParticleClasses};

use crate::model::ModelData;

/// The meshes that looks may call `Named`. Keep their data in the main world.
#[derive(Resource, Debug, Default, Deref, DerefMut)]
pub struct ParticleMeshes(pub HashMap<String, Handle<Mesh>>);

#[derive(Resource, Default)]
pub(crate) struct OutsideAssets {
    shaders: HashMap<String, ShaderFile>,
    models: HashMap<Model, ModelSource>,
    classes_revision: u64,
    /// Grows with each change to what it gives.
    pub revision: u64,
}

struct ShaderFile {
    handle: Option<Handle<Shader>>,
    has_failed: bool,
}

#[derive(Default)]
struct ModelSource {
    handle: Option<Handle<Mesh>>,
    /// `None` while it is loading.
    data: Option<Arc<ModelData>>,
}

impl OutsideAssets {
    /// `None` also for one that cannot be loaded.
    pub fn shader(&self, look: &Look) -> Option<Handle<Shader>> {
        self.shaders.get(look.shader.as_ref()?).filter(|file| !file.has_failed)?.handle.clone()
    }

    pub fn model(&self, look: &Look) -> Option<Arc<ModelData>> {
        self.models.get(&look.mesh.as_ref()?.model)?.data.clone()
    }

    pub fn is_loading(&self, look: &Look) -> bool {
        look.mesh.is_some() && self.model(look).is_none()
    }

    fn want(&mut self, classes: &ParticleClasses, server: &AssetServer) {
        let (mut shaders, mut models) = (HashMap::new(), HashMap::new());
        for look in classes.iter().filter_map(ParticleClass::look) {
            if let Some(path) = &look.shader {
                let fresh = || ShaderFile { handle: load(server, path), has_failed: false };
                let file = || self.shaders.remove(path).unwrap_or_else(fresh);
                shaders.entry(path.clone()).or_insert_with(file);
            }
            if let Some(mesh) = &look.mesh {
                let fresh = || match &mesh.model {
                    Model::File(path) => ModelSource { handle: load(server, path), data: None },
                    _ => default(),
                };
                let source = || self.models.remove(&mesh.model).unwrap_or_else(fresh);
                models.entry(mesh.model.clone()).or_insert_with(source);
            }
        }
        (self.shaders, self.models) = (shaders, models);
    }
}

/// Bevy would panic at a path that it cannot parse.
fn load<A: Asset>(server: &AssetServer, path: &str) -> Option<Handle<A>> {
    let parsed = AssetPath::try_parse(path)
        .inspect_err(|error| warn!("particles cannot use `{path}`: {error}"));
    Some(server.load(parsed.ok()?.into_owned()))
}

pub(crate) fn follow_assets(
    (classes, named): (Res<ParticleClasses>, Res<ParticleMeshes>),
    (server, meshes): (Res<AssetServer>, Res<Assets<Mesh>>),
    mut events: MessageReader<AssetEvent<Mesh>>,
    mut outside: ResMut<OutsideAssets>,
) {
    let outside = &mut *outside;
    if std::mem::replace(&mut outside.classes_revision, classes.revision()) != classes.revision() {
        outside.want(&classes, &server);
    }
    for file in outside.shaders.values_mut() {
        let has_failed = file.handle.as_ref().is_some_and(|it| server.load_state(it).is_failed());
        outside.revision +=
            u64::from(std::mem::replace(&mut file.has_failed, has_failed) != has_failed);
    }

    let events: Vec<_> = events.read().collect();
    for (model, source) in &mut outside.models {
        let mut is_stale = source.data.is_none();
        if let Model::Named(name) = model
            && named.get(name) != source.handle.as_ref()
        {
            (source.handle, is_stale) = (named.get(name).cloned(), true);
        }
        let concerns = |mesh| events.iter().any(|it| it.is_added(mesh) || it.is_modified(mesh));
        if (is_stale || source.handle.as_ref().is_some_and(concerns))
            && let Some(data) = read(model, source.handle.as_ref(), &server, &meshes)
        {
            source.data = Some(Arc::new(data));
            outside.revision += 1;
        }
    }
}

/// `None` while it is loading.
fn read(
    model: &Model,
    handle: Option<&Handle<Mesh>>,
    server: &AssetServer,
    meshes: &Assets<Mesh>,
) -> Option<ModelData> {
    let (Model::File(name) | Model::Named(name)) = model else {
        return Some(ModelData::built_in(model));
    };
    let data = match handle.map(|handle| (meshes.get(handle), server.load_state(handle))) {
        Some((Some(mesh), _)) => ModelData::read(mesh),
        Some((None, state)) if state.is_failed() => Err("it could not be loaded".into()),
        Some((None, _)) => return None,
        None => Err("it is not among the `ParticleMeshes`".into()),
    };
    Some(data.unwrap_or_else(|error| {
        warn!("the particle mesh `{name}` is drawn as a cube: {error}");
        ModelData::built_in(model)
    }))
}
