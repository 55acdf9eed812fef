//! Crowds of particles against closed shapes, of which none may let one through.

use bevy::prelude::*;
use bevy_cinder::prelude::*;

use crate::harness::{Game, single};

const COUNT: usize = 600;

/// Some bounce hard, some slide, and some come to rest.
fn crowd(emitter: &str, collision: &str) -> String {
    let class =
        format!(r#"lifetime: inf, decorative: true, modifiers: [Gravity((1, 30))], {collision}"#);
    single(&format!("count: {COUNT}, direction: Any, {emitter}"), &class, "")
}

const BOUNCES: &str = r#"[Bounce("Clamp(Random(-0.2, 2), 0, 1)")]"#;

#[track_caller]
fn assert_all(game: &mut Game, holds: impl Fn(Vec3) -> bool) {
    let strays: Vec<_> = game.all::<Position>().into_iter().filter(|at| !holds(at.0)).collect();
    assert_eq!((game.alive(), strays), (COUNT, vec![]));
}

#[test]
fn nothing_escapes_from_a_closed_mesh_near_the_origin_or_far_from_it() {
    let cone = Mesh::from(Cone { radius: 0.4, height: 2.0 }).rotated_by(Quat::from_rotation_x(3.0));
    let inverted = Mesh::from(Cuboid::from_length(2.0)).with_inverted_winding().unwrap();
    for mesh in [
        Sphere::new(1.0).into(),
        Sphere::new(1.0).mesh().ico(20).unwrap(),
        Cuboid::from_length(2.0).into(),
        inverted,
        cone,
    ] {
        for (origin, scale) in
            [(Vec3::ZERO, Vec3::ONE), (vec3(900.0, -300.0, 70.0), vec3(30.0, 0.5, -2.0))]
        {
            let mut game = Game::new();
            let place = Transform::from_translation(origin)
                .with_rotation(Quat::from_rotation_z(0.3))
                .with_scale(scale);
            let room = game.mesh(mesh.clone());
            game.spawn((room, ParticleCollider::default(), place));
            let ron = crowd(
                r#"speed: "Pow(10, Random(-1, 3))""#,
                &format!("on: {{ HitWall: {BOUNCES} }}"),
            );
            game.play_with(&ron, |player| {
                (player.with_seed(1), Transform::from_translation(origin))
            });
            let to_local = place.compute_affine().inverse();
            assert_all(game.ticks(240), |at| to_local.transform_point3(at).length() < 1.8);
        }
    }
}

#[test]
fn nothing_escapes_from_a_classs_own_sphere_or_box() {
    for shape in ["Sphere(1)", "Box(2, 1, 2), axis: (1, 3, 0)"] {
        let collider = format!("colliders: [(shape: {shape}, actions: {BOUNCES})]");
        let mut game = Game::playing(&crowd("speed: (0, 300)", &collider)).0;
        assert_all(game.ticks(600), |at| at.length() < 1.51);
    }
}

#[test]
fn nothing_escapes_from_a_box_that_is_shaken_and_spun() {
    for frame_rate in [25.0, 144.0] {
        let mut game =
            Game::playing(&crowd("speed: (0, 5)", &format!("on: {{ HitWall: {BOUNCES} }}"))).0;
        let mesh = game.mesh(Cuboid::from_length(2.0));
        let shaker = game.spawn((mesh, ParticleCollider::default()));
        for frame in 0..4 * frame_rate as u32 {
            let seconds = frame as f32 / frame_rate;
            *game.transform(shaker) =
                Transform::from_xyz((seconds * 9.0).sin(), (seconds * 7.0).sin(), 0.0)
                    .with_rotation(Quat::from_scaled_axis(vec3(1.0, 0.5, 2.0) * seconds));
            game.frames(1, frame_rate.into());
        }
        assert_all(&mut game, |at| at.length() < 3.2);
    }
}

#[test]
fn particles_born_on_a_floor_of_tiles_stay_above_it() {
    let mut game = Game::new();
    let slope = Transform::from_xyz(40.0, 3.0, 0.0).with_rotation(Quat::from_rotation_x(0.02));
    let tile = game.mesh(Plane3d::new(Vec3::Y, Vec2::splat(2.0)).mesh().subdivisions(3));
    for (x, z) in (-6..=6).flat_map(|x| (-6..=6).map(move |z| (x as f32 * 4.0, z as f32 * 4.0))) {
        match x < 0.0 {
            true => game.spawn((
                tile.clone(),
                ParticleCollider::default(),
                slope * Transform::from_xyz(x, 0.0, z),
            )),
            false => game.spawn((
                ColliderShape::new(Cuboid::new(4.0, 1.0, 4.0)),
                slope * Transform::from_xyz(x, -0.5, z),
            )),
        };
    }
    let ron = crowd("shape: Disc(6), speed: (0, 3)", &format!("on: {{ HitWall: {BOUNCES} }}"));
    game.play_with(&ron, |player| (player, slope));
    assert_all(game.ticks(240), |at| (at - slope.translation).dot(*slope.up()) > -1e-3);
}
