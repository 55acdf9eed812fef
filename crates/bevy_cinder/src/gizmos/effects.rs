//! Effects' bounds, and the fields on entities.

use bevy::{
    color::palettes::css::{MAGENTA, ORANGE},
    prelude::*,
};
use cinder_effect::Scalar;
use cinder_sim::{EffectBounds, ParticleField};

use super::CinderGizmos;

/// Metres of the arrow along a field's axis, unless its range is less.
const AXIS_LENGTH: f32 = 1.0;

pub(super) fn draw_bounds(mut gizmos: Gizmos<CinderGizmos>, bounds: Query<&EffectBounds>) {
    for (aabb, sphere) in bounds.iter().filter_map(|it| it.aabb().zip(it.sphere())) {
        gizmos.aabb_3d(aabb, Transform::IDENTITY, ORANGE);
        gizmos.sphere(sphere.center, sphere.radius(), ORANGE);
    }
}

pub(super) fn draw_fields(
    mut gizmos: Gizmos<CinderGizmos>,
    fields: Query<(&ParticleField, &GlobalTransform)>,
) {
    for (field, place) in &fields {
        let centre = place.translation() + place.rotation() * field.position;
        let axis = if field.world_axes { field.axis } else { place.rotation() * field.axis };
        let range = match &field.range {
            Some(Scalar::Constant(metres)) => *metres,
            Some(Scalar::Keyed(range)) => range.keys.iter().fold(0.0, |most, key| key.1.max(most)),
            _ => f32::INFINITY,
        };
        let length = range.min(AXIS_LENGTH);
        gizmos.cross(centre, length / 10.0, MAGENTA);
        gizmos.arrow(centre, centre + axis.normalize_or_zero() * length, MAGENTA);
        for radius in [field.inner_range, range].into_iter().filter(|it| it.is_normal()) {
            gizmos.sphere(centre, radius, MAGENTA);
        }
    }
}
