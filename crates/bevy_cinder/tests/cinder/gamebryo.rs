//! Worked cases of Gamebryo's modifiers. A player's speed gives each the length of step it needs.

use bevy::prelude::*;
use bevy_cinder::prelude::*;

use crate::harness::{Game, assert_near, launch, single};

const TOLERANCE: f32 = 1e-3;

fn in_steps_of(seconds: f32, ron: &str) -> Game {
    let mut game = Game::new();
    game.play_with(ron, |player| player.with_speed(seconds * 60.0));
    game
}

/// The position and velocity of a particle after some steps.
fn after(steps: u32, seconds: f32, position: Vec3, velocity: Vec3, class: &str) -> (Vec3, Vec3) {
    let ron = single(&launch(position, velocity), &format!("lifetime: 9, {class}"), "");
    let particle = in_steps_of(seconds, &ron).ticks(steps).only("it");
    (particle.position, particle.velocity)
}

#[test]
fn planar_gravity_changes_velocity_before_position() {
    let gravity = "fields: [(kind: Directional, axis: (0, 0, -1), strength: 10)]";
    for (steps, z, speed) in [(1, -2.5, -5.0), (2, -7.5, -10.0)] {
        let (position, velocity) = after(steps, 0.5, Vec3::ZERO, Vec3::ZERO, gravity);
        assert_near(position, Vec3::Z * z, TOLERANCE);
        assert_near(velocity, Vec3::Z * speed, TOLERANCE);
    }
}

#[test]
fn births_fall_within_a_step_and_life_ends_only_once_it_is_exceeded() {
    let stream = r#"(emitters: [(class: "it", rate: PerSecond(10))], classes: { "it": () })"#;
    let ages = in_steps_of(0.25, stream).ticks(1).all::<Age>();
    assert_eq!(ages.len(), 2);
    assert_near(vec3(ages[0].0, ages[1].0, 0.0), vec3(0.15, 0.05, 0.0), TOLERANCE);

    let mut game = in_steps_of(0.5, &single("", "lifetime: 1", ""));
    assert_eq!((game.ticks(2).alive(), game.ticks(1).alive()), (1, 0));
}

#[test]
fn growing_and_fading_multiply() {
    for (grow, life, age, size) in
        [(1, 5, 0.5, 0.5), (1, 5, 2.0, 1.0), (1, 5, 4.5, 0.25), (2, 2, 1.0, 0.25)]
    {
        let class = format!("lifetime: {life}, look: (size: 1, grow: {grow}, shrink: 2)");
        let sizes =
            in_steps_of(0.5, &single("", &class, "")).ticks((age * 2.0) as u32).all::<Size>();
        assert_near(sizes[0].extend(0.0), vec3(size, size, 0.0), TOLERANCE);
    }
}

#[test]
fn a_bomb_decays_in_a_line_or_exponentially() {
    for (decay, expected) in [
        ("range: 10, attenuation: 1", vec3(3.0, 4.0, 0.0)),
        ("decay: 0.1", vec3(3.639, 4.852, 0.0)),
    ] {
        let bomb = format!("fields: [(kind: Bomb(Spherical), strength: 100, {decay})]");
        assert_near(after(1, 0.1, vec3(3.0, 4.0, 0.0), Vec3::ZERO, &bomb).1, expected, TOLERANCE);
    }
}

#[test]
fn drag_along_an_axis_is_the_same_in_any_steps() {
    let drag = "fields: [(kind: Damping, axis: (1, 0, 0), strength: 0.05)]";
    for steps in [1, 7, 60, 240] {
        let (_, velocity) =
            after(steps, 1.0 / steps as f32, Vec3::ZERO, vec3(10.0, 10.0, 0.0), drag);
        assert_near(velocity, vec3(2.146, 10.0, 0.0), TOLERANCE);
    }
}

#[test]
fn fields_attenuate_and_end_at_their_range() {
    for (kind, expected) in [
        ("Vortex, axis: (0, 0, 1)", Vec3::Y * 2.0),
        ("Radial", Vec3::X * 2.0),
        ("Radial, floor: 1", Vec3::X * 8.0),
    ] {
        let field = format!("fields: [(kind: {kind}, strength: 8, attenuation: 2, range: 10)]");
        assert_near(after(1, 1.0, Vec3::X * 5.0, Vec3::ZERO, &field).1, expected, TOLERANCE);
        assert_eq!(after(1, 1.0, Vec3::X * 11.0, Vec3::ZERO, &field).1, Vec3::ZERO);
    }
}

#[test]
fn air_closes_the_gap_to_its_wind() {
    for (only, expected) in [(false, vec3(2.71, 2.916, 0.0)), (true, vec3(2.71, 4.0, 0.0))] {
        let air = format!(
            "fields: [(kind: Air(friction: 0.1, component_only: {only}), axis: (1, 0, 0), strength: 10)]"
        );
        assert_near(after(1, 0.1, Vec3::ZERO, Vec3::Y * 4.0, &air).1, expected, TOLERANCE);
    }
}

#[test]
fn a_planar_collider_scales_the_whole_velocity_and_leaves_the_rest_of_the_step() {
    let plane = "colliders: [(shape: Rectangle(10, 10), axis: (0, 0, 1), actions: [Bounce(0.5)])]";
    let (position, velocity) = after(1, 0.5, Vec3::Z, vec3(2.0, 0.0, -4.0), plane);
    assert_near(velocity, vec3(1.0, 0.0, 2.0), TOLERANCE);
    assert_near(position, vec3(0.75, 0.0, 0.5), TOLERANCE);
}

#[test]
fn a_spherical_collider_sends_a_particle_back() {
    let (position, velocity) =
        after(1, 1.0, Vec3::X * -3.0, Vec3::X * 4.0, "colliders: [(shape: Sphere(1))]");
    assert_near(velocity, Vec3::X * -4.0, TOLERANCE);
    assert_near(position, Vec3::X * -3.0, TOLERANCE);
}

#[test]
fn spawning_on_death_stops_after_its_generations() {
    let mut game =
        in_steps_of(0.1, &single("", "on: { Die: [Split(generations: 2, count: 3)] }", ""));
    assert_eq!(game.ticks(15).all::<Generation>(), [Generation(1); 3]);
    assert_eq!(game.ticks(10).all::<Generation>(), [Generation(2); 9]);
    assert_eq!((game.ticks(100).born("it"), game.alive()), (13, 0));
}
