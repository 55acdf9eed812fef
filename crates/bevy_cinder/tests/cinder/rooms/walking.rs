//! Which rooms a camera sees, and in what part of its screen.

use std::f32::consts::FRAC_PI_2;

use bevy::{camera::ScalingMode, prelude::*};
use bevy_cinder::{
    prelude::*,
    rooms::{MAX_DEPTH, MAX_VISITS},
};

use super::House;

#[track_caller]
fn assert_rect(actual: Rect, expected: [f32; 4]) {
    let actual = Vec4::from((actual.min, actual.max));
    assert!(actual.abs_diff_eq(expected.into(), 1e-3), "{actual} is not {expected:?}");
}

#[test]
fn case_11_the_rectangle_shrinks_at_each_portal() {
    let mut house = House::new();
    let [a, b, c] =
        [(5.0, -5.0), (-5.0, -10.0), (-10.0, -20.0)].map(|(near, far)| house.room(near, far));
    house.portal([-1.0, 1.0], -5.0);
    let second = house.portal([1.0, 4.0], -10.0);
    assert_eq!(house.visited(), [a, b, c].map(Some));
    let visits = house.visits();
    assert_rect(visits[0].1, [-1.0, -1.0, 1.0, 1.0]);
    assert_rect(visits[1].1, [-0.2, -0.2, 0.2, 0.2]);
    assert_rect(visits[2].1, [0.1, -0.1, 0.2, 0.1]);

    house.set(second, (Portal::rectangle(1.0, 2.0), Transform::from_xyz(3.5, 0.0, -10.0)));
    assert_eq!(house.visited(), [a, b].map(Some));
}

#[test]
fn case_12_a_room_is_visited_by_each_route_and_its_fixtures_are_drawn_once() {
    let mut house = House::new();
    let [a, b] = [house.room(5.0, -5.0), house.room(-5.0, -15.0)];
    house.portal([-3.0, -1.0], -5.0);
    house.portal([1.0, 3.0], -5.0);
    let [left, _, right] = [-4.0, 0.0, 4.0].map(|x| house.ball(0.5, [x, 0.0, -10.0]));
    let large = house.ball(3.0, [0.0, 0.0, -10.0]);
    assert_eq!(house.visited(), [a, b, b].map(Some));
    house.expect_drawn([left, right, large]);
}

#[test]
fn a_portal_is_one_way_and_shuts() {
    let mut house = House::new();
    let [a, b] = [house.room(5.0, -5.0), house.room(-5.0, -15.0)];
    let portal = house.portal([-1.0, 1.0], -5.0);
    assert_eq!(house.set_open(portal, false).visited(), [Some(a)]);
    assert_eq!(house.set_open(portal, true).visited(), [a, b].map(Some));
    assert_eq!(house.look(Vec3::ZERO, Vec3::Z).visited(), [Some(a)]);
    assert_eq!(house.look(Vec3::Z * -10.0, Vec3::Z).visited(), [Some(b)]);
    assert_eq!(house.set(portal, Portal::doorway(2.0, 2.0)).visited(), [b, a].map(Some));
}

#[test]
fn loops_of_rooms_end() {
    let mut house = House::new();
    let places = [(0.0, 0.0), (10.0, 0.0), (10.0, -10.0), (0.0, -10.0)];
    let ring = places.map(|(x, z)| {
        house.spawn((Room::cuboid(Vec3::splat(10.0)), Transform::from_xyz(x, 0.0, z)))
    });
    for (x, z, turn) in
        [(0.0, -5.0, 0.0), (10.0, -5.0, 0.0), (5.0, 0.0, FRAC_PI_2), (5.0, -10.0, FRAC_PI_2)]
    {
        let place = Transform::from_xyz(x, 0.0, z).with_rotation(Quat::from_rotation_y(turn));
        house.spawn((Portal::doorway(10.0, 10.0), place));
    }
    // The far corner is reached both ways round.
    let visited = house.look(Vec3::ZERO, vec3(1.0, 0.0, -1.0)).visited();
    assert_eq!(
        ring.map(|room| visited.iter().filter(|&&it| it == Some(room)).count()),
        [1, 1, 2, 1]
    );
    // Where all four meet, every portal passes the whole screen on.
    assert_eq!(house.look(vec3(5.0, 0.0, -5.0), Vec3::X).visited().iter().flatten().count(), 4);
}

#[test]
fn a_camera_in_a_doorway_sees_both_rooms_and_no_more_however_thick_the_wall() {
    for half in [0.0, 0.4] {
        let mut house = House::new();
        let [a, b] = [house.room(5.0, half - 5.0), house.room(-half - 5.0, -15.0)];
        house.room(-15.0, -25.0);
        house.doorway(0.0, -5.0);
        for step in -9..=9 {
            for toward in [Vec3::Z, Vec3::NEG_Z, Vec3::X] {
                let from = vec3(0.3, 0.0, -5.0 + step as f32 * f32::max(half, 0.1) / 10.0);
                let visits = house.look(from, toward).visits();
                let rooms = super::sorted(visits.iter().map(|it| it.0).collect());
                assert_eq!(rooms, super::sorted(vec![Some(a), Some(b)]), "at {from}, to {toward}");
                visits.iter().for_each(|it| assert_rect(it.1, [-1.0, -1.0, 1.0, 1.0]));
            }
        }
    }
}

#[test]
fn a_portal_that_runs_behind_the_camera_is_cut_at_the_near_plane() {
    let mut house = House::new();
    house.room(5.0, -1.0);
    house.room(-1.0, -9.0);
    house.portal([-4.0, 4.0], -1.0);
    assert_rect(house.look(Vec3::ZERO, Vec3::X).visits()[1].1, [-1.0, -1.0, -0.25, 1.0]);
}

