//! Lets particles hit the colliders of [avian3d].

use avian3d::{
    parry::{query::Ray, shape::SharedShape},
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

        // One that is not hit keeps an empty shape, or its `Mesh3d` would stand in.
        let shape = ColliderShape::new(Parry(is_hit.then(|| collider.shape().clone())));
        let mut entity = commands.entity(entity);
        entity.try_insert((shape, Mirrored { given: (!has_own).then_some(wanted) }));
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
    mirrored: Query<(), (With<Mirrored>, Allow<Disabled>)>,
    mut commands: Commands,
) {
    if mirrored.contains(removed.entity) {
        commands.entity(removed.entity).try_insert(ColliderShape::new(Parry(None)));
    }
}

/// The shape before its scale, which Cinder applies.
struct Parry(Option<SharedShape>);

impl Shape for Parry {
    fn bounds(&self) -> Option<Aabb3d> {
        let Some(shape) = &self.0 else { return Some(Aabb3d::new(Vec3::ZERO, Vec3::ZERO)) };
        let aabb = shape.compute_local_aabb();
        Some(Aabb3d { min: aabb.mins.into(), max: aabb.maxs.into() })
    }

    fn cast(&self, segment: &Segment) -> Option<Crossing> {
        let shape = self.0.as_ref()?;
        let (way, length) = Dir3::new_and_length(segment.to - segment.from).ok()?;
        // Starting a little early catches a particle that rounding has put just inside.
        let early = segment.slack.max_element();
        let ray = Ray::new(segment.from - way * early, *way);
        let hit = shape.cast_local_ray_and_get_normal(&ray, length + early, false)?;

        let from_inside = match shape.as_trimesh() {
            Some(mesh) => mesh.is_backface(hit.feature),
            None => shape.contains_local_point(ray.origin),
        };
        // One that has just bounced off a surface may be within `early` of it, and leaving.
        if from_inside && (!segment.both_sides || hit.time_of_impact < early) {
            return None;
        }
        let against = if hit.normal.dot(*way) > 0.0 { -hit.normal } else { hit.normal };
        Some(Crossing {
            fraction: (hit.time_of_impact - early).max(0.0) / length,
            normal: if from_inside { -against } else { against },
            from_inside,
        })
    }

    fn is_hollow(&self) -> bool {
        self.0.as_ref().is_some_and(|shape| shape.as_trimesh().is_some())
    }
}
