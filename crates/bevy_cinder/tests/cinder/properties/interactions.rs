//! Which interaction runs, on whom, and when.

use bevy::ecs::system::RunSystemOnce;

use super::*;

/// An interaction `use` that writes a number into `ran` of its declaring side.
fn numbered(number: i32, with: &str, more: &str) -> String {
    format!(
        r#"<Interaction name="use" with="{with}">{more}<Modifier target="ran" value="{number}"/></Interaction>"#
    )
}

const THING: &str = r#"<PropertySet name="thing"><Property name="ran" value="0"/></PropertySet>"#;

#[test]
fn the_nearest_declaring_set_wins_and_then_the_nearest_with() {
    let mut game = Game::with_rules(&format!(
        r#"{THING}<PropertySet name="orc" extends="thing"/><PropertySet name="chief" extends="orc"/>
        <PropertySet name="well" extends="thing">{}{}</PropertySet>
        <PropertySet name="spring" extends="well">{}</PropertySet>
        <PropertySet name="puddle" extends="well"/>
        <PropertySet name="dry" extends="well">{}</PropertySet>"#,
        numbered(1, "orc", ""),
        numbered(2, "chief", ""),
        numbered(3, "orc", ""),
        numbered(
            4,
            "orc",
            r#"<Requirement check="true"/><Requirement check="false"/><Requirement check="1 / 0"/>"#
        ),
    ));
    for (sets, expected) in [
        (["orc", "well"], 1),
        (["chief", "well"], 2),
        (["chief", "spring"], 3),
        (["chief", "puddle"], 2),
    ] {
        let [actor, target] = game.create(sets);
        assert_eq!(
            (game.ask("use", actor, target), game.int(target, "ran")),
            (Outcome::Applied, expected)
        );
    }
    let [orc, dry, thing] = game.create(["orc", "dry", "thing"]);
    assert_eq!(game.ask("use", orc, dry), Outcome::Refused { requirement: 1 });
    let nobody = game.spawn(());
    for (name, actor) in [("use", thing), ("abuse", orc), ("use", nobody)] {
        assert_eq!(game.ask(name, actor, dry), Outcome::NotFound);
    }
}

#[test]
fn names_find_their_sides_either_way_round() {
    let mut game = Game::with_rules(
        r#"<PropertySet name="thing"><Property name="log" type="string" value=""/></PropertySet>
        <PropertySet name="orc" extends="thing"/>
        <PropertySet name="chief" extends="orc"/>
        <Interaction name="use" with="orc" owner="chief">
          <Modifier target="actor.log" value="actor.log + 'A'"/>
          <Modifier target="target.log" value="target.log + 'T'"/>
          <Modifier target="orc.log" value="orc.log + 'w'"/>
          <Modifier target="chief.log" value="thing.log + 'd'"/>
          <Modifier target="log" value="log + '.'"/>
        </Interaction>"#,
    );
    for (sets, expected) in [
        (["orc", "chief"], ["Aw", "Td."]),
        (["chief", "orc"], ["Ad.", "Tw"]),
        (["chief", "chief"], ["Aw", "Td."]),
    ] {
        let [actor, target] = game.create(sets);
        game.ask("use", actor, target);
        assert_eq!(
            [actor, target].map(|it| game.instance(it).get("log").unwrap().to_string()),
            expected
        );
    }
    let [alone] = game.create(["chief"]);
    game.ask("use", alone, alone);
    assert_eq!(game.instance(alone).get("log"), Some(&"ATwd.".into()));
}

#[test]
fn what_an_heir_supplies_is_an_error_only_without_it() {
    let mut game = Game::with_rules(
        r#"<PropertySet name="orc"/>
        <PropertySet name="chief" extends="orc"><Property name="gold" value="5"/></PropertySet>
        <PropertySet name="rules"><Property name="gold" value="1"/></PropertySet>
        <Interaction name="tax" with="orc"><Modifier target="gold" value="gold + actor.gold"/></Interaction>
        <Interaction name="toll" with="orc"><Modifier target="chief.gold" value="0"/></Interaction>"#,
    );
    let [orc, chief, office] = game.create(["orc", "chief", "rules"]);
    assert_eq!(error_of(game.ask("tax", orc, office)), "`orc` has no property `gold`");
    assert_eq!(error_of(game.ask("toll", orc, office)), "no instance here is of the set `chief`");
    for name in ["tax", "toll"] {
        assert_eq!(game.ask(name, chief, office), Outcome::Applied);
    }
    assert_eq!((game.int(office, "gold"), game.int(chief, "gold")), (6, 0));
}

