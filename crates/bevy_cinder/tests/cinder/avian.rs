use avian3d::prelude::{
    Collider, ColliderDisabled, CollisionLayers, LayerMask, PhysicsPlugins, RigidBody, Sensor,
};
use bevy::prelude::*;
use bevy_cinder::{avian::AvianCollisionPlugin, prelude::*};

use crate::{
    collision::{bullet, hits},
    faces::{area, faces, volume},
    harness::{Game, assert_near, single},
};

fn game() -> Game {
    let mut game = Game::new();
    game.add_plugins((PhysicsPlugins::default(), AvianCollisionPlugin)).finish();
    game
}

fn shoot(game: &mut Game, class: &str) -> Vec<(HitKind, f32)> {
    game.play(&bullet(&format!("lifetime: 0, {class} on: {{ HitWall: [], HitCharacter: [], EnterWater: [], LeaveWater: [] }}")));
    hits(game.frames(2, 60.0))
}

fn at(x: f32) -> Transform {
    Transform::from_xyz(x, 0.0, 0.0)
}

#[test]
fn particles_hit_avians_colliders_by_their_shape_scale_layers_and_matter() {
    use HitKind::*;
    let mut game = game();
    let layer_two = CollisionLayers::new(LayerMask(1 << 2), LayerMask::ALL);
    let corners = vec![vec3(0.0, -1.0, -1.0), vec3(0.0, 2.0, 0.0), vec3(0.0, -1.0, 1.0)];
    game.spawn((
        RigidBody::Static,
        Collider::cylinder(1.0, 2.0),
        at(10.0).with_scale(Vec3::splat(2.0)),
    ));
    game.spawn((Collider::capsule(0.5, 1.0), ParticleCollider::character("flesh"), at(20.0)));
    game.spawn((Collider::sphere(1.0), Sensor, at(30.0)));
    game.spawn((Collider::cuboid(4.0, 4.0, 4.0), Sensor, ParticleCollider::water(), at(40.0)));
    game.spawn((Collider::trimesh(corners, vec![[0, 1, 2]]), layer_two, at(50.0)));
    assert_eq!(
        shoot(&mut game, ""),
        [(Wall, 8.0), (Character, 19.5), (EnterWater, 38.0), (LeaveWater, 42.0), (Wall, 50.0)]
    );
    assert_eq!(shoot(&mut game, "hits_layers: [2],"), [(Wall, 50.0)]);
}

#[test]
fn particles_follow_changes_to_a_collider() {
    let mut game = game();
    let drawn = game.mesh(Sphere::new(5.0));
    let wall = game.spawn((Collider::sphere(1.0), drawn, at(10.0)));
    let changes: [(fn(&mut EntityWorldMut), _); 7] = [
        (|_| {}, Some(9.0)),
        (|wall| _ = wall.insert(Collider::sphere(2.0)), Some(8.0)),
        (|wall| _ = wall.insert(ColliderDisabled), None),
        (|wall| _ = wall.remove::<ColliderDisabled>(), Some(8.0)),
        (|wall| _ = wall.insert(Sensor), None),
        (|wall| _ = wall.remove::<Sensor>(), Some(8.0)),
        (|wall| _ = wall.remove::<Collider>(), None),
    ];
    for (change, expected) in changes {
        change(&mut game.world_mut().entity_mut(wall));
        assert_eq!(shoot(&mut game, "").first().map(|(_, x)| *x), expected);
    }
}

#[test]
fn particles_come_to_rest_on_a_body_that_physics_has_moved() {
    let mut game = game();
    game.spawn((RigidBody::Static, Collider::half_space(Vec3::Y)));
    game.spawn((
        RigidBody::Dynamic,
        Collider::cuboid(4.0, 1.0, 4.0),
        Transform::from_xyz(0.0, 2.0, 0.0),
    ));
    let class = "lifetime: 9, modifiers: [Gravity(9.8)], on: { HitWall: [Bounce(0.2)] }";
    game.play(&single("count: 100, speed: 0, shape: Line(12), offset: (0, 4, 0)", class, ""));
    for particle in game.frames(180, 60.0).particles("it") {
        let height = if particle.position.x.abs() < 2.0 { 1.0 } else { 0.0 };
        assert_near(particle.position, particle.position.with_y(height), 0.02);
    }
}

