//! Which meshes are drawn.

use bevy::{app::Propagate, camera::visibility::NoFrustumCulling, prelude::*};
use bevy_cinder::prelude::*;

use super::House;

/// The camera's room, and one beyond it with no way between them.
fn two_rooms() -> (House, [Entity; 2]) {
    let mut house = House::new();
    let rooms = [house.room(5.0, -5.0), house.room(-5.0, -15.0)];
    (house, rooms)
}

#[test]
fn a_thing_that_moves_changes_room_and_keeps_its_view_visibility() {
    let (mut house, _) = two_rooms();
    let ball = house.ball(0.5, [0.0; 3]);
    // In the room, across the wall, beyond it, and out of all rooms.
    for (z, is_drawn) in [(-3.0, true), (-5.4, true), (-6.0, false), (-17.0, true), (-9.0, false)] {
        house.transform(ball).translation.z = z;
        assert_eq!(house.drawn_by(house.camera).len(), usize::from(is_drawn), "at {z}");
        assert!(house.world().get::<ViewVisibility>(ball).unwrap().get());
    }
}

#[test]
fn a_shut_door_is_drawn_even_if_it_hangs_in_the_other_room() {
    let (mut house, _) = two_rooms();
    let portal = house.doorway(0.0, -5.0);
    let leaf = house.mesh(Cuboid::new(2.0, 2.0, 0.05));
    let door = house.spawn((leaf.clone(), Transform::from_xyz(0.0, 0.0, -5.3)));
    house.spawn((leaf, Transform::from_xyz(4.0, 0.0, -5.3)));
    house.set_open(portal, false).expect_drawn([door]);
}

#[test]
fn from_outside_what_pokes_out_of_a_room_or_lines_it_is_drawn() {
    let mut house = House::new();
    house.room(-10.0, -20.0);
    let [block, pane] =
        [house.mesh(Cuboid::from_length(2.0)), house.mesh(Rectangle::from_length(2.0))];
    let porch = house.spawn((block.clone(), Transform::from_xyz(0.0, 0.0, -10.5)));
    let wall = house.spawn((pane, Transform::from_xyz(3.0, 0.0, -10.0)));
    // This one stands on the floor.
    house.spawn((block, Transform::from_xyz(0.0, -9.0, -15.0)));
    house.expect_drawn([porch, wall]);
}

#[test]
fn a_fixture_is_where_it_is_said_to_be() {
    let (mut house, [near, far]) = two_rooms();
    let unbounded = house.ball(0.5, [0.0, 0.0, -10.0]);
    house.set(unbounded, NoFrustumCulling).expect_drawn([unbounded]);
    house.set(unbounded, Fixture::Of(vec![far])).expect_drawn([]);
    house.set(unbounded, Fixture::Of(vec![far, near])).expect_drawn([unbounded]);

    let marker = house.ball(0.5, [0.0, 0.0, -10.0]);
    let model = house.spawn((Transform::IDENTITY, Visibility::default()));
    house.set(marker, ChildOf(model)).expect_drawn([unbounded]);
    house.set(model, Propagate(Fixture::Everywhere)).expect_drawn([unbounded, marker]);

    house.set(unbounded, Fixture::Of(vec![far])).expect_drawn([marker]);
    house.world_mut().despawn(far);
    house.expect_drawn([unbounded, marker]);
}

#[test]
fn a_group_that_does_not_cull_hides_nothing_and_still_holds_points() {
    let (mut house, [near, far]) = two_rooms();
    let (group, door) = (house.spawn(RoomGroup::default()), house.doorway(8.0, -5.0));
    house.world_mut().entity_mut(group).add_children(&[near, far, door]);
    let ball = house.ball(0.5, [0.0, 0.0, -10.0]);
    house.expect_drawn([]);
    house.set(group, RoomGroup { culls: false }).expect_drawn([ball]);
    assert_eq!(house.rooms().which_room(Vec3::Z * -10.0), Some(far));
    assert_eq!(house.faults(), [""; 0]);
}
