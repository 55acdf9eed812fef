//! How quads are turned, sized and faded.

use bevy::{camera::visibility::RenderLayers, prelude::*};
use bevy_cinder::prelude::*;

use super::stage::*;

const QUARTERS: &str = r#"picture: "quarters""#;
const PLAIN: &str = r#"picture: "white""#;

#[test]
fn an_upright_quad_turns_only_about_the_vertical() {
    let mut stage = Stage::new();
    stage.quad([0.0, 0.0, 1.0], &format!("{QUARTERS}, size: 1.6, facing: Upright"));
    stage.quad([0.0, 0.0, -1.0], &format!("{QUARTERS}, size: 1.6"));
    // From 60° above, the upright one is half as high.
    let shot = stage.look_from(vec3(1.0, 3f32.sqrt(), 0.0), Vec3::Y).shoot();
    shot.expect_quarters(-1.0, 0.0, 0.33).expect(-1.7, 0.2, RED).expect(-1.0, 0.47, BLACK);
    shot.expect_quarters(1.0, 0.0, 0.75);
}

#[test]
fn flat_and_fixed_quads_keep_their_planes_and_have_two_sides() {
    let mut stage = Stage::new();
    stage.quad([-1.0, 0.0, 0.0], &format!("{QUARTERS}, size: 1, facing: Flat"));
    let facing = "facing: Fixed(right: (0, 2, 0), up: (0, 0, -1))";
    let fixed = stage.quad([0.0; 3], &format!("{QUARTERS}, size: 1, {facing}"));
    let turned = Quat::from_rotation_arc(Vec3::Y, Vec3::X);
    stage.set(fixed, Transform::from_xyz(1.0, 0.0, 0.0).with_rotation(turned));
    assert_eq!(stage.shoot().count(BLACK), 128 * 128);
    let above = stage.look_from(Vec3::Y, Vec3::NEG_Z).shoot();
    above.expect_quarters(-1.0, 0.0, 0.4).expect_quarters(1.0, 0.0, 0.4);
    stage.look_from(Vec3::NEG_Y, Vec3::NEG_Z).shoot().expect(0.6, 0.4, GREEN).expect(1.4, 0.4, RED);
}

#[test]
fn a_quad_born_at_a_hit_lies_along_the_surface() {
    let mut stage = Stage::new();
    let slope = Quat::from_rotation_arc(Vec3::Y, vec3(0.0, 3f32.sqrt() / 2.0, 0.5));
    stage.spawn((ColliderShape::new(InfinitePlane3d::default()), Transform::from_rotation(slope)));
    let ron = format!(
        r#"(emitters: [(class: "drop", rate: Once, direction: Vector(0, -60, 0))], classes: {{
            "drop": (on: {{ HitWall: [Spawn("ring"), Die] }}),
            "ring": (look: ({QUARTERS}, size: 2, facing: Normal)) }})"#
    );
    stage.play([0.0, 1.5, 0.0], &ron);
    stage
        .shoot_after(3)
        .expect_quarters(0.0, 0.0, 0.42)
        .expect(0.95, 0.4, GREEN)
        .expect(0.0, 0.58, BLACK);
}

#[test]
fn a_beam_is_foreshortened_and_a_streak_trails_behind() {
    let mut stage = Stage::new();
    let aslant = "direction: Vector(0.005, 0, 0.00866)";
    stage.one(
        [0.0, 1.3, 0.0],
        aslant,
        &format!("look: ({QUARTERS}, size: 4, height: 0.6, facing: Beam)"),
    );
    let streak = format!("look: ({PLAIN}, size: 0.2, facing: Heading, stretch: 0.25)");
    stage.one([-2.0, 0.0, 0.0], "direction: Vector(6, 0, 0)", &streak);
    // It reaches no further back than where it was born.
    stage.one([0.0, -1.0, 0.0], "direction: Vector(2, 0, 0)", &streak.replace("0.25", "5"));
    let shot = stage.shoot_after(31);
    shot.expect_quarters(0.0, 1.3, 0.2).expect(0.9, 1.5, GREEN).expect(1.1, 1.5, BLACK);
    shot.expect(1.05, 0.0, WHITE)
        .expect(1.2, 0.0, BLACK)
        .expect(-0.5, 0.0, WHITE)
        .expect(-0.7, 0.0, BLACK);
    shot.expect(1.0, -1.0, WHITE).expect(0.0, -1.0, WHITE).expect(-0.25, -1.0, BLACK);
}

