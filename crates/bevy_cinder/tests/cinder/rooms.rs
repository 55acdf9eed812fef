//! Rooms and portals, with no renderer.

mod authored;
mod fixtures;
mod placing;
mod walking;

use std::{any::TypeId, f32::consts::FRAC_PI_2, path::Path};

use bevy::{
    camera::{CameraPlugin, visibility::VisibleEntities},
    prelude::*,
};
use bevy_cinder::{
    prelude::*,
    rooms::{RoomFault, RoomsPlugin},
};

use crate::harness::{ASSETS, Game};

/// Its camera is at the origin and faces -Z, with a square view of 90°.
#[derive(Deref, DerefMut)]
struct House {
    #[deref]
    game: Game,
    camera: Entity,
}

impl House {
    fn new() -> Self {
        Self::in_folder(ASSETS.as_ref())
    }

    fn in_folder(folder: &Path) -> Self {
        let mut app = App::new();
        app.add_plugins((CameraPlugin, RoomsPlugin));
        let mut house =
            Self { game: Game::from_app(app, folder, false), camera: Entity::PLACEHOLDER };
        house.camera = house.add_camera(Transform::IDENTITY);
        house
    }

    fn add_camera(&mut self, place: Transform) -> Entity {
        let lens = Projection::from(PerspectiveProjection { fov: FRAC_PI_2, ..default() });
        // The renderer would work this out.
        let mut camera = Camera::default();
        camera.computed.clip_from_view = lens.get_clip_from_view();
        self.spawn((Camera3d::default(), camera, lens, place))
    }

    fn look(&mut self, from: Vec3, toward: Vec3) -> &mut Self {
        let camera = self.camera;
        *self.transform(camera) = Transform::from_translation(from).looking_to(toward, Vec3::Y);
        self
    }

    fn set(&mut self, entity: Entity, parts: impl Bundle) -> &mut Self {
        self.world_mut().entity_mut(entity).insert(parts);
        self
    }

    /// A room 20 m wide and high, between two values of Z.
    fn room(&mut self, near: f32, far: f32) -> Entity {
        let place = Transform::from_xyz(0.0, 0.0, near.midpoint(far));
        self.spawn((Room::cuboid(vec3(20.0, 20.0, near - far)), place))
    }

    /// A one-way portal 2 m high, between two values of X, that is seen from +Z.
    fn portal(&mut self, [left, right]: [f32; 2], z: f32) -> Entity {
        let place = Transform::from_xyz(left.midpoint(right), 0.0, z);
        self.spawn((Portal::rectangle(right - left, 2.0), place))
    }

    /// A doorway 2 m square.
    fn doorway(&mut self, x: f32, z: f32) -> Entity {
        self.spawn((Portal::doorway(2.0, 2.0), Transform::from_xyz(x, 0.0, z)))
    }

    fn set_open(&mut self, portal: Entity, open: bool) -> &mut Self {
        self.world_mut().get_mut::<Portal>(portal).unwrap().open = open;
        self
    }

    fn ball(&mut self, radius: f32, [x, y, z]: [f32; 3]) -> Entity {
        let mesh = self.mesh(Sphere::new(radius));
        self.spawn((mesh, Transform::from_xyz(x, y, z)))
    }

    /// Runs a frame first, as all that follow do.
    fn rooms(&mut self) -> &Rooms {
        self.update();
        self.world().resource()
    }

    fn visits(&mut self) -> Vec<(Option<Entity>, Rect)> {
        let camera = self.camera;
        self.rooms().view(camera).unwrap().visits().map(|it| (it.room, it.rect)).collect()
    }

    /// In the order of the walk, with `None` for the outside.
    fn visited(&mut self) -> Vec<Option<Entity>> {
        self.visits().into_iter().map(|(room, _)| room).collect()
    }

    #[track_caller]
    fn expect_seen<const N: usize>(&mut self, camera: Entity, expected: [Entity; N]) {
        let seen = self.rooms().view(camera).unwrap().rooms().collect();
        assert_eq!(sorted(seen), sorted(expected.into()));
        assert_eq!(self.rooms().rooms_seen(camera), N);
    }

    fn drawn_by(&mut self, camera: Entity) -> Vec<Entity> {
        self.update();
        self.world().get::<VisibleEntities>(camera).unwrap().get(TypeId::of::<Mesh3d>()).to_vec()
    }

    #[track_caller]
    fn expect_drawn<const N: usize>(&mut self, expected: [Entity; N]) {
        assert_eq!(self.drawn_by(self.camera), sorted(expected.into()));
    }

    fn faults(&mut self) -> Vec<String> {
        self.update();
        sorted(self.messages::<RoomFault>().iter().map(RoomFault::to_string).collect())
    }
}

fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort();
    items
}
