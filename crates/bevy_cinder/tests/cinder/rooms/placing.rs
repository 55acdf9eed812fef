//! Where rooms are, what portals join, and what is wrong with either.

use bevy::{ecs::entity_disabling::Disabled, prelude::*};
use bevy_cinder::{prelude::*, rooms::Wall};
use rand::{RngExt, SeedableRng, rngs::StdRng};

use super::House;

#[test]
fn which_room_agrees_with_a_look_at_every_room_as_they_move() {
    let (mut house, mut random) = (House::new(), StdRng::seed_from_u64(1));
    let mut within =
        |metres: f32| Vec3::from([(); 3].map(|()| random.random_range(-metres..metres)));
    let rooms: Vec<_> = (0..300).map(|_| house.spawn(Room::cuboid(Vec3::splat(2.0)))).collect();
    let mut found = 0;
    for moving in [300, 40, 1] {
        for &room in &rooms[..moving] {
            let (translation, rotation) = (within(25.0), Quat::from_scaled_axis(within(2.0)));
            let scale = (within(2.0) + 3.0) * within(1.0).signum();
            house.set(room, Transform { translation, rotation, scale });
        }
        let to_own: Vec<_> =
            rooms.iter().map(|&it| house.transform(it).compute_affine().inverse()).collect();
        let map = house.rooms();
        for point in (0..400).map(|_| within(25.0)) {
            let first =
                to_own.iter().position(|it| it.transform_point3(point).abs().max_element() <= 1.0);
            assert_eq!(map.which_room(point), first.map(|nth| rooms[nth]), "at {point}");
            found += usize::from(first.is_some());
        }
        assert_eq!(map.which_room(Vec3::NAN), None);
    }
    assert!((200..1000).contains(&found), "{found}");
}

#[test]
fn a_room_is_any_convex_shape_and_holds_its_own_walls() {
    let mut house = House::new();
    let slope = Wall::through(Vec3::ZERO, Dir3::from_xyz(1.0, -1.0, 0.0).unwrap());
    let attic = Room::new(Room::cuboid(Vec3::splat(4.0)).walls().iter().copied().chain([slope]));
    let attic = house.spawn(attic);
    let points =
        [vec3(1.0, 0.5, 0.0), vec3(0.5, 1.0, 0.0), vec3(2.0, 0.0, 2.0), vec3(2.001, 0.0, 0.0)];
    assert_eq!(
        points.map(|at| house.rooms().which_room(at)),
        [Some(attic), None, Some(attic), None]
    );
}

#[test]
fn a_building_moves_turns_and_mirrors_with_its_group() {
    let mut house = House::new();
    let [a, b, portal] =
        [house.room(5.0, -5.0), house.room(-5.0, -15.0), house.portal([-1.0, 1.0], -5.0)];
    let group = house.spawn(RoomGroup::default());
    house.world_mut().entity_mut(group).add_children(&[a, b, portal]);
    house.update();
    let moved = Transform::from_xyz(500.0, 40.0, -90.0).with_rotation(Quat::from_rotation_y(2.0));
    for place in
        [moved, moved.with_scale(vec3(-2.0, 1.0, 3.0)), moved.with_scale(vec3(1.0, 1.0, -1.0))]
    {
        let beyond = place * (Vec3::Z * -10.0);
        house.set(group, place).look(place.translation, beyond - place.translation);
        assert_eq!(house.visited(), [a, b].map(Some));
        assert_eq!(house.rooms().which_room(beyond), Some(b));
    }
    assert_eq!(house.set(group, moved.with_scale(Vec3::ZERO)).visited(), [None]);
    assert_eq!(house.faults(), [""; 0]);
}

#[test]
fn a_portal_joins_a_lift_when_it_arrives() {
    let mut house = House::new();
    let [landing, lift] = [house.room(5.0, -5.0), house.room(-5.0, -15.0)];
    house.doorway(0.0, -5.0);
    for (height, beyond) in [(30.0, None), (0.0, Some(lift)), (-30.0, None)] {
        house.transform(lift).translation.y = height;
        assert_eq!(house.visited(), [Some(landing), beyond]);
    }
}

#[test]
fn a_portal_finds_its_rooms_when_it_is_a_little_off_or_one_is_within_the_other() {
    let mut house = House::new();
    let [a, b] = [house.room(5.0, -5.0), house.room(-5.0, -15.0)];
    let door = house.doorway(0.0, -5.0);
    for z in [-4.7, -5.3] {
        house.transform(door).translation.z = z;
        assert_eq!(house.visited(), [a, b].map(Some));
    }
    house.set(a, Room::cuboid(Vec3::splat(80.0)));
    assert_eq!(house.visited(), [a, b].map(Some));
    house.set(door, Portal::doorway(2.0, 2.0).between(Adjoiner::Room(a), Adjoiner::Outside));
    assert_eq!(house.visited(), [Some(a), None]);
}

#[test]
fn rooms_come_and_go() {
    let mut house = House::new();
    let camera = house.camera;
    assert!(house.rooms().view(camera).is_none());
    let [a, b, spare] = [house.room(5.0, -5.0), house.room(-5.0, -15.0), house.room(-5.0, -15.0)];
    let door = house.doorway(0.0, -5.0);
    house.update();
    assert_eq!(house.set(spare, Disabled).visited(), [a, b].map(Some));
    house.world_mut().entity_mut(spare).remove::<Disabled>();
    assert_eq!(house.set(b, Disabled).visited(), [a, spare].map(Some));
    house.world_mut().despawn(spare);
    assert_eq!(house.visited(), [Some(a), None]);
    house.world_mut().despawn(door);
    assert_eq!(house.visited(), [Some(a)]);
    house.world_mut().despawn(a);
    assert!(house.rooms().view(camera).is_none());
    assert_eq!(house.rooms().which_room(Vec3::ZERO), None);
}

#[test]
fn what_cannot_be_used_is_reported_once_by_name() {
    let mut house = House::new();
    let hall = house.room(5.0, -5.0);
    let walls = Room::cuboid(Vec3::ONE).walls().to_vec();
    let pit = house.spawn((Name::new("pit"), Room::new(walls[1..].to_vec())));
    house.spawn((Name::new("sheet"), Room::cuboid(vec3(1.0, 0.0, 1.0))));
    house.spawn((Name::new("void"), Room::cuboid(Vec3::NAN)));
    house.spawn((Name::new("dome"), Room::new(walls.repeat(1000))));
    house.spawn((
        Name::new("adrift"),
        Portal::doorway(1.0, 1.0),
        Transform::from_xyz(50.0, 0.0, 0.0),
    ));
    house.spawn((Name::new("amid"), Portal::doorway(1.0, 1.0)));
    house.spawn((Name::new("slit"), Portal::new([])));
    house.spawn((
        Name::new("hatch"),
        Portal::doorway(1.0, 1.0).between(Adjoiner::Room(hall), Adjoiner::Room(pit)),
    ));
    let joins_nothing = "joins nothing: there is no room's wall within 0.5 m of its middle";
    let not_closed = "has walls that do not close around any space";
    let expected = [
        format!("`adrift` {joins_nothing}"),
        format!("`amid` {joins_nothing}"),
        "`dome` has more than 256 walls".into(),
        format!("`hatch` names {pit} as one of its sides, and that is not a usable room"),
        format!("`pit` {not_closed}"),
        format!("`sheet` {not_closed}"),
        "`slit` is not a flat polygon".into(),
        format!("`void` {not_closed}"),
    ];
    assert_eq!(house.faults(), expected);
    house.room(-5.0, -15.0);
    assert_eq!(house.faults(), [""; 0]);
}
