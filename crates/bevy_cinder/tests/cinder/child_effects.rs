//! A whole effect that a particle spawns.

use bevy::prelude::*;
use bevy_cinder::prelude::*;

use crate::harness::{Game, assert_near, single, write};

/// A game half a second after a shot, which hits a metal wall at x = 1, has spawned `child`.
fn after_a_hit(shot: &str, child: &str) -> Game {
    let folder = tempfile::tempdir().unwrap();
    let class = format!(r#"{shot} on: {{ HitWall: [Spawn("child.fx.ron"), Die] }}"#);
    write(folder.path(), "shot.fx.ron", single("direction: Vector(10, 0, 0)", &class, ""));
    write(folder.path(), "child.fx.ron", child);
    let mut game = Game::in_folder(folder.path(), false);
    let effect = game.load("shot.fx.ron");
    game.spawn(EffectPlayer::new(effect));
    let wall = ColliderShape::new(InfinitePlane3d::new(Vec3::NEG_X));
    game.spawn((ParticleCollider::solid("metal"), wall, Transform::from_xyz(1.0, 0.0, 0.0)));
    game.ticks(36);
    game
}

fn is_carried(game: &mut Game) -> bool {
    game.snapshot().classes.contains_key("child effect")
}

#[test]
fn it_reads_the_hit_whether_it_fires_at_once_or_later() {
    for delay in [0.0, 0.2] {
        let child = format!(
            r#"(emitters: [(class: "chip", rate: Once, delay: {delay}, axes: Normal, speed: "hit.speed / 2",
                count: "(hit.surface == 'stone') + 2 * (hit.surface == 'metal') + ('mud' != hit.surface)")],
            classes: {{ "chip": () }})"#
        );
        let mut game = after_a_hit("", &child);
        let chips = game.particles("chip");
        assert_eq!((chips.len(), is_carried(&mut game)), (3, delay > 0.0));
        assert_near(chips[0].velocity, Vec3::NEG_X * 5.0, 1e-3);
    }
}

#[test]
fn its_parameters_are_not_hidden_by_its_parents_variables() {
    let child = r#"(parameters: { "heat": 2 }, emitters: [(class: "chip", rate: Once, count: "heat")],
        classes: { "chip": () })"#;
    assert_eq!(after_a_hit(r#"variables: [Number("heat", 9)],"#, child).born("chip"), 2);
}

#[test]
fn its_age_and_time_count_from_its_own_beginning() {
    let aged = single(r#"count: "1 + 100 * (age > 0.05)""#, "", "").replace("\"it\"", "\"chip\"");
    assert_eq!(after_a_hit("", &aged).born("chip"), 1);
    let timed = single("", r#"on: { Update: [If("time > 0.55", [Die])] }"#, "")
        .replace("\"it\"", "\"chip\"");
    assert_eq!(after_a_hit("origin: Birth,", &timed).particles("chip").len(), 1);
}
