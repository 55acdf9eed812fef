//! Splitting, turning, kill volumes and bounds.

use bevy::prelude::*;
use bevy_cinder::{effect::Solid, prelude::*};

use crate::harness::{Game, assert_near, launch, one_particle, single};

#[test]
fn children_take_their_parents_look_variables_and_heading() {
    let class = r##"lifetime: 0.1, variables: [Number("heat", (0, 1))],
        look: (size: (1, 2), alpha: "heat", color: Mix(["#ff0000", "#0000ff"], (0, 1))),
        on: { Die: [Split(generations: 1, count: 50, speed: 0.5, tilt: 30, lifetime: 7)] }"##;
    let mut game = one_particle("direction: Vector(4, 0, 0)", class, "");
    let (size, tint) = (game.ticks(1).all::<Size>()[0], game.all::<Tint>()[0]);
    game.ticks(10);
    assert_eq!((game.all::<Size>(), game.all::<Tint>()), (vec![size; 50], vec![tint; 50]));
    assert_eq!(game.all::<Lifetime>(), [Lifetime(7.0); 50]);
    let velocities = game.all::<Velocity>();
    for velocity in &velocities {
        assert!((velocity.length() - 2.0).abs() < 1e-4);
        assert!((velocity.angle_between(Vec3::X).to_degrees() - 30.0).abs() < 0.1);
    }
    assert!(velocities.iter().any(|v| v.y > 0.5) && velocities.iter().any(|v| v.y < -0.5));
}

#[test]
fn a_collider_spawns_with_the_new_velocity_and_then_kills() {
    let class = "colliders: [(actions: [Bounce(0.5), Split(generations: 1, count: 2), Die])]";
    let children =
        one_particle(&launch(Vec3::Y, Vec3::Y * -120.0), class, "").ticks(1).particles("it");
    assert_eq!(children.len(), 2);
    for child in children {
        assert_near(child.velocity, Vec3::Y * 60.0, 1e-3);
        assert_near(child.position, Vec3::Y * 0.5, 1e-3);
    }
}

#[test]
fn only_a_share_of_parents_split_and_a_generation_can_have_its_own_size() {
    let class = r#"lifetime: 0.1, look: (size: "1 + generation"), on: { Die: [Split(generations: 1, chance: 0.25)] }"#;
    let sizes = one_particle("count: 2000", class, "").ticks(8).all::<Size>();
    assert!((440..560).contains(&sizes.len()), "{}", sizes.len());
    assert!(sizes.iter().all(|size| size.x == 2.0));
}

#[test]
fn particles_tumble_about_a_given_or_random_axis_either_way() {
    let tumble = "lifetime: 2, tumble: (speed: 60, angle: 30, axis: (0, 0, 2))";
    let turned = one_particle("", tumble, "").ticks(60).all::<Orientation>()[0];
    assert_near(turned.0 * Vec3::X, Vec3::Y, 1e-4);

    let random = one_particle("count: 500", "lifetime: 2, tumble: (speed: 90)", "")
        .ticks(60)
        .all::<Orientation>();
    let turns: Vec<_> = random.iter().map(|turn| turn.to_scaled_axis()).collect();
    assert!(turns.iter().all(|turn| (turn.length().to_degrees() - 90.0).abs() < 0.1));
    assert!(turns.iter().sum::<Vec3>().length() < 100.0);

    let both = "tumble: (speed: 90, axis: (0, 1, 0), either_way: true), look: (spin: 90, spin_either_way: true)";
    let mut game = one_particle("count: 500", both, "");
    let back = game.ticks(30).all::<Orientation>().iter().filter(|turn| turn.y < 0.0).count();
    let clockwise = game.all::<Roll>().iter().filter(|roll| roll.0 < 0.0).count();
    assert!((200..300).contains(&back) && (200..300).contains(&clockwise), "{back} {clockwise}");
}

#[test]
fn a_kill_volume_ends_a_particle_in_the_tick_that_it_arrives() {
    for (volume, ticks_lived) in [
        ("shape: Plane, position: (3.5, 0, 0), axis: (-1, 0, 0)", 3),
        ("shape: Rectangle(1, 1), position: (5, 9, 0)", 4),
        ("shape: Sphere(1.5), position: (7, 0, 0)", 5),
        ("shape: Box(1, 1, 5), position: (9, 0, 0), twist: 90", 6),
        ("shape: Sphere(2.5), outside: true", 2),
        (r#"shape: Sphere(2.5), outside: true, active: "time > 0.125""#, 7),
    ] {
        let class = format!(r#"kill_volumes: [({volume})], on: {{ Die: [Spawn("ash")] }}"#);
        let mut game = one_particle("direction: Vector(60, 0, 0)", &class, r#""ash": ()"#);
        assert_eq!(game.ticks(ticks_lived).particles("it").len(), 1, "{volume}");
        assert_eq!((game.ticks(1).particles("it").len(), game.born("ash")), (0, 1), "{volume}");
    }
}

#[test]
fn the_games_kill_volumes_follow_their_transforms_and_layers() {
    let mut game = Game::new();
    game.play(&single("speed: 0, offset: (4, 0, 0)", "layers: [1]", ""));
    game.play(&single("speed: 0, offset: (4, 0, 0)", "layers: [2]", ""));
    let volume =
        game.spawn(ParticleKillVolume::inside(Solid::Box(1.0, 1.0, 1.0)).on(Layers::only(1)));
    assert_eq!(game.ticks(2).alive(), 2);
    game.transform(volume).scale.x = 9.0;
    assert_eq!(game.ticks(1).alive(), 1);
    game.spawn(ParticleKillVolume::outside(Solid::Sphere(3.0)));
    assert_eq!(game.ticks(1).alive(), 0);
}

#[test]
fn bounds_hold_one_players_particles_and_may_skip_ticks() {
    let pair = r#"(
        emitters: [(class: "a", rate: Once, speed: 60), (class: "a", rate: Once, speed: 0, offset: (0, -1, 0))],
        classes: { "a": (lifetime: 0.1, look: (size: 1)) },
    )"#;
    let mut game = Game::new();
    game.play_with(pair, |player| (player, Transform::from_xyz(50.0, 0.0, 0.0)));
    let player = game.play_with(pair, |player| (player, EffectBounds::skipping(1)));
    let mut sphere_after_a_tick =
        || game.ticks(1).world().get::<EffectBounds>(player).unwrap().sphere();
    for (centre, radius) in [(0.0, 1.5), (0.0, 1.5), (1.0, 2.5), (1.0, 2.5), (2.0, 3.5), (2.0, 3.5)]
    {
        let sphere = sphere_after_a_tick().unwrap();
        assert_near(sphere.center.into(), Vec3::Y * centre, 1e-4);
        assert!((sphere.radius() - radius).abs() < 1e-4);
    }
    assert_eq!(sphere_after_a_tick(), None);
}
