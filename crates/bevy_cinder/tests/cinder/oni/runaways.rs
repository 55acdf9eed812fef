//! Effects that would never end, or never stop growing.

use bevy_cinder::{effect::Rate, sim::MAX_SELF_DESCENDED};

use super::*;

/// The one limit that was met, which must be by `it`.
fn limit_met(game: &Game) -> String {
    let classes = game.world().resource::<ParticleClasses>().iter();
    let met: Vec<_> = classes.filter_map(|it| Some((it.name(), it.limit_met()?))).collect();
    let [("it", limit)] = met[..] else { panic!("{met:?}") };
    limit.to_owned()
}

#[test]
fn a_class_that_emits_itself_stops_at_a_limit() {
    let mut game =
        alone(class("Invisible").emitter("it", "InitiallyOn Copies=40 Rate=Continous(9)"));
    assert!(game.ticks(3).entities().len() <= MAX_SELF_DESCENDED + 1);
    assert!(limit_met(&game).contains("its own descendant"));
}

#[test]
fn an_event_that_raises_itself_runs_once() {
    let it = class("").emitter("mark", "").on("Explode", "EmitParticles(0,1) Explode");
    let mut game = play(&[("it", it.on("Create", "Explode")), ("mark", mark())]);
    assert_eq!(game.ticks(2).born("mark"), 1);
    assert!(limit_met(&game).contains("`Explode` raises itself"));

    let fading = class("Alpha=0").on("Create", "Die").on("Die", "FadeOut(1)");
    assert_eq!(alone(fading).ticks(2).alive(), 0);
}

#[test]
fn an_instant_emitter_with_no_threshold_is_switched_off() {
    let it = class("").emitter("mark", "InitiallyOn Rate=Instant()");
    let mut game = play(&[("it", it), ("mark", class("Invisible Decorative Lifetime=0.02"))]);
    assert_eq!(
        (game.ticks(1).born("mark"), game.ticks(90).born("mark")),
        (100, Rate::RAPID.into())
    );
    assert!(limit_met(&game).contains("switched off"));
}

#[test]
fn an_instant_emitter_that_only_an_action_fires_meets_no_limit() {
    let it = class("").emitter("", "Rate=Instant()").on("Update", "EmitParticles(0,4000)");
    let mut game = alone(it);
    let mut classes = game.ticks(3).world().resource::<ParticleClasses>().iter();
    assert!(classes.all(|class| class.limit_met().is_none()));
}
