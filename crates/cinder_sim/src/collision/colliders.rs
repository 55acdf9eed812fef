//! Keeps the simulation's copy of the game's colliders up to date.

mod body;
mod group;

use bevy::{
    ecs::{entity::EntityHashMap, entity_disabling::Disabled},
    math::{Affine3A, bounding::Aabb3d},
    prelude::*,
};

use super::{
    Aim, ColliderShape, Contact, Hit, ParticleCollider, Path, Source,
    collider::{Figure, Form},
};
use crate::{
    meshes::{self, Meshes},
    schedule::{BeginTick, EndFrame, Gather, TickStage},
    track::{FrameSpan, Places, pose_of},
};
use body::Body;
use group::Group;

/// Colliders join the still ones once this many of them have rested for this many ticks, since all
/// of those must then be indexed again.
const FEWEST_TO_SETTLE: usize = 64;
const TICKS_TO_SETTLE: u32 = 120;

pub(super) fn plugin(app: &mut App) {
    let begin = |mut all: ResMut<Colliders>, span: Res<FrameSpan>| all.begin_tick(&span);
    let end = |mut all: ResMut<Colliders>, span: Res<FrameSpan>| all.moving.end_frame(&span);
    app.init_resource::<Colliders>()
        .add_observer(note_change::<Remove, (ParticleCollider, ColliderShape, Mesh3d, Disabled)>)
        .add_observer(note_change::<Add, Disabled>)
        .add_systems(Gather, (gather_shapes, gather_moves).chain().after(meshes::watch))
        .add_systems(BeginTick, begin.in_set(TickStage::Surroundings))
        .add_systems(EndFrame, end);
}

#[derive(Resource)]
pub(crate) struct Colliders {
    /// Those at rest are kept apart, so that a level is not indexed again each tick.
    still: Group,
    moving: Group,
    /// The mesh that each collider uses or waits for.
    meshes: EntityHashMap<AssetId<Mesh>>,
    /// Those to look at again, though none of their components has changed.
    stale: Vec<Entity>,
    added: u64,
}

impl Default for Colliders {
    fn default() -> Self {
        Self {
            still: Group::still(),
            moving: default(),
            meshes: default(),
            stale: default(),
            added: 0,
        }
    }
}

impl Colliders {
    pub fn is_empty(&self) -> bool {
        self.still.is_empty() && self.moving.is_empty()
    }

    /// How a collider has moved in this tick, if it has.
    pub fn motion(&self, entity: Entity) -> Option<Affine3A> {
        self.moving.get(entity)?.motion()
    }

    /// How a collider has moved since the last tick, if it may have.
    pub fn motion_since_tick(&self, entity: Entity) -> Option<Isometry3d> {
        let track = &self.moving.get(entity)?.track;
        Some(track.target * track.pose.inverse())
    }

    /// A collider's transform, and its box on its own axes.
    pub fn box_of(&self, entity: Entity) -> Option<(Affine3A, Aabb3d)> {
        let body = self.get(entity).filter(|body| body.has_size())?;
        Some((body.placed, body.shape.bounds()?))
    }

    /// The contact of a particle that rests on a collider.
    pub fn touch(&self, entity: Entity, point: Vec3, normal: Vec3) -> Option<Contact> {
        let hit = Hit { normal, ..self.get(entity)?.hit(false) };
        Some(Contact { hit, point, source: Source::Collider(entity), ..default() })
    }

    /// Those whose boxes a ball reaches, oldest first, each with the nearest point of its box.
    pub fn breakables(&self, centre: Vec3, radius: f32) -> impl Iterator<Item = (Entity, Vec3)> {
        let region = Aabb3d::new(centre, Vec3::splat(radius.clamp(0.0, 1e15).max(0.0)));
        let near = self.near(&region).into_iter().filter(|body| body.collider.breakable);
        near.filter_map(move |body| {
            let own =
                body.shape.bounds()?.closest_point(body.placed.inverse().transform_point3(centre));
            let point = body.placed.transform_point3(own.into());
            (point.distance(centre) <= radius).then_some((body.entity, point))
        })
    }

