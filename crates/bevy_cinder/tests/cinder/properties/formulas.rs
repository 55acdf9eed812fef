//! Operators, types and functions.

use super::*;

#[track_caller]
fn gives(kind: &str, formula: &str, expected: impl Into<Value>) {
    assert_eq!(evaluate(functions(), kind, formula), Ok(expected.into()), "{formula}");
}

#[track_caller]
fn fails_with(functions: PropertyFunctions, kind: &str, formula: &str, cause: &str) {
    let result = evaluate(functions, kind, formula);
    assert!(result.as_ref().is_err_and(|error| error.contains(cause)), "{formula}: {result:?}");
}

#[test]
fn operators_follow_the_types_of_their_operands() {
    gives("bool", "1 == 1.0 and 'a' != 'b' and not (true == false) and 2 >= 2", true);
    gives("bool", "false && 1 / 0 > 0 || true || 1 / 0 > 0", true);
    gives("float", "-7.5 % 2", -1.5);
    gives("string", "1 + 2 + 'a' + 0.5 + true", "3a0.5true");
    gives("int", "-2147483648 % -1", 0);
}

#[test]
fn storing_converts_numbers_and_prints_to_text() {
    gives("int", "-2.9", -2);
    gives("float", "3", 3.0);
    gives("string", "1 > 2", "false");
    fails_with(functions(), "int", "'3'", "type `int` cannot hold a string");
    fails_with(functions(), "bool", "1", "type `bool` cannot hold an int");
}

#[test]
fn the_built_in_functions() {
    gives("string", "Max(1, 2) / 4 + ' ' + Min(1, 2.0) / 4", "0 0.25");
    gives("int", "Abs(-3) + Clamp(-5, 10, 20) + If(false, 0, 100) + Random(1000, 1000)", 1113);
    gives("bool", "Random(1, 1.0000000000000002) == 1 and Abs(Random(-1e308, 1e308)) >= 0", true);
    gives("string", "GenerateName(0)", "");
    let name = evaluate(functions(), "string", "GenerateName(256)").unwrap().to_string();
    assert_eq!(name.len(), 256);
    for (place, letter) in name.chars().enumerate() {
        assert_eq!(
            (letter.is_ascii_uppercase(), "aeiou".contains(letter)),
            (place == 0, place % 2 == 1)
        );
    }
}

#[test]
fn what_has_no_answer_is_an_error() {
    for (formula, cause) in [
        ("2147483647 + 1", "overflow"),
        ("65536 * 65536", "overflow"),
        ("-2147483648 / -1", "overflow"),
        ("-(-2147483647 - 1)", "overflow"),
        ("Abs(-2147483648)", "overflow"),
        ("1e10", "overflow"),
        ("1 / 0", "division by zero"),
        ("1.5 % 0.0", "division by zero"),
        ("If(true, 1, 1 / 0)", "division by zero"),
        ("1e308 * 10", "not a finite number"),
        ("'a' > 'b'", "a string and a string cannot be compared"),
        ("1 == 'a'", "an int and a string cannot be compared"),
        ("true + 1", "a bool and an int cannot be added"),
        ("1 && true", "expected a bool, found an int"),
        ("Random(2, 1)", "`Random`: the lower bound, 2, is above the upper one, 1"),
        ("Clamp(0, 2, 1)", "`Clamp`: the lower bound"),
        ("GenerateName(257)", "from 0 to 256 letters"),
        ("Min('a', 1)", "`Min`: expected a number, found a string"),
    ] {
        fails_with(functions(), "int", formula, cause);
    }
}

#[test]
fn text_that_keeps_doubling_is_stopped() {
    let doubling: String = (1..64)
        .map(|n| format!(r#"<Property name="p{n}" type="string" value="(p{0} + p{0})"/>"#, n - 1))
        .collect();
    let xml = format!(
        r#"<PropertySet name="it"><Property name="p0" type="string" value="ha"/>{doubling}</PropertySet>"#
    );
    let error = link("a.xml", &xml).0.unwrap().instantiate(&Properties::new("it"), &mut default());
    assert_eq!(error.unwrap_err().message, "the text is longer than 65536 bytes");
}

#[test]
fn a_value_of_the_games_only_passes_between_functions() {
    let mut functions = functions();
    functions.add("Corner", 0, 1, |call| {
        call.push(Value::host(vec2(3.0, 4.0)));
        Ok(())
    });
    functions.add("Length", 1, 1, |call| {
        let length = call.pop_host::<Vec2>()?.length();
        call.push(length);
        Ok(())
    });
    assert_eq!(evaluate(functions.clone(), "int", "Length(Corner())"), Ok(5.into()));
    fails_with(functions.clone(), "string", "Corner()", "cannot hold a value of the game's");
    fails_with(functions.clone(), "string", "'a' + Corner()", "cannot be added");
    fails_with(functions, "int", "Length(1)", "Vec2`, found an int");
}

#[test]
fn a_function_must_keep_to_what_it_declares() {
    let mut functions = functions();
    functions.add("Nothing", 1, 0, |call| call.pop_value().map(drop));
    functions.add("Greedy", 0, 1, |call| call.pop_value().map(|value| call.push(value)));
    functions.add("Lazy", 2, 1, |_| Ok(()));
    functions.add("Wild", 0, 1, |call| {
        call.push(f64::NAN);
        Ok(())
    });
    assert_eq!(evaluate(functions.clone(), "int", "Sub(5, Nothing(1), 2)"), Ok(3.into()));
    fails_with(
        functions.clone(),
        "int",
        "Sub(5, Greedy())",
        "pops more arguments than it declares",
    );
    fails_with(
        functions.clone(),
        "int",
        "Lazy(1, 2)",
        "left 2 values on the stack, and declares 1",
    );
    fails_with(functions, "float", "Wild()", "not a finite number");
}

#[test]
fn a_function_reads_both_sides_and_can_be_replaced() {
    let mut game = Game::with_rules(
        r#"<PropertySet name="it">
          <Property name="rank" value="1"/><Property name="seen" value="Max(0, 0)"/>
          <Interaction name="look" with="it"><Modifier target="seen" value="Max(0, 0)"/></Interaction>
        </PropertySet>"#,
    );
    game.add_property_function("Max", 2, 1, |call| {
        let [actor, target] = [call.actor(), call.target()].map(|it| it.int("rank").unwrap());
        let sum = call.pop::<i32>()? + call.pop::<i32>()?;
        call.push(sum + 10 * actor + target);
        Ok(())
    });
    game.update();
    let [actor, target] = [2, 3].map(|rank| game.spawn(Properties::new("it").with("rank", rank)));
    assert_eq!(game.int(target, "seen"), 33);
    game.ask("look", actor, target);
    assert_eq!(game.int(target, "seen"), 23);
}

#[test]
fn a_seed_repeats_the_draws() {
    let rules = link(
        "a.xml",
        r#"<PropertySet name="a"><Property name="x" value="Random(0, 1000000)"/></PropertySet>"#,
    )
    .0
    .unwrap();
    let draw = |seed| {
        rules.instantiate(&Properties::new("a"), &mut PropertyRng::seeded(seed)).unwrap().int("x")
    };
    assert_eq!(draw(1), draw(1));
    assert_ne!(draw(1), draw(2));
}
