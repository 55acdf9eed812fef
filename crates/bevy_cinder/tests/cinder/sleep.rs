//! Effects that nobody sees. The tests play the renderer's part, and say what is seen.

use bevy::{diagnostic::DiagnosticsStore, prelude::*};
use bevy_cinder::{ParticleDiagnosticsPlugin, prelude::*, sim::EffectSleep};

use crate::harness::{Game, single};

const FIRE: &str = r#"(emitters: [(class: "it", rate: PerSecond(90), direction: Cone(degrees: 20), speed: (1, 2))],
    classes: { "it": (lifetime: (0.4, 0.8), decorative: true, look: (alpha: "1 / (1 + time)"), on: { Named("douse"): [Die] }) })"#;

impl Game {
    fn set_seen(&mut self, player: Entity, is_seen: bool) -> &mut Self {
        self.world_mut().get_mut::<EffectSleep>(player).unwrap().is_seen = is_seen;
        self
    }

    fn is_asleep(&self, player: Entity) -> bool {
        self.world().get::<EffectSleep>(player).unwrap().is_asleep()
    }

    /// Sleep begins between frames.
    fn run(&mut self, ticks: u32) -> &mut Self {
        (0..ticks).for_each(|_| _ = self.ticks(1));
        self
    }
}

/// A game in which the effect has been out of sight for 200 ticks.
fn unseen(ron: &str, when_unseen: WhenUnseen) -> (Game, Entity) {
    let mut game = Game::new();
    let player = game.play_with(ron, |player| (player.with_seed(1), when_unseen));
    game.set_seen(player, false).run(200);
    (game, player)
}

#[test]
fn a_sleeper_stands_still_and_then_goes_on_from_there() {
    let (mut game, player) = unseen(FIRE, WhenUnseen::Sleep);
    let before = game.snapshot();
    assert!(game.is_asleep(player) && before.particles.len() > 30);
    assert_eq!(game.all::<Asleep>().len(), before.particles.len());
    assert!(game.all::<Step>().iter().all(|step| step.0 == 0.0));
    assert_eq!(game.run(50).snapshot().hash, before.hash);

    let (mut awake, _) = unseen(FIRE, WhenUnseen::Simulate);
    let woken = game.set_seen(player, true).run(200).snapshot().hash;
    assert!(game.all::<Asleep>().is_empty());
    assert!((0..200).any(|_| awake.run(1).snapshot().hash == woken));
}

#[test]
fn catching_up_gives_what_never_sleeping_would_have_in_the_frame_that_it_is_seen() {
    let (mut game, player) = unseen(FIRE, WhenUnseen::CatchUp);
    assert!(game.is_asleep(player));
    game.set_seen(player, true).update();
    let (mut awake, other) = unseen(FIRE, WhenUnseen::Simulate);
    assert!(!awake.is_asleep(other));
    assert_eq!(game.snapshot().hash, awake.snapshot().hash);
    assert_eq!(game.run(20).snapshot().hash, awake.run(20).snapshot().hash);
}

#[test]
fn catching_up_has_a_limit_and_leaves_other_effects_as_they_are() {
    let (mut game, player) = unseen(FIRE, WhenUnseen::CatchUp);
    game.settings().max_catch_up = 1.0;
    game.play(&single("", "", "").replace("\"it\"", "\"other\""));
    let (born, other) = (game.run(10).born("it"), game.only("other"));
    game.set_seen(player, true).update();
    assert!((game.born("it") - born).abs_diff(90) <= 1);
    assert_eq!(game.only("other"), other);
    assert!(game.all::<Step>().iter().all(|step| step.0 > 0.0));
}

#[test]
fn whatever_is_asked_of_a_sleeper_is_done() {
    let asks: [fn(&mut Game, Entity); 6] = [
        |game, player| game.player(player).stop(),
        |game, player| _ = game.world_mut().despawn(player),
        |game, player| game.player(player).clear(),
        |game, player| game.player(player).restart(),
        |game, player| game.player(player).send("douse"),
        |game, _| _ = game.world_mut().write_message(EffectSignal::to_all("douse")),
    ];
    for (nth, ask) in asks.into_iter().enumerate() {
        for when_unseen in [WhenUnseen::Sleep, WhenUnseen::CatchUp] {
            let (mut game, player) = unseen(FIRE, when_unseen);
            ask(&mut game, player);
            let (ticks, most) = if nth < 2 { (60, 0) } else { (1, 2) };
            assert!(game.run(ticks).alive() <= most, "{nth}, {when_unseen:?}");
            assert_eq!(game.messages::<EffectFinished>().len(), usize::from(nth == 0));
        }
    }
}

#[test]
fn an_event_reaches_one_sleeping_particle() {
    let (mut game, _) = unseen(&single("speed: 0", "lifetime: inf", ""), WhenUnseen::Sleep);
    assert_eq!((game.all::<Asleep>().len(), game.messages::<EffectFinished>().len()), (1, 0));
    let particle = game.entities()[0];
    game.world_mut().write_message(EffectSignal::to(particle, bevy_cinder::effect::Event::Die));
    assert_eq!(game.run(1).alive(), 0);
}

#[test]
fn moving_a_sleeper_or_taking_its_component_wakes_it() {
    let (mut game, player) = unseen(FIRE, WhenUnseen::Sleep);
    game.transform(player).translation.x = 50.0;
    assert!(!game.run(1).is_asleep(player));
    assert!(game.run(300).is_asleep(player));
    let reach = game.world().get::<EffectSleep>(player).unwrap().reach().unwrap();
    assert!(
        game.particles("it")
            .iter()
            .all(|it| it.position.distance(reach.center.into()) < reach.radius())
    );
    game.world_mut().entity_mut(player).remove::<WhenUnseen>();
    assert!(game.run(1).all::<Asleep>().is_empty());
}

#[test]
fn what_is_ending_growing_essential_or_seen_through_walls_stays_awake() {
    let burning = FIRE.replace("Named(\"douse\"): [Die]", "HitWall: [Damage(amount: 1)]");
    let beacon = FIRE.replace("look: (", "look: (depth_test: false, ");
    let far_reaching = FIRE.replace("(0.4, 0.8)", "8");
    for ron in [single("speed: 0", "lifetime: 9", ""), burning, far_reaching, beacon] {
        let (game, player) = unseen(&ron, WhenUnseen::Sleep);
        assert!(!game.is_asleep(player), "{ron}");
    }
}

#[test]
fn sleepers_leave_the_budget_to_those_that_are_seen() {
    let (mut game, _) = unseen(FIRE, WhenUnseen::Sleep);
    game.settings().max_particles = 20;
    game.play(r#"(emitters: [(class: "seen", rate: Once, count: 30)], classes: { "seen": () })"#);
    assert_eq!(game.run(1).born("seen"), 20);
}

#[test]
fn diagnostics_count_particles_and_time_every_set() {
    let (mut game, _) = unseen(FIRE, WhenUnseen::Sleep);
    game.add_plugins(ParticleDiagnosticsPlugin);
    game.play(&single("count: 7", "", ""));
    let alive = game.frames(2, 60.0).alive() as f64;
    let store = game.world().resource::<DiagnosticsStore>();
    let value = |path| store.get(&path).unwrap().value().unwrap();
    assert_eq!(value(ParticleDiagnosticsPlugin::ALIVE), alive);
    assert_eq!(value(ParticleDiagnosticsPlugin::ASLEEP), alive - 7.0);
    for set in ParticleSystems::ALL {
        assert!(value(ParticleDiagnosticsPlugin::time_in(set)) > 0.0, "{set:?}");
    }
}
