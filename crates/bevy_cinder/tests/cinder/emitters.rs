use bevy::prelude::*;
use bevy_cinder::prelude::*;

use crate::harness::{Game, assert_near, one_particle};

fn emitting(fields: &str) -> Game {
    Game::playing(&format!(
        r#"(emitters: [(class: "a", {fields})], classes: {{ "a": (lifetime: 100) }})"#
    ))
    .0
}

#[test]
fn rates_and_limits_give_exact_counts() {
    for (fields, ticks, born) in [
        ("", 60, 10),
        ("rate: PerSecond(200)", 60, 200),
        ("rate: PerSecond(100000)", 6, 10_000),
        ("rate: PerSecond(0)", 60, 0),
        ("rate: PerSecond(10), duration: 1", 200, 10),
        ("rate: Every(0.1)", 60, 10),
        ("rate: Every(0.1)", 61, 11),
        ("rate: Every(1)", 1200, 20),
        ("rate: Every(0)", 60, 60),
        (r#"rate: Every("0.001 + emitter.firing")"#, 30, 2),
        ("rate: Every(0.5), duration: 1", 200, 2),
        ("rate: Every(0.001), firings: 7, count: 3", 60, 21),
        ("rate: Once, count: 1000", 60, 1000),
        ("rate: Once, start: Manual", 60, 0),
        (r#"rate: Every(0), chance: "emitter.firing % 3 == 0""#, 60, 20),
    ] {
        assert_eq!(emitting(fields).ticks(ticks).born("a"), born, "{fields}");
    }
}

#[test]
fn a_birth_within_a_tick_lives_only_the_rest_of_it() {
    let particles = emitting("rate: PerSecond(250), speed: 10").ticks(3).particles("a");
    assert_eq!(particles.len(), 12);
    for (index, particle) in particles.iter().enumerate() {
        let age = 0.05 - 0.004 * (index + 1) as f32;
        assert!((particle.age - age).abs() < 1e-6);
        assert_near(particle.position, Vec3::Y * 10.0 * age, 1e-5);
    }
}

#[test]
fn shapes_are_filled_evenly() {
    let shapes: [(&str, fn(Vec3) -> f32, f32); 5] = [
        ("Sphere(2)", |at| at.length() / 2.0, 0.75),
        ("Shell(2)", |at| at.length() / 2.0, 1.0),
        ("Disc(2)", |at| at.xz().length() / 2.0 + at.y.abs(), 2.0 / 3.0),
        ("Circle(2)", |at| at.xz().length() / 2.0 + at.y.abs(), 1.0),
        ("Box(2, 4, 6)", |at| (at / Vec3::new(1.0, 2.0, 3.0)).abs().max_element(), 0.75),
    ];
    for (shape, reach, mean_reach) in shapes {
        let mut game = emitting(&format!("rate: Once, count: 4000, speed: 0, shape: {shape}"));
        let places: Vec<_> = game.ticks(1).all::<Position>().iter().map(|at| at.0).collect();
        assert!(places.iter().all(|&at| reach(at) < 1.001), "{shape}");
        assert!(
            (places.iter().map(|&at| reach(at)).sum::<f32>() / 4000.0 - mean_reach).abs() < 0.015,
            "{shape}"
        );
        assert_near(places.iter().sum::<Vec3>() / 4000.0, Vec3::ZERO, 0.1);
    }
}

#[test]
fn a_cone_keeps_to_its_angle_and_its_range_of_speeds() {
    let velocities =
        emitting("rate: Once, count: 2000, direction: Cone(degrees: 25), speed: (4, 7)")
            .ticks(1)
            .all::<Velocity>();
    let widest = velocities
        .iter()
        .map(|velocity| velocity.angle_between(Vec3::Y).to_degrees())
        .fold(0.0, f32::max);
    assert!((24.8..25.01).contains(&widest), "{widest}");
    assert!(velocities.iter().all(|velocity| (3.999..7.001).contains(&velocity.length())));
}

#[test]
fn locals_are_shared_by_the_fields_of_one_birth_and_can_be_handed_on() {
    let mut game = one_particle(
        r#"count: 50, locals: [("u", (1, 2))], offset: ("u", 0, 0), speed: "3 * u", set: [Number("own", "u")]"#,
        r#"variables: [Number("own", 0)], look: (size: "own")"#,
        "",
    );
    game.ticks(1);
    for ((position, velocity), size) in
        game.all::<Position>().iter().zip(game.all::<Velocity>()).zip(game.all::<Size>())
    {
        assert_eq!((velocity.y, size.x), (3.0 * position.x, position.x));
    }
}

#[test]
fn a_trail_is_evenly_spaced_however_its_host_moves() {
    for motion in
        ["", r#"on: { Update: [Apply(Drag(0))] }"#, "motion: Manual, on: { Update: [Move] }"]
    {
        let host =
            format!(r#"emitters: [(class: "puff", rate: Every(0.007), speed: 0)], {motion}"#);
        let puffs = one_particle("speed: 100", &host, r#""puff": ()"#).ticks(6).particles("puff");
        assert_eq!(puffs.len(), 15, "{motion}");
        for (index, puff) in puffs.iter().enumerate() {
            assert_near(puff.position, Vec3::Y * 0.7 * index as f32, 1e-3);
            assert!((puff.age - (0.1 - 0.007 * index as f32)).abs() < 1e-5, "{motion}");
        }
    }
}

#[test]
fn an_oriented_particle_emits_on_its_own_axes() {
    let mut game = one_particle(
        "direction: Toward(1, 0, 0), speed: 2, orientation: (Forward, World((0, 1, 0)))",
        r#"oriented: true, emitters: [(class: "b", rate: Once, direction: Vector(0, 1, 5), inherit_velocity: 0.5)]"#,
        r#""b": ()"#,
    );
    assert_near(game.ticks(1).only("b").velocity, Vec3::new(2.0, 5.0, 0.0), 1e-5);
}

#[test]
fn a_chain_of_spawns_five_deep_appears_in_one_tick() {
    let links: [fn(usize) -> String; 3] = [
        |next| format!(r#"on: {{ Create: [Spawn("{next}")] }}"#),
        |next| format!(r#"emitters: [(class: "{next}", rate: Once)]"#),
        |next| format!(r#"on: {{ Create: [Die], Die: [Spawn("{next}")] }}"#),
    ];
    for link in links {
        let chain: String =
            (1..5).map(|depth| format!(r#""{depth}": ({}),"#, link(depth + 1))).collect();
        let mut game = one_particle("", &link(1), &format!(r#"{chain} "5": ()"#));
        assert!(
            game.ticks(1).snapshot().classes.values().all(|count| count.born == 1),
            "{}",
            link(0)
        );
        assert_eq!(game.only("5").age, 1.0 / 60.0);
    }
}

#[test]
fn a_particles_own_draws_are_unrelated_to_those_that_launched_it() {
    let mut game = one_particle(
        "count: 4000, shape: Sphere(1), speed: (0, 0.01)",
        "lifetime: (0.5, 1.5), look: (size: (0, 1))",
        "",
    );
    let survivors = game.ticks(60).all::<Position>();
    assert_near(
        survivors.iter().map(|at| at.0).sum::<Vec3>() / survivors.len() as f32,
        Vec3::ZERO,
        0.05,
    );
}
