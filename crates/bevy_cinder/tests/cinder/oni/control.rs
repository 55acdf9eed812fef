//! Events, and the actions that end lives, switch others and work emitters.

use super::*;

#[test]
fn each_event_of_the_host_runs_its_own_list() {
    let events = [
        "Pulse",
        "Stop",
        "Start",
        "BackgroundFxStart",
        "BackgroundFxStop",
        "DelayStart",
        "DelayStop",
    ];
    let it = (1..).zip(events).fold(class("Scale=x").variables("x=0"), |it, (x, event)| {
        it.on(event, &format!("SetVariable(x,{x})"))
    });
    let mut game = alone(it);
    for (x, event) in (1..).zip(events) {
        game.ticks(1).change_player(|player| player.send(event));
        assert_close(game.ticks(1).oni_scale(), x as f32);
    }
}

#[test]
fn die_runs_the_die_list_and_ends_its_own() {
    let it = class("").emitter("mark", "").on("Die", "EmitParticles(0,1)");
    let mut game = play(&[("it", it.on("Pulse", "Die EmitParticles(0,5)")), ("mark", mark())]);
    game.ticks(1).after("Pulse");
    assert_eq!((game.count_of("it"), game.born("mark")), (0, 1));
}

#[test]
fn set_lifetime_gives_new_life_and_zero_has_no_end() {
    let mut game = alone(class("Lifetime=0.1").on("Create", "SetLifetime(0.51)"));
    assert_eq!((game.ticks(29).alive(), game.ticks(1).alive()), (1, 0));
    for time in ["0", "x"] {
        let it =
            class("Lifetime=0.1").variables("x=0").on("Create", &format!("SetLifetime({time})"));
        assert_eq!(alone(it).ticks(60).alive(), 1);
    }
}

#[test]
fn show_and_hide_leave_its_emitters_running() {
    let it = class("InitiallyHidden").emitter("mark", "InitiallyOn Rate=Continous(0.1)");
    let mut game = play(&[("it", it.on("Pulse", "Show").on("Stop", "Hide")), ("mark", mark())]);
    assert!(game.ticks(10).is_hidden() && game.born("mark") == 2);
    assert!(!game.after("Pulse").is_hidden() && game.after("Stop").is_hidden());
}

#[test]
fn stop_and_explode_run_their_events() {
    for event in ["Stop", "Explode"] {
        let mut game = alone(class("").on("Pulse", event).on(event, "Hide"));
        assert!(!game.ticks(1).is_hidden() && game.after("Pulse").is_hidden());
    }
}

#[test]
fn switches_turn_an_update_action_on_and_off() {
    // `t` counts the ticks, and `x` those in which action 2 is on.
    for (switch, ticks) in [
        ("EnableNow(2)", 30.0),
        ("DisableNow(2)", 0.0),
        ("EnableAbove(2,t,20.5)", 10.0),
        ("EnableBelow(2,t,20.5)", 20.0),
        ("EnableAtTime(2,0.59)", 6.0),
        ("DisableAtTime(2,0.59)", 24.0),
    ] {
        let it = class("Lifetime=1 Scale=x").variables("x=0 t=0").on("Create", "DisableNow(2)");
        let actions = format!("AnimateLinear(t,60) {switch} AnimateLinear(x,60)");
        assert_close(alone(it.on("Update", &actions)).ticks(30).oni_scale(), ticks);
    }
}

#[test]
fn an_action_that_disables_itself_and_another_runs_that_once() {
    let it = class("Scale=x").variables("x=0");
    let it = it.on("Update", "AnimateLinear(x,60) DisableNow(0) DisableNow(2)");
    assert_close(alone(it.on("Pulse", "EnableNow(0)")).ticks(9).oni_scale(), 1.0);
}

#[test]
fn stop_if_slow_ends_the_list() {
    let is_hidden = |speed: f32| {
        shoot(Vec3::X * speed, class("").on("Update", "StopIfSlow(5) Hide"), &[])
            .ticks(1)
            .is_hidden()
    };
    assert_eq!([4.0, 6.0].map(is_hidden), [false, true]);
}

#[test]
fn emit_activate_begins_again_and_emit_deactivate_stops() {
    let fields = "IncreaseParticleCount TurnOffAtTreshold TurnOffTreshold=3 Rate=Continous(0.1)";
    let it = class("").emitter("mark", fields).on("Pulse", "EmitActivate(0)");
    let mut game = play(&[("it", it.on("Stop", "EmitDeactivate(0)")), ("mark", mark())]);
    assert_eq!(game.ticks(30).born("mark"), 0);
    assert_eq!(game.after("Pulse").ticks(60).born("mark"), 3);
    assert_eq!(game.after("Pulse").after("Stop").ticks(60).born("mark"), 4);
}

#[test]
fn emit_particles_fires_an_emitter_that_is_off() {
    let it = class("").emitter("mark", "Copies=2").on("Pulse", "EmitParticles(0,3.9)");
    assert_eq!(
        play(&[("it", it), ("mark", mark())]).ticks(1).after("Pulse").ticks(9).born("mark"),
        6
    );
}

#[test]
fn change_class_hands_on_its_place_and_velocity_and_not_the_emitters() {
    let it = class("").emitter("mark", "Copies=5 Position=Offset(9,9,9) Speed=Uniform(50)");
    let it = it.on("Update", "MoveLine").on("Pulse", "ChangeClass(0)");
    let mut game = shoot(Vec3::X * 6.0, it, &[("mark", mark())]);
    assert_near(game.ticks(10).after("Pulse").place_of("mark"), Vec3::X, 1e-3);
    assert_near(game.velocity_of("mark"), Vec3::X * 6.0, 1e-3);
    assert_eq!(game.count_of("it"), 1);
}

#[test]
fn only_the_last_emitted_is_killed_or_exploded() {
    let root = class("").emitter("mark", &format!("{ONCE} TurnOffTreshold=3"));
    let root = root.on("Pulse", "ExplodeLastEmitted(0)").on("Stop", "KillLastEmitted(0)");
    let mut game = play(&[("root", root), ("mark", mark().on("Explode", "Hide"))]);
    let hidden = |game: &mut Game| {
        let marks = game.ticks(1).each::<Particle>("mark");
        (marks.iter().filter(|mark| mark.is_hidden()).count(), marks.len())
    };
    assert_eq!(hidden(game.ticks(1).after("Pulse")), (1, 3));
    assert_eq!(hidden(game.after("Stop")), (0, 2));
}

#[test]
fn super_ball_trigger_explodes_a_late_child_at_once_and_an_early_one_at_its_hit() {
    let root =
        class("").emitter("it", &format!("{ONCE} Direction=Offset(1,0,0) Speed=Uniform(10)"));
    let it = class("HasVelocity CollideWithWalls").on("Update", "MoveLine").on("Explode", "Hide");
    let classes =
        [("root", root.on("Pulse", "SuperBallTrigger(0,0.5)")), ("it", it.on("HitWall", "Die"))];
    let triggered = |ticks| {
        let mut game = play(&classes);
        game.sheet_at(10.0, default());
        game.ticks(ticks).after("Pulse").ticks(1);
        game
    };
    assert!(triggered(40).is_hidden());
    let mut early = triggered(10);
    assert!(!early.ticks(40).is_hidden() && early.ticks(20).is_hidden());
}
