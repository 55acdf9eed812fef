//! Figures that are worked out from the game's rules.

use super::*;

#[test]
fn a_fall_depends_on_the_order_of_its_actions() {
    for (actions, y) in [
        ("MoveGravity(1) MoveLine", -49.8167),
        ("MoveLine MoveGravity(1)", -48.1833),
        ("MoveGravity(1)", 0.0),
    ] {
        let mut game = alone(class("HasVelocity").on("Update", actions));
        assert_close(game.ticks(60).velocity_of("it").y, -98.0);
        assert_close(game.place_of("it").y, y);
    }
}

#[test]
fn move_resistance_takes_only_the_speed_above_its_minimum() {
    let mut game = shoot(Vec3::X * 10.0, class("").on("Update", "MoveResistance(2,1)"), &[]);
    assert_close(game.ticks(30).velocity_of("it").x, 4.3109);
}

#[test]
fn move_drift_closes_on_its_top_speed_and_loses_the_rest() {
    let mut game = shoot(Vec3::X * 4.0, class("").on("Update", "MoveDrift(1,10,2,0,2,0,1)"), &[]);
    assert_near(game.ticks(60).velocity_of("it"), vec3(0.5413, 6.3212, 0.0), 1e-3);
}

#[test]
fn life_ends_below_a_tick_unless_the_lifetime_list_has_an_action() {
    let mut game = alone(class("Lifetime=0.51"));
    assert_eq!((game.ticks(29).alive(), game.ticks(1).alive()), (1, 0));
    let mut game = alone(class("Lifetime=0.51").on("Lifetime", "Hide"));
    assert!(!game.ticks(29).is_hidden() && game.ticks(1).is_hidden());
    assert_eq!(game.ticks(600).alive(), 1);
}

#[test]
fn fade_out_falls_from_the_present_alpha_whatever_that_does() {
    let it = class("Alpha=a").variables("a=0.8").on("Create", "FadeOut(0.5)");
    let mut game = alone(it.on("Update", "SetVariable(a,0.1)"));
    assert_close(game.ticks(15).one::<Tint>("it").w, 0.4);
    assert_eq!(game.ticks(15).alive(), 0);
}

#[test]
fn enable_at_time_goes_by_the_life_that_is_left() {
    let mut game = alone(class("Lifetime=3").on("Update", "EnableAtTime(1,1) Hide"));
    assert!(!game.ticks(114).is_hidden() && game.ticks(12).is_hidden());
}

/// It has an `Update` list, so firings cut its ticks.
fn emitting(fields: &str) -> [(&'static str, Class); 2] {
    [("it", class("").emitter("mark", fields).on("Update", "Show")), ("mark", mark())]
}

#[test]
fn an_instant_emitter_makes_its_whole_burst_in_the_first_tick() {
    let burst = format!("{ONCE} TurnOffTreshold=10 Copies=3");
    let mut game = play(&emitting(&burst));
    assert_eq!((game.ticks(1).born("mark"), game.ticks(60).born("mark")), (30, 30));

    let (mut game, effect) = loaded(&emitting(&format!("{burst} Probability=0.5")));
    let players = (0..1000).map(|seed| EffectPlayer::new(effect.clone()).with_seed(seed));
    game.world_mut().spawn_batch(players);
    let mean = game.ticks(2).born("mark") as f32 / 1000.0;
    assert!((mean - 15.0).abs() < 0.5, "{mean}");
}

#[test]
fn a_continuous_emitter_fires_at_once_and_then_at_each_interval() {
    let marks = play(&emitting("InitiallyOn Rate=Continous(0.25)")).ticks(54).particles("mark");
    assert_eq!(marks.len(), 4);
    for (mark, birth) in marks.iter().zip([0.0, 0.25, 0.5, 0.75]) {
        assert!((0.9 - mark.age - birth).abs() < 1e-4, "{}", mark.age);
    }
}

#[test]
fn a_ring_spaces_its_copies_evenly() {
    let ring = format!("{ONCE} Copies=4 Direction=Ring(90,0) Speed=Uniform(5)");
    let velocities = play(&emitting(&ring)).ticks(1).each::<Velocity>("mark");
    assert_eq!(velocities.len(), 4);
    for (velocity, way) in velocities.iter().zip([Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z]) {
        assert_near(velocity.0, way * 0.5, 1e-5);
    }
}

#[test]
fn a_bell_curve_has_the_games_quantiles_and_a_cycle_follows_the_games_clock() {
    let root = class("").emitter("it", &format!("{ONCE} Copies=20000"));
    let it = class("Scale=x").variables("x=1.8±0.3");
    let sizes = play(&[("root", root), ("it", it)]).ticks(1).each::<Size>("it");
    // A draw of -0.55, from between -0.999 and 0.999, gives 1.5726.
    let share = sizes.iter().filter(|size| size.x * 5.0 < 1.5726).count() as f32 / 20000.0;
    assert!((share - 0.2247).abs() < 0.01, "{share}");

    let (mut game, effect) = loaded(&[("it", class("Scale=2~360"))]);
    game.ticks(100).spawn(EffectPlayer::new(effect));
    assert!((game.ticks(170).oni_scale() - 90.0).abs() < 0.01, "{}", game.oni_scale());
}

#[test]
fn a_bounce_scales_the_whole_velocity_and_a_shortened_beam_is_cut() {
    let it = class("CollideWithWalls").on("Update", "MoveLine").on("HitWall", "Bounce(0.5,0.9)");
    let mut game = shoot(vec3(3.0, -4.0, 0.0), it, &[]);
    game.floor(-0.1);
    assert_near(game.ticks(20).velocity_of("it"), vec3(1.5, 2.0, 0.0), 1e-3);

    let mut game = alone(class("HasOrientation DisplayType=Beam Scale=2 XOffset=-1 XShorten=0.25"));
    let (crop, width) = (game.ticks(1).one::<Cropping>("it"), game.oni_scale() * 2.0);
    let mut classes = game.world().resource::<ParticleClasses>().iter();
    let pivot = classes.find_map(|class| class.look()).unwrap().pivot.0;
    let us = [crop.left, 1.0 - crop.right];
    assert_eq!((us, us.map(|u| (u - 0.5 - pivot) * width)), ([0.25, 1.0], [-3.0, 0.0]));
}