#[test]
fn a_failure_leaves_both_sides_untouched() {
    let writes = r#"<Modifier target="actor.ran" value="1"/><Modifier target="ran" value="2"/><Modifier target="ran" value="3"/>"#;
    for (attributes, body, cause) in [
        ("", r#"<Modifier target="ran" value="2147483647 + ran"/>"#, "overflow"),
        ("", r#"<Modifier target="ran" value="'text'"/>"#, "cannot hold a string"),
        ("", r#"<Modifier target="lost" value="1"/>"#, "has no property `lost`"),
        ("", r#"<Requirement check="1"/>"#, "expected a bool"),
        ("", r#"<Send event="Stop" check="1 / 0 > 0"/>"#, "division by zero"),
        (r#"delay="-1""#, "", "the delay is negative"),
    ] {
        let mut game = Game::with_rules(&format!(
            r#"{THING}<Interaction name="use" owner="thing" with="thing" {attributes}>{writes}{body}</Interaction>"#
        ));
        let pair = game.create(["thing"; 2]);
        let state = |game: &Game| {
            pair.map(|it| {
                (
                    game.int(it, "ran"),
                    game.world().entity(it).get_ref::<Properties>().unwrap().last_changed(),
                )
            })
        };
        let before = state(&game);
        let error = error_of(game.ask("use", pair[0], pair[1]));
        assert!(error.contains(cause), "{error}");
        assert_eq!(state(&game), before, "{cause}");
    }
}

#[test]
fn pending_ones_complete_by_due_time_and_then_by_start() {
    let mut game = Game::with_rules(&format!(
        r#"{THING}<Interaction name="use" owner="thing" with="thing" delay="hit.stun">
          <Modifier target="ran" value="10 * ran + hit.amount"/>
        </Interaction>"#
    ));
    let [it] = game.create(["thing"]);
    for (amount, stun, wait) in
        [(4.0, 300.0, 0), (2.0, 200.0, 100), (3.0, 100.0, 0), (1.0, 0.5, 0), (5.0, 1e30, 0)]
    {
        game.world_mut().write_message(Interact::new("use", it, it).with_hit(Hit {
            amount,
            stun,
            ..default()
        }));
        game.pass(0);
        game.pass(wait);
    }
    game.pass(1000);
    assert_eq!(game.int(it, "ran"), 1234);
}

#[test]
fn a_delay_runs_on_game_time() {
    let (mut game, orc, fountain) = Game::at_the_fountain();
    game.ask("heal", orc, fountain);
    game.world_mut().resource_mut::<Time<Virtual>>().pause();
    assert_eq!(game.pass(2000), []);
    let mut time = game.world_mut().resource_mut::<Time<Virtual>>();
    time.unpause();
    time.set_relative_speed(2.0);
    assert_eq!(game.pass(500), [Outcome::Applied]);
}

#[test]
fn a_command_asks_and_cancels() {
    let (mut game, orc, fountain) = Game::at_the_fountain();
    let [kept, late, early] =
        [(); 3].map(|()| game.world_mut().commands().interact("heal", orc, fountain));
    let cancel = |game: &mut Game, id| {
        game.world_mut().commands().cancel_interaction(id);
        game.world_mut().flush();
        game.update();
        let reports = game.messages::<InteractionReport>().into_iter();
        reports.map(|report| (report.request.id, report.outcome)).collect::<Vec<_>>()
    };
    assert_eq!(
        cancel(&mut game, early),
        [(kept, Outcome::Pending), (late, Outcome::Pending), (early, Outcome::Cancelled)]
    );
    assert_eq!(cancel(&mut game, late), [(late, Outcome::Cancelled)]);
    assert_eq!((game.pass(1000), game.int(fountain, "stock")), (vec![Outcome::Applied], 1));
    assert_eq!(cancel(&mut game, kept), []);
}

#[test]
fn replacing_an_instance_cancels_what_the_old_one_began() {
    let (mut game, orc, fountain) = Game::at_the_fountain();
    game.ask("heal", orc, fountain);
    game.world_mut().entity_mut(fountain).insert(Properties::new("fountain"));
    game.world_mut().write_message(Interact::new("heal", orc, fountain));
    assert_eq!(game.pass(0), [Outcome::Cancelled, Outcome::Pending]);
    assert_eq!(game.pass(1000), [Outcome::Applied]);
}

#[test]
fn testing_the_requirements_starts_nothing() {
    let (mut game, orc, fountain) = Game::at_the_fountain();
    let test = |game: &mut Game, name: &'static str| {
        game.world_mut()
            .run_system_once(move |it: Requirements| it.test(name, orc, fountain))
            .unwrap()
    };
    assert_eq!(
        (test(&mut game, "heal"), test(&mut game, "harm")),
        (Ok(()), Err(Outcome::NotFound))
    );
    assert_eq!((game.pass(0), game.pass(1000)), (vec![], vec![]));
    game.instance_mut(orc).set("health", 100).unwrap();
    assert_eq!(test(&mut game, "heal"), Err(Outcome::Refused { requirement: 1 }));
}
