//! What the game tells Cinder about its world.

use bevy::prelude::*;

/// Something that particles can hit.
pub trait Geometry: Send + Sync + 'static {
    /// The first surface on the way between two points of the world.
    fn cast(&self, from: Vec3, to: Vec3) -> Option<Hit>;
}

/// Where a segment meets a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// How far along the segment, from 0 to 1.
    pub fraction: f32,
    /// The surface's unit normal, facing the segment's start.
    pub normal: Vec3,
}

/// The world that classes with a `HitWall` list collide with. Without it, nothing collides.
#[derive(Resource)]
pub struct GameWorld(pub Box<dyn Geometry>);

/// A level plane without end, which is solid from above.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ground {
    /// Its Y in the world, in metres. Default: 0.
    pub height: f32,
}

impl Geometry for Ground {
    fn cast(&self, from: Vec3, to: Vec3) -> Option<Hit> {
        (from.y >= self.height && to.y < self.height)
            .then(|| Hit { fraction: (from.y - self.height) / (from.y - to.y), normal: Vec3::Y })
    }
}
