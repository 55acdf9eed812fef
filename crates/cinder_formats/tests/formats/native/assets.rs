//! Shaders, meshes, clips and impact tables, which are found here and loaded by Bevy.

use cinder_effect::{Place, Severity};
use cinder_formats::{Imported, MemoryFiles, export};

use super::{files, import_one};

fn paths(effect: &mut Imported) -> Vec<String> {
    let mut paths = Vec::new();
    effect.def.change_assets(|path| paths.push(path.clone()));
    paths
}

fn rocks() -> MemoryFiles {
    let root = r#"(emitters: [(class: "sub/b.fx.ron#b")], classes: {
        "a": (look: (shader: "Glow.wgsl", mesh: (model: File("..\\art\\rock.glb#Mesh0/Primitive0")))),
        "c": (look: (shader: "embedded://game/a.wgsl")) })"#;
    files(&[
        ("fx/a.fx.ron", root),
        ("fx/sub/b.fx.ron", r#"(classes: { "b": (look: (shader: "glow.wgsl")) })"#),
        ("fx/glow.wgsl", "first"),
        ("fx/sub/glow.wgsl", "second"),
        ("art/rock.glb", "rock"),
    ])
}

#[test]
fn paths_count_from_their_own_file_and_keep_their_label_or_source() {
    let (mut effect, warnings) = import_one(&rocks(), "fx/a.fx.ron");
    assert_eq!(warnings, []);
    let rock = "art/rock.glb#Mesh0/Primitive0";
    assert_eq!(
        paths(&mut effect),
        ["fx/glow.wgsl", rock, "fx/sub/glow.wgsl", "embedded://game/a.wgsl"]
    );
}

#[test]
fn a_missing_file_warns_once_and_is_kept_as_written() {
    let text = r#"(classes: {
"a": (look: (mesh: (model: File("gone.glb#A")))), "b": (look: (mesh: (model: File("gone.glb#B")))) })"#;
    let (mut effect, warnings) = import_one(&files(&[("fx/a.fx.ron", text)]), "fx/a.fx.ron");
    assert_eq!(paths(&mut effect), ["gone.glb#A", "gone.glb#B"]);
    let [warning] = &warnings[..] else { panic!("{warnings:?}") };
    assert_eq!(warning.severity, Severity::Missing("gone.glb".into()));
    assert!(matches!(*warning.place, Place::Text { line: 2, column: 33, .. }));
}

#[test]
fn an_export_holds_a_copy_of_each_file() {
    let written = export(&import_one(&rocks(), "fx/a.fx.ron").0, "p").unwrap();
    let mut copy = MemoryFiles(written.pictures);
    copy = copy.with("x.fx.ron", written.ron);
    let (mut effect, warnings) = import_one(&copy, "x.fx.ron");
    assert_eq!(warnings, []);
    let rock = "p/rock.glb#Mesh0/Primitive0";
    assert_eq!(
        paths(&mut effect),
        ["p/glow.wgsl", rock, "p/glow-2.wgsl", "embedded://game/a.wgsl"]
    );
    let contents = ["p/glow.wgsl", "p/glow-2.wgsl", "p/rock.glb"].map(|path| &*effect.assets[path]);
    assert_eq!(contents, ["first", "second", "rock"].map(str::as_bytes));
}

fn noisy() -> MemoryFiles {
    let root = r#"(emitters: [(class: "sub/b.fx.ron#b")], classes: { "a": (on: {
        Create: [Sound("Boom.WAV"), Sound("a.name"), LoopSound("gone.ogg")] }) })"#;
    let other = r#"(impacts: "Impacts.ron", classes: {
        "b": (fly_by: (sound: (name: "zip.wav", clips: [(file: "boom.wav")]))) })"#;
    files(&[
        ("fx/a.fx.ron", root),
        ("fx/sub/b.fx.ron", other),
        ("fx/boom.wav", "first"),
        ("fx/sub/boom.wav", "second"),
        ("impacts.ron", "()"),
    ])
}

#[test]
fn clips_and_the_table_of_a_reached_file_are_found_like_meshes() {
    let (mut effect, warnings) = import_one(&noisy(), "fx/a.fx.ron");
    assert_eq!(paths(&mut effect), ["gone.ogg", "fx/boom.wav", "fx/sub/boom.wav", "impacts.ron"]);
    assert_eq!(effect.assets.len(), 3);
    assert_eq!(effect.def.classes["a"].sounds().next().unwrap().name, "Boom.WAV");
    let [warning] = &warnings[..] else { panic!("{warnings:?}") };
    assert_eq!(warning.severity, Severity::Missing("gone.ogg".into()));
}

#[test]
fn the_table_of_the_root_wins() {
    let root = r#"(impacts: "own.impacts.ron", emitters: [(class: "fx/a.fx.ron")])"#;
    let files = noisy().with("root.fx.ron", root).with("own.impacts.ron", "()");
    assert_eq!(import_one(&files, "root.fx.ron").0.def.impacts.unwrap(), "own.impacts.ron");
}