#[test]
fn compound_and_stretched_shapes_are_each_crossed_once_and_none_is_missed() {
    use HitKind::*;
    let blocks = |places: [f32; 2]| {
        Collider::compound(
            places.map(|x| (Vec3::X * x, Quat::IDENTITY, Collider::cuboid(4.0, 4.0, 4.0))).into(),
        )
    };
    let mut game = game();
    game.spawn(blocks([0.0, 10.0]));
    game.spawn((blocks([20.0, 23.0]), ParticleCollider::water()));
    game.spawn((
        Collider::cuboid(1.0, 1.0, 1.0),
        ParticleCollider::water(),
        at(60.0).with_scale(vec3(50.0, 2.0, 50.0)),
    ));
    assert_eq!(
        shoot(&mut game, ""),
        [
            (Wall, 8.0),
            (EnterWater, 18.0),
            (LeaveWater, 25.0),
            (EnterWater, 35.0),
            (LeaveWater, 85.0)
        ]
    );
}

#[test]
fn sparks_settle_on_a_distant_heightfield_and_are_never_hit_from_below() {
    let (mut game, far) = (game(), Transform::from_xyz(500.0, 0.0, 0.0));
    game.spawn((Collider::heightfield(vec![vec![0.0; 9]; 9], vec3(80.0, 1.0, 80.0)), far));
    let class = "lifetime: 9, modifiers: [Gravity(9.8)], on: { HitWall: [Bounce(0.6)] }";
    game.play_with(
        &single("count: 300, direction: Any, speed: 2, offset: (0, 1, 0)", class, ""),
        |player| (player, far),
    );
    for _ in 0..240 {
        assert!(
            game.frames(1, 60.0).messages::<ParticleHit>().iter().all(|hit| hit.normal.y > 0.99)
        );
    }
    assert!(game.particles("it").iter().all(|it| it.position.y.abs() < 0.01));
}

#[test]
fn avians_shapes_give_their_outsides_as_triangles() {
    use std::f32::consts::PI;
    let mut game = game();
    let cube = Collider::cuboid(1.0, 1.0, 1.0);
    let parts = [Vec3::X, Vec3::NEG_X].map(|at| (at, Quat::from_rotation_y(1.0), cube.clone()));
    let hull = Collider::convex_hull(vec![Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z]).unwrap();
    for (collider, expected) in [
        (cube, 1.0),
        (Collider::round_cuboid(1.0, 1.0, 1.0, 0.5), 8.0),
        (Collider::sphere(1.0), PI * 4.0 / 3.0),
        (Collider::capsule(1.0, 2.0), PI * 10.0 / 3.0),
        (Collider::cylinder(1.0, 2.0), PI * 2.0),
        (Collider::cone(1.0, 3.0), PI),
        (hull, 1.0 / 6.0),
        (Collider::compound(parts.to_vec()), 2.0),
        (Collider::voxels(Vec3::ONE, &[IVec3::ZERO, IVec3::X]), 2.0),
    ] {
        let solid = game.spawn((collider, at(10.0)));
        let [found] = &faces(game.frames(2, 60.0), Vec3::X * 10.0, 5.0)[..] else { panic!() };
        assert!((volume(found) / expected - 1.0).abs() < 0.05, "{}, not {expected}", volume(found));
        game.world_mut().despawn(solid);
    }
    let hills = Collider::heightfield(vec![vec![0.0; 101]; 101], vec3(100.0, 1.0, 100.0));
    for ground in [hills, Collider::half_space(Vec3::Y)] {
        let drawn = game.mesh(Plane3d::default());
        let ground = game.spawn((ground, at(0.0)));
        let [found] = &faces(game.frames(2, 60.0), Vec3::ZERO, 0.5)[..] else { panic!() };
        assert!((1.0..5.0).contains(&area(found).y), "{}", area(found));
        game.world_mut().entity_mut(ground).insert((drawn, ColliderDisabled));
        assert_eq!(faces(game.frames(2, 60.0), Vec3::ZERO, 0.5), []);
    }
}
