use bevy::prelude::*;

use crate::harness::{Game, assert_near, one_particle};

#[test]
fn each_force_gives_the_same_velocity_as_a_modifier_and_as_an_action() {
    for (force, expected) in [
        ("Gravity(10)", Vec3::new(4.0, -10.0, 0.0)),
        ("Accelerate(1, 2, 3)", Vec3::new(5.0, 2.0, 3.0)),
        ("Drag(0.6931472)", Vec3::X * 2.0),
        ("DragAbove(speed: 1, rate: 2)", Vec3::X * 1.406),
        (
            "Drift(direction: (0, 2, 0), speed: 10, rate: 1, side_drag: 2)",
            Vec3::new(0.5413, 6.3212, 0.0),
        ),
        ("PointAttractor(position: (100, 0, 0), strength: 3)", Vec3::X * 7.0),
        ("PlaneAttractor(normal: (0, 1, 0), strength: 2)", Vec3::new(4.0, -2.0, 0.0)),
        (
            "PlaneAttractor(position: (0, 9, 0), normal: (0, 1, 0), strength: 2, range: 5)",
            Vec3::X * 4.0,
        ),
        ("PointAttractor(position: (100, 0, 0), strength: 3, range: 50)", Vec3::X * 4.0),
        (
            "PlaneAttractor(normal: (0, 0, 5), size: (20, 20), strength: 2, range: 5)",
            Vec3::new(4.0, 0.0, -2.0),
        ),
    ] {
        for class in
            [format!("modifiers: [{force}]"), format!("on: {{ Update: [Apply({force})] }}")]
        {
            let mut game = one_particle("direction: Vector(4, 0, 0)", &class, "");
            assert_near(game.ticks(60).only("it").velocity, expected, 1e-3);
        }
    }
}

#[test]
fn each_kind_of_motion_falls_its_own_distance() {
    for (motion, fallen) in
        [("Euler", 4.981_67), ("Trapezoid", 4.9), ("Manual", 0.0), ("Still", 0.0)]
    {
        let mut game =
            one_particle("speed: 0", &format!("motion: {motion}, modifiers: [Gravity(9.8)]"), "");
        assert_near(game.ticks(60).only("it").position, Vec3::NEG_Y * fallen, 1e-3);
    }
}

#[test]
fn a_spring_pulls_toward_the_parent_while_that_lives() {
    let mut game = one_particle(
        "speed: 0",
        r#"lifetime: 0.1, decorative: true, emitters: [(class: "b", rate: Once, offset: (3, 0, 0), speed: 0, link: Parent)]"#,
        r#""b": (motion: Manual, modifiers: [Spring(stiffness: 10, length: 1)])"#,
    );
    assert_near(game.ticks(6).only("b").velocity, Vec3::NEG_X * 2.0, 1e-4);
    assert_near(game.ticks(6).only("b").velocity, Vec3::NEG_X * 2.0, 1e-4);
}

/// Meets the ground half way through its first tick.
fn hitting_the_ground(class: &str) -> Game {
    let mut game =
        one_particle("offset: (0, 1, 0), direction: Vector(60, -120, 0)", class, r#""mark": ()"#);
    game.floor(0.0);
    game
}

#[test]
fn a_hit_splits_the_step_however_the_particle_moves() {
    for (motion, update) in [("Euler", ""), ("Trapezoid", ""), ("Manual", "Move")] {
        let class = |response: &str| {
            format!(
                r#"motion: {motion}, on: {{ Update: [{update}], HitWall: [Spawn("mark"), {response}] }}"#
            )
        };
        for (response, expected) in [
            ("Bounce(0.5)", Vec3::new(1.25, 1.5, 0.0)),
            ("Stick", Vec3::new(0.5, 0.0, 0.0)),
            ("", Vec3::new(2.0, -3.0, 0.0)),
        ] {
            let mut game = hitting_the_ground(&class(response));
            assert_near(game.ticks(2).only("it").position, expected, 2e-3);
            assert_near(game.only("mark").position, Vec3::X * 0.5, 2e-3);
        }
        assert_eq!(hitting_the_ground(&class("Die")).ticks(1).particles("it"), []);
    }
}

#[test]
fn a_stuck_particle_ignores_forces() {
    let mut game = hitting_the_ground("modifiers: [Gravity(1)], on: { HitWall: [Stick] }");
    let stuck = game.ticks(1).only("it").position;
    assert_eq!(game.ticks(30).only("it").position, stuck);
}
