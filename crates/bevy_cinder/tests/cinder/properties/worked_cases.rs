//! The format's twelve worked cases.

use std::collections::BTreeSet;

use super::*;

#[test]
fn case_1_a_heal_applies_when_its_delay_has_passed() {
    let (mut game, orc, fountain) = Game::at_the_fountain();
    let sets: Vec<_> = game.world().resource::<Rules>().sets().iter().map(Set::name).collect();
    assert_eq!(sets, ["orc", "fountain"]);
    assert_eq!(game.ask("heal", orc, fountain), Outcome::Pending);
    assert_eq!((game.pass(999), game.int(orc, "health")), (vec![], 70));
    assert_eq!(game.pass(1), [Outcome::Applied]);
    assert_eq!((game.int(orc, "health"), game.int(fountain, "stock")), (90, 1));
}

#[test]
fn case_2_healing_stops_at_full_health_and_at_an_empty_fountain() {
    let (mut game, orc, fountain) = Game::at_the_fountain();
    for _ in 0..2 {
        game.ask("heal", orc, fountain);
        game.pass(1000);
    }
    assert_eq!((game.int(orc, "health"), game.int(fountain, "stock")), (100, 0));
    assert_eq!(game.ask("heal", orc, fountain), Outcome::Refused { requirement: 0 });
}

#[test]
fn case_3_pending_interactions_reserve_nothing() {
    let (mut game, orc, fountain) = Game::at_the_fountain();
    (0..3).for_each(|_| assert_eq!(game.ask("heal", orc, fountain), Outcome::Pending));
    assert_eq!(game.pass(1000), vec![Outcome::Applied; 3]);
    assert_eq!((game.int(orc, "health"), game.int(fountain, "stock")), (100, -1));
}

#[test]
fn case_4_an_heir_is_healed_and_a_removal_cancels() {
    let chief = r#"<PropertySet name="this" extends="orc"><Property name="maxHealth" value="200"/></PropertySet>"#;
    let mut game = Game::ruled_by(&[("chief.xml", chief), ("fountain.xml", FOUNTAIN)]);
    let [chief, fountain] = game.create(["chief", "fountain"]);
    assert_eq!(game.int(chief, "health"), 170);
    game.ask("heal", chief, fountain);
    game.pass(1000);
    assert_eq!(game.int(chief, "health"), 190);

    let [chief, fountain] = game.create(["chief", "fountain"]);
    game.ask("heal", chief, fountain);
    game.pass(500);
    game.world_mut().despawn(chief);
    assert_eq!(game.pass(0), [Outcome::Cancelled]);
    assert_eq!((game.pass(1000), game.int(fountain, "stock")), (vec![], 2));
}

#[test]
fn case_5_arithmetic() {
    for (formula, expected) in [
        ("2 + 3 * 4", "14"),
        ("7 / 2", "3"),
        ("-7 / 2", "-3"),
        ("-7 % 3", "-1"),
        ("7 / 2.0", "3.5"),
        ("10 - 3 - 2", "5"),
        ("'lv' + 3", "lv3"),
    ] {
        assert_eq!(evaluate(functions(), "string", formula), Ok(expected.into()), "{formula}");
    }
}

#[test]
fn case_6_random_draws_leave_out_the_upper_bound() {
    let mut game = Game::with_rules(
        r#"<PropertySet name="it">
          <Property name="plain" value="Random(3, 8)"/>
          <Property name="name" type="string" value="GenerateName(Random(3, 8))"/>
          <Property name="spread" value="Random(Return3And10())"/>
        </PropertySet>"#,
    );
    (0..10_000).for_each(|_| _ = game.create(["it"]));
    let all = game.all::<Properties>();
    let seen = |of: fn(&Properties) -> i32| all.iter().map(of).collect::<BTreeSet<_>>();
    assert_eq!(seen(|it| it.int("plain").unwrap()), (3..=7).collect());
    assert_eq!(seen(|it| it.get("name").unwrap().to_string().len() as i32), (3..=7).collect());
    assert_eq!(seen(|it| it.int("spread").unwrap()), (3..=9).collect());
}

