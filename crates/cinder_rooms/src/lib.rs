//! Rooms and portals: each camera draws only what it can see through open doors.
//!
//! A [`Room`] is a convex space, and a [`Portal`] is a hole in its wall. Each frame, a walk goes
//! from each camera through the portals in sight, with a rectangle of the screen that shrinks at
//! each. Meshes that it does not reach are taken out of the camera's `VisibleEntities`, and
//! [`Rooms`] answers for anything else.

mod authored;
mod fault;
mod fixture;
mod hull;
mod map;
mod portal;
mod room;
mod view;

use bevy::{
    app::{HierarchyPropagatePlugin, PropagateSet},
    ecs::entity::EntityHashMap,
    prelude::*,
};
use bevy_camera::{CameraUpdateSystems, visibility::VisibilitySystems};

pub use fault::{Flaw, RoomFault};
pub use fixture::Fixture;
pub use portal::{Adjoiner, PORTAL_DEPTH, Portal};
pub use room::{MAX_WALLS, Room, RoomGroup, Wall};
pub use view::{MAX_DEPTH, MAX_VISITS, NoRoomCulling, RoomHint, RoomView, Visit};

/// Culls by rooms for every `Camera3d`. Its systems do not run until there is a room or a portal.
#[derive(Default)]
pub struct RoomsPlugin;

/// The stages of culling, in order, in `PostUpdate`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RoomSystems {
    /// Moves rooms and portals to their transforms, and joins them. [`Rooms::which_room`] is current
    /// after this.
    Place,
    /// Walks from each camera. All of [`Rooms`] is current after this, until the next frame's
    /// `Place`.
    Walk,
    /// Takes hidden meshes out of each camera's `VisibleEntities`.
    Filter,
}

impl Plugin for RoomsPlugin {
    fn build(&self, app: &mut App) {
        use RoomSystems::*;
        let sets = (
            Place.after(TransformSystems::Propagate),
            Walk.after(CameraUpdateSystems),
            Filter.after(VisibilitySystems::CheckVisibility),
        );
        app.init_resource::<Rooms>()
            .add_message::<RoomFault>()
            .add_plugins((authored::plugin, HierarchyPropagatePlugin::<Fixture>::new(PostUpdate)))
            .configure_sets(PostUpdate, sets.chain().run_if(are_in_use))
            .configure_sets(
                PostUpdate,
                PropagateSet::<Fixture>::default().before(Filter).run_if(are_in_use),
            )
            .add_systems(
                PostUpdate,
                (
                    map::place_rooms.in_set(Place),
                    view::walk_from_cameras.in_set(Walk),
                    fixture::hide_meshes.in_set(Filter),
                ),
            );
    }
}

fn are_in_use(rooms: Res<Rooms>, parts: Query<(), Or<(With<Room>, With<Portal>)>>) -> bool {
    !rooms.map.is_empty() || !parts.is_empty()
}

/// Where the rooms are, and what each camera sees of them. See [`RoomSystems`] for when.
#[derive(Resource, Default)]
pub struct Rooms {
    map: map::Map,
    /// For each active camera.
    sights: EntityHashMap<view::Sight>,
}

impl Rooms {
    /// The room that holds a point of the world. Of several, it is the one with the lowest index.
    pub fn which_room(&self, point: Vec3) -> Option<Entity> {
        self.map.which_room(point.into())
    }

    /// What a camera sees. `None` where rooms hide nothing from it: there are none, it is inactive
    /// or has [`NoRoomCulling`], or its walk went past [`MAX_DEPTH`] or [`MAX_VISITS`].
    pub fn view(&self, camera: Entity) -> Option<RoomView<'_>> {
        self.sights.get(&camera)?.view(&self.map)
    }

    /// Whether a camera may see any of a ball in the world. It is `true` where rooms do not apply,
    /// even behind the camera. To ask many times, keep the [`view`](Self::view).
    pub fn may_see(&self, camera: Entity, centre: Vec3, radius: f32) -> bool {
        let hint = RoomHint::default();
        self.view(camera).is_none_or(|view| view.sees_ball(centre.into(), radius, &hint))
    }

    /// How many rooms a camera sees: all if none are hidden from it, and 0 if it is inactive.
    pub fn rooms_seen(&self, camera: Entity) -> usize {
        match self.view(camera) {
            Some(view) => view.rooms().len(),
            None if self.sights.contains_key(&camera) => self.map.rooms.len(),
            None => 0,
        }
    }
}
