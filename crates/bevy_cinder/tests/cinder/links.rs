use bevy::prelude::*;
use bevy_cinder::prelude::*;

use crate::harness::{Game, assert_near, one_particle, single};

#[test]
fn a_rider_stays_on_its_link_and_hears_when_that_ends() {
    for ending in ["Die", "CutLinks"] {
        let class = format!(
            r#"lifetime: 9, modifiers: [Gravity(9)], emitters: [(class: "flame", rate: Once, link: Parent)],
               on: {{ Update: [If("age > 0.5", [{ending}])] }}"#
        );
        let flame = r#""flame": (lifetime: inf, rides_link: true, on: { LinkLost: [Die] })"#;
        let mut game = one_particle("speed: 20", &class, flame);
        for _ in 0..29 {
            let (rocket, flame) = (game.ticks(1).only("it"), game.only("flame"));
            assert_eq!((flame.position, flame.velocity), (rocket.position, rocket.velocity));
        }
        assert!(game.ticks(4).particles("flame").is_empty(), "{ending}");
    }
}

#[test]
fn a_link_does_not_pass_to_the_particle_that_takes_over_a_row() {
    let ron = r#"(emitters: [(class: "post", rate: Every(0.5))], classes: {
        "post": (lifetime: 0.5, decorative: true, emitters: [(class: "dog", rate: Once, link: Parent)]),
        "dog": (lifetime: inf, on: { LinkLost: [Die] }) })"#;
    let mut game = Game::playing(ron).0;
    assert_eq!((game.ticks(135).particles("dog").len(), game.born("dog")), (1, 5));
}

#[test]
fn an_event_runs_down_a_chain_one_link_a_tick() {
    let class = r#"lifetime: 9, emitters: [(class: "bead", rate: Rapid, firings: 5, link: Newest(0))],
        on: { Named("cut"): [Send(Newest(0), Die)] }"#;
    let bead = r#""bead": (lifetime: 9, on: { Die: [Send(Link, Die)] })"#;
    let (mut game, player) = Game::playing(&single("", class, bead));
    game.ticks(2).player(player).send("cut");
    let left: Vec<_> = (0..7).map(|_| game.ticks(1).particles("bead").len()).collect();
    assert_eq!(left, [5, 4, 3, 2, 1, 0, 0]);
}

#[test]
fn particles_that_answer_each_other_twice_over_stay_cheap() {
    let ping =
        r#"Named("ping"): [Spawn("echo"), Send(WHOM, Named("ping")), Send(WHOM, Named("ping"))]"#;
    let class = format!(
        r#"lifetime: 9, emitters: [(class: "child", rate: Once, link: Parent)], on: {{ {} }}"#,
        ping.replace("WHOM", "Newest(0)")
    );
    let others = format!(
        r#""echo": (), "child": (lifetime: 9, on: {{ {} }})"#,
        ping.replace("WHOM", "Link")
    );
    let (mut game, player) = Game::playing(&single("", &class, &others));
    game.ticks(1).player(player).send("ping");
    assert_eq!(game.ticks(100).born("echo"), 100);
}

#[test]
fn an_emitter_can_fire_by_its_newest_particle() {
    let when = |condition: &str| {
        let class = format!(
            r#"lifetime: 9, emitters: [(class: "puff", speed: 0, rate: When("{condition}"))]"#
        );
        let mut game = one_particle("speed: 6", &class, r#""puff": (lifetime: 9)"#);
        game.ticks(60).particles("puff").iter().map(|it| it.position.y).collect::<Vec<_>>()
    };
    for condition in ["emitter.firing == 0 or NewestDistance(0) > 1.95", "NewestAge(0) > 0.32"] {
        let heights = when(condition);
        assert_eq!(heights.len(), 3, "{condition}");
        assert_near(Vec3::from_slice(&heights), vec3(0.1, 2.1, 4.1), 1e-3);
    }
}

const SWITCH: &str =
    r#"lifetime: 9, on: { Named("go"): [SetVelocity(1, 0, 0)], Named("Cutscene"): [Die] }"#;

fn moving(game: &mut Game) -> usize {
    game.ticks(1).particles("it").iter().filter(|it| it.velocity.x == 1.0).count()
}

#[test]
fn a_signal_reaches_one_particle_one_player_a_tag_or_everyone() {
    let mut game = Game::new();
    let ron = single("count: 3", SWITCH, "");
    let plain = game.play(&ron);
    for tag in ["door", "door", "lamp"] {
        game.play_with(&ron, |player| (player, EffectTag::new(tag)));
    }
    game.ticks(1).world_mut().write_message(EffectSignal::to_tagged("door", "go"));
    assert_eq!(moving(&mut game), 6);
    game.world_mut().write_message(EffectSignal::to(plain, "go"));
    assert_eq!(moving(&mut game), 9);
    let is_still = |game: &Game, it| game.world().get::<Velocity>(it).unwrap().x == 0.0;
    let still: Vec<_> = game.entities().into_iter().filter(|&it| is_still(&game, it)).collect();
    game.world_mut()
        .write_message_batch([EffectSignal::to(still[0], "go"), EffectSignal::to(still[1], "Die")]);
    assert_eq!((moving(&mut game), game.alive()), (10, 11));
    assert!(!is_still(&game, still[0]) && is_still(&game, still[2]));
    game.world_mut().write_message(EffectSignal::cutscene());
    assert_eq!(game.ticks(1).alive(), 0);
}

#[test]
fn a_signal_waits_for_a_paused_particle_and_for_a_tick_at_any_frame_rate() {
    let (mut game, player) = Game::playing(&single("", SWITCH, ""));
    let particle = game.ticks(1).entities()[0];
    game.player(player).paused = true;
    game.world_mut().write_message(EffectSignal::to(particle, "go"));
    assert_eq!(moving(game.frames(20, 600.0)), 0);
    game.player(player).paused = false;
    assert_eq!(moving(&mut game), 1);
    game.player(player).send("Die");
    assert_eq!(game.ticks(1).alive(), 0);
}
