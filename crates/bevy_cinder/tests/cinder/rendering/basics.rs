//! Pictures, tints, order and visibility.

use bevy::{
    camera::{Hdr, visibility::RenderLayers},
    core_pipeline::{prepass::DepthPrepass, tonemapping::Tonemapping},
    prelude::*,
};
use bevy_cinder::prelude::*;

use super::stage::*;

#[test]
fn a_picture_is_upright_unmirrored_and_of_its_stated_size() {
    let mut stage = Stage::new();
    stage.quad([0.0; 3], r#"picture: "quarters", size: 2, height: 1"#);
    let shot = stage.shoot();
    shot.expect(-0.95, 0.45, RED)
        .expect(0.95, 0.45, GREEN)
        .expect(-0.95, -0.45, BLUE)
        .expect(0.95, -0.45, WHITE);
    shot.expect(1.05, 0.0, BLACK).expect(0.0, 0.55, BLACK);
}

#[test]
fn roll_turns_anticlockwise_and_heading_points_the_right_side_along_the_velocity() {
    let mut stage = Stage::new();
    stage.quad([-1.0, 0.0, 0.0], r#"picture: "quarters", size: 1, roll: 90"#);
    let falling = stage.effect(
        "direction: Vector(0, -0.01, 0)",
        r#"look: (picture: "quarters", size: 1, facing: Heading)"#,
    );
    stage.place(falling, [1.0, 0.0, 0.0]);
    stage
        .shoot()
        .expect(-1.25, 0.25, GREEN)
        .expect(-1.25, -0.25, RED)
        .expect(1.25, -0.25, GREEN)
        .expect(1.25, 0.25, RED);
}

#[test]
fn each_kind_of_flipbook_shows_its_frame_with_no_bleeding() {
    let mut stage = Stage::new();
    stage.quad(
        [-1.0, 1.0, 0.0],
        r#"picture: "quarters", size: 1.5, flipbook: Grid(2, 2), frame: 5"#,
    );
    stage.quad([1.0, 1.0, 0.0], r#"picture: "quarters", size: 1.5, flipbook: Rects([(0, 0, 4, 4), (-30, 30, 35, 99)]), frame: 1"#);
    stage.quad(
        [-1.0, -1.0, 0.0],
        r#"size: 1.5, flipbook: Pictures(["quarters", "white"]), frame: -1"#,
    );
    stage.quad(
        [1.0, -1.0, 0.0],
        r#"picture: "quarters", size: 0.1, flipbook: Grid(2, 2), frame: 0"#,
    );
    let shot = stage.shoot();
    for (x, y) in [(-0.72, 0.72), (0.72, -0.72)] {
        shot.expect(x - 1.0, y + 1.0, GREEN).expect(x + 1.0, y + 1.0, BLUE).expect(
            x - 1.0,
            y - 1.0,
            WHITE,
        );
    }
    shot.expect(1.0, -1.0, RED);
}

#[test]
fn blends_tints_and_the_soft_dot_give_their_colours_in_one_draw() {
    let mut stage = Stage::new();
    stage.pane(-1.0, Color::srgb(0.0, 0.0, 1.0));
    stage.quad([-1.0, 1.0, 0.0], r#"picture: "white", size: 1, color: (1, 0, 0, 0.5)"#);
    stage.quad([1.0, 1.0, 0.0], r#"picture: "white", size: 1, color: (1, 0, 0, 0.5), blend: Add"#);
    stage.quad(
        [-1.0, -1.0, 0.0],
        r#"picture: "quarters", size: 1, color: (0.8, 0.8, 0.8), dark_color: (0.2, 0.4, 0.2)"#,
    );
    stage.quad([1.0, -1.0, 0.0], r#"picture: "missing", size: 1.5"#);
    let shot = stage.shoot();
    shot.expect(-1.0, 1.0, [188, 0, 188]).expect(1.0, 1.0, [188, 0, 255]).expect(
        -1.25,
        -0.75,
        [204, 102, 51],
    );
    shot.expect(1.0, -1.0, WHITE).expect(1.65, -1.65, BLUE);
    assert_eq!(stage.drawn_and_draws(), (4, 1));
}

#[test]
fn particles_of_different_effects_are_sorted_among_themselves_and_around_glass() {
    let mut stage = Stage::new();
    let red = stage.effect("speed: 0", r#"look: (picture: "white", size: 1, color: (1, 0, 0))"#);
    let green = stage.effect("speed: 0", r#"look: (picture: "large", size: 1, color: (0, 1, 0))"#);
    for (effect, place) in [
        (&red, [-1.0, 0.0, 2.0]),
        (&green, [-1.0, 0.0, 1.0]),
        (&red, [1.0, 0.0, -2.0]),
        (&green, [1.0, 0.0, -1.0]),
    ] {
        stage.place(effect.clone(), place);
    }
    stage.shoot().expect(-1.0, 0.0, RED).expect(1.0, 0.0, GREEN);
    assert_eq!(stage.drawn_and_draws(), (4, 1));
    stage.pane(0.0, Color::srgba(0.0, 0.0, 1.0, 0.5));
    stage.shoot().expect(-1.0, 0.0, RED).expect(1.0, 0.0, [0, 188, 188]);
    assert_eq!(stage.drawn_and_draws(), (4, 2));
}

#[test]
fn the_younger_covers_the_older_unless_a_bias_says_otherwise() {
    let mut stage = Stage::new();
    stage.quad([-1.0, 0.0, 0.0], r#"picture: "white", size: 1, color: (1, 0, 0)"#);
    stage.quad([1.0, 0.0, -1.0], r#"picture: "white", size: 1, color: (1, 0, 0), sort_bias: 2"#);
    stage.shoot();
    stage.quad([0.0; 3], r#"picture: "white", size: 3, color: (0, 1, 0)"#);
    stage.shoot().expect(-1.0, 0.0, GREEN).expect(1.0, 0.0, RED);
}

#[test]
fn solid_things_hide_particles_that_test_depth() {
    let mut stage = Stage::new();
    stage.pane(1.0, Color::BLACK);
    stage.quad([-1.0, 0.0, 0.0], r#"picture: "white", size: 1"#);
    stage.quad([1.0, 0.0, 0.0], r#"picture: "white", size: 1, depth_test: false, sorted: false"#);
    stage.shoot().expect(-1.0, 0.0, BLACK).expect(1.0, 0.0, WHITE);
}

#[test]
fn a_thousand_players_of_one_effect_take_one_draw() {
    let mut stage = Stage::new();
    let effect = stage.effect("count: 10, shape: Sphere(0.1)", "");
    for index in 0..1000 {
        stage.place(
            effect.clone(),
            [(index % 10) as f32 * 0.1, (index / 10 % 10) as f32 * 0.1, (index / 100) as f32],
        );
    }
    stage.shoot().expect(0.5, 0.5, WHITE).expect(-1.0, -1.0, BLACK);
    assert_eq!(stage.drawn_and_draws(), (10_000, 1));
}

#[test]
fn pictures_survive_the_atlas_growing_and_their_neighbours_going() {
    let mut stage = Stage::new();
    stage.quad([-1.0, 0.0, 0.0], r#"picture: "quarters", size: 1"#);
    stage.shoot().expect(-1.25, 0.25, RED);
    let large = stage.effect("speed: 0", r#"attached: true, look: (picture: "large", size: 1)"#);
    stage.place(large.clone(), [1.0, 0.0, 0.0]);
    stage.shoot().expect(-1.25, 0.25, RED).expect(1.0, 0.0, WHITE);
    let other = stage.effect(
        "speed: 0",
        r#"look: (picture: "quarters", size: 1, flipbook: Grid(2, 2), frame: 2)"#,
    );
    let mut effects = stage.app.world_mut().resource_mut::<Assets<Effect>>();
    let replacement = effects.get(&other).unwrap().clone();
    effects.insert(&large, replacement).unwrap();
    stage.shoot().expect(-1.25, 0.25, RED).expect(1.0, 0.0, BLUE);
}

#[test]
fn hidden_players_hidden_particles_and_other_layers_are_not_drawn() {
    let mut stage = Stage::new();
    let hidden = stage.quad([-1.0, 0.0, 0.0], r#"picture: "white", size: 1"#);
    let layered = stage.quad([1.0, 0.0, 0.0], r#"picture: "white", size: 1"#);
    let hiding = stage.effect("speed: 0", "on: { Create: [Hide] }");
    stage.place(hiding, [0.0; 3]);
    stage.app.world_mut().entity_mut(hidden).insert(Visibility::Hidden);
    stage.app.world_mut().entity_mut(layered).insert(RenderLayers::layer(1));
    stage.shoot().expect(-1.0, 0.0, BLACK).expect(1.0, 0.0, BLACK);
    assert_eq!(stage.drawn_and_draws(), (0, 0));
    stage.app.world_mut().entity_mut(stage.camera).insert(RenderLayers::layer(1));
    stage.shoot().expect(-1.0, 0.0, BLACK).expect(1.0, 0.0, WHITE);
}

#[test]
fn between_ticks_particles_move_smoothly_and_attached_ones_keep_up() {
    let mut stage = Stage::new();
    let rising = stage.effect("speed: 60", r#"look: (picture: "white", size: 0.2)"#);
    stage.place(rising, [-1.0, 0.0, 0.0]);
    let held = stage.effect("speed: 0", r#"attached: true, look: (picture: "white", size: 0.2)"#);
    let holder = stage.place(held, [1.0, 0.0, 0.0]);
    stage.shoot().expect(-1.0, 0.0, WHITE).expect(1.0, 0.0, WHITE);
    stage.app.world_mut().get_mut::<Transform>(holder).unwrap().translation.y = -1.0;
    let mut lasting = |seconds| {
        stage.app.insert_resource(bevy::time::TimeUpdateStrategy::ManualDuration(
            std::time::Duration::from_secs_f32(seconds),
        ));
        stage.app.update();
    };
    lasting(0.5 / 60.0);
    lasting(0.0);
    stage
        .shoot_now()
        .expect(-1.0, 0.5, WHITE)
        .expect(-1.0, 0.0, BLACK)
        .expect(1.0, -1.0, WHITE)
        .expect(1.0, 0.0, BLACK);
}

#[test]
fn particles_match_an_unlit_mesh_as_the_camera_changes() {
    let mut stage = Stage::new();
    stage.pane(-1.0, Color::srgb(0.9, 0.5, 0.2));
    stage.quad([0.0; 3], r#"picture: "white", size: 1, color: (0.9, 0.5, 0.2)"#);
    let changes: [fn(&mut EntityWorldMut); 4] = [
        |camera| _ = camera.insert(Msaa::Sample4),
        |camera| _ = camera.insert(Tonemapping::TonyMcMapface),
        |camera| _ = camera.insert((DepthPrepass, Projection::default())),
        |camera| _ = camera.insert(Hdr),
    ];
    for change in changes {
        change(&mut stage.app.world_mut().entity_mut(stage.camera));
        let shot = stage.shoot();
        let mesh = shot.0.get_color_at(64 + 22, 64).unwrap().to_srgba().to_u8_array_no_alpha();
        shot.expect(0.0, 0.0, mesh);
        assert!(mesh[0] > 150 && stage.drawn_and_draws() == (1, 1));
    }
}

#[test]
fn a_players_scale_and_tint_apply_to_particles_that_are_already_alive() {
    let mut stage = Stage::new();
    let left = stage.quad([-1.0, 0.0, 0.0], r#"picture: "white", size: 0.5"#);
    stage.quad([1.0, 0.0, 0.0], r#"picture: "white", size: 0.5"#);
    stage.shoot().expect(-1.0, 0.0, WHITE).expect(-1.0, 0.6, BLACK);
    let mut player = stage.app.world_mut().get_mut::<EffectPlayer>(left).unwrap();
    (player.scale, player.tint) = (3.0, Color::srgb(0.0, 1.0, 0.0));
    stage.shoot().expect(-1.0, 0.6, GREEN).expect(1.0, 0.0, WHITE).expect(1.0, 0.6, BLACK);
}
