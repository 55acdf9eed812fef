//! Rooms, portals and the rectangles that cameras see them in.

use bevy::{color::palettes::basic::*, prelude::*};
use cinder_rooms::{PORTAL_DEPTH, Portal, Room, Rooms};

use super::CinderGizmos;

/// A depth, as the GPU counts it, that is just past the near plane.
const IN_FRONT: f32 = 0.9999;

pub(super) fn draw_rooms(
    mut gizmos: Gizmos<CinderGizmos>,
    all: Query<(Entity, &Room, &GlobalTransform)>,
    (rooms, cameras): (Res<Rooms>, Query<Entity, With<Camera3d>>),
) {
    let views: Vec<_> = cameras.iter().filter_map(|camera| rooms.view(camera)).collect();
    let is_seen = |room| views.is_empty() || views.iter().any(|view| view.sees_room(room));
    // Neighbours share edges, and the last one drawn shows.
    for (seen, color) in [(false, GRAY), (true, AQUA)] {
        for (_, room, place) in all.iter().filter(|&(room, ..)| is_seen(room) == seen) {
            for face in room.faces() {
                gizmos.lineloop(face.iter().map(|&corner| *place * corner), color);
            }
        }
    }
}

pub(super) fn draw_portals(
    mut gizmos: Gizmos<CinderGizmos>,
    portals: Query<(&Portal, &GlobalTransform)>,
) {
    for (portal, place) in &portals {
        let Some((middle, normal)) = portal.facing(place) else { continue };
        let color = if portal.open { LIME } else { RED };
        gizmos.lineloop(portal.corners.iter().map(|&corner| *place * corner), color);
        for way in [-normal].into_iter().chain(portal.two_way.then_some(normal)) {
            gizmos.arrow(middle, middle + way * PORTAL_DEPTH, color);
        }
    }
}

pub(super) fn draw_rectangles(
    mut gizmos: Gizmos<CinderGizmos>,
    (rooms, cameras): (Res<Rooms>, Query<(Entity, &Camera, &GlobalTransform)>),
) {
    for (entity, camera, place) in &cameras {
        // Far from the origin, rounding would put a perspective's rectangle behind its near plane.
        let depth = if camera.clip_from_view().w_axis.w == 0.0 { 0.5 } else { IN_FRONT };
        for visit in rooms.view(entity).into_iter().flat_map(|view| view.visits()) {
            let Rect { min, max } = visit.rect;
            let corners = [min, vec2(max.x, min.y), max, vec2(min.x, max.y)];
            let corners = corners.map(|corner| camera.ndc_to_world(place, corner.extend(depth)));
            gizmos.lineloop(corners.into_iter().flatten(), YELLOW);
        }
    }
}
