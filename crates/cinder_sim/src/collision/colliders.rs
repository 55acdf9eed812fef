//! Keeps the simulation's copy of the game's colliders up to date.

mod group;

use std::sync::Arc;

use bevy::{
    ecs::{entity::EntityHashMap, entity_disabling::Disabled},
    math::Affine3A,
    prelude::*,
};

use super::{ColliderShape, Contact, ParticleCollider, Path, Shape, Sweep, collider::Form};
use crate::{
    meshes::{self, Meshes},
    schedule::{BeginTick, EndFrame, Gather, TickStage},
    track::{FrameSpan, Places, pose_of},
};
use group::{Body, Group};

pub(super) fn plugin(app: &mut App) {
    let begin = |mut all: ResMut<Colliders>, span: Res<FrameSpan>| all.moving.begin_tick(&span);
    let end = |mut all: ResMut<Colliders>, span: Res<FrameSpan>| all.moving.end_frame(&span);
    app.init_resource::<Colliders>()
        .add_observer(note_change::<Remove, (ParticleCollider, ColliderShape, Mesh3d, Disabled)>)
        .add_observer(note_change::<Add, Disabled>)
        .add_systems(Gather, (gather_shapes, gather_moves).chain().after(meshes::watch))
        .add_systems(BeginTick, begin.in_set(TickStage::Surroundings))
        .add_systems(EndFrame, end);
}

#[derive(Resource, Default)]
pub(crate) struct Colliders {
    /// Those that have never moved are kept apart, so that a level is not indexed again each tick.
    still: Group,
    moving: Group,
    /// The mesh that each collider uses or waits for.
    meshes: EntityHashMap<AssetId<Mesh>>,
    /// Those to look at again, though none of their components has changed.
    stale: Vec<Entity>,
}

impl Colliders {
    pub fn is_empty(&self) -> bool {
        self.still.is_empty() && self.moving.is_empty()
    }

    /// How a collider has moved in this tick, if it has.
    pub fn motion(&self, entity: Entity) -> Option<Affine3A> {
        self.moving.get(entity)?.motion()
    }

    #[inline]
    pub(super) fn cast(
        &self,
        sweep: &Sweep,
        path: &Path,
        ignores: impl Fn(Entity) -> bool,
    ) -> Option<Contact> {
        let mut first = None;
        self.still.cast(sweep, path, &ignores, &mut first);
        self.moving.cast(sweep, path, &ignores, &mut first);
        first
    }

    fn remove(&mut self, entity: Entity) {
        self.still.remove(entity).or_else(|| self.moving.remove(entity));
    }
}

fn note_change<E: EntityEvent, B: Bundle>(
    change: On<E, B>,
    known: Query<(), (With<ParticleCollider>, Allow<Disabled>)>,
    mut colliders: ResMut<Colliders>,
) {
    colliders.stale.extend(Some(change.event_target()).filter(|&entity| known.contains(entity)));
}

fn gather_shapes(
    mut colliders: ResMut<Colliders>,
    changed: Query<
        Entity,
        (
            With<ParticleCollider>,
            Or<(Changed<ParticleCollider>, Changed<ColliderShape>, Changed<Mesh3d>)>,
        ),
    >,
    parts: Query<(&ParticleCollider, Option<&ColliderShape>, Option<&Mesh3d>, &GlobalTransform)>,
    places: Places,
    mut meshes: Meshes,
) {
    let colliders = &mut *colliders;
    let mut stale = std::mem::take(&mut colliders.stale);
    stale.extend(&changed);
    if !meshes.changed().is_empty() {
        let users = colliders.meshes.iter().filter(|(_, mesh)| meshes.changed().contains(mesh));
        stale.extend(users.map(|(entity, _)| entity));
    }
    for entity in stale {
        colliders.meshes.remove(&entity);
        let Ok((&collider, own, drawn, transform)) = parts.get(entity) else {
            colliders.remove(entity);
            continue;
        };
        let shape = match (own.map(|own| &own.0), drawn) {
            (Some(Form::Shape(shape)), _) => Some(shape.clone()),
            (Some(Form::Mesh(mesh)), _) | (None, Some(Mesh3d(mesh))) => {
                colliders.meshes.insert(entity, mesh.id());
                meshes.get(mesh.id()).map(|data| data.shape() as Arc<dyn Shape>)
            }
            (None, None) => None,
        };
        let Some(shape) = shape else {
            colliders.remove(entity);
            continue;
        };
        match colliders.still.get_mut(entity).or_else(|| colliders.moving.get_mut(entity)) {
            Some(body) => (body.collider, body.shape) = (collider, shape),
            None => {
                let body = Body::new(collider, shape, places.afresh(entity, transform));
                colliders.still.insert(entity, body);
            }
        }
    }
}

fn gather_moves(
    mut colliders: ResMut<Colliders>,
    moved: Query<Entity, (With<ParticleCollider>, Changed<GlobalTransform>)>,
    places: Places,
) {
    for (entity, place) in moved.iter().filter_map(|entity| Some((entity, places.of(entity)?))) {
        // Two ways of working out one transform may round differently.
        let has_moved = |body: &Body| !body.target.affine().abs_diff_eq(place.affine(), 1e-5);
        if colliders.still.get(entity).is_some_and(has_moved)
            && let Some(body) = colliders.still.remove(entity)
        {
            colliders.moving.insert(entity, body);
        }
        if let Some(body) = colliders.moving.get_mut(entity) {
            (body.target, body.track.target) = (place, pose_of(&place));
        }
    }
}