#[test]
fn a_quad_rolls_about_its_pivot_and_its_offset_rolls_with_it() {
    let mut stage = Stage::new();
    stage.quad([-1.0, 0.5, 0.0], &format!("{QUARTERS}, size: 1, pivot: (0, -0.5)"));
    stage.quad(
        [1.5, 1.0, 0.0],
        &format!("{PLAIN}, size: 0.4, height: 1, pivot: (0, -0.5), roll: 90"),
    );
    stage.quad(
        [0.0, -1.5, 0.0],
        &format!("{PLAIN}, size: 0.4, offset: (1, 0), roll: 90, facing: Upright"),
    );
    let shot = stage.shoot();
    shot.expect_quarters(-1.0, 1.0, 0.4).expect(-1.0, 0.4, BLACK);
    shot.expect(0.6, 1.0, WHITE)
        .expect(1.4, 1.0, WHITE)
        .expect(1.6, 1.0, BLACK)
        .expect(1.0, 1.3, BLACK);
    shot.expect(0.0, -0.5, WHITE).expect(0.0, -1.5, BLACK).expect(1.0, -1.5, BLACK);
}

#[test]
fn a_quad_is_raised_in_the_world_however_it_is_rolled() {
    let mut stage = Stage::new();
    stage.quad([0.0; 3], &format!("{PLAIN}, size: 0.4, height: 1, raise: (0.5, 0.5), roll: 90"));
    stage.shoot().expect(0.4, 1.0, WHITE).expect(0.0, 0.7, BLACK).expect(0.0, 1.3, BLACK);
}

#[test]
fn pictures_are_mirrored_by_a_negative_size_or_beside_themselves() {
    let mut stage = Stage::new();
    stage.quad([-1.0, 1.0, 0.0], &format!("{QUARTERS}, size: -1.6, height: 1.6"));
    stage.quad([1.0, 1.0, 0.0], &format!("{QUARTERS}, size: 1.6, mirror: Width"));
    stage.quad([-1.0, -1.0, 0.0], &format!("{QUARTERS}, size: 1.6, mirror: Height"));
    stage.quad([1.0, -1.0, 0.0], &format!("{QUARTERS}, size: 1.6, mirror: Both"));
    let shot = stage.shoot();
    shot.expect(-1.4, 1.4, GREEN).expect(-0.6, 0.6, BLUE);
    shot.expect_quarters(0.6, 1.0, 0.2).expect(1.6, 1.2, RED);
    shot.expect_quarters(-1.0, -1.4, 0.2).expect(-1.2, -0.4, BLUE);
    shot.expect_quarters(0.6, -1.4, 0.2).expect(1.6, -0.4, BLUE).expect(1.2, -0.8, GREEN);
}

#[test]
fn a_size_in_pixels_and_a_cap_on_screen_size_hold_at_any_distance() {
    let mut stage = Stage::new().in_perspective();
    let sized = format!("{PLAIN}, size: 16, size_in_pixels: true");
    stage.quad([-0.5, 0.5, 5.0], &format!("{sized}, color: (1, 0, 0)"));
    stage.quad([10.0, 10.0, -90.0], &format!("{sized}, color: (0, 1, 0)"));
    let capped = format!("{PLAIN}, size: 1, max_screen_size: 0.25");
    stage.quad([-0.1, -0.1, 9.0], &format!("{capped}, color: (0, 0, 1)"));
    stage.quad([2.0, -2.0, -10.0], &capped);
    let shot = stage.shoot();
    assert_eq!([RED, GREEN, BLUE, WHITE].map(|color| shot.count(color)), [256, 256, 1024, 256]);
}

#[test]
fn quads_fade_near_the_camera_and_edge_on() {
    let mut stage = Stage::new();
    for (x, z) in [(-1.3, 9.5), (0.0, 8.0), (1.3, 6.0)] {
        stage.quad([x, 1.0, z], &format!("{PLAIN}, size: 1, near_fade: (1, 3)"));
    }
    let fade = "edge_fade: (gone: 0, full: 1, one_sided: true)";
    for (x, right) in [(-1.3, "-1, 0, 0"), (0.0, "0.5, 0, 0.866"), (1.3, "1, 0, 0")] {
        let facing = format!("facing: Fixed(right: ({right}), up: (0, 1, 0))");
        stage.quad([x, -1.0, 0.0], &format!("{PLAIN}, size: 1, {facing}, {fade}"));
    }
    let shot = stage.shoot();
    for y in [1.0, -1.0] {
        shot.expect(-1.3, y, BLACK).expect(0.0, y, [HALF; 3]).expect(1.3, y, WHITE);
    }
    assert_eq!(stage.drawn_and_draws(), (4, 1));
}

