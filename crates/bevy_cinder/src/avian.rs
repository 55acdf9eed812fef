//! Lets particles hit the colliders of [avian3d].

mod faces;

use std::sync::Arc;

use avian3d::{
    parry::{bounding_volume::Aabb, query::Ray, shape::SharedShape},
    prelude::{Collider, ColliderDisabled, CollisionLayers, Sensor},
};
use bevy::{ecs::entity_disabling::Disabled, math::bounding::Aabb3d, prelude::*};
use cinder_effect::Layers;
use cinder_sim::{
    ColliderShape, ParticleCollider, RunParticleTicks,
    collision::{Crossing, Segment, Shape},
};

/// Gives each avian3d `Collider` a [`ColliderShape`], and keeps the two alike.
///
/// A collider is solid, of the default surface, and on the layers that it is a member of. For
/// anything else, give its entity a [`ParticleCollider`] of your own. A `Sensor` is hit only if it
/// has one, which suits water.
///
/// With the `avian3d` feature this is part of [`CinderPlugins`](crate::CinderPlugins). If you call
/// [`step_particles`](cinder_sim::step_particles) yourself, call [`mirror_colliders`] first.
pub struct AvianCollisionPlugin;

impl Plugin for AvianCollisionPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(PostUpdate, mirror_colliders.before(RunParticleTicks))
            .add_observer(revisit)
            .add_observer(forget);
    }
}

/// Marks an entity whose [`ColliderShape`] is the plugin's.
#[derive(Component)]
pub struct Mirrored {
    /// The [`ParticleCollider`] that the plugin gave it, unless it had its own.
    given: Option<ParticleCollider>,
    /// What it mirrors, unless it is not to be hit.
    shape: Option<SharedShape>,
}

/// Brings the particles' view of avian3d's colliders up to date.
pub fn mirror_colliders(
    changed: Query<
        (
            (Entity, &Collider, Option<&CollisionLayers>, Has<Sensor>, Has<ColliderDisabled>),
            (Option<&ParticleCollider>, Option<&Mirrored>, Has<ColliderShape>),
        ),
        Or<(
            Changed<Collider>,
            Changed<CollisionLayers>,
            Added<Sensor>,
            Added<ColliderDisabled>,
            Changed<ParticleCollider>,
        )>,
    >,
    mut commands: Commands,
) {
    for ((entity, collider, layers, is_sensor, is_off), (present, mirrored, has_shape)) in &changed
    {
        if has_shape && mirrored.is_none() {
            continue;
        }
        let given = mirrored.and_then(|mirrored| mirrored.given);
        let has_own = present.is_some_and(|&present| Some(present) != given);
        let is_hit = !is_off && (has_own || !is_sensor);
        let layers = Layers(layers.copied().unwrap_or_default().memberships.0);
        let wanted = ParticleCollider::default().on(layers);

        let shape = is_hit.then(|| collider.shape().clone());
        let address =
            |shape: &Option<SharedShape>| shape.as_ref().map(|shape| Arc::as_ptr(&shape.0).addr());
        let mut entity = commands.entity(entity);
        if mirrored.is_none_or(|mirrored| address(&mirrored.shape) != address(&shape)) {
            entity.try_insert(mirror(shape.as_ref()));
        }
        entity.try_insert(Mirrored { given: (!has_own).then_some(wanted), shape });
        if !has_own && present != Some(&wanted) {
            entity.try_insert(wanted);
        }
    }
}

fn revisit(
    removed: On<Remove, (Sensor, ColliderDisabled, CollisionLayers)>,
    mut colliders: Query<&mut ParticleCollider, (With<Mirrored>, Allow<Disabled>)>,
) {
    if let Ok(mut collider) = colliders.get_mut(removed.entity) {
        collider.set_changed();
    }
}

fn forget(
    removed: On<Remove, Collider>,
    mut mirrored: Query<&mut Mirrored, Allow<Disabled>>,
    mut commands: Commands,
) {
    if let Ok(mut mirrored) = mirrored.get_mut(removed.entity) {
        mirrored.shape = None;
        commands.entity(removed.entity).try_insert(mirror(None));
    }
}

fn mirror(shape: Option<&SharedShape>) -> ColliderShape {
    match shape.map(|shape| (shape, shape.as_trimesh())) {
        Some((_, Some(mesh))) => {
            ColliderShape::triangles(mesh.triangles().map(|face| [face.a, face.b, face.c]))
        }
        Some((shape, None)) => ColliderShape::new(Parry(shape.clone())),
        // With no shape at all, its `Mesh3d` would stand in.
        None => ColliderShape::triangles([]),
    }
}

/// The most surfaces within one compound shape that a segment is followed through.
const MAX_SEAMS: usize = 32;

/// The shape before its scale, which Cinder applies.
struct Parry(SharedShape);

impl Shape for Parry {
    fn bounds(&self) -> Option<Aabb3d> {
        let aabb = self.0.compute_local_aabb();
        Some(Aabb3d { min: aabb.mins.into(), max: aabb.maxs.into() })
    }

    fn cast(&self, segment: &Segment) -> Option<Crossing> {
        let (way, length) = Dir3::new_and_length(segment.to - segment.from).ok()?;
        let slack = (*way / segment.slack).length_recip();
        // Starting a little early catches a particle that rounding has put just inside.
        let mut distance = -slack;
        for _ in 0..MAX_SEAMS {
            let ray = Ray::new(segment.from + way * distance, *way);
            let hit = self.0.cast_local_ray_and_get_normal(&ray, length - distance, false)?;
            distance += hit.time_of_impact;
            let against = if hit.normal.dot(*way) > 0.0 { -hit.normal } else { hit.normal };
            let from_inside = match self.0.as_heightfield() {
                Some(_) => against.y < 0.0,
                None => self.0.contains_local_point(ray.origin),
            };
            let leaves = || {
                let beyond = segment.from + way * (distance + slack);
                distance >= 0.0 && !self.0.contains_local_point(beyond)
            };
            if !from_inside || (segment.both_sides && leaves()) {
                let normal = if from_inside { -against } else { against };
                return Some(Crossing {
                    fraction: distance.max(0.0) / length,
                    normal,
                    from_inside,
                });
            }
            distance += slack;
        }
        None
    }

    fn triangles(&self, region: Aabb3d) -> Vec<[Vec3; 3]> {
        faces::triangles(&self.0, &Aabb::new(region.min.into(), region.max.into()))
    }
}
