//! Files that name the game's own components.

use cinder_effect::{Diagnostic, Place, RonValue, Severity, ValueFault};
use cinder_formats::{ComponentTypes, Imported, Importer};
use futures_lite::future::block_on;

use super::{emitting, files, import_one};

/// A game whose one component is a pair of numbers.
struct Game;

impl ComponentTypes for Game {
    fn names(&self) -> Vec<String> {
        vec!["Orbit".into()]
    }

    fn check(&self, name: &str, value: &RonValue) -> Option<Result<(), ValueFault>> {
        (name == "Orbit").then(|| value.parse::<(f32, f32)>().map(drop))
    }
}

/// Imports the first of the files.
fn import(texts: &[(&str, &str)]) -> Result<(Imported, Vec<Diagnostic>), Diagnostic> {
    let mut importer = Importer::new(files(texts), Vec::new()).with_components(Game);
    let effect = block_on(importer.import(texts[0].0))?.remove(0);
    Ok((effect, importer.take_warnings()))
}

const FAULTY: &str = r#"(classes: {
"a": (components: { "Orbit": (1, 2) }),
"é": (components: { "Orbit": /* "Orbit": */ ( // é
  1, /* é */ far) }),
})"#;

#[test]
fn a_sound_value_comes_along_from_another_file() {
    let other = r#"(classes: { "moon": (components: { "Orbit": (1, 2) }) })"#;
    let (effect, warnings) =
        import(&[("a.fx.ron", &emitting("b.fx.ron#moon")), ("b.fx.ron", other)]).unwrap();
    assert_eq!(warnings, []);
    assert_eq!(effect.def.classes["moon"].components["Orbit"].parse(), Ok((1.0, 2.0)));
}

#[test]
fn a_bad_value_is_an_error_at_its_line_and_column() {
    for text in [FAULTY.to_owned(), format!("\u{feff}{}", FAULTY.replace('\n', "\r\n"))] {
        let error = import(&[("a.fx.ron", &text)]).unwrap_err();
        assert!(matches!(*error.place, Place::Text { line: 4, column: 14, .. }), "{error}");
        assert_eq!(error.message, "in `Orbit`: expected a number, found `far`");
    }
}

#[test]
fn a_bad_value_in_another_file_is_an_error_in_that_file() {
    let error = import(&[("a.fx.ron", &emitting("b.fx.ron#é")), ("b.fx.ron", FAULTY)]).unwrap_err();
    assert!(error.to_string().starts_with("error: b.fx.ron:4:14: in `Orbit`"), "{error}");
}

#[test]
fn an_unknown_name_warns_once_with_a_suggestion() {
    let text = r#"(classes: {
"a": (components: { "Orbt": (1, 2) }),
"b": (components: { "Orbt": () }),
})"#;
    let (effect, warnings) = import(&[("a.fx.ron", text)]).unwrap();
    let [warning] = &warnings[..] else { panic!("{warnings:#?}") };
    assert_eq!(warning.severity, Severity::Warning);
    assert!(matches!(*warning.place, Place::Text { line: 2, column: 21, .. }), "{warning}");
    assert_eq!(warning.message, "the game has no particle component `Orbt`; did you mean `Orbit`?");
    assert!(effect.def.classes["a"].components.contains_key("Orbt"));
}

#[test]
fn a_file_of_unknown_names_gives_a_bounded_number_of_warnings() {
    let entries: String = (0..100).map(|n| format!("\"C{n}\": (),")).collect();
    let text = format!("(classes: {{ \"a\": (components: {{ {entries} }}) }})");
    assert_eq!(import(&[("a.fx.ron", &text)]).unwrap().1.len(), 32);
}

#[test]
fn without_a_game_any_component_is_accepted() {
    let (effect, warnings) = import_one(&files(&[("a.fx.ron", FAULTY)]), "a.fx.ron");
    assert_eq!(warnings, []);
    assert_eq!(effect.def.classes["é"].components.len(), 1);
}
