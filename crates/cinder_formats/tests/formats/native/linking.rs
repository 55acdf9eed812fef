//! Effects that refer to other files.

use cinder_effect::{EffectDef, Emitter, Place, Severity};
use cinder_formats::{Imported, Importer, MAX_FILES_REACHED, MemoryFiles};
use futures_lite::future::block_on;
use rand::{RngExt, SeedableRng, rngs::StdRng};

use super::{emitting, files, import_one};
use crate::import;

const LIBRARY: &str = r#"(
    parameters: { "heat": 2, "wind": 3 },
    emitters: [(class: "spark", firings: 2)],
    classes: {
        "spark": (lifetime: "heat", on: { Die: [If(1, [Spawn("ash")])] }),
        "ash": (lifetime: 5),
        "unused": (),
    },
)"#;

fn names(effect: &Imported) -> Vec<&str> {
    effect.def.classes.keys().map(String::as_str).collect()
}

fn children<'a>(effect: &'a Imported, class: &str) -> Vec<&'a str> {
    effect.def.classes[class].children().collect()
}

#[test]
fn a_class_reference_brings_its_descendants_and_parameters() {
    let root = r#"(parameters: { "heat": 9 }, emitters: [(class: "lib.fx.ron#spark")])"#;
    let (effect, warnings) =
        import_one(&files(&[("a.fx.ron", root), ("lib.fx.ron", LIBRARY)]), "a.fx.ron");
    assert_eq!(warnings, []);
    assert_eq!(names(&effect), ["ash", "spark"]);
    assert_eq!(effect.def.emitters[0].class, "spark");
    assert_eq!(effect.def.parameters, [("heat".into(), 9.0), ("wind".into(), 3.0)].into());
}

#[test]
fn a_whole_effect_rides_on_an_unseen_particle() {
    let files = files(&[("a.fx.ron", &emitting("lib.fx.ron")), ("lib.fx.ron", LIBRARY)]);
    let (effect, _) = import_one(&files, "a.fx.ron");
    assert_eq!(names(&effect), ["ash", "lib effect", "spark"]);
    assert_eq!(effect.def.emitters[0].class, "lib effect");
    assert_eq!(effect.def.classes["lib effect"].look, None);
    assert_eq!(children(&effect, "lib effect"), ["spark"]);
    assert!(effect.def.finishes());
}

#[test]
fn files_may_refer_to_each_other_and_to_themselves() {
    let a = r#"(emitters: [(class: "a.fx.ron#ping", rate: Once)],
        classes: { "ping": (on: { Die: [Spawn("sub/b.fx.ron#pong")] }) })"#;
    let b = r#"(classes: { "pong": (on: { Die: [Spawn("../A.fx.ron#ping"), Spawn("../a.fx.ron")] }) })"#;
    let (effect, warnings) =
        import_one(&files(&[("a.fx.ron", a), ("sub/b.fx.ron", b)]), "a.fx.ron");
    assert_eq!(warnings, []);
    assert_eq!(names(&effect), ["ping", "pong"]);
    assert_eq!(children(&effect, "pong"), ["ping", "ping"]);
    assert!(!effect.def.finishes());
}

#[test]
fn on_a_clash_the_importing_file_keeps_its_names() {
    let root = r#"(emitters: [(class: "lib.fx.ron#spark"), (class: "spark")],
        classes: { "spark": (), "ash": (), "ash 2": () })"#;
    let (effect, _) =
        import_one(&files(&[("a.fx.ron", root), ("lib.fx.ron", LIBRARY)]), "a.fx.ron");
    assert_eq!(names(&effect), ["ash", "ash 2", "ash 3", "spark", "spark 2"]);
    assert_eq!(effect.def.emitters[0].class, "spark 2");
    assert_eq!(effect.def.emitters[1].class, "spark");
    assert_eq!(children(&effect, "spark 2"), ["ash 3"]);
    assert_eq!(effect.def.classes["ash 3"].lifetime, 5.0.into());
}

#[test]
fn a_spawn_in_a_colliders_actions_is_linked_and_renamed() {
    let root = r#"(classes: {
        "dust": (),
        "ball": (colliders: [(), (actions: [If(1, [Spawn("b.fx.ron#chip")])])]),
    })"#;
    let other = r#"(classes: {
        "chip": (colliders: [(actions: [Spawn("dust")])]),
        "dust": (lifetime: 5),
    })"#;
    let (effect, warnings) =
        import_one(&files(&[("a.fx.ron", root), ("b.fx.ron", other)]), "a.fx.ron");
    assert_eq!(warnings, []);
    assert_eq!(children(&effect, "ball"), ["chip"]);
    assert_eq!(children(&effect, "chip"), ["dust 2"]);
    assert_eq!(effect.def.classes["dust 2"].lifetime, 5.0.into());
}

