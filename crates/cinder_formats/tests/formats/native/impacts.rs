//! Impact tables, with the files that they name.

use cinder_effect::{Diagnostic, Place, Severity, Weight};
use cinder_formats::{ImportedTable, Importer, MemoryFiles, export_with_table};
use futures_lite::future::block_on;

use super::{files, import_one};

fn import(files: &MemoryFiles, path: &str) -> Result<(ImportedTable, Vec<Diagnostic>), Diagnostic> {
    let mut importer = Importer::new(files.clone(), Vec::new());
    Ok((block_on(importer.import_table(path))?, importer.take_warnings()))
}

fn table(text: &str) -> Result<(ImportedTable, Vec<Diagnostic>), Diagnostic> {
    import(&files(&[("impacts.ron", text)]), "impacts.ron")
}

fn game() -> MemoryFiles {
    let table = r#"(kinds: { "bullet": [(
        effects: ["Dust.fx.ron", "dust.fx.ron#mote", "gone.kfx", "dust.fx.ron#gone"],
        sounds: ["../boom.wav"])] })"#;
    let dust = r#"(impacts: "other.impacts.ron", emitters: [(class: "mote"), (class: "mote")],
        classes: { "mote": (on: { Create: [Sound("boom.wav")] }) })"#;
    files(&[
        (
            "shot.fx.ron",
            r#"(impacts: "fx/impacts.ron", classes: { "a": (fly_by: (sound: "boom.wav")) })"#,
        ),
        ("fx/impacts.ron", table),
        ("fx/other.impacts.ron", "()"),
        ("fx/dust.fx.ron", dust),
        ("fx/boom.wav", "near"),
        ("boom.wav", "far"),
    ])
}

#[test]
fn the_kind_counts_most_then_the_surface_then_the_weight() {
    let text = r#"(kinds: {
        "shot": [(surface: "tin", weight: Heavy, sounds: ["both"]), (surface: "tin", sounds: ["tin"]),
                 (surface: "mud", sounds: ["mud"]), (weight: Heavy, sounds: ["heavy"])],
        "*": [(surface: "tin", weight: Light, sounds: ["any tin"]), (weight: Light, sounds: ["any"])] })"#;
    let def = table(text).unwrap().0.def;
    for (kind, surface, weight, expected) in [
        ("shot", "tin", Weight::Heavy, Some("both")),
        ("shot", "tin", Weight::Light, Some("tin")),
        ("shot", "mud", Weight::Heavy, Some("mud")),
        ("shot", "ice", Weight::Heavy, Some("heavy")),
        ("shot", "ice", Weight::Light, Some("any")),
        ("axe", "tin", Weight::Light, Some("any tin")),
        ("shot", "ice", Weight::Any, None),
    ] {
        assert_eq!(def.find(kind, surface, weight).map(|it| &*it.sounds[0].name), expected);
    }
}

#[test]
fn a_fault_has_its_place_and_cause() {
    for (marked, cause) in [
        (r#""a": [(§surfce: "tin")]"#, "did you mean `surface`?"),
        (r#""a": [(weight: §Heavvy)]"#, "did you mean `Heavy`?"),
        (r#""a": [(), §(effects: ["b.kfx"])]"#, "an earlier entry has the same"),
        (r#""a": [], §"a": []"#, "`a` is given twice"),
        (r#""a": [(surface: §"*")]"#, "leave `surface` out"),
        (r#""a": [(effects: [§""])]"#, "needs a path"),
        (r#""a": [(sounds: [(clips: [(file: "b.wav", pitch: §0)])])]"#, "above 0"),
    ] {
        let error = table(&format!("(kinds: {{\n{}}})", marked.replace('§', ""))).unwrap_err();
        let at = marked.find('§').unwrap() + 1;
        let is_placed = matches!(*error.place, Place::Text { line: 2, column, .. } if column == at);
        assert!(is_placed && error.message.contains(cause), "{error}");
    }
}

#[test]
fn a_table_gathers_its_effects_without_their_own_tables_and_warns_of_the_missing() {
    let (table, warnings) = import(&game(), "fx/impacts.ron").unwrap();
    let effects = table.effects.iter().map(|(name, it)| (&**name, it.def.emitters.len()));
    assert_eq!(effects.collect::<Vec<_>>(), [("fx/dust.fx.ron", 2), ("fx/dust.fx.ron#mote", 1)]);
    assert!(table.effects.values().all(|it| it.def.impacts.is_none() && it.assets.len() == 1));
    assert_eq!(&*table.assets["boom.wav"], b"far");
    let missing = ["gone.kfx", "dust.fx.ron#gone"].map(|name| Severity::Missing(name.into()));
    assert_eq!(warnings.into_iter().map(|it| it.severity).collect::<Vec<_>>(), missing);
}

#[test]
fn a_broken_effect_fails_its_table() {
    let error = import(&game().with("fx/dust.fx.ron", "(x: 1)"), "fx/impacts.ron").unwrap_err();
    assert_eq!(error.file, "fx/dust.fx.ron");
}

#[test]
fn an_export_holds_the_table_its_effects_and_each_clip_once() {
    let table = import(&game(), "fx/impacts.ron").unwrap().0;
    let written =
        export_with_table(&import_one(&game(), "shot.fx.ron").0, Some(&table), "p").unwrap();
    assert_eq!(written.pictures.len(), 5);
    let copy = MemoryFiles(written.pictures).with("x.fx.ron", written.ron);
    let effect = import_one(&copy, "x.fx.ron").0;
    let (table, warnings) = import(&copy, &effect.def.impacts.unwrap()).unwrap();
    assert_eq!(warnings.len(), 2, "{warnings:?}");
    let entry = table.def.entries().next().unwrap();
    let far = &entry.sounds[0].clips[0].file;
    assert_eq!([&*table.assets[far], &*effect.assets[far]], [b"far"; 2]);
    for (name, emitters) in entry.effects.iter().zip([2, 1]) {
        assert_eq!(table.effects[name].def.emitters.len(), emitters);
        assert_eq!(&**table.effects[name].assets.values().next().unwrap(), b"near");
    }
}
