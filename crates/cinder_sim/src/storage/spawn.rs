//! Spawns particles with their class's marker, which gives the class a table of its own.

#![expect(
    unsafe_code,
    reason = "Bevy has no safe way to insert a component registered at run time"
)]

use std::alloc::Layout;

use bevy::{
    ecs::{
        bundle::{BundleScratch, BundleWriter},
        component::{
            ComponentCloneBehavior, ComponentDescriptor, ComponentId, ComponentsRegistrator,
            StorageType,
        },
        world::WorldId,
    },
    platform::cell::SyncCell,
    prelude::*,
    ptr::OwningPtr,
};

use super::Rows;
use crate::{ClassId, ParticleClock, components::CatchingUp, custom::Prototype};

/// Markers go with class ids, which are reused, because Bevy never frees a table.
#[derive(Resource)]
pub(crate) struct Spawner {
    world: WorldId,
    markers: Vec<ComponentId>,
    scratch: SyncCell<BundleScratch>,
}

impl FromWorld for Spawner {
    fn from_world(world: &mut World) -> Self {
        Self { world: world.id(), markers: Vec::new(), scratch: SyncCell::new(default()) }
    }
}

impl Spawner {
    /// Moves all of `rows` into the world, each with a copy of the `extras`.
    pub fn spawn(
        &mut self,
        world: &mut World,
        class: ClassId,
        rows: &mut Rows,
        extras: &[Prototype],
    ) {
        let catching_up = world.resource::<ParticleClock>().is_catching_up();
        assert_eq!(world.id(), self.world, "markers belong to the world that registered them");
        while self.markers.len() <= class.index() {
            self.markers.push(register_marker(world, self.markers.len()));
        }
        let marker = self.markers[class.index()];
        for row in 0..rows.len() {
            let mut writer = Writer {
                bundle: self.scratch.get().writer(),
                components: world.components_registrator(),
            };
            rows.write(row, &mut writer);
            extras.iter().for_each(|extra| (extra.push)(&mut writer));
            if catching_up {
                writer.push(CatchingUp);
            }
            let mut bundle = writer.bundle;
            // SAFETY: the marker was registered in this world with the layout of `()`.
            OwningPtr::make((), |unit| unsafe {
                bundle.push_component_by_id(marker, unit, Layout::new::<()>())
            });
            let mut entity = world.spawn_empty();
            // SAFETY: every component of the bundle was registered in the entity's world.
            unsafe { bundle.write(&mut entity) };
        }
        rows.truncate(0);
    }
}

fn register_marker(world: &mut World, index: usize) -> ComponentId {
    let (name, layout) = (format!("ParticleClass{index}"), Layout::new::<()>());
    // SAFETY: the component holds no data, so it is safe to share and there is nothing to drop.
    let descriptor = unsafe {
        ComponentDescriptor::new_with_layout(
            name,
            StorageType::Table,
            layout,
            None,
            false,
            ComponentCloneBehavior::Ignore,
            None,
        )
    };
    world.register_component_with_descriptor(descriptor)
}

/// A bundle in the making.
pub(crate) struct Writer<'a, 'w> {
    bundle: BundleWriter<'a>,
    components: ComponentsRegistrator<'w>,
}

impl Writer<'_, '_> {
    pub fn push(&mut self, component: impl Component) {
        // SAFETY: `Spawner::spawn` writes the bundle to the world that `components` came from.
        unsafe { self.bundle.push_component(&mut self.components, component) };
    }
}
