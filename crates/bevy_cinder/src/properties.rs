//! Designers' rules in XML, and their join with effects.
//!
//! All but [`PropertyEffectsPlugin`] is the `cinder_properties` crate, which needs no particles.

mod carried;
mod cues;
mod hits;
mod library;
mod parameters;

use bevy::{ecs::system::SystemParam, prelude::*};

pub use cinder_properties::*;

/// Lets hits and damage run interactions, and lets the rules play and steer effects. Needs the
/// [`PropertiesPlugin`], the simulation, and the [`ImpactPlugin`](crate::ImpactPlugin).
#[derive(Default)]
pub struct PropertyEffectsPlugin;

impl Plugin for PropertyEffectsPlugin {
    fn build(&self, app: &mut App) {
        let before = (carried::equip, hits::answer).before(PropertySystems::Interact);
        let after = (cues::take, hits::dismiss_stand_ins, parameters::follow).chain();
        app.init_resource::<library::Library>()
            .init_resource::<hits::Departed>()
            .add_observer(carried::drop_effects)
            .add_observer(hits::remember)
            .add_systems(
                PreUpdate,
                (library::stock.run_if(resource_changed::<Rules>), library::watch_files)
                    .after(PropertySystems::Load),
            )
            .add_systems(
                PostUpdate,
                (before, after.after(PropertySystems::Interact))
                    .before(TransformSystems::Propagate),
            );
    }
}

/// Tells which instance an entity is a part of.
#[derive(SystemParam)]
struct Instances<'w, 's> {
    properties: Query<'w, 's, &'static Properties>,
    parents: Query<'w, 's, &'static ChildOf>,
}

impl Instances<'_, '_> {
    /// The nearest, from `part` up.
    fn holding(&self, part: Entity) -> Option<(Entity, &Properties)> {
        let mut line = [part].into_iter().chain(self.parents.iter_ancestors(part));
        line.find_map(|entity| Some((entity, self.properties.get(entity).ok()?)))
    }
}