#[test]
fn each_missing_file_warns_once_where_it_is_first_named() {
    let root = r#"( // "gone.fx.ron"
emitters: [(class: "gone.fx.ron"), (class: "GONE.fx.ron#x"), (class: "b.fx.ron")],
classes: {
"a": (look: (picture: r"art\gone.png"), on: { Die: [Spawn("gone.fx.ron")] }),
"b": (look: (picture: "art/gone.png")),
})"#;
    let files = files(&[("a.fx.ron", root), ("b.fx.ron", &emitting("gone.fx.ron"))]);
    let (effect, warnings) = import_one(&files, "a.fx.ron");
    let [class, picture] = &warnings[..] else { panic!("{warnings:#?}") };
    assert_eq!(class.severity, Severity::Missing("gone.fx.ron".into()));
    assert!(class.to_string().contains("a.fx.ron:2:20: the effect `gone.fx.ron`"), "{class}");
    assert!(picture.to_string().contains("a.fx.ron:4:23: the picture"), "{picture}");
    assert_eq!(effect.def.emitters[0].class, "gone.fx.ron");
    assert!(effect.pictures.is_empty());
}

#[test]
fn a_missing_class_of_a_found_file_warns_with_a_suggestion() {
    let files = files(&[("a.fx.ron", &emitting("lib.fx.ron#sprak")), ("lib.fx.ron", LIBRARY)]);
    let (_, warnings) = import_one(&files, "a.fx.ron");
    let [warning] = &warnings[..] else { panic!("{warnings:#?}") };
    assert!(warning.message.ends_with("did you mean `spark`?"), "{warning}");
    assert!(matches!(*warning.place, Place::Text { line: 1, column: 21, .. }));
}

#[test]
fn a_broken_child_is_an_error_in_that_file() {
    let files = files(&[
        ("a.fx.ron", &emitting("b.fx.ron")),
        ("b.fx.ron", &emitting("c.fx.ron")),
        ("c.fx.ron", "(\n  oops: 1)"),
    ]);
    let error = import(&files, "a.fx.ron").unwrap_err();
    assert!(error.to_string().starts_with("error: c.fx.ron:2:3: "), "{error}");
}

#[test]
fn the_file_asked_for_must_be_an_effect_that_exists() {
    let files = files(&[("notes.txt", "()")]);
    assert!(import(&files, "a.fx.ron").unwrap_err().message.contains("cannot read"));
    assert!(import(&files, "notes.txt").unwrap_err().message.contains("not an effect file"));
}

#[test]
fn a_chain_of_files_has_a_limit() {
    let link = |n: usize| (format!("{n}.fx.ron"), emitting(&format!("{}.fx.ron", n + 1)).into());
    let files = MemoryFiles((0..=MAX_FILES_REACHED).map(link).collect());
    assert!(import(&files, "0.fx.ron").unwrap_err().message.contains("more than 4096 files"));
    assert_eq!(import_one(&files, "1.fx.ron").0.def.classes.len(), MAX_FILES_REACHED - 1);
}

#[test]
fn an_effect_built_in_rust_is_completed_like_a_file() {
    let files = files(&[("fx/a.fx.ron", &emitting("lib.fx.ron")), ("fx/lib.fx.ron", LIBRARY)]);
    let mut importer = Importer::new(files.clone(), Vec::new());
    let mut complete = |class| {
        let emitter = Emitter { speed: 1.0.into(), ..Emitter::one(class) };
        block_on(importer.complete("fx/built", EffectDef::default().with_emitter(emitter)))
    };
    assert_eq!(complete("lib.fx.ron"), Ok(import_one(&files, "fx/a.fx.ron").0));
    assert!(complete("nothing").unwrap_err().message.contains("emitters[0].class"));
    assert!(complete("gone.fx.ron").is_ok());
    assert_eq!(importer.take_warnings().len(), 1);
}

#[test]
fn damaged_files_give_an_error_or_a_valid_effect() {
    let root = r#"(emitters: [(class: "fx/../lib.fx.ron#spark"), (class: "LIB.fx.ron")])"#;
    let mut rng = StdRng::seed_from_u64(1);
    for _ in 0..500 {
        let mut files = files(&[("a.fx.ron", root), ("lib.fx.ron", LIBRARY)]);
        let bytes = files.0.values_mut().nth(rng.random_range(0..2)).unwrap();
        let at = rng.random_range(0..bytes.len());
        match b"./\\#:\"\xff".get(rng.random_range(0..8)) {
            Some(byte) => bytes[at] = *byte,
            None => bytes.truncate(at),
        }
        match import(&files, "a.fx.ron") {
            Ok((effects, _)) => assert_eq!(effects[0].def.validate(), Ok(())),
            Err(error) => assert!(files.0.contains_key(&error.file), "{error}"),
        }
    }
}
