//! Archives as roots, and files within them.

use std::{fs::File, io::Write};

use zip::{ZipWriter, write::SimpleFileOptions};

use super::*;

fn pack(path: &Path, files: &[(&str, &str)]) {
    let mut zip = ZipWriter::new(File::create(path).unwrap());
    for (name, text) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
}

/// A game whose effect makes 5 particles, a mod that has it make 2, and a broken mod.
fn game() -> TempDir {
    let child = |count| {
        format!(r#"(emitters: [(class: "c", rate: Once, count: {count})], classes: {{ "c": () }})"#)
    };
    let parent = r#"(emitters: [(class: "parts/c.fx.ron", rate: Once)])"#;
    let folder = folder_with(&[("t/mods/broken.kpf", "PK")]);
    let base = [("fx/a.fx.ron", parent), ("parts/c.fx.ron", &child(5)), ("notes.txt", "")];
    pack(&folder.path().join("t/game.kpf"), &base);
    pack(&folder.path().join("t/mods/few.kpf"), &[("parts/c.fx.ron", &child(2))]);
    folder
}

#[test]
fn a_file_is_named_through_its_archive_or_from_a_root() {
    let folder = game();
    for (arguments, alive) in [
        (&["t/game.kpf/fx/a.fx.ron"][..], 5),
        (&["fx/a.fx.ron", "--root", "t/game.kpf"], 5),
        (&["fx/a.fx.ron", "--root", "t/mods/few.kpf", "--root", "t/game.kpf"], 2),
        (&["fx/a.fx.ron", "--root", "t"], 2),
    ] {
        assert_eq!(simulate(&folder, arguments)["alive"], alive, "{arguments:?}");
    }
}

#[test]
fn check_looks_through_archives_and_goes_on_past_a_broken_one() {
    let folder = game();
    let summary = |path| succeeds(&folder, &["check", path]).out.lines().last().unwrap().to_owned();
    assert!(summary("t/game.kpf").starts_with("effects: 2, warnings: 0, missing files: 0"));
    assert!(summary("t/game.kpf/parts").starts_with("effects: 1,"));
    let ran = cinder(&folder, &["check", "t"]);
    assert!(ran.status == Some(1) && ran.out.contains("effects: 3,"), "{}", ran.out);
    assert!(ran.err.contains("broken.kpf: cannot read the archive"), "{}", ran.err);
}

#[test]
fn a_broken_archive_is_an_error_if_it_is_named_and_a_warning_if_it_is_found() {
    let folder = game();
    for (arguments, status, cause) in [
        (&["fx/a.fx.ron", "--root", "t"][..], 0, "warning: t/mods/broken.kpf: cannot read"),
        (&["fx/a.fx.ron", "--root", "t/mods/broken.kpf"], 1, "error: t/mods/broken.kpf: cannot"),
        (&["t/mods/broken.kpf/a.kfx"], 1, "not a ZIP file"),
        (&["t/game.kpf/fx/absent.kfx"], 1, "not found"),
    ] {
        let ran = cinder(&folder, &[&["simulate"], arguments].concat());
        assert!(
            ran.status == Some(status) && ran.err.contains(cause),
            "{arguments:?}: {}",
            ran.err
        );
    }
}
