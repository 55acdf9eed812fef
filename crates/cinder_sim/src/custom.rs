//! The game's own components, which effect files name.

use std::{
    any::TypeId,
    collections::BTreeMap,
    sync::{Arc, PoisonError, RwLock},
};

use bevy::prelude::*;
use cinder_effect::{RonValue, ValueFault};
use serde::de::DeserializeOwned;

use crate::storage::Writer;

/// Adds [`add_particle_component`](Self::add_particle_component) to [`App`].
pub trait ParticleAppExt {
    /// Lets a class's `components` give this one to its particles: each is born with a copy of the
    /// value in the file. Call it before the effect loads.
    ///
    /// A system of yours in [`ParticleUpdate`](crate::ParticleUpdate) that queries the component is
    /// then a modifier, which touches only those classes.
    fn add_particle_component<C: Component + Clone + DeserializeOwned>(
        &mut self,
        name: &str,
    ) -> &mut Self;
}

impl ParticleAppExt for App {
    fn add_particle_component<C: Component + Clone + DeserializeOwned>(
        &mut self,
        name: &str,
    ) -> &mut Self {
        let read: Reader = |value| {
            let component: C = value.parse()?;
            let push = Box::new(move |writer: &mut Writer| writer.push(component.clone()));
            Ok(Prototype { type_id: TypeId::of::<C>(), push })
        };
        let registry = self.world_mut().get_resource_or_init::<ParticleComponents>().clone();
        registry.0.write().unwrap_or_else(PoisonError::into_inner).insert(name.to_owned(), read);
        self
    }
}

type Reader = fn(&RonValue) -> Result<Prototype, ValueFault>;

/// A component's value, ready to be copied onto particles.
pub(crate) struct Prototype {
    type_id: TypeId,
    pub push: Box<dyn Fn(&mut Writer) + Send + Sync>,
}

/// The components that effect files may name. Clones share one list.
#[derive(Resource, Clone, Default)]
pub struct ParticleComponents(Arc<RwLock<BTreeMap<String, Reader>>>);

impl ParticleComponents {
    /// Their names, in order.
    pub fn names(&self) -> Vec<String> {
        self.0.read().unwrap_or_else(PoisonError::into_inner).keys().cloned().collect()
    }

    /// Whether `value` makes a component of that name; `None` if there is none.
    pub fn check(&self, name: &str, value: &RonValue) -> Option<Result<(), ValueFault>> {
        Some(self.read(name, value)?.map(drop))
    }

    fn read(&self, name: &str, value: &RonValue) -> Option<Result<Prototype, ValueFault>> {
        Some(self.0.read().unwrap_or_else(PoisonError::into_inner).get(name)?(value))
    }

    /// Leaves out, with a warning, what cannot be made.
    pub(crate) fn prototypes(
        &self,
        class: &str,
        components: &BTreeMap<String, RonValue>,
    ) -> Arc<[Prototype]> {
        let mut made: Vec<Prototype> = Vec::new();
        for (name, value) in components {
            let cause = match self.read(name, value) {
                None => "the game has not added it".to_owned(),
                Some(Err(fault)) => fault.cause,
                Some(Ok(new)) if made.iter().any(|old| old.type_id == new.type_id) => {
                    "the class has it under another name".to_owned()
                }
                Some(Ok(new)) => {
                    made.push(new);
                    continue;
                }
            };
            warn!("particle class `{class}` goes without the component `{name}`: {cause}");
        }
        made.into()
    }
}
