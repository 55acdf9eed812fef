use bevy::{
    ecs::system::RunSystemOnce,
    math::{Affine3A, bounding::Aabb3d},
    mesh::VertexAttributeValues,
    prelude::*,
};
use bevy_cinder::{
    effect::Layers,
    prelude::*,
    sim::collision::{Faces, GameWorld, Geometry, Hit, Sweep, WorldFaces},
};

use crate::harness::{Game, assert_near};

/// What is on layer 0 within `reach` of a point, along each axis.
pub fn faces(game: &mut Game, middle: Vec3, reach: f32) -> Vec<Faces> {
    let region = Aabb3d::new(middle, Vec3::splat(reach));
    let find = move |mut faces: WorldFaces| faces.within(region, Layers(1));
    game.world_mut().run_system_once(find).unwrap()
}

/// The volume that triangles enclose, which is negative if they face inward.
pub fn volume(faces: &Faces) -> f32 {
    let middle = Vec3::from(faces.placed.translation);
    let cone = |&[a, b, c]: &[Vec3; 3]| (a - middle).dot((b - a).cross(c - a)) / 6.0;
    faces.triangles.iter().map(cone).sum()
}

/// The sum of the triangles' normals, each as long as its area.
pub fn area(faces: &Faces) -> Vec3 {
    faces.triangles.iter().map(|&[a, b, c]| (b - a).cross(c - a) / 2.0).sum()
}

#[test]
fn every_solid_gives_its_outside_even_when_mirrored() {
    let mut game = Game::new();
    let (cube, ball, pill) = (Cuboid::from_length(2.0), Sphere::new(1.0), Capsule3d::new(1.0, 3.0));
    for (shape, own_volume) in [
        (ColliderShape::new(cube), cube.volume()),
        (ColliderShape::new(ball), ball.volume()),
        (ColliderShape::new(pill), pill.volume()),
        (ColliderShape::mesh(game.mesh(cube).0), cube.volume()),
    ] {
        for stretch in [2.0, -2.0] {
            let place = Transform::from_xyz(50.0, 0.0, 0.0).with_scale(vec3(stretch, 1.0, 1.0));
            let solid = game.spawn((shape.clone(), place));
            let [found] = &faces(game.ticks(1), place.translation, 5.0)[..] else { panic!() };
            assert_eq!((found.entity, found.placed), (Some(solid), place.compute_affine()));
            assert!((volume(found) / own_volume - 2.0).abs() < 0.1, "{}", volume(found));
            game.world_mut().despawn(solid);
        }
    }
}

#[test]
fn an_endless_floor_gives_a_patch_that_covers_the_region() {
    let mut game = Game::new();
    game.floor(2.0);
    let [found] = &faces(game.ticks(1), vec3(500.0, 2.5, -70.0), 1.0)[..] else { panic!() };
    assert_near(area(found).normalize(), Vec3::Y, 1e-4);
    for &corner in found.triangles.as_flattened() {
        let offset = (corner - vec3(500.0, 2.0, -70.0)).abs();
        assert!(offset.xz().min_element() >= 1.0 && offset.y < 1e-4, "{corner}");
    }
    assert_eq!(faces(&mut game, Vec3::Y * 4.0, 1.0), []);
    assert_eq!(faces(&mut game, Vec3::ZERO, f32::INFINITY), []);
}

#[test]
fn a_big_mesh_gives_only_the_triangles_nearby_from_where_it_now_is() {
    let mut game = Game::new();
    let mesh = game.mesh(Plane3d::new(Vec3::Y, Vec2::splat(50.0)).mesh().subdivisions(99));
    let ground = game.spawn((mesh, ParticleCollider::default()));
    game.ticks(1).transform(ground).translation.y = 7.0;
    let [found] = &faces(game.ticks(1), vec3(10.0, 7.0, 20.0), 0.5)[..] else { panic!() };
    assert_near(area(found), Vec3::Y * 4.0, 1e-3);
}

#[test]
fn what_is_drawn_comes_before_the_shape_unless_it_is_skinned() {
    let mut game = Game::new();
    let plain = Mesh::from(Cuboid::from_length(2.0));
    let joints = VertexAttributeValues::Uint16x4(vec![[0; 4]; 24]);
    let skinned = (plain.clone().with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_INDEX, joints))
        .with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_WEIGHT, vec![Vec4::X; 24]);
    for drawn in [game.mesh(plain), game.mesh(skinned), Mesh3d::default()] {
        game.spawn((drawn, ColliderShape::new(Cuboid::from_length(3.0))));
    }
    let found = faces(game.ticks(1), Vec3::ZERO, 5.0);
    assert_eq!(Vec::from_iter(found.iter().map(|faces| volume(faces).round())), [8.0, 27.0, 27.0]);
}

#[test]
fn only_solids_on_the_layers_count_oldest_first_and_then_the_geometry() {
    struct Shard;
    impl Geometry for Shard {
        fn cast(&self, _: &Sweep) -> Option<Hit> {
            None
        }

        fn triangles(&self, _: Aabb3d) -> Vec<[Vec3; 3]> {
            vec![Vec3::AXES]
        }
    }
    let mut game = Game::new();
    game.insert_resource(GameWorld(Box::new(Shard)));
    let cube = ColliderShape::new(Cuboid::from_length(0.5));
    let mut block = |x: i32| game.spawn((cube.clone(), Transform::from_xyz(x as f32, 0.0, 0.0)));
    let blocks: Vec<_> = (0..100).map(&mut block).collect();
    let elsewhere = ParticleCollider::default().on(Layers(2));
    for collider in [ParticleCollider::water(), ParticleCollider::character("flesh"), elsewhere] {
        game.spawn((cube.clone(), collider));
    }
    // By now they are still, and the one that moves is kept apart.
    game.ticks(130).transform(blocks[0]).translation.y = 0.1;
    game.world_mut().despawn(blocks[1]);
    let found = faces(game.ticks(1), Vec3::ZERO, 3.0);
    let entities: Vec<_> = found.iter().map(|faces| faces.entity).collect();
    assert_eq!(entities, [Some(blocks[0]), Some(blocks[2]), Some(blocks[3]), None]);
    assert_eq!(found[3].placed, Affine3A::IDENTITY);
}
