//! Which attractor a particle finds, and what that does to it.

use super::*;

/// Its velocity turns to its attractor within a tick.
fn seeker(settings: &str) -> Class {
    class("HasAttractor HasDamageOwner HasVelocity")
        .and(settings)
        .on("Update", "AttractHoming(99999,0,0)")
}

#[track_caller]
fn assert_aims(game: &mut Game, way: Vec3) {
    assert_near(game.ticks(2).velocity_of("it").normalize(), way.normalize(), 1e-2);
}

#[test]
fn each_target_has_its_own_candidates() {
    for (settings, way) in [
        ("Target=None", Vec3::Y),
        ("Target=AllCharacters", Vec3::X),
        ("Target=Characters", Vec3::Z),
        ("Target=Hostiles", Vec3::NEG_X),
        ("Target=Hostiles MaxDistance=25", Vec3::Y),
        ("Target=Tag Class=vent", Vec3::NEG_Z),
    ] {
        let mut game = shoot(Vec3::Y, seeker(settings), &[]);
        game.owner_at(Vec3::X * 10.0);
        game.character_at(Vec3::Z * 20.0, 0);
        game.character_at(Vec3::X * -30.0, 1);
        game.spawn((EffectTag::new("vent"), Transform::from_xyz(0.0, 0.0, -4.0)));
        assert_aims(&mut game, way);
    }
}

#[test]
fn a_particle_attracts_by_its_class_or_as_a_link() {
    for (settings, way) in [("Target=Class Class=mark", Vec3::Z), ("Target=Link", Vec3::NEG_X)] {
        let root = class("").emitter("mark", &format!("{ONCE} Position=Offset(5,0,5)"));
        let root = root.emitter("it", "LinkTo=this Position=Offset(5,0,0) Speed=Uniform(1)");
        let root = root.on("Pulse", "EmitParticles(1,1)");
        let mut game = play(&[("root", root), ("it", seeker(settings)), ("mark", mark())]);
        assert_aims(game.ticks(2).after("Pulse"), way);
    }
}

#[test]
fn the_angle_selector_prefers_what_is_ahead_and_rejects_what_is_far_off() {
    let (ahead, aside, behind) = (Vec3::Y * 40.0, vec3(10.0, 20.0, 0.0), Vec3::Y * -5.0);
    for (settings, way) in [
        ("Selector=Distance", behind),
        ("Selector=Angle", ahead),
        ("Selector=Angle AngleSelectMax=90", aside),
        ("Selector=Angle AngleSelectWeight=1 MaxAngle=20", ahead),
    ] {
        let mut game = shoot(Vec3::Y, seeker("Target=Characters").and(settings), &[]);
        [ahead, aside, behind].into_iter().for_each(|place| _ = game.character_at(place, 1));
        assert_aims(&mut game, way);
    }
}

#[test]
fn a_wall_hides_a_candidate_only_if_the_class_says_so() {
    for (settings, way) in [("", Vec3::X), ("DontAttractThroughWalls", Vec3::Z)] {
        let mut game = shoot(Vec3::Y, seeker("Target=Characters").and(settings), &[]);
        game.sheet_at(5.0, default());
        game.character_at(Vec3::X * 10.0, 1);
        game.character_at(Vec3::Z * 20.0, 1);
        assert_aims(&mut game, way);
    }
}

#[test]
fn find_attractor_searches_at_its_interval_or_only_while_it_has_none() {
    for (delay, last) in [(0.0, Vec3::X), (0.5, Vec3::Z)] {
        let it = seeker("Target=Characters").on("Update", &format!("FindAttractor({delay})"));
        let mut game = shoot(Vec3::Y, it.on("NewAttractor", "Hide"), &[]);
        assert!(!game.ticks(2).is_hidden());
        game.character_at(Vec3::X * 20.0, 1);
        assert_eq!(game.ticks(20).is_hidden(), delay == 0.0);
        assert!(game.ticks(22).is_hidden());
        game.character_at(Vec3::Z * 10.0, 1);
        assert_aims(game.ticks(45), last);
    }
}