#[test]
fn case_7_the_first_pop_is_the_first_argument() {
    for (formula, expected) in
        [("Sub(10, 3)", 7), ("Sub(Return3And10())", -7), ("Clamp(12, Return3And10())", 10)]
    {
        assert_eq!(evaluate(functions(), "int", formula), Ok(expected.into()), "{formula}");
    }
}

#[test]
fn case_8_wrong_calls_do_not_load() {
    for (formula, cause) in [
        ("Random(Return3And10(), 5)", "`Random` takes 2 arguments, and is given 3"),
        (
            "Return3And10() + 1",
            "`Return3And10` gives 2 results, so it can only be an argument of a call",
        ),
        ("Min(1, 2", "expected `)`, but the formula ends"),
    ] {
        let xml = format!(
            r#"<PropertySet name="it"><Property name="x" value="{formula}"/></PropertySet>"#
        );
        assert_eq!(link("a.xml", &xml).0.err().unwrap().message, cause);
    }
}

#[test]
fn case_9_modifiers_see_earlier_writes_and_a_failure_undoes_them() {
    let two = r#"<Modifier target="a" value="b"/><Modifier target="b" value="a + 10"/>"#;
    let mut game = Game::with_rules(&format!(
        r#"<PropertySet name="it">
          <Property name="a" value="1"/><Property name="b" value="2"/>
          <Interaction name="two" with="it">{two}</Interaction>
          <Interaction name="three" with="it">{two}<Modifier target="a" value="1 / (b - 12)"/></Interaction>
        </PropertySet>"#
    ));
    let [actor, first, second] = game.create(["it"; 3]);
    assert_eq!(game.ask("two", actor, first), Outcome::Applied);
    assert_eq!((game.int(first, "a"), game.int(first, "b")), (2, 12));
    assert_eq!(error_of(game.ask("three", actor, second)), "division by zero");
    assert_eq!((game.int(second, "a"), game.int(second, "b")), (1, 2));
}

#[test]
fn case_10_a_raw_less_than_loads_with_a_warning() {
    let xml = r#"<PropertySet name="machine">
<Property name="stock" value="3"/><Property name="maxstock" value="5"/>
<Interaction name="restock" with="machine">
<Requirement check="machine.stock < machine.maxstock"/>
<Modifier target="machine.stock" value="machine.maxstock + 1"/>
</Interaction></PropertySet>"#;
    let [warning] = &link("a.xml", xml).1[..] else { panic!("expected one warning") };
    assert_eq!(warning.message, "a raw `<` is not valid XML; write `&lt;`");
    assert_eq!(line_and_column(warning), (4, 35));
    let mut game = Game::ruled_by(&[("a.xml", xml)]);
    let [actor, machine] = game.create(["machine"; 2]);
    assert_eq!(
        (game.ask("restock", actor, machine), game.int(machine, "stock")),
        (Outcome::Applied, 6)
    );
    assert_eq!(game.ask("restock", actor, machine), Outcome::Refused { requirement: 0 });
}

#[test]
fn case_11_this_is_the_innermost_container() {
    let xml = r#"<Container name="this"><Container name="b"><Container name="this">
        <PropertySet name="this"/><PropertySet name="thistle"/>
    </Container></Container></Container>"#;
    let file = PropertyFile::parse("rules/a.xml", xml.as_bytes(), &mut Vec::new()).unwrap();
    assert_eq!(file.containers(), ["a", "b", "b"]);
    let rules = link("rules/a.xml", xml).0.unwrap();
    assert_eq!(rules.sets().iter().map(Set::name).collect::<Vec<_>>(), ["b", "thistle"]);
}

#[test]
fn case_12_typographic_quotes_are_named() {
    let xml =
        "<PropertySet name=\"it\">\n<Property name=”n” type=”int” value=”10″/>\n</PropertySet>";
    let error = link("a.xml", xml).0.err().unwrap();
    assert_eq!(error.message, "`”` (U+201D) is a typographic quote; type `\"` instead");
    assert_eq!(line_and_column(&error), (2, 16));
}
