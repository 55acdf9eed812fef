//! The holes in rooms' walls.

use bevy::{ecs::entity::MapEntities, prelude::*};

/// Metres to each side of a portal that count as its doorway. Its rooms must begin within that, and
/// what is there, such as a door, is seen from both.
pub const PORTAL_DEPTH: f32 = 0.5;

/// A flat polygon through which one room sees another, or the outside. It moves, turns and scales
/// with its entity.
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[reflect(Component)]
#[require(Transform, bevy_camera::visibility::Visibility)]
pub struct Portal {
    /// In metres on the entity's axes, anticlockwise as seen from the front. They must cover the hole.
    pub corners: Vec<Vec3>,
    /// What is in front, and sees through it. Default: [`Adjoiner::Nearest`].
    #[entities]
    pub front: Adjoiner,
    /// What is behind, and is seen. Default: [`Adjoiner::Nearest`].
    #[entities]
    pub back: Adjoiner,
    /// The back sees the front too. Default: `false`.
    pub two_way: bool,
    /// Nothing is seen through one that is shut. Default: `true`.
    pub open: bool,
}

/// What is on one side of a [`Portal`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect, MapEntities)]
pub enum Adjoiner {
    /// The room that begins within [`PORTAL_DEPTH`] of the portal's middle, or else the outside. It
    /// is found again as rooms move.
    #[default]
    Nearest,
    /// All that is in no room, with every group's shell.
    Outside,
    /// This [`Room`](crate::Room).
    Room(#[entities] Entity),
}

impl Portal {
    /// A one-way portal with these [`corners`](Self::corners).
    pub fn new(corners: impl IntoIterator<Item = Vec3>) -> Self {
        let corners = corners.into_iter().collect();
        Self { corners, front: default(), back: default(), two_way: false, open: true }
    }

    /// A one-way rectangle, in metres along X and Y, centred on the entity. Its front is +Z.
    pub fn rectangle(width: f32, height: f32) -> Self {
        let corners = [vec2(-0.5, -0.5), vec2(0.5, -0.5), vec2(0.5, 0.5), vec2(-0.5, 0.5)];
        Self::new(corners.map(|corner| (corner * vec2(width, height)).extend(0.0)))
    }

    /// The same rectangle, seen through from both sides.
    pub fn doorway(width: f32, height: f32) -> Self {
        Self { two_way: true, ..Self::rectangle(width, height) }
    }

    /// Sets [`front`](Self::front) and [`back`](Self::back).
    pub fn between(self, front: Adjoiner, back: Adjoiner) -> Self {
        Self { front, back, ..self }
    }

    /// Starts it shut.
    pub fn shut(self) -> Self {
        Self { open: false, ..self }
    }

    /// Its middle in the world, and the way to its front, unless it has no area there.
    pub fn facing(&self, place: &GlobalTransform) -> Option<(Vec3, Dir3)> {
        let first = *self.corners.first()?;
        let side = |corner: Vec3| place.affine().transform_vector3(corner - first);
        let area: Vec3 = self.corners.array_windows().map(|&[a, b]| side(a).cross(side(b))).sum();
        // A mirror turns the corners clockwise, and leaves the front the front.
        let normal = Dir3::new(area * place.affine().matrix3.determinant().signum()).ok()?;
        Some((*place * (self.corners.iter().sum::<Vec3>() / self.corners.len() as f32), normal))
    }
}
