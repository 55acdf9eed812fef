//! Text that does not parse.

use crate::{assert_errors, in_class, in_emitter, read};

#[test]
fn an_error_shows_its_file_place_cause_and_line() {
    let error = read("(\n    emitters: [(sped: 2)],\n)").unwrap_err();
    let expected = "\
error: test.fx.ron:2:17: unknown field `sped`; did you mean `speed`?
  |
2 |     emitters: [(sped: 2)],
  |                 ^";
    assert_eq!(error.to_string(), expected);
}

#[test]
fn broken_structure_is_placed() {
    assert_errors(
        str::to_owned,
        &[
            ("§", "holds no effect"),
            ("§// nothing\n", "holds no effect"),
            ("§[]", "expected opening `(`"),
            ("§Efect()", "expected struct `Effect`"),
            ("(\n emitters: [§\n", "ends too soon"),
            ("(\n emitters: []§\n", "ends too soon"),
            ("(\n emitters: []\n // ,\n §classes: {})", "expected `,`"),
            ("(emitters §[])", "expected colon"),
            ("(emitters: [()§))", "found `)`"),
            ("(emitters: §{})", "expected opening `[`"),
            ("(classes: §[])", "expected opening `{`"),
            ("(classes: { §spark: () })", "a string in quotes"),
            ("(§\"classes\": {})", "a name without quotes"),
            ("()\n§)", "expected nothing more"),
            ("(\n §/* /* */ \n)", "comment is never closed"),
            ("(classes: {\n §\"a: ()\n})", "string is never closed"),
            ("#![enable(§magic)] ()", "`magic`"),
            ("(parameters: { \"a\": §\"1\" })", "expected a number"),
        ],
    );
}

#[test]
fn wrong_fields_and_names_are_placed() {
    assert_errors(
        in_emitter,
        &[
            ("§zzz : 1", "expected one of `class`, `start`"),
            ("class: \"ü.ü\", /* ü */ §sped: 1", "did you mean `speed`?"),
            ("speed: 1, §speed /* again */ : 2", "`speed` is given twice"),
            ("rate: §PerSec (1)", "did you mean `PerSecond`?"),
            ("rate: §10", "a name without quotes"),
            ("shape: Cylinder(§1, 2)", "write fields as `name: value`"),
            ("rate: PerSecond§, speed: 1", "expected opening `(`"),
            ("direction: Cone(§degree: 1)", "did you mean `degrees`?"),
            ("direction: §Tilt(\ndegrees: (1, 2)\n)", "`azimuth` is missing"),
            ("shape: §Box(1, 2)", "3 elements"),
            ("offset: §(1, 2)", "2 elements"),
            ("offset: (1, 2, 3, §4)", "expected closing `)`"),
            ("firings: §1.5", "a whole number"),
            ("firings: §-1", "out of bounds"),
            ("firings: §99999999999", "out of bounds"),
            ("firings: §many", "a whole number"),
            ("§world_axes: true", "unknown field `world_axes`"),
            ("axes: §world", "did you mean `World`?"),
            ("rate: §PerMeter(1)", "did you mean `PerMetre`?"),
            ("delay: §(1, 2)", "expected a number"),
            ("shape: §Ring(outer: 1)", "`inner` is missing"),
            ("shape: Mesh(§FaceCenters)", "did you mean `FaceCentres`?"),
            ("class: \"fx§\\spark.fx.ron\"", "write `/`"),
        ],
    );
}

#[test]
fn wrong_fields_of_a_class_are_placed() {
    assert_errors(
        in_class,
        &[
            ("hits_shooter: §1", "expected boolean"),
            ("tumble: (§sped: 1)", "did you mean `speed`?"),
            ("on: { Die: [§Split(count: 2)] }", "`generations` is missing"),
            ("on: { Die: [Split(generations: §1.5)] }", "a whole number"),
            ("on: { HitWall: [§Damage(kind: \"fire\")] }", "`amount` is missing"),
            ("on: { HitWall: [Damage(amount: 1, kind: §fire)] }", "a string in quotes"),
        ],
    );
}

#[test]
fn faults_inside_values_are_placed() {
    assert_errors(
        in_class,
        &[
            ("lifetime: §long", "a formula in quotes"),
            ("lifetime: /* a */ §(1, 2, 3) /* b */ ,", "a range such as"),
            ("lifetime: §[1, 2]", "a range such as"),
            ("lifetime: §1..2", "a range such as"),
            ("lifetime: §1.2.3", "expected a number"),
            ("lifetime: §,", "expected a value"),
            ("lifetime: \"1 + §* 2\"", "found `*`"),
            ("lifetime: r#\"Min(1, 2§\"# // ü", "the formula ends"),
            ("lifetime: \"1 +\n 2 §× 3\"", "found `×`"),
            ("lifetime: §\"1 +\\t* 2\"", "found `*`"),
            ("lifetime: OverLife([\n(0, 1),\n(1, §\"x\"),\n])", "expected a number"),
            ("lifetime: OverLife([\n(0, 1)\n§(1, 2),\n])", "expected `,`"),
            ("lifetime: OverLife([\n§(0),\n])", "one element"),
            ("look: (color: §\"#ff00\")", "expected a colour"),
            ("look: (color: §(1, 0))", "expected a colour"),
            ("look: (color: §red)", "expected a colour"),
            ("look: (color: §1)", "expected a colour"),
            ("look: (color: §Overlife([]))", "did you mean `OverLife`?"),
            (
                "look: Some((color: OverLife([\n(0, §\"#gg0000\"),\n(1, (1, 1, 1)),\n])))",
                "a colour",
            ),
            ("look: (color: Mix([Mix([\n(1, 1, 1)], \"1 §1\"\n)], 0))", "an operator"),
            ("on: { §Hitwall: [] }", "did you mean `HitWall`?"),
            ("on: { §\"boom\": [] }", "a name without quotes"),
        ],
    );
}

#[test]
fn a_key_given_twice_is_an_error() {
    assert_errors(
        str::to_owned,
        &[
            ("(classes: {\n\"a\": (),\n\"b\": (),\n§\"a\": (),\n})", "`a` is given twice"),
            ("(parameters: { \"a\": 1, §\"\\x61\" : 1 })", "`a` is given twice"),
        ],
    );
    assert_errors(
        in_class,
        &[
            ("on: { Die: [], §Die: [] }", "`Die` is given twice"),
            ("on: { Named(\"a\"): [], /**/ §Named(\"a\"): [] }", "`a` is given twice"),
        ],
    );
}

#[test]
fn a_newer_version_is_the_cause_whatever_else_is_wrong() {
    assert_errors(
        str::to_owned,
        &[
            ("(version: §2)", "version 2"),
            ("(version: §0)", "version 0"),
            ("(version: §2, sounds: [])", "version 2"),
            ("#![enable(implicit_some)] Effect(sounds: [<>], version: §3", "version 3"),
            ("(§sounds: (version: 2)) // version: 2", "unknown field"),
            ("§7", "expected opening `(`"),
        ],
    );
}
