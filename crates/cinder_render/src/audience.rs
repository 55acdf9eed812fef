//! Tells the simulation where the cameras are, and which effects they can see.

use bevy::{math::bounding::BoundingSphere, prelude::*};
use cinder_effect::View;
use cinder_rooms::Rooms;
use cinder_sim::{EffectSleep, Playback, Viewer, Viewers};

use crate::eye::{Eye, Eyes};

pub(crate) fn place_viewers(eyes: Res<Eyes>, mut viewers: ResMut<Viewers>) {
    let usual = (PerspectiveProjection::default().fov / 2.0).tan();
    let viewer = |eye: &Eye| Viewer {
        position: eye.position.into(),
        zoom: match eye.is_perspective() {
            true => eye.clip_from_view.y_axis.y * usual,
            false => f32::INFINITY,
        },
    };
    viewers.0 = eyes.iter().map(viewer).collect();
}

pub(crate) fn find_seen(
    mut players: Query<(&Playback, &mut EffectSleep)>,
    (eyes, rooms): (Res<Eyes>, Res<Rooms>),
) {
    for (playback, mut sleep) in &mut players {
        let Some((slot, reach)) = playback.slot().zip(sleep.reach()) else { continue };
        let BoundingSphere { center, sphere: Sphere { radius } } = reach;
        let sees = |eye: &Eye| {
            (eye.shows(slot, View::World) || eye.shows(slot, View::FirstPerson))
                && eye.sees(center, radius)
                && rooms.may_see(eye.camera, center.into(), radius)
        };
        sleep.is_seen = eyes.iter().any(sees);
    }
}
