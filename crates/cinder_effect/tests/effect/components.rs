//! The values of the game's own components.

use cinder_effect::{Class, EffectDef, RonValue};
use serde::{Deserialize, Serialize};

use crate::{assert_errors, effect, in_class};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Orbit {
    radius: f32,
    label: Option<String>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Marker;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Team {
    Red,
    Numbered(u8),
}

/// The value as a file gives it, which must be what the file gives again when it is written out.
#[track_caller]
fn value(text: &str) -> RonValue {
    let def = effect(&in_class(&format!("components: {{ \"C\": {text}, \"D\": 1 }}")));
    assert_eq!(effect(&def.to_ron().unwrap()), def);
    def.classes["é"].components["C"].clone()
}

#[test]
fn any_kind_of_value_reaches_the_game() {
    assert_eq!(value("()").parse(), Ok(Marker));
    assert_eq!(value("Marker").parse(), Ok(Marker));
    assert_eq!(value("2").parse(), Ok(2.0));
    assert_eq!(value("-1.5e3").parse(), Ok(-1500.0));
    assert_eq!(value("18446744073709551615").parse(), Ok(u64::MAX));
    assert_eq!(value("true").parse(), Ok(true));
    assert_eq!(value(r#""a \" }, // 火""#).parse(), Ok("a \" }, // 火".to_owned()));
    assert_eq!(value(r##"r#"a"\"#"##).parse(), Ok("a\"\\".to_owned()));
    assert_eq!(value("'\"' // \"\n").parse(), Ok('"'));
    assert_eq!(value("[Red, Numbered(2)]").parse(), Ok(vec![Team::Red, Team::Numbered(2)]));
}

#[test]
fn a_value_may_hold_comments_and_leave_out_some() {
    let text = "Orbit( // )\n radius: /* \" */ 2, label: \"a\", // last\n)";
    assert_eq!(value(text).parse(), Ok(Orbit { radius: 2.0, label: Some("a".into()) }));
}

#[test]
fn what_lies_around_a_value_is_no_part_of_it() {
    assert_eq!(value(" /* a */ (radius: 2) // b\n"), value("(radius: 2)"));
}

#[test]
fn a_value_made_in_rust_survives_a_file() {
    let orbit = Orbit { radius: 0.1, label: Some("\"ñ\"\n".into()) };
    let components = [("Orbit".into(), RonValue::of(&orbit).unwrap())].into();
    let def = EffectDef::default().with_class("a", Class { components, ..Class::default() });
    let read = effect(&def.to_ron().unwrap());
    assert_eq!(read, def);
    assert_eq!(read.classes["a"].components["Orbit"].parse(), Ok(orbit));
}

#[test]
fn a_value_of_the_wrong_type_says_where_and_why() {
    for (marked, cause) in [
        ("(/* é */ §radus: 2)", "did you mean `radius`?"),
        ("(\nradius: §\"2\")", "expected a number"),
        ("§(label: \"a\")", "`radius` is missing"),
        ("§7", "expected opening `(`"),
    ] {
        let fault = value(&marked.replace('§', "")).parse::<Orbit>().unwrap_err();
        assert_eq!(Some(fault.offset), marked.find('§'), "{marked}");
        assert!(fault.cause.contains(cause), "{marked}: {}", fault.cause);
    }
}

#[test]
fn faults_in_and_after_components_are_placed() {
    assert_errors(
        in_class,
        &[
            ("components: { \"A\": (), §\"A\": () }", "`A` is given twice"),
            ("components: { §Orbit: () }", "a string in quotes"),
            ("components: §[Orbit()]", "expected opening `{`"),
            ("components: { \"A\": (a: 1 §b: 2) }", "expected `,`"),
            ("components: { \"A\": (lifetime: \")\") }, lifetime: §-1", "negative"),
            (r#"components: { "A": ['(', '"', '\'', 'é'] }, lifetime: §-1"#, "negative"),
        ],
    );
}
