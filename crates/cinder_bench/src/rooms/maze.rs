//! Times one stage of culling among 10,000 rooms, with no renderer.

use std::{
    f32::consts::{FRAC_PI_2, TAU},
    hint::black_box,
    time::Instant,
};

use bevy::{camera::CameraUpdateSystems, ecs::schedule::SingleThreadedExecutor, prelude::*};
use bevy_cinder::{
    prelude::*,
    rooms::{RoomSystems, RoomsPlugin},
};
use rand::{RngExt, SeedableRng, rngs::StdRng};

use super::summary;
use crate::tick::{Stopwatch, Table};

const SIDE: usize = 100;
const ROOM: Vec3 = vec3(8.0, 3.0, 8.0);
const POSES: usize = 1000;

struct Maze {
    app: App,
    random: StdRng,
    camera: Entity,
    group: Entity,
    first_room: Entity,
}

pub fn run(table: &mut Table) -> Result {
    use RoomSystems::{Place, Walk};
    // Arches as wide as half a wall all overlap, so some walks give up, and count every room.
    for (name, width) in [("doors", 1.2), ("arches", 3.0), ("in a row", 4.0)] {
        table.row(&format!("10,000 rooms: walk, {name}"), || {
            Maze::new(width, Walk).time(POSES, |_| {})
        })?;
    }
    table.row("10,000 rooms: none move", || Maze::new(1.2, Place).time(POSES, |_| {}))?;
    table.row("10,000 rooms: one moves", || {
        Maze::new(1.2, Place).time(POSES, |it| it.nudge(it.first_room))
    })?;
    table.row("10,000 rooms: all move", || {
        Maze::new(1.2, Place).time(30, |it| it.nudge(it.group))
    })?;
    table.row("10,000 rooms: one is added", || {
        Maze::new(1.2, Place).time(30, |it| {
            let above = Transform::from_translation(it.point() + Vec3::Y * 9.0);
            it.app.world_mut().spawn((Room::cuboid(ROOM), above));
        })
    })?;
    table.row("10,000 rooms: 1,000 which_room", || Ok(Maze::new(1.2, Place).time_which_room()))
}

impl Maze {
    /// Every wall has an open doorway of this width, anywhere along it.
    fn new(width: f32, timed: RoomSystems) -> Self {
        let start = Stopwatch::start
            .before(timed)
            .after(TransformSystems::Propagate)
            .after(CameraUpdateSystems);
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), TransformPlugin, RoomsPlugin))
            .init_resource::<Stopwatch>()
            .edit_schedule(PostUpdate, |it| _ = it.set_executor(SingleThreadedExecutor::new()));
        match timed {
            RoomSystems::Walk => app.add_systems(
                PostUpdate,
                (start.after(RoomSystems::Place), Stopwatch::stop.after(timed)),
            ),
            _ => app.add_systems(
                PostUpdate,
                (start, Stopwatch::stop.after(timed).before(RoomSystems::Walk)),
            ),
        };

        let (world, mut random) = (app.world_mut(), StdRng::seed_from_u64(1));
        let mut camera = Camera::default();
        camera.computed.clip_from_view =
            Mat4::perspective_infinite_reverse_rh(1.05, 16.0 / 9.0, 0.1);
        let camera = world.spawn((Camera3d::default(), camera)).id();
        let (group, room) = (world.spawn(RoomGroup::default()).id(), Room::cuboid(ROOM));
        let mut rooms = Vec::new();
        for (x, z) in (0..SIDE * SIDE).map(|nth| (nth % SIDE, nth / SIDE)) {
            let middle = (vec3(x as f32, 0.0, z as f32) + 0.5) * ROOM;
            rooms.push(
                world
                    .spawn((room.clone(), Transform::from_translation(middle), ChildOf(group)))
                    .id(),
            );
            for (_, turn) in [(z, 0.0), (x, FRAC_PI_2)].into_iter().filter(|&(nth, _)| nth > 0) {
                let (turn, aside) = (
                    Quat::from_rotation_y(turn),
                    random.random_range(-0.5..0.5) * (ROOM.x - width),
                );
                let place =
                    Transform::from_translation(middle + turn * vec3(aside, -0.4, -ROOM.z / 2.0));
                world.spawn((
                    Portal::doorway(width, 2.2),
                    place.with_rotation(turn),
                    ChildOf(group),
                ));
            }
        }
        app.update();
        Self { app, random, camera, group, first_room: rooms[0] }
    }

    /// At the height of an eye.
    fn point(&mut self) -> Vec3 {
        let [x, z] = [(); 2].map(|()| self.random.random_range(0.0..SIDE as f32 * ROOM.x));
        vec3(x, 1.7, z)
    }

    fn nudge(&mut self, entity: Entity) {
        if let Some(mut place) = self.app.world_mut().get_mut::<Transform>(entity) {
            place.translation.x += 1e-3;
        }
    }

    /// Each frame has the camera somewhere new.
    fn time(mut self, frames: usize, change: fn(&mut Self)) -> Result<Vec<f64>> {
        let (mut times, mut rooms) = (Vec::new(), 0);
        for _ in 0..frames {
            let turn = Quat::from_rotation_y(self.random.random_range(0.0..TAU));
            let pose = Transform::from_translation(self.point()).with_rotation(turn);
            self.app.world_mut().entity_mut(self.camera).insert(pose);
            change(&mut self);
            self.app.update();
            times.push(self.app.world().resource::<Stopwatch>().ms());
            rooms += self.app.world().resource::<Rooms>().rooms_seen(self.camera);
        }
        Ok(summary(times, rooms, 0))
    }

    fn time_which_room(mut self) -> Vec<f64> {
        let times = (0..200).map(|_| {
            let points = [(); 1000].map(|()| self.point());
            let (rooms, began) = (self.app.world().resource::<Rooms>(), Instant::now());
            points.into_iter().for_each(|point| _ = black_box(rooms.which_room(point)));
            began.elapsed().as_secs_f64() * 1000.0
        });
        summary(times.collect(), 0, 0)
    }
}
