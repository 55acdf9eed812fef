//! Prewarming, and starting some ticks in.

use bevy::prelude::*;
use bevy_cinder::{prelude::*, sim::ParticleClock};

use crate::{control::STREAM, harness::Game};

const SHOWER: &str = r#"(
    emitters: [(class: "drop", rate: PerSecond(300), direction: Any, speed: (1, 4))],
    classes: {
        "drop": (lifetime: (0.2, 0.9), modifiers: [Gravity(9.8)], on: { HitWall: [Damage(amount: 1), Bounce(0.5), Spawn("mist")] }),
        "mist": (lifetime: 0.2, decorative: true, look: (size: Keyed(keys: [(0, 0), (2, 1)]))),
    },
)"#;

/// A floor, a field, a modifier of the game's own, and another player.
fn busy_game() -> Game {
    fn wind(mut particles: Query<(&Step, &mut Velocity)>) {
        particles.iter_mut().for_each(|(step, mut velocity)| velocity.x += 3.0 * step.0);
    }
    let mut game = Game::new();
    game.add_systems(
        ParticleUpdate,
        wind.in_set(ParticleSystems::Forces).after(bevy_cinder::sim::apply_forces),
    );
    game.floor(-0.5);
    game.spawn(ParticleField::new(Field::new(FieldKind::Vortex, 2.0).within(1.0)));
    game.play_with(SHOWER, |player| player.with_seed(1).without_damage());
    game
}

#[test]
fn a_late_player_is_exactly_where_an_early_one_would_be_and_disturbs_no_other() {
    let run = |wait: u32, set_up: fn(EffectPlayer) -> EffectPlayer| {
        let mut game = busy_game();
        game.ticks(wait).play_with(SHOWER, |player| set_up(player.with_seed(2)));
        let hash = game.ticks(80 - wait).snapshot().hash;
        assert_eq!(
            (game.world().resource::<ParticleClock>().ticks(), game.all::<CatchingUp>().len()),
            (80, 0)
        );
        let harms = game.messages::<ParticleDamage>();
        (hash, harms.iter().map(|harm| harm.point).collect::<Vec<_>>())
    };
    let (hash, harms) = run(10, |player| player);
    assert!(harms.len() > 100);
    assert_eq!(run(70, |player| player.with_ticks_in(60)), (hash, harms.clone()));

    let (prewarmed, reported) = run(70, |player| player.with_prewarm(1.0));
    assert!(prewarmed == hash && harms.ends_with(&reported) && reported.len() < harms.len() / 2);
    assert_eq!(
        run(70, |player| player.with_ticks_in(60).with_speed(0.5)),
        run(10, |player| player.with_speed(0.5))
    );
}

#[test]
fn players_with_different_head_starts_share_one_frame() {
    let mut game = Game::new();
    for ticks in [0, 5, 30] {
        game.play_with(STREAM, |player| player.with_ticks_in(ticks));
    }
    assert_eq!(game.frames(1, 60.0).alive(), 1 + 6 + 31);
}

#[test]
fn a_prewarm_waits_for_the_start_and_comes_again_with_a_restart() {
    let mut game = Game::new();
    let player = game.play_with(STREAM, |player| player.waiting().with_prewarm(0.5));
    assert_eq!(game.ticks(5).alive(), 0);
    game.player(player).start();
    assert_eq!(game.ticks(1).alive(), 31);
    game.player(player).stop();
    game.ticks(1).player(player).start();
    assert_eq!(game.ticks(1).alive(), 32);
    game.player(player).paused = true;
    game.player(player).restart();
    assert_eq!(game.ticks(3).alive(), 30);
}

#[test]
fn a_head_start_is_bounded() {
    let mut game = Game::new();
    game.play_with(&STREAM.replace("60", "1"), |player| player.with_prewarm(f32::INFINITY));
    assert_eq!(game.ticks(1).alive(), 60);
}

#[test]
fn ticks_run_by_hand_see_transforms_as_they_stand_and_time_runs_none() {
    let mut game = Game::new();
    game.world_mut().resource_mut::<ParticleSettings>().follow_time = false;
    let parent = game.spawn(Transform::default());
    game.play_with(&STREAM.replace("direction: Any", "speed: 0"), |player| {
        (player, ChildOf(parent))
    });
    assert_eq!(game.frames(10, 60.0).alive(), 0);
    for x in 0..4 {
        game.transform(parent).translation.x = x as f32;
        game.ticks(1);
    }
    let places: Vec<_> = game.particles("a").iter().map(|a| a.position.x.round()).collect();
    assert_eq!(places, [0.0, 1.0, 2.0, 3.0]);
}

#[test]
fn what_is_asked_of_a_prewarming_player_happens_after_the_prewarm() {
    let mut game = Game::new();
    let player = game
        .play_with(&STREAM.replace("Die:", "Named(\"Pulse\"):"), |player| player.with_prewarm(1.0));
    game.player(player).emit(5);
    game.player(player).send("Pulse");
    let newest = game.ticks(1).particles("a").iter().filter(|a| a.age < 0.017).count();
    assert_eq!((newest, game.born("ash")), (5 + 2, 5 + 61));
}

#[test]
fn a_prewarm_and_keys_wait_for_the_players_mesh() {
    let rate = "rate: PerSecond(Keyed(keys: [(0, 201), (1, 0)])), shape: Mesh(Surface)";
    let mut game = Game::new();
    let player = game
        .play_with(&STREAM.replace("rate: PerSecond(60)", rate), |player| player.with_prewarm(2.0));
    let mesh = game.frames(90, 60.0).mesh(Cuboid::default());
    game.spawn((mesh, ChildOf(player)));
    assert_eq!(game.frames(1, 60.0).alive(), 100);
}
