//! Links between particles, and when a broken one is noticed.

use super::*;

/// `parent` flies along +X, a unit a tick, and `it` is linked to it. `Pulse` kills the parent.
fn linked(parent: Class, it: Class) -> Game {
    let parent = parent.and("HasVelocity").emitter("it", &format!("{ONCE} LinkTo=this"));
    let gun =
        class("").emitter("parent", &format!("{ONCE} Direction=Offset(1,0,0) Speed=Uniform(60)"));
    play(&[
        ("gun", gun),
        ("parent", parent.on("Update", "MoveLine").on("Pulse", "Die")),
        ("it", it.on("BrokenLink", "Hide")),
        ("mark", class("LockPositionToLink")),
    ])
}

#[test]
fn a_locked_particle_follows_its_link_and_notices_its_death() {
    let mut game = linked(class(""), class("LockPositionToLink"));
    assert_near(game.ticks(10).place_of("it"), Vec3::X * 10.0, 1e-2);
    assert!(!game.is_hidden() && game.after("Pulse").ticks(1).is_hidden());
}

#[test]
fn a_locked_particle_spirals_round_its_link() {
    let it = class("LockPositionToLink HasPositionOffset").variables("a=0");
    let mut game = linked(class(""), it.on("Update", "MoveSpiral(a,2,360)"));
    assert_near(game.ticks(15).place_of("it"), vec3(15.0, 0.0, 2.0), 1e-2);
}

#[test]
fn any_other_notices_only_as_a_contrail_or_at_check_link() {
    let mut game = linked(class(""), class("").on("Stop", "CheckLink"));
    assert!(!game.ticks(2).after("Stop").after("Pulse").ticks(5).is_hidden());
    assert!(game.after("Stop").is_hidden());
    let mut game = linked(class(""), class("DisplayType=Contrail HasContrailData"));
    assert!(game.ticks(2).after("Pulse").ticks(1).is_hidden());
}

#[test]
fn stop_link_leaves_it_where_it_is() {
    let mut game = linked(class(""), class("LockPositionToLink").on("Stop", "StopLink"));
    let place = game.ticks(10).after("Stop").place_of("it");
    assert!(game.is_hidden() && place.x > 9.9);
    assert_eq!(game.ticks(10).place_of("it"), place);
}

#[test]
fn break_link_frees_those_that_are_linked_to_it() {
    let mut game = linked(class("").on("Stop", "BreakLink"), class("").on("Update", "CheckLink"));
    assert!(!game.ticks(5).is_hidden() && game.after("Stop").ticks(1).is_hidden());
    assert_eq!(game.count_of("parent"), 1);
}

#[test]
fn a_child_may_be_linked_to_its_parents_link() {
    let handing_on = [
        class("").emitter("mark", &format!("{ONCE} LinkTo=link")),
        class("").emitter("mark", "").on("Create", "ChangeClass(0)"),
    ];
    for it in handing_on {
        let mut game = linked(class(""), it);
        assert_near(game.ticks(10).place_of("mark"), Vec3::X * 10.0, 1e-2);
        assert_near(game.place_of("it"), Vec3::ZERO, 1e-2);
    }
}

#[test]
fn a_child_may_be_linked_to_the_newest_of_an_emitter() {
    let root = class("").emitter("mark", &format!("{ONCE} Position=Offset(0,0,7)"));
    let root = root.emitter("it", &format!("{ONCE} LinkTo=0"));
    let mut game = play(&[("root", root), ("mark", mark()), ("it", class("LockPositionToLink"))]);
    assert_near(game.ticks(3).place_of("it"), Vec3::Z * 7.0, 1e-3);
}
