//! Where emitters place particles, meshes included.

use bevy::{
    mesh::{
        VertexAttributeValues,
        skinning::{SkinnedMesh, SkinnedMeshInverseBindposes},
    },
    prelude::*,
};
use bevy_cinder::prelude::*;

use crate::harness::{Game, assert_near, one_particle, single};

fn share(points: &[Position], holds: impl Fn(Vec3) -> bool) -> f32 {
    points.iter().filter(|point| holds(point.0)).count() as f32 / points.len() as f32
}

#[test]
fn each_shape_is_filled_evenly() {
    // A shape, what holds in all of it, and what holds in half of it.
    let shapes: [(_, fn(Vec3) -> bool, fn(Vec3) -> bool); 5] = [
        ("Line(4)", |p| p.x.abs() <= 2.0 && p.yz() == Vec2::ZERO, |p| p.x.abs() < 1.0),
        (
            "Ring(inner: 1, outer: 7)",
            |p| (0.999..7.001).contains(&p.length()) && p.y == 0.0,
            |p| p.length() < 5.0,
        ),
        (
            "Cylinder(radius: 2, height: 6)",
            |p| p.xz().length() < 2.001 && p.y.abs() <= 3.0,
            |p| p.xz().length_squared() < 2.0,
        ),
        ("Cylinder(radius: 2, height: 6)", |p| p.y.abs() <= 3.0, |p| p.y.abs() < 1.5),
        (
            "Cone(radius: 1, height: 2)",
            |p| p.xz().length() < p.y / 2.0 + 1e-4 && p.y <= 2.0,
            |p| p.y.powi(3) < 4.0,
        ),
    ];
    for (shape, all, half) in shapes {
        let points =
            one_particle(&format!("count: 4000, speed: 0, shape: {shape}"), "", "").ticks(1).all();
        assert_eq!(share(&points, all), 1.0, "{shape}");
        assert!((share(&points, half) - 0.5).abs() < 0.03, "{shape}");
    }
}

fn from_mesh(part: &str, fields: &str) -> String {
    single(
        &format!("count: 3000, shape: Mesh({part}), {fields}"),
        "motion: Manual, lifetime: 9",
        "",
    )
}

#[test]
fn each_part_of_a_mesh_is_where_the_mesh_is_drawn() {
    // The legs of the triangle are 3 m in the world.
    let parts: [(_, fn(Vec2) -> bool); 6] = [
        ("Vertices", |p| [Vec2::ZERO, Vec2::X * 3.0, Vec2::Y * 3.0].contains(&p)),
        ("EdgeCentres", |p| [Vec2::splat(1.5), Vec2::X * 1.5, Vec2::Y * 1.5].contains(&p)),
        ("Edges", |p| p.min_element() == 0.0 || (p.element_sum() - 3.0).abs() < 2e-3),
        ("FaceCentres", |p| p == Vec2::ONE),
        ("Faces", |p| p.min_element() >= 0.0 && p.element_sum() < 3.002),
        ("Surface", |p| p.min_element() >= 0.0 && p.element_sum() < 3.002),
    ];
    for (part, holds) in parts {
        let mut game = Game::new();
        let mesh = game.mesh(Triangle3d::new(Vec3::ZERO, Vec3::X, Vec3::Y));
        let place = Transform::from_xyz(0.0, 0.0, 5.0).with_scale(Vec3::splat(3.0));
        game.play_with(&from_mesh(part, "axes: Normal"), |player| (player, mesh, place));
        let points = game.ticks(1).all::<Position>();
        assert_eq!(
            share(&points, |p| (p.z - 5.0).abs() < 1e-4 && holds((p.xy() * 1e3).round() / 1e3)),
            1.0,
            "{part}"
        );
        assert_near(points.iter().map(|p| p.0).sum::<Vec3>() / 3000.0, vec3(1.0, 1.0, 5.0), 0.06);
        game.all::<Velocity>()
            .iter()
            .for_each(|velocity| assert_near(velocity.0, Vec3::Z * 3.0, 1e-4));
    }
}

