//! Ribbons and trails.

use bevy::prelude::*;
use bevy_cinder::prelude::*;

use super::stage::*;

fn ribbon(look: &str) -> String {
    format!(
        r#"(emitters: [(class: "a", rate: PerSecond(30), speed: 0)], classes: {{ "a": (lifetime: 9, look: ({look})) }})"#
    )
}

/// Moves the players by `way` in 30 ticks.
fn drag(stage: &mut Stage, players: &[Entity], way: Vec3) {
    for _ in 0..30 {
        for &player in players {
            stage.world().get_mut::<Transform>(player).unwrap().translation += way / 30.0;
        }
        stage.frame(1.0 / 60.0);
    }
}

#[test]
fn a_ribbon_follows_its_path_with_the_picture_along_it() {
    let mut stage = Stage::new();
    let once = stage.play([-1.0, 1.5, 0.0], &ribbon(r#"ribbon: (), picture: "quarters", size: 1"#));
    let tiled = r#"ribbon: (repeat: Every(5)), picture: "quarters", size: 1"#;
    let tiled = stage.play([1.0, 1.5, 0.0], &ribbon(tiled));
    stage.shoot_after(0);
    drag(&mut stage, &[once, tiled], Vec3::NEG_Y * 3.0);
    let shot = stage.shoot_now();
    shot.expect_quarters(-1.0, -0.1, 0.4).expect(-1.3, 1.2, RED).expect(-1.3, -1.45, BLUE);
    shot.expect(-1.6, 0.0, BLACK).expect(-1.0, -1.6, BLACK).expect(0.0, 0.0, BLACK);
    shot.expect_quarters(1.0, 0.8, 0.25).expect_quarters(1.0, -0.2, 0.25);
    // It turns to face the camera.
    stage.look_from(Vec3::X, Vec3::Y).shoot_after(0).expect(-0.4, 1.0, RED);
    assert_eq!(stage.drawn_and_draws().1, 1);
}

#[test]
fn an_oriented_ribbon_keeps_to_its_particles_axes() {
    let mut stage = Stage::new();
    let player = stage
        .play([0.0, 1.5, 0.0], &ribbon(r#"ribbon: (axes: Particle), picture: "white", size: 1"#));
    stage.shoot_after(0);
    drag(&mut stage, &[player], Vec3::NEG_Y * 3.0);
    stage.shoot_now().expect(0.45, 0.0, WHITE).expect(0.55, 0.0, BLACK);
    assert_eq!(stage.look_from(Vec3::X, Vec3::Y).shoot_after(0).count(BLACK), 128 * 128);
}

#[test]
fn a_teleport_a_stop_and_a_long_gap_each_break_a_ribbon() {
    let mut stage = Stage::new();
    let look = r#"ribbon: (), picture: "white", size: 0.3"#;
    let [jumper, stopper, whole] =
        [1.5, 0.5, -0.5].map(|y| stage.play([-1.8, y, 0.0], &ribbon(look)));
    let short = stage.play([-1.8, -1.5, 0.0], &ribbon(&look.replace("()", "(longest: 0.3)")));
    let all = [jumper, stopper, whole, short];
    stage.shoot_after(0);
    drag(&mut stage, &all, Vec3::X * 1.2);
    stage.world().get_mut::<EffectPlayer>(jumper).unwrap().teleport();
    stage.world().get_mut::<EffectPlayer>(stopper).unwrap().stop();
    for player in all {
        stage.world().get_mut::<Transform>(player).unwrap().translation.x += 1.2;
    }
    stage.frame(1.0 / 60.0);
    stage.world().get_mut::<EffectPlayer>(stopper).unwrap().start();
    drag(&mut stage, &all, Vec3::X * 1.2);
    let shot = stage.shoot_now();
    for (y, between) in [(1.5, BLACK), (0.5, BLACK), (-0.5, WHITE), (-1.5, BLACK)] {
        shot.expect(-1.2, y, WHITE).expect(0.0, y, between).expect(1.2, y, WHITE).expect(
            0.0,
            y - 0.45,
            BLACK,
        );
    }
}

#[test]
fn each_spark_has_a_trail_of_its_own_that_ends_at_it_and_outlives_it() {
    let mut stage = Stage::new();
    let ron = r#"(emitters: [
        (class: "spark", rate: Once, offset: (0, 1, 0), direction: Vector(12, 0, 0)),
        (class: "spark", rate: Once, offset: (0, -1, 0), direction: Vector(12, 0, 0))], classes: {
        "spark": (lifetime: 0.29, decorative: true, look: None, emitters: [(class: "trail", rate: Every(0.07), speed: 0)]),
        "trail": (lifetime: 1, look: (ribbon: (), picture: "white", size: 0.3)) })"#;
    stage.play([-1.5, 0.0, 0.0], ron);
    // Drawn a tick behind, they are 2.4 m on. The newest point is at 2.52 m, and the next at 1.68.
    let shot = stage.shoot_after(13);
    for y in [1.0, -1.0] {
        shot.expect(-1.4, y, WHITE).expect(0.85, y, WHITE).expect(0.96, y, BLACK);
    }
    shot.expect(-0.5, 0.0, BLACK);
    stage.shoot_after(20).expect(1.7, 1.0, WHITE).expect(-1.0, -1.0, WHITE);
}

#[test]
fn a_cross_section_has_edges_that_move_and_change_colour_with_age() {
    let mut stage = Stage::new();
    let edges = "[(at: (0, 0.5, 0), color: (1, 0, 0)), (at: (0, 0, 0.5), color: (0, 1, 0)),
        (at: (0, -0.2, 0), end_at: (0, -5.6, 0), color: (0, 0, 1), end_color: (0, 0, -8))]";
    let look = format!("ribbon: (axes: Particle, edges: {edges}, closed: true), size: 2");
    let player = stage.play([-1.5, 0.0, 0.0], &ribbon(&look));
    stage.shoot_after(0);
    drag(&mut stage, &[player], Vec3::X * 3.0);
    let shot = stage.shoot_now();
    shot.expect_within(12, 1.4, 0.98, RED)
        .expect_within(12, 1.4, 0.01, GREEN)
        .expect_within(30, 1.4, -0.39, BLUE);
    shot.expect(1.4, -0.6, BLACK).expect_within(25, -1.2, -0.9, [0, 0, 140]);
    // From behind, the side that closes it is in front.
    let [_, green, _] = stage.look_from(Vec3::NEG_Z, Vec3::Y).shoot_after(0).at(0.0, 0.0);
    assert_eq!(green, 0);
}

#[test]
fn a_contrail_begins_at_its_wing_tip_and_not_at_the_middle_of_its_host() {
    let mut stage = Stage::new();
    let ron = ribbon(r#"ribbon: (), picture: "white", size: 0.3"#);
    let plane =
        stage.play([0.0; 3], &ron.replace("PerSecond(30)", "Every(0.3), offset: (1, 0, 0)"));
    let rolled = Quat::from_rotation_z(90f32.to_radians());
    stage.set(plane, Transform::from_xyz(-1.5, 0.0, 0.0).with_rotation(rolled)).shoot_after(0);
    drag(&mut stage, &[plane], Vec3::X * 3.0);
    stage
        .shoot_now()
        .expect(-1.4, 1.0, WHITE)
        .expect(1.4, 1.0, WHITE)
        .expect(1.6, 1.0, BLACK)
        .expect(1.4, 0.1, BLACK);
}
