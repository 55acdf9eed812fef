//! What one camera sees of the rooms.

mod lens;
mod query;
mod walk;

use bevy::{math::bounding::Aabb3d, prelude::*};
use bevy_camera::{Camera, Camera3d};

pub use query::{RoomHint, RoomView, Visit};
pub use walk::{MAX_DEPTH, MAX_VISITS};

use crate::{Rooms, hull::Planes, map::Map};
use lens::Lens;

/// On a camera: rooms hide nothing from it. It suits one that sees through walls or roofs.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Default)]
pub struct NoRoomCulling;

/// The outcome of a camera's walk.
#[derive(Default)]
pub(crate) struct Sight {
    /// See [`Lens::eye`]. `None` if nothing is hidden.
    eye: Option<Vec4>,
    glimpses: Vec<Glimpse>,
    /// By region: its last glimpse.
    latest: Vec<Option<u32>>,
    rooms: Vec<Seen>,
    /// Around all of `rooms`.
    reach: Option<Aabb3d>,
}

/// A region, as it is seen by one path.
struct Glimpse {
    sides: Planes,
    rect: Rect,
    region: usize,
    /// The glimpse of the same region before this one.
    earlier: Option<u32>,
}

struct Seen {
    /// Around the room and its doorways.
    reach: Aabb3d,
    region: usize,
}

impl Sight {
    pub fn view<'a>(&'a self, map: &'a Map) -> Option<RoomView<'a>> {
        self.eye.as_ref().map(|eye| RoomView { map, sight: self, eye })
    }

    #[inline(always)]
    fn glimpses_of(&self, region: usize) -> impl Iterator<Item = &Glimpse> {
        let get = |index: Option<u32>| Some(&self.glimpses[index? as usize]);
        std::iter::successors(get(self.latest[region]), move |glimpse| get(glimpse.earlier))
    }
}

pub(crate) fn walk_from_cameras(
    cameras: Query<(Entity, &Camera, &GlobalTransform, Has<NoRoomCulling>), With<Camera3d>>,
    mut rooms: ResMut<Rooms>,
) {
    let Rooms { map, sights } = &mut *rooms;
    sights.retain(|&camera, _| cameras.get(camera).is_ok_and(|(_, camera, ..)| camera.is_active));
    for (entity, camera, place, sees_all) in &cameras {
        if camera.is_active && !map.rooms.is_empty() {
            let lens = Lens::new(camera.clip_from_view(), place).filter(|_| !sees_all);
            sights.entry(entity).or_default().walk(map, lens);
        }
    }
}