#[test]
fn a_camera_outside_draws_the_shell_and_enters_by_its_portals() {
    let mut house = House::new();
    let [hall, _] = [house.room(-10.0, -20.0), house.room(-20.0, -30.0)];
    let door = house.doorway(0.0, -10.0);
    let shell = house.mesh(Cuboid::from_length(20.2));
    let shell = house.spawn((shell, Fixture::Shell, Transform::from_xyz(0.0, 0.0, -20.0)));
    let [in_sight, aside] = [0.0, 6.0].map(|x| house.ball(0.5, [x, 0.0, -15.0]));
    house.ball(0.5, [0.0, 0.0, -25.0]);
    assert_eq!(house.visited(), [None, Some(hall)]);
    house.expect_drawn([shell, in_sight]);
    house.set_open(door, false).expect_drawn([shell]);

    house.look(Vec3::Z * -19.0, vec3(0.5, 0.0, 1.0)).expect_drawn([in_sight, aside]);
    house.set_open(door, true).expect_drawn([shell, in_sight, aside]);
}

#[test]
fn sight_goes_out_of_one_building_and_into_another() {
    let mut house = House::new();
    let [here, there] = [house.room(5.0, -5.0), house.room(-20.0, -30.0)];
    house.doorway(0.0, -5.0);
    house.doorway(0.0, -20.0);
    house.doorway(8.0, -20.0);
    assert_eq!(house.visited(), [Some(here), None, Some(there)]);
}

#[test]
fn two_cameras_in_different_rooms_each_see_their_own() {
    let mut house = House::new();
    let [a, b, c] = [5.0, -5.0, -15.0].map(|near| house.room(near, near - 10.0));
    house.doorway(0.0, -15.0);
    let (first, second) = (house.camera, house.add_camera(Transform::from_xyz(0.0, 0.0, -10.0)));
    let balls = [-3.0, -13.0, -23.0].map(|z| house.ball(0.5, [0.0, 0.0, z]));
    house.expect_seen(first, [a]);
    house.expect_seen(second, [b, c]);
    house.expect_drawn([balls[0]]);
    assert_eq!(house.drawn_by(second), super::sorted(balls[1..].into()));
    let may_see = |house: &mut House, camera| house.rooms().may_see(camera, Vec3::Z * -23.0, 1.0);
    assert!(!may_see(&mut house, first) && may_see(&mut house, second));

    house.set(first, NoRoomCulling).expect_drawn(balls);
    assert!(may_see(&mut house, first));
    house.world_mut().get_mut::<Camera>(second).unwrap().is_active = false;
    assert_eq!([first, second].map(|camera| house.rooms().rooms_seen(camera)), [3, 0]);
}

#[test]
fn an_orthographic_camera_looks_along_parallel_lines_and_no_farther_than_its_far_plane() {
    let mut house = House::new();
    let [a, b, _] = [5.0, -5.0, -15.0].map(|near| house.room(near, near - 10.0));
    house.doorway(1.0, -5.0);
    house.doorway(1.0, -15.0);
    let scaling_mode = ScalingMode::Fixed { width: 4.0, height: 4.0 };
    let flat =
        OrthographicProjection { scaling_mode, far: 12.0, ..OrthographicProjection::default_3d() };
    let (mut lens, camera) = (Projection::from(flat), house.camera);
    lens.update(1.0, 1.0);
    house.world_mut().get_mut::<Camera>(camera).unwrap().computed.clip_from_view =
        lens.get_clip_from_view();
    assert_eq!(house.visited(), [a, b].map(Some));
    assert_rect(house.visits()[1].1, [0.0, -0.5, 1.0, 0.5]);
}

#[test]
fn past_the_limit_of_depth_nothing_is_hidden() {
    let mut house = House::new();
    let camera = house.camera;
    let mut door = camera;
    for nth in 0..=MAX_DEPTH + 1 {
        let near = 2.0 - 4.0 * nth as f32;
        house.room(near, near - 4.0);
        door = if nth > 0 { house.doorway(0.0, near) } else { door };
    }
    let aside = house.ball(0.2, [6.0, 0.0, -8.0]);
    house.expect_drawn([aside]);
    assert_eq!(house.rooms().rooms_seen(camera), MAX_DEPTH + 2);
    house.set_open(door, false).expect_drawn([]);
    assert_eq!(house.rooms().rooms_seen(camera), MAX_DEPTH + 1);
}

#[test]
fn past_the_limit_of_visits_nothing_is_hidden() {
    let mut house = House::new();
    let [_, _, last] = [5.0, -5.0, -15.0].map(|near| house.room(near, near - 10.0));
    // Each slat of one blind crosses each of the other.
    let count = MAX_VISITS.isqrt();
    let slats = (0..count).map(|nth| (nth as f32 / count as f32 - 0.5) * 4.0).map(|at| {
        house.spawn((Portal::rectangle(0.03, 8.0), Transform::from_xyz(at, 0.0, -5.0)));
        house.spawn((Portal::rectangle(19.0, 0.03), Transform::from_xyz(0.0, at, -15.0)))
    });
    let (slats, camera) = (Vec::from_iter(slats), house.camera);
    assert!(house.rooms().view(camera).is_none());
    let visited = house.set_open(slats[0], false).set_open(slats[1], false).visited();
    assert_eq!(visited.iter().filter(|&&it| it == Some(last)).count(), count * (count - 2));
}
