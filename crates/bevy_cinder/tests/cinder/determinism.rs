use bevy::prelude::*;
use bevy_cinder::{prelude::*, sim::ParticleClock};

use crate::harness::{Game, parse};

/// Enough particles for several threads, and some of everything that could depend on order.
const BUSY: &str = r##"(
    emitters: [
        (class: "drop", rate: PerSecond(6000), shape: Sphere(1), direction: Cone(degrees: 60), speed: (1, 5)),
        (class: "rocket", rate: Every((0.01, 0.03)), count: 1.5, chance: 0.8, direction: Any, speed: "Bell(4, 1)"),
    ],
    classes: {
        "drop": (
            lifetime: (0.3, 0.9),
            decorative: true,
            modifiers: [Gravity(9.8), Drag((0, 1))],
            look: (color: Mix(["#ff0000", "#0000ff"], (0, 1)), size: OverLife([(0, 1), (1, 0)]), alpha: "Random(0, 1)"),
            on: { HitWall: [Bounce(0.5)], Die: [If("Random(0, 1) < 0.1", [Spawn("puff")])] },
        ),
        "rocket": (
            lifetime: (0.4, 0.6),
            decorative: true,
            motion: Manual,
            expiry: AfterLastStep,
            variables: [Number("wander", 0)],
            emitters: [(class: "puff", rate: Every("Random(0.004, 0.02)"), speed: "wander")],
            on: {
                Update: [Set("wander", "wander + Random(-9, 9) * dt"), Apply(Drift(direction: (0, 1, 0), speed: 3, rate: 2)), Move],
                Expire: [FadeOut(0.1)],
            },
        ),
        "puff": (
            lifetime: (0.1, 0.3),
            decorative: true,
            modifiers: [Drag(2)],
            tumble: (speed: (0, 90)),
            fields: [(kind: Turbulence(frequency: 5), range: 3, attenuation: (0.5, 2)), (kind: CurlNoise(size: 1, frequency: 1))],
            colliders: [(shape: Sphere(1), actions: [Bounce(0.5), Split(generations: 1, chance: 0.2, tilt: (0, 20))])],
            kill_volumes: [(shape: Sphere(3), outside: true)],
        ),
    },
)"##;

const TICKS: u64 = 72;

fn hash_of(ron: &str, seed: u64, frame_rate: f64, threads: usize) -> u64 {
    let mut game = Game::new();
    game.floor(-1.0);
    for (x, kind) in [(0.0, FieldKind::Vortex), (0.5, FieldKind::Drag), (1.0, FieldKind::Radial)] {
        let field = Field::new(kind, 3.0).within(1.5).attenuated(1.5);
        game.spawn((ParticleField::new(field), Transform::from_xyz(x, 0.5, 0.0)));
    }
    game.world_mut().resource_mut::<ParticleSettings>().threads = Some(threads);
    let effect = game.add(parse(ron));
    for index in 0..3 {
        game.world_mut().spawn((
            EffectPlayer::new(effect.clone()).with_seed(seed + index),
            Transform::from_xyz(index as f32, 0.0, 0.0),
        ));
    }
    while game.world().resource::<ParticleClock>().ticks() < TICKS {
        game.frames(1, frame_rate);
    }
    assert_eq!(game.world().resource::<ParticleClock>().ticks(), TICKS);
    let snapshot = game.snapshot();
    assert_eq!(
        game.world().resource::<ParticleSettings>().threads_for(snapshot.particles.len()),
        threads
    );
    snapshot.hash
}

#[test]
fn one_seed_gives_one_hash_at_any_frame_rate_on_any_threads_recycled_or_not() {
    let expected = hash_of(BUSY, 7, 60.0, 1);
    for ron in [BUSY.to_owned(), BUSY.replace("decorative: true", "decorative: false")] {
        for (frame_rate, threads) in
            [30.0, 60.0, 144.0].into_iter().flat_map(|rate| [(rate, 1), (rate, 2)])
        {
            assert_eq!(
                hash_of(&ron, 7, frame_rate, threads),
                expected,
                "{frame_rate} fps, {threads} threads"
            );
        }
    }
    assert_ne!(hash_of(BUSY, 70, 60.0, 1), expected);
}

#[test]
fn other_players_do_not_change_a_players_draws() {
    let near_the_origin = |crowded: bool| {
        let mut game = Game::new();
        let effect = game.add(parse(BUSY));
        if crowded {
            game.world_mut()
                .spawn((EffectPlayer::new(effect.clone()), Transform::from_xyz(1000.0, 0.0, 0.0)));
            game.ticks(5);
        }
        game.world_mut().spawn(EffectPlayer::new(effect).with_seed(1));
        let mut particles = game.ticks(40).snapshot().particles;
        particles.retain(|particle| particle.position.x < 500.0);
        particles
    };
    let alone = near_the_origin(false);
    assert!(alone.len() > 1000);
    assert!(alone == near_the_origin(true));
}

#[test]
fn players_with_no_seed_differ_from_each_other_repeatably() {
    let velocities = || {
        let ron = r#"(emitters: [(class: "a", rate: Once, direction: Any)], classes: { "a": () })"#;
        let (mut game, _) = Game::playing(ron);
        game.play(ron);
        game.ticks(1).particles("a").iter().map(|particle| particle.velocity).collect::<Vec<_>>()
    };
    let first = velocities();
    assert_ne!(first[0], first[1]);
    assert_eq!(first, velocities());
}

#[test]
fn no_two_systems_of_the_tick_are_in_ambiguous_order() {
    use bevy::ecs::schedule::{LogLevel, ScheduleBuildSettings};
    let mut game = Game::new();
    game.world_mut().schedule_scope(ParticleUpdate, |world, schedule| {
        schedule.set_build_settings(ScheduleBuildSettings {
            ambiguity_detection: LogLevel::Error,
            ..default()
        });
        schedule.initialize(world).unwrap();
        assert!(schedule.systems_len() > 10);
    });
}
