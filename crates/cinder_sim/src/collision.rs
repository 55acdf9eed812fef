//! What particles hit, and how the game hears of it.
//!
//! Put a [`ParticleCollider`] on an entity, and classes with a list for its [`Matter`] hit it. Each
//! step is swept, so no speed carries a particle through. For a shape that Cinder lacks, implement
//! [`Shape`]; for a world that is not made of entities, implement [`Geometry`]. [`WorldFaces`] gives
//! all of these as triangles.

mod ball;
mod boxes;
mod bvh;
mod collider;
mod colliders;
mod faces;
mod frame;
mod geometry;
mod hit;
mod own;
mod primitives;
mod shape;
mod sight;
mod surface;
mod triangles;

use bevy::{app::HierarchyPropagatePlugin, app::PropagateSet, prelude::*};

pub use collider::{ColliderShape, Matter, ParticleCollider};
pub use faces::{Faces, WorldFaces};
pub use geometry::{GameWorld, Geometry, Sweep};
pub use hit::{Hit, HitKind, ParticleHit};
pub use shape::{Crossing, Segment, Shape};
pub use sight::Sight;
pub use surface::Surface;

pub(crate) use colliders::Colliders;
pub(crate) use frame::{Path, clearance};
pub(crate) use geometry::Aim;
pub(crate) use hit::{Contact, Source};
pub(crate) use own::{Collision, Mount};
pub(crate) use triangles::Triangles;

use crate::{RunParticleTicks, game::Anatomy};

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<ParticleHit>()
        .add_plugins((
            HierarchyPropagatePlugin::<ParticleCollider>::new(PostUpdate),
            colliders::plugin,
        ))
        .configure_sets(
            PostUpdate,
            PropagateSet::<ParticleCollider>::default().before(RunParticleTicks),
        );
}

/// All of the game's world that particles can hit in this tick.
#[derive(Clone, Copy)]
pub(crate) struct Obstacles<'a> {
    pub colliders: &'a Colliders,
    pub geometry: Option<&'a dyn Geometry>,
    pub anatomy: &'a Anatomy<'a, 'a>,
    /// Colliders stand still through the extra ticks of a head start.
    pub frozen: bool,
}

impl Obstacles<'_> {
    pub fn is_empty(&self) -> bool {
        self.colliders.is_empty() && self.geometry.is_none()
    }

    /// Calls `note` with the number of each path and the first collider that it meets, and again
    /// with the first of the geometry.
    pub fn cast(&self, casts: &[(Aim, Path)], mut note: impl FnMut(usize, Contact)) {
        let ignores = |aim: &Aim, entity| {
            aim.shooter.is_some_and(|shooter| self.anatomy.is_part_of(entity, shooter))
        };
        self.colliders.cast(casts, ignores, &mut note);
        let Some(geometry) = self.geometry else { return };
        for (nth, (aim, path)) in casts.iter().enumerate() {
            if let Some(contact) = geometry::cast(geometry, aim, path) {
                note(nth, contact);
            }
        }
    }
}