/// The velocity after one tick, with an attractor at (30, 40, 0).
fn pulled(velocity: Vec3, action: &str) -> Vec3 {
    let mut game =
        shoot(velocity, class("HasAttractor Target=Characters").on("Update", action), &[]);
    game.character_at(vec3(30.0, 40.0, 0.0), 1);
    game.ticks(1).velocity_of("it")
}

#[test]
fn attract_gravity_and_spring_add_a_capped_pull_in_each_step() {
    for (action, expected) in [
        ("AttractGravity(5,1,0)", vec3(6.0, 8.0, 0.0)),
        ("AttractGravity(5,0.1,0)", vec3(3.0, 4.0, 0.0)),
        ("AttractGravity(5,1,1)", vec3(6.0, 0.0, 0.0)),
        ("AttractSpring(20,99,20)", vec3(6.0, 8.0, 0.0)),
        ("AttractSpring(20,5,20)", vec3(3.0, 4.0, 0.0)),
        ("AttractSpring(20,5,80)", vec3(-6.0, -8.0, 0.0)),
    ] {
        assert_near(pulled(Vec3::ZERO, action), expected, 1e-2);
    }
}

#[test]
fn attract_homing_turns_no_faster_than_its_rate() {
    let turned = pulled(Vec3::Z, "AttractHoming(1800,0,0)");
    assert_near(turned, vec3(0.3, 0.4, 0.75f32.sqrt()), 1e-3);
    assert_near(
        pulled(vec3(0.0, -2.0, 1.0), "AttractHoming(9999,0,1)"),
        vec3(1.0, -2.0, 0.0),
        1e-3,
    );
}

/// A root that seeks characters, with two of them unless it is to find `none`.
fn launcher(fields: &str, it: Class, finds: bool) -> Game {
    let root = class("HasAttractor Target=Characters")
        .emitter("it", &format!("Speed=Uniform(1) {fields}"));
    let mut game = play(&[("root", root.on("Pulse", "EmitParticles(0,1)")), ("it", it)]);
    if finds {
        game.character_at(Vec3::X * 10.0, 1);
        game.character_at(Vec3::Z * 20.0, 1);
    }
    game.ticks(1);
    game
}

#[test]
fn an_emitter_shares_the_candidates_as_its_flags_say() {
    for (flags, finds, count, sum) in [
        ("", true, 2, vec3(2.0, 0.0, 0.0)),
        ("", false, 2, vec3(0.0, 2.0, 0.0)),
        ("CycleAttractors", true, 2, vec3(1.0, 0.0, 1.0)),
        ("OnePerAttractor", true, 4, vec3(2.0, 0.0, 2.0)),
        ("OnePerAttractor", false, 0, Vec3::ZERO),
        ("OnePerAttractor AtLeastOne", false, 2, vec3(0.0, 2.0, 0.0)),
    ] {
        let mut game = launcher(&format!("Direction=Attractor() {flags}"), mark(), finds);
        let velocities = game.after("Pulse").after("Pulse").each::<Velocity>("it");
        assert_eq!(velocities.len(), count, "{flags}");
        assert_near(velocities.iter().map(|it| it.0 * 10.0).sum(), sum, 1e-3);
    }
}

#[test]
fn a_child_takes_the_candidate_that_it_was_given_or_its_parents() {
    for (target, sum) in
        [("EmittedTowards", vec3(1.0, 0.0, 1.0)), ("ParentAttractor", Vec3::X * 2.0)]
    {
        let mut game = launcher("OnePerAttractor", seeker(&format!("Target={target}")), true);
        let velocities = game.after("Pulse").ticks(1).each::<Velocity>("it");
        assert_near(velocities.iter().map(|it| it.0 * 10.0).sum(), sum, 1e-2);
    }
}

#[test]
fn the_attractor_rate_fires_at_the_polls_that_find_it_recharged() {
    for (rate, finds, born) in
        [("0.2,0.1", true, 5), ("0.25,0.1", true, 4), ("0.25,0", true, 4), ("0,0", false, 0)]
    {
        let mut game = launcher(&format!("InitiallyOn Rate=Attractor({rate})"), mark(), finds);
        assert_eq!(game.ticks(58).born("it"), born, "{rate}");
    }
}
