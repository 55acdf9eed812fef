use bevy::prelude::*;
use bevy_cinder::{effect::Detail, prelude::*, sim::MAX_SELF_DESCENDED};

use crate::harness::{Game, one_particle, single};

/// The class that has met a limit, and its warning.
fn limit_met(game: &Game) -> Vec<String> {
    let classes = game.world().resource::<ParticleClasses>().iter();
    classes.filter_map(|class| Some(format!("{}: {}", class.name(), class.limit_met()?))).collect()
}

#[test]
fn a_class_that_emits_itself_stops_at_its_own_limit_and_leaves_room_for_others() {
    let mut game = one_particle(
        "",
        r#"lifetime: inf, look: None, emitters: [(class: "it", rate: Rapid)], on: { Update: [] }"#,
        "",
    );
    game.ticks(3).play(r#"(emitters: [(class: "other", rate: Once)], classes: { "other": () })"#);
    let classes = game.ticks(1).snapshot().classes;
    assert_eq!((classes["it"].alive, classes["other"].alive), (MAX_SELF_DESCENDED as u64, 1));
    let [warning] = &limit_met(&game)[..] else { panic!("not one warning") };
    assert!(warning.starts_with("it: it is its own descendant"), "{warning}");
}

#[test]
fn an_event_that_raises_itself_runs_once() {
    let class = r#"on: { Create: [Raise(Named("a"))], Named("a"): [Spawn("dot"), Raise(Named("b"))], Named("b"): [Raise(Named("a"))] }"#;
    let mut game = one_particle("", class, r#""dot": ()"#);
    assert_eq!(game.ticks(2).born("dot"), 1);
    assert!(limit_met(&game)[0].starts_with("it: the event `a` raises itself"));
}

#[test]
fn a_rapid_emitter_with_no_limit_is_switched_off() {
    for (limit, born, warnings) in [("", 6000, 1), ("firings: 7000", 7000, 0)] {
        let class = format!(r#"lifetime: 9, emitters: [(class: "dot", rate: Rapid, {limit})]"#);
        let mut game = one_particle("", &class, r#""dot": (lifetime: 0.05)"#);
        assert_eq!((game.ticks(90).born("dot"), limit_met(&game).len()), (born, warnings));
    }
}

#[test]
fn low_detail_leaves_out_only_what_cannot_affect_the_game() {
    let ron = r#"(emitters: [(class: "dust", rate: Once), (class: "mist", rate: Once), (class: "shell", rate: Once)], classes: {
        "dust": (detail: High), "mist": (detail: Medium), "shell": (detail: High, on: { Die: [Spawn("blast")] }),
        "blast": (on: { Create: [Damage(amount: 1, blast: ())] }) })"#;
    for (detail, expected) in
        [(Detail::High, [1, 1, 1]), (Detail::Medium, [0, 1, 1]), (Detail::Low, [0, 0, 1])]
    {
        let mut game = Game::playing(ron).0;
        game.settings().detail = detail;
        assert_eq!(["dust", "mist", "shell"].map(|class| game.ticks(1).born(class)), expected);
    }
}

#[test]
fn at_the_cap_a_higher_priority_takes_the_place_of_the_oldest_of_the_lowest() {
    let crowd = |name: &str, priority: i32, count: u32| {
        format!(
            r#"(emitters: [(class: "{name}", rate: Once, count: {count})], classes: {{ "{name}": (lifetime: 9, priority: {priority}) }})"#
        )
    };
    let mut game = Game::new();
    game.settings().max_particles = 100;
    for (name, priority, count) in
        [("old", 0, 30), ("young", 0, 30), ("middle", 5, 40), ("equal", 0, 9), ("shot", 100, 45)]
    {
        game.play(&crowd(name, priority, count));
        assert!(game.ticks(1).alive() <= 100);
    }
    assert_eq!(
        ["old", "young", "middle", "equal", "shot"].map(|it| game.particles(it).len()),
        [0, 15, 40, 0, 45]
    );
    game.play(&crowd("more", 100, 500));
    assert_eq!((game.ticks(1).particles("more").len(), game.alive()), (55, 100));
}

#[test]
fn one_per_owner_gives_the_living_particle_another_run() {
    let mut game = Game::new();
    let [ann, bob] = [(); 2].map(|()| game.spawn(Transform::default()));
    let play = |game: &mut Game, owner| {
        game.play_with(&single("", "one_per_owner: true", ""), |it| it.with_shooter(owner))
    };
    play(&mut game, ann);
    play(&mut game, bob);
    let first = game.ticks(40).entities();
    play(&mut game, ann);
    assert_eq!(game.ticks(1).entities(), first);
    assert_eq!(game.ticks(40).alive(), 1);
}

#[test]
fn the_game_s_parameters_reach_every_player_that_has_not_set_its_own() {
    let ron = r#"(parameters: { "blood": 1 }, emitters: [(class: "it", rate: Once)], classes: { "it": (look: (color: Rgb("blood", 0, 0))) })"#;
    let mut game = Game::playing(ron).0;
    game.ticks(1).play_with(ron, |player| player.with_parameter("blood", 0.5));
    game.ticks(1).settings().parameters.insert("blood".into(), 0.25);
    assert_eq!(
        game.ticks(1).all::<Tint>().iter().map(|tint| tint.x).collect::<Vec<_>>(),
        [0.25, 0.5]
    );
}
