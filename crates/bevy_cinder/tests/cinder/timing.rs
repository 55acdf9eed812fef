//! Delays, keyed controllers, and rates by distance.

use bevy::prelude::*;
use bevy_cinder::prelude::*;

use crate::harness::{Game, assert_near, one_particle};

fn emitting(fields: &str) -> String {
    format!(
        r#"(emitters: [(class: "a", speed: 0, {fields})], classes: {{ "a": (lifetime: 100) }})"#
    )
}

#[test]
fn an_emitter_makes_the_integral_of_its_rate_over_the_time_that_it_is_on() {
    let ramp = "keys: [(0, 0), (1, 100)]";
    for (fields, by_half_seconds) in [
        (format!("rate: PerSecond(Keyed({ramp}))"), [12, 50, 100, 150]),
        (format!("rate: PerSecond(Keyed({ramp}, cycle: Loop))"), [12, 50, 62, 100]),
        (format!("rate: PerSecond(Keyed({ramp}, cycle: PingPong))"), [12, 50, 87, 100]),
        (format!("rate: PerSecond(Keyed({ramp}, stepped: true, phase: 0.5))"), [0, 50, 100, 150]),
        (
            "rate: PerSecond(10), active: Keyed(keys: [(0, 1), (0.5, 0), (1, 0)], cycle: Loop)"
                .into(),
            [5, 5, 10, 10],
        ),
        (r#"rate: Once, count: 7, active: "time > 1.2""#.into(), [0, 0, 7, 7]),
        ("rate: Once, count: 7, delay: 1".into(), [0, 0, 7, 7]),
        ("rate: Every(0.5), count: 3, delay: 0.25, firings: 3".into(), [3, 6, 9, 9]),
        ("rate: PerSecond(10), delay: 0.5, duration: 1".into(), [0, 5, 10, 10]),
    ] {
        let mut game = Game::playing(&emitting(&fields)).0;
        assert_eq!([0; 4].map(|_| game.ticks(30).born("a")), by_half_seconds, "{fields}");
    }
}

#[test]
fn a_delay_ends_within_a_tick_on_a_player_and_on_a_particle() {
    let emitter = r#"(class: "b", rate: Once, delay: 0.11)"#;
    for host in ["", ", on: { Update: [Show] }"] {
        let age = one_particle("", &format!("emitters: [{emitter}]{host}"), r#""b": ()"#)
            .ticks(12)
            .only("b")
            .age;
        assert!((age - 0.09).abs() < 1e-4, "{age}");
    }
    let age = Game::playing(&emitting("rate: Once, delay: 0.11")).0.ticks(12).only("a").age;
    assert!((age - 0.09).abs() < 1e-4, "{age}");
}

#[test]
fn keys_that_end_at_zero_let_a_player_finish_and_run_again_from_each_start() {
    let ron = emitting("rate: PerSecond(Keyed(keys: [(0, 41), (0.5, 0)]))").replace("100", "0.1");
    let mut game = Game::new();
    let player = game.play_with(&ron, EffectPlayer::waiting);
    for born in [10, 20] {
        game.ticks(100).player(player).start();
        assert_eq!((game.ticks(40).born("a"), game.messages::<EffectFinished>().len()), (born, 1));
    }
}

#[test]
fn keys_follow_the_player_except_by_age_and_in_a_particles_emitter() {
    let keys = "keys: [(0, 0), (10, 10)]";
    let mut game = one_particle(
        "delay: 1",
        &format!(
            r#"lifetime: 9, look: (size: Keyed({keys}), height: Keyed({keys}, by_age: true)),
            emitters: [(class: "b", rate: Once, delay: 0.255, speed: Keyed({keys}))]"#
        ),
        r#""b": (look: None)"#,
    );
    assert_near(game.ticks(90).all::<Size>()[0].extend(0.0), vec3(1.5, 0.5, 0.0), 1e-4);
    assert_near(game.only("b").velocity, Vec3::Y * 0.255, 1e-4);
}

#[test]
fn a_rate_by_distance_spaces_particles_by_the_metre_whatever_the_speed() {
    let (mut game, player) = Game::playing(&emitting("rate: PerMetre(4)"));
    assert_eq!(game.frames(10, 60.0).alive(), 0);
    for metres in [0.1, 3.0, 0.0, 0.02, 1.0, 0.9] {
        game.transform(player).translation.x += metres;
        game.frames(1, 30.0);
    }
    game.transform(player).translation.x = 900.0;
    let trail = game.frames(1, 30.0).particles("a");
    assert_eq!(trail.len(), 20);
    (1..).zip(trail).for_each(|(nth, a)| assert_near(a.position, Vec3::X * nth as f32 / 4.0, 1e-3));

    let host = r#"emitters: [(class: "b", rate: PerMetre(2), speed: 0)]"#;
    assert_eq!(one_particle("speed: 20.1", host, r#""b": ()"#).ticks(30).born("b"), 20);
}
