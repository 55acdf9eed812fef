//! Where the rooms and doors are, and the way that the camera takes through them.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use rand::{RngExt, SeedableRng, rngs::StdRng};

/// Rooms along each side of the building.
pub const SIDE: i32 = 8;
/// A room, from the middle of one wall to the middle of the next.
pub const ROOM: Vec3 = vec3(9.0, 4.6, 9.0);
pub const DOOR: Vec2 = vec2(2.6, 3.2);
pub const FLOOR: f32 = 0.1;

/// How far a door may be from the middle of its wall.
const ASIDE: f32 = 2.2;
/// The camera goes round a square, through the rooms that are one in from the edge.
const LANE: f32 = (SIDE - 3) as f32 / 2.0 * ROOM.x + ASIDE;
/// In m/s.
const PACE: f32 = 1.6;

pub fn cells() -> impl Iterator<Item = IVec2> + Clone {
    (0..SIDE * SIDE).map(|nth| ivec2(nth % SIDE, nth / SIDE))
}

/// The middle of a room's floor.
pub fn middle(cell: IVec2) -> Vec3 {
    let flat = (cell.as_vec2() - (SIDE - 1) as f32 / 2.0) * ROOM.x;
    vec3(flat.x, FLOOR, flat.y)
}

/// The middle of the sill of the door between two cells, if both are rooms.
pub fn door(a: IVec2, b: IVec2) -> Option<Vec3> {
    if a.min(b).min_element() < 0 || a.max(b).max_element() >= SIDE {
        return None;
    }
    let (wall, along) = (middle(a).midpoint(middle(b)), if a.x == b.x { Vec3::X } else { Vec3::Z });
    let places = [-ASIDE, 0.0, ASIDE].map(|aside| wall + along * aside);
    let mut random = StdRng::seed_from_u64(((a + b).dot(ivec2(1, 100))) as u64);
    Some(places.into_iter().find(|&it| is_on_tour(it)).unwrap_or(places[random.random_range(0..3)]))
}

pub fn is_on_tour(place: Vec3) -> bool {
    (place.xz().abs().max_element() - LANE).abs() < 0.01
}

/// Where the camera is, so many seconds in.
pub fn tour(seconds: f32) -> Transform {
    let at = |metres: f32| {
        let turn = Quat::from_rotation_y(FRAC_PI_2 * metres.div_euclid(2.0 * LANE));
        turn * vec3(metres.rem_euclid(2.0 * LANE) - LANE, FLOOR + 1.7, LANE)
    };
    // The mean of a stretch of the way rounds its corners.
    let near = |metres: f32| (-8..=8).map(|nth| at(metres + nth as f32 * 0.2)).sum::<Vec3>() / 17.0;
    let metres = seconds * PACE + 4.2;
    let glance = Quat::from_rotation_y(0.42 + 0.15 * (seconds * 0.4).cos());
    Transform::from_translation(near(metres))
        .looking_to(glance * (near(metres + 2.0) - near(metres)), Vec3::Y)
}

pub fn lens() -> Projection {
    PerspectiveProjection { fov: 1.05, ..default() }.into()
}
