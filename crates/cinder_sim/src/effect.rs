//! The effect asset.

use std::{
    collections::HashMap,
    hash::{DefaultHasher, Hash, Hasher},
};

use bevy::prelude::*;
use cinder_effect::{Class, EffectDef, Invalid, Look, Pictures};

/// An effect that is ready to play: its definition and its pictures.
///
/// To change one, replace the asset. Its players then start again.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct Effect {
    def: EffectDef,
    pictures: Pictures,
    /// For each class, a hash of it and all its descendants. Classes with equal keys are one class.
    pub(crate) class_keys: HashMap<String, u64>,
    pub(crate) key: u64,
    held: Vec<UntypedHandle>,
}

impl Effect {
    /// Checks an effect that names no pictures and no other files.
    pub fn new(def: EffectDef) -> Result<Self, Invalid> {
        let emitted = def.emitters.iter().map(|emitter| emitter.class.as_str());
        let children = emitted.chain(def.classes.values().flat_map(Class::children));
        let pictures = def.classes.values().flat_map(|class| &class.look).flat_map(Look::pictures);
        let files = children.filter(|name| name.contains('.') && !def.classes.contains_key(*name));
        if let Some(file) = files.chain(pictures.map(String::as_str)).next() {
            let cause = format!("`{file}` is a file, so load this effect with `EffectFiles::load`");
            return Err(Invalid { path: Vec::new(), cause });
        }
        Self::with_pictures(def, Pictures::new())
    }

    /// Checks an effect. A picture that it names and `pictures` lacks is drawn as a soft dot.
    pub fn with_pictures(def: EffectDef, pictures: Pictures) -> Result<Self, Invalid> {
        def.validate()?;
        let own_key = |class: &Class| {
            let used = class.look.iter().flat_map(|look| look.pictures());
            let pixels: Vec<_> =
                used.map(|name| pictures.get(name).map(|pixels| pixels.fingerprint())).collect();
            // The model holds floats, and so has no `Hash`; its debug form is exact.
            hash((format!("{class:?}"), pixels))
        };
        let own_keys: HashMap<_, _> =
            def.classes.iter().map(|(name, class)| (name.as_str(), own_key(class))).collect();
        let family_key = |name: &str| {
            hash(
                def.reachable([name])
                    .into_iter()
                    .map(|(name, _)| (name, own_keys[name]))
                    .collect::<Vec<_>>(),
            )
        };
        let keys: Vec<_> =
            def.classes.keys().map(|name| (name.clone(), family_key(name))).collect();
        let key = hash((format!("{:?}", (&def.emitters, &def.parameters, &def.impacts)), &keys));
        Ok(Self { def, pictures, class_keys: keys.into_iter().collect(), key, held: Vec::new() })
    }

    /// Keeps another asset loaded for as long as this one is. That must not hold this one in turn.
    pub fn hold(&mut self, handle: impl Into<UntypedHandle>) {
        self.held.push(handle.into());
    }

    /// The definition.
    pub fn def(&self) -> &EffectDef {
        &self.def
    }

    /// The pictures, by the names that the definition gives them.
    pub fn pictures(&self) -> &Pictures {
        &self.pictures
    }
}

pub(crate) fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