#[test]
fn a_surface_is_weighed_by_area_and_faces_are_not() {
    for (part, expected) in [("Surface", 0.9), ("Faces", 0.5)] {
        let mut game = Game::new();
        let (small, large) = (game.mesh(Cuboid::default()), game.mesh(Cuboid::from_length(1.5)));
        let large = (large, Transform::from_xyz(20.0, 0.0, 0.0).with_scale(Vec3::splat(2.0)));
        let model = game.spawn((Transform::default(), children![small, large]));
        let place = Transform::from_xyz(-7.0, 0.0, 0.0).looking_at(Vec3::Y, Vec3::Z);
        game.play_with(&from_mesh(part, ""), |player| (player.with_mesh(model), place));
        let points = game.ticks(1).all();
        assert!(
            (share(&points, |p| ((p - Vec3::X * 20.0).abs().max_element() - 1.5).abs() < 1e-3)
                - expected)
                .abs()
                < 0.03
        );
        game.all::<Velocity>()
            .iter()
            .for_each(|velocity| assert_near(velocity.0, *place.up(), 1e-4));
    }
}

#[test]
fn a_burst_waits_for_its_mesh_to_load() {
    let mut game = Game::new();
    let mesh = game.world().resource::<Assets<Mesh>>().reserve_handle();
    let player =
        game.play_with(&from_mesh("Vertices", ""), |player| (player, Mesh3d(mesh.clone())));
    game.player(player).emit(5);
    assert_eq!(game.frames(10, 60.0).alive(), 0);
    game.world_mut()
        .resource_mut::<Assets<Mesh>>()
        .insert(&mesh, Cuboid::default().into())
        .unwrap();
    assert_eq!(game.frames(10, 60.0).alive(), 3005);
}

#[test]
fn a_skinned_mesh_emits_from_its_present_pose() {
    let mut game = Game::new();
    let mesh = Mesh::from(Triangle3d::new(Vec3::ZERO, Vec3::X, Vec3::Y * 2.0))
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_JOINT_INDEX,
            VertexAttributeValues::Uint16x4(vec![[0, 1, 0, 0]; 3]),
        )
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_JOINT_WEIGHT,
            vec![[1.0f32, 0.0, 0.0, 0.0], [0.5, 0.5, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0]],
        );
    let mesh = game.mesh(mesh);
    let unbind = vec![Mat4::IDENTITY, Mat4::from_translation(Vec3::NEG_Y)];
    let inverse_bindposes =
        game.world_mut().resource_mut::<Assets<SkinnedMeshInverseBindposes>>().add(unbind);
    let hip = game.spawn(Transform::from_xyz(10.0, 0.0, 0.0));
    let elbow = game.spawn((Transform::from_xyz(0.0, 1.0, 0.0), ChildOf(hip)));
    let skin = SkinnedMesh { inverse_bindposes, joints: vec![hip, elbow] };
    let player =
        game.play_with(&from_mesh("Vertices", "axes: Normal"), |player| (player, mesh, skin));

    for (degrees, between, tip, tip_normal) in [
        (0f32, vec3(11.0, 0.0, 0.0), vec3(10.0, 2.0, 0.0), Vec3::Z),
        (90.0, vec3(11.0, 0.5, -0.5), vec3(10.0, 1.0, 1.0), Vec3::NEG_Y),
    ] {
        game.transform(elbow).rotation = Quat::from_rotation_x(degrees.to_radians());
        game.player(player).restart();
        let points = game.frames(1, 60.0).all();
        for vertex in [Vec3::X * 10.0, between, tip] {
            assert!(
                (share(&points, |p| p.distance(vertex) < 1e-4) - 1.0 / 3.0).abs() < 0.04,
                "{vertex}"
            );
        }
        let at_tip = game.particles("it").into_iter().find(|it| it.position.distance(tip) < 1e-4);
        assert_near(at_tip.unwrap().velocity, tip_normal, 1e-4);
    }
}

#[test]
fn an_emitter_can_aim_along_its_hosts_velocity() {
    let host =
        r#"emitters: [(class: "b", rate: Once, axes: Velocity, speed: -2, offset: (0, -1, 0))]"#;
    let exhaust = one_particle("direction: Vector(5, 0, 0)", host, r#""b": (motion: Manual)"#)
        .ticks(1)
        .only("b");
    assert_near(exhaust.velocity, Vec3::X * -2.0, 1e-5);
    assert_near(exhaust.position, Vec3::NEG_X, 1e-5);
}
