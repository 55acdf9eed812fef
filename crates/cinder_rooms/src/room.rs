//! Rooms, their walls and their groups.

use bevy::{math::DVec3, prelude::*};

use crate::Flaw;

/// The most walls of one room.
pub const MAX_WALLS: usize = 256;

/// Metres from its origin beyond which a room counts as open.
const FARTHEST: f64 = 1e6;

/// A building: the rooms and portals below it in the hierarchy. They work without one too.
///
/// Mark its look from outside as [`Fixture::Shell`](crate::Fixture::Shell).
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[reflect(Component, Default)]
#[require(Transform, bevy_camera::visibility::Visibility)]
pub struct RoomGroup {
    /// Turn it off while its walls hide nothing, as when its roof is taken off. Its rooms then count
    /// as outdoors, except to [`which_room`](crate::Rooms::which_room). Default: `true`.
    pub culls: bool,
}

impl Default for RoomGroup {
    fn default() -> Self {
        Self { culls: true }
    }
}

/// A plane that bounds a [`Room`]. A point is inside if `normal.dot(point) >= constant`.
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
pub struct Wall {
    /// Points into the room.
    pub normal: Dir3,
    /// In metres.
    pub constant: f32,
}

impl Wall {
    /// The wall through a point, with the room toward `normal`.
    pub fn through(point: Vec3, normal: Dir3) -> Self {
        Self { normal, constant: normal.dot(point) }
    }

    /// How far inside a point is, in metres.
    pub(crate) fn height(&self, point: Vec3) -> f32 {
        self.normal.dot(point) - self.constant
    }

    /// What is inside of a convex polygon.
    fn clip(&self, corners: &[DVec3]) -> Vec<DVec3> {
        // A wall must not cut its own face away.
        let height = |at: DVec3| self.normal.as_dvec3().dot(at) - f64::from(self.constant) + 1e-7;
        let mut kept = Vec::with_capacity(corners.len() + 1);
        for (&tail, &head) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let (from, to) = (height(tail), height(head));
            kept.extend((from >= 0.0).then_some(tail));
            kept.extend(
                ((from >= 0.0) != (to >= 0.0)).then(|| tail.lerp(head, from / (from - to))),
            );
        }
        kept
    }

    /// The part of it that bounds the room.
    fn face(&self, walls: &[Self]) -> Vec<DVec3> {
        let normal = self.normal.as_dvec3();
        let middle = normal * (f64::from(self.constant) / normal.length_squared());
        let (x, y) = normal.normalize().any_orthonormal_pair();
        let square = [x, y, -x, -y].map(|way| middle + way * (4.0 * FARTHEST));
        walls.iter().fold(square.to_vec(), |corners, wall| wall.clip(&corners))
    }
}

/// A convex space that can be seen into, and out of, only through [`Portal`](crate::Portal)s.
///
/// It moves, turns and scales with its entity. It must reach at least to the faces of the walls,
/// floor and ceiling that are drawn around it, and may go on into their thickness.
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[reflect(Component)]
#[require(Transform, bevy_camera::visibility::Visibility)]
pub struct Room {
    walls: Vec<Wall>,
    /// Empty if it has a flaw.
    faces: Vec<Vec<Vec3>>,
}

impl Room {
    /// The space within up to [`MAX_WALLS`] walls, on the entity's axes. They must close around it.
    pub fn new(walls: impl IntoIterator<Item = Wall>) -> Self {
        let walls: Vec<_> = walls.into_iter().collect();
        let usable = if walls.len() <= MAX_WALLS { &walls[..] } else { &[] };
        let faces = usable.iter().map(|wall| wall.face(usable)).filter(|face| face.len() >= 3);
        let mut faces: Vec<Vec<_>> =
            faces.map(|face| face.iter().map(|at| at.as_vec3()).collect()).collect();
        let corners = || faces.iter().flatten();
        let has_depth = |wall: &Wall| corners().any(|&at| wall.height(at) > 1e-4);
        if !(corners().all(|at| f64::from(at.length()) < FARTHEST) && usable.iter().all(has_depth))
        {
            faces.clear();
        }
        Self { walls, faces }
    }

    /// A box of this size in metres, centred on the entity.
    pub fn cuboid(size: Vec3) -> Self {
        let walls = Dir3::AXES.into_iter().flat_map(|axis| {
            [axis, -axis].map(|normal| Wall { normal, constant: -axis.dot(size) / 2.0 })
        });
        Self::new(walls)
    }

    /// Its walls, on the entity's axes.
    pub fn walls(&self) -> &[Wall] {
        &self.walls
    }

    /// The corners of each side, on the entity's axes. There are none if its walls do not close.
    pub fn faces(&self) -> impl Iterator<Item = &[Vec3]> {
        self.faces.iter().map(Vec::as_slice)
    }

    pub(crate) fn flaw(&self) -> Option<Flaw> {
        let flaw = if self.walls.len() > MAX_WALLS { Flaw::TooManyWalls } else { Flaw::NotClosed };
        self.faces.is_empty().then_some(flaw)
    }
}