#[test]
fn a_line_is_as_thick_at_its_far_end() {
    let mut stage = Stage::new().in_perspective();
    stage.one(
        [-0.75, 0.0, 5.0],
        "direction: Vector(0.0375, 0, -0.15)",
        "look: (line: 4, size: 15.46)",
    );
    let shot = stage.shoot();
    for x in [-1.4, 0.0, 1.4] {
        shot.expect(x, 0.05, WHITE)
            .expect(x, -0.05, WHITE)
            .expect(x, 0.08, BLACK)
            .expect(x, -0.08, BLACK);
    }
    shot.expect(-1.6, 0.0, BLACK).expect(1.6, 0.0, BLACK);
}

#[test]
fn particles_are_culled_by_where_they_are_and_not_by_their_player() {
    let mut stage = Stage::new().in_perspective();
    stage.one(
        [50.0, 0.0, 0.0],
        "speed: 0, offset: (-50, 0, 0)",
        &format!("look: ({PLAIN}, size: 0.5)"),
    );
    for offset in ["50, 0, 0", "0, -3, 0", "0, 0, 20"] {
        stage.one([0.0; 3], &format!("speed: 0, offset: ({offset})"), "");
        stage.one([0.0; 3], &format!("speed: 0, offset: ({offset})"), "look: (facing: Upright)");
    }
    // Only their edges are in view.
    stage.quad([2.8, 0.0, 0.0], &format!("{PLAIN}, size: 2"));
    stage.quad([-5.0, 0.0, 0.0], &format!("{PLAIN}, size: 0.5, offset: (3, 0)"));
    stage.shoot().expect(0.0, 0.0, WHITE).expect(1.9, 0.0, WHITE).expect(-1.9, 0.0, WHITE);
    assert_eq!(stage.drawn_and_draws(), (3, 1));
}

#[test]
fn first_person_classes_take_the_weapons_view_and_screen_ones_stay_in_the_middle() {
    let mut stage = Stage::new().in_perspective();
    let wall = stage.pane(1.0, Color::srgb(0.0, 0.0, 1.0));
    let gun = stage.quad([0.5, -0.5, 0.0], &format!("{QUARTERS}, size: 0.5, view: FirstPerson"));
    stage.quad([40.0, 0.0, 30.0], &format!("{PLAIN}, size: 0.125, color: (1, 0, 0), view: Screen"));
    stage.shoot().expect(0.65, -0.65, BLUE).expect(0.2, 0.2, RED).expect(0.3, 0.3, BLUE);
    stage.set_camera(FirstPersonView { fov: 2.0 * 0.1f32.atan() });
    stage.shoot().expect_quarters(1.0, -1.0, 0.42);

    stage.world().despawn(wall);
    stage.set(gun, FirstPersonLayers(RenderLayers::layer(1))).shoot().expect(1.4, -1.4, BLACK);
    stage
        .set_camera(RenderLayers::layer(1))
        .shoot()
        .expect(1.4, -1.4, WHITE)
        .expect(0.0, 0.0, BLACK);
}

#[test]
fn a_crop_cuts_the_picture_and_leaves_the_rest_in_place() {
    let mut stage = Stage::new();
    stage.quad([-1.0, 1.0, 0.0], &format!("{QUARTERS}, size: 1.6, crop: ()"));
    stage.quad([1.0, 1.0, 0.0], &format!("{QUARTERS}, size: 1.6, crop: (right: 0.6)"));
    stage.quad([-1.0, -1.0, 0.0], &format!("{QUARTERS}, size: 1.6, crop: (left: 0.6, slide: 0.5)"));
    stage.quad([1.3, -1.0, 0.0], &format!("{QUARTERS}, size: 1, crop: (left: 0.6, right: 0.6)"));
    let shot = stage.shoot();
    shot.expect_quarters(-1.0, 1.0, 0.7);
    shot.expect(0.3, 1.5, RED).expect(0.75, 1.5, RED).expect(0.95, 1.5, BLACK);
    shot.expect(-0.15, -0.5, BLACK).expect(0.05, -0.5, GREEN).expect(0.5, -0.5, GREEN);
    shot.expect(1.3, -1.0, BLACK);
}

#[test]
fn an_oriented_particle_can_be_drawn_along_its_velocity() {
    let mut stage = Stage::new();
    let class = "oriented: true, look: (line: 6, size: 1, along_velocity: true)";
    stage.one([0.0; 3], "direction: Vector(0.01, 0, 0)", class);
    stage.shoot().expect(0.8, 0.0, WHITE).expect(0.0, 0.8, BLACK);
}
