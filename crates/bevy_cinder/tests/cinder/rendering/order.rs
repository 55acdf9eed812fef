//! Order among many pipelines, and the draws that it takes.

use std::collections::HashMap;

use bevy::prelude::*;
use bevy_cinder::{
    effect::{Pictures, Pixels},
    prelude::*,
};

use super::stage::*;
use crate::harness::parse;

#[test]
fn quads_ribbons_meshes_stains_and_glass_all_interleave() {
    let mut stage = Stage::new();
    let mut mesh = |x: f32, z: f32, color: &str| {
        stage.quad(
            [x, 0.0, z],
            &format!("mesh: (two_sided: true), size: 0.5, height: 3, lit: false, color: ({color})"),
        )
    };
    mesh(-1.0, 0.0, "0, 1, 0");
    mesh(1.0, 3.0, "0, 1, 0");
    // A ribbon that comes from behind all these to the front.
    let ron = r#"(emitters: [(class: "a", rate: Once, count: 17, speed: 0, offset: ("emitter.index / 4 - 2", 1, "emitter.index - 8"))],
        classes: { "a": (look: (ribbon: (axes: Camera, edges: [(at: (0, -0.5, 0)), (at: (0, 0.5, 0))]), size: 0.4)) })"#;
    stage.play([0.0; 3], ron);
    stage.quad([0.0, 0.0, 1.0], r#"picture: "white", size: 4, height: 0.5, color: (1, 0, 0)"#);
    stage.quad(
        [0.0, -1.0, 2.0],
        r#"picture: "white", size: 4, height: 0.5, color: (0, 0, 0), blend: Multiply"#,
    );
    stage.pane(-2.0, Color::srgba(0.0, 0.0, 1.0, 0.5));
    let shot = stage.shoot();
    shot.expect(-1.0, 0.0, RED)
        .expect(1.0, 0.0, GREEN)
        .expect(-1.0, -1.0, BLACK)
        .expect(1.0, -1.0, GREEN);
    shot.expect(-1.6, 1.0, [HALF, HALF, 255]).expect(-1.0, 1.0, GREEN).expect(1.2, 1.0, WHITE);
}

#[test]
fn mixed_blends_take_few_draws_keep_their_rough_order_and_do_not_flicker() {
    let mut stage = Stage::new();
    for blend in ["Alpha", "Multiply", "Add"] {
        let look = format!(r#"look: (picture: "quarters", blend: {blend}, size: 0.3, alpha: 0.5)"#);
        stage.one([0.0; 3], "speed: 0, count: 3000, shape: Box(3, 3, 10)", &look);
    }
    stage.quad([-1.0, 0.0, 6.5], r#"picture: "white", size: 1, color: (0, 0, 0), blend: Multiply"#);
    stage.quad([-1.0, 0.3, 8.0], r#"picture: "white", size: 0.4"#);
    // The camera stands in this one.
    stage.quad([1.8, 1.8, 10.1], "size: 0.1");
    let shot = stage.shoot();
    shot.expect(-1.0, -0.3, BLACK).expect(-1.0, 0.3, WHITE);
    let (drawn, draws) = stage.drawn_and_draws();
    assert!(drawn == 9003 && draws <= 40, "{drawn} in {draws} draws");
    assert!(stage.shoot() == shot);
}

#[test]
fn particles_at_one_depth_keep_their_order_when_their_rows_move() {
    let mut stage = Stage::new();
    let look = r#"look: (picture: "quarters", size: 0.5, alpha: "odd")"#;
    let class = format!(r#"variables: [Number("odd", 0)], {look}"#);
    stage.one(
        [0.0; 3],
        r#"speed: 0, count: 6000, shape: Box(3, 3, 0), set: [Number("odd", "2 * Fract(emitter.index / 2)")]"#,
        &class,
    );
    let shot = stage.shoot();
    let mut particles = stage.world().query::<(Entity, &Tint)>();
    let unseen = particles.iter(stage.app.world()).filter(|(_, tint)| tint.w == 0.0);
    let unseen: Vec<_> = unseen.map(|(entity, _)| entity).collect();
    assert_eq!(unseen.len(), 3000);
    unseen.into_iter().for_each(|entity| _ = stage.world().despawn(entity));
    assert!(stage.shoot() == shot);
}

#[test]
fn the_nearest_of_many_thousands_is_on_top_wherever_the_camera_stands_among_them() {
    let mut stage = Stage::new();
    let cell = r#""Floor(Random(0, 16)) / 4 - 1.875""#;
    let emitter = format!("speed: 0, count: 30000, offset: ({cell}, {cell}, (-5, 5))");
    let class = r#"look: (picture: "white", size: 0.25, color: Mix([(1, 0, 0), (0, 1, 0), (0, 0, 1)], (0, 1)))"#;
    stage.one([0.0; 3], &emitter, class);
    stage.quad([0.0, 0.0, -900.0], "size: 0.1");
    for eye in [10.0, 2.5, 0.0, -3.0] {
        let shot = stage.set_camera(Transform::from_xyz(0.0, 0.0, eye)).shoot();
        let mut particles = stage.world().query::<(&Position, &Tint)>();
        let mut ahead: Vec<_> = particles
            .iter(stage.app.world())
            .filter(|(at, _)| (-5.0..eye).contains(&at.z))
            .collect();
        ahead.sort_by(|a, b| a.0.z.total_cmp(&b.0.z));
        let nearest: HashMap<_, _> =
            ahead.into_iter().map(|it| ((it.0.xy() * 8.0).as_ivec2(), it)).collect();
        assert_eq!(nearest.len(), 256);
        for (at, tint) in nearest.into_values() {
            shot.expect(at.x, at.y, Srgba::from_vec4(tint.0).to_u8_array_no_alpha());
        }
    }
}

#[test]
fn two_thousand_players_of_twenty_effects_and_pictures_take_one_draw() {
    let mut stage = Stage::new();
    for nth in 0..20u8 {
        let blend = ["Alpha", "Add", "Premultiplied"][usize::from(nth % 3)];
        let def = parse(&format!(
            r#"(emitters: [(class: "a", rate: Once, count: 5, shape: Sphere(0.1))],
                classes: {{ "a": (look: (picture: "own", blend: {blend})) }})"#
        ));
        let pictures =
            Pictures::from([("own".into(), Pixels::new(1, 1, [nth * 12, 255, 0, 255]).unwrap())]);
        let effect = stage
            .world()
            .resource_mut::<Assets<Effect>>()
            .add(Effect::with_pictures(def, pictures).unwrap());
        for player in 0..100u8 {
            let place = [
                f32::from(player % 10) * 0.3 - 1.35,
                f32::from(nth) * 0.15 - 1.4,
                f32::from(player / 10) * 0.5,
            ];
            stage.place(effect.clone(), place);
        }
    }
    assert!(stage.shoot().at(0.15, 0.1)[1] == 255);
    assert_eq!(stage.drawn_and_draws(), (10_000, 1));
}