    /// Those that may touch `region`, oldest first.
    pub(super) fn near(&self, region: &Aabb3d) -> Vec<&Body> {
        let mut bodies: Vec<_> = self.still.near(region).chain(self.moving.near(region)).collect();
        bodies.sort_unstable_by_key(|body| body.serial);
        bodies.dedup_by_key(|body| body.serial);
        bodies
    }

    pub(super) fn cast(
        &self,
        casts: &[(Aim, Path)],
        ignores: impl Fn(&Aim, Entity) -> bool,
        note: &mut impl FnMut(usize, Contact),
    ) {
        let mut firsts: Vec<_> = casts.iter().map(|_| None).collect();
        self.still.cast(casts, &ignores, &mut firsts);
        self.moving.cast(casts, &ignores, &mut firsts);
        for (nth, (first, (_, path))) in firsts.iter().zip(casts).enumerate() {
            if let Some(first) = first
                && let Some(contact) = first.body.contact(path, first.stretch, first.crossing)
            {
                note(nth, contact);
            }
        }
        for (nth, (aim, path)) in casts.iter().enumerate().filter(|(_, (aim, _))| aim.is_ball()) {
            let (min, max) =
                (path.from.min(path.to) - aim.radius, path.from.max(path.to) + aim.radius);
            for body in self.near(&Aabb3d { min, max }) {
                let contact = body.sweep_ball(aim, path).filter(|_| !ignores(aim, body.entity));
                contact.into_iter().for_each(|contact| note(nth, contact));
            }
        }
    }

    pub(super) fn get(&self, entity: Entity) -> Option<&Body> {
        self.still.get(entity).or_else(|| self.moving.get(entity))
    }

    fn remove(&mut self, entity: Entity) -> Option<Body> {
        self.still.remove(entity).or_else(|| self.moving.remove(entity))
    }

    fn begin_tick(&mut self, span: &FrameSpan) {
        self.moving.begin_tick(span);
        let resting = self.moving.iter().filter(|body| body.rested >= TICKS_TO_SETTLE);
        if resting.count() >= FEWEST_TO_SETTLE {
            let resting = self.moving.iter().filter(|body| body.rested >= TICKS_TO_SETTLE / 2);
            for entity in resting.map(|body| body.entity).collect::<Vec<_>>() {
                self.moving.remove(entity).into_iter().for_each(|body| self.still.insert(body));
            }
        }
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
            (Some(Form::Ready(shape)), _) => Some(shape.clone()),
            (Some(Form::Asset(mesh)), _) | (None, Some(Mesh3d(mesh))) => {
                colliders.meshes.insert(entity, mesh.id());
                meshes.get(mesh.id()).map(|data| Figure::Mesh(data.shape()))
            }
            (None, None) => None,
        };
        let Some(shape) = shape else {
            colliders.remove(entity);
            continue;
        };
        let body = match colliders.remove(entity) {
            Some(mut body) => {
                (body.collider, body.shape, body.rested) = (collider, shape, 0);
                body
            }
            None => {
                colliders.added += 1;
                Body::new(
                    (entity, colliders.added),
                    collider,
                    shape,
                    places.afresh(entity, transform),
                )
            }
        };
        colliders.moving.insert(body);
    }
}

fn gather_moves(
    mut colliders: ResMut<Colliders>,
    moved: Query<Entity, (With<ParticleCollider>, Changed<GlobalTransform>)>,
    places: Places,
) {
    for (entity, place) in moved.iter().filter_map(|entity| Some((entity, places.of(entity)?))) {
        if colliders.still.get(entity).is_some_and(|body| body.target != place)
            && let Some(body) = colliders.still.remove(entity)
        {
            colliders.moving.insert(body);
        }
        if let Some(body) = colliders.moving.get_mut(entity).filter(|body| body.target != place) {
            (body.target, body.track.target, body.rested) = (place, pose_of(&place), 0);
        }
    }
}
