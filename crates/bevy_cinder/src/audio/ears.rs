//! How a place in the world sounds to the nearest listener.

use bevy::{ecs::system::SystemParam, math::FloatOrd, prelude::*};
use cinder_effect::Clip;
use cinder_sim::{ParticleListener, collision::Sight};

use super::ParticleAudio;

/// Metres short of a sound at which the line of sight ends, since it may lie on a wall.
const SHORT_OF: f32 = 0.05;
/// Within this many metres, a sound moves to the middle of the head.
const HEAD: f32 = 0.5;

#[derive(SystemParam)]
pub(super) struct Ears<'w, 's> {
    listeners: Query<'w, 's, &'static GlobalTransform, With<ParticleListener>>,
    sight: Sight<'w, 's>,
    pub settings: Res<'w, ParticleAudio>,
}

impl Ears<'_, '_> {
    fn nearest(&self, place: Vec3) -> Option<&GlobalTransform> {
        self.listeners.iter().min_by_key(|it| FloatOrd(it.translation().distance_squared(place)))
    }

    /// A clip's gain, before its keys. With no listener, all are near.
    pub fn gain(&self, clip: &Clip, place: Vec3) -> f32 {
        let Some(head) = self.nearest(place).map(GlobalTransform::translation) else {
            return clip.volume;
        };
        if clip.needs_sight && !self.sight.is_clear(head, place.move_towards(head, SHORT_OF)) {
            return 0.0;
        }
        let nearness = self.settings.full_volume_within / head.distance(place);
        clip.volume * if clip.everywhere { 1.0 } else { nearness.min(1.0) }
    }

    /// From -1 on the left to 1 on the right.
    pub fn side(&self, place: Vec3) -> f32 {
        self.nearest(place).map_or(0.0, |listener| {
            let way = place - listener.translation();
            way.dot(listener.affine().x_axis.normalize_or_zero().into()) / way.length().max(HEAD)
        })
    }
}
