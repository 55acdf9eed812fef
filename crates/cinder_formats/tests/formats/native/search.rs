//! Which file a reference means.

use cinder_formats::{Importer, MemoryFiles, paths};
use futures_lite::future::block_on;

use super::{emitting, files};

/// Which of `present` the file at `referrer` gets for `reference`.
fn found(referrer: &str, reference: &str, roots: &[&str], present: &[&str]) -> Option<String> {
    let mut files = MemoryFiles::default().with(referrer, emitting(reference));
    for path in present {
        let text = format!("(emitters: [(class: {path:?})], classes: {{ {path:?}: () }})");
        files = files.with(path, text);
    }
    let mut importer = Importer::new(files, roots.iter().map(|&root| root.into()).collect());
    let classes = block_on(importer.import(referrer)).unwrap().remove(0).def.classes;
    classes.into_keys().find(|name| present.contains(&name.as_str()))
}

/// Each of `order` must win over all that follow it.
#[track_caller]
fn assert_order(referrer: &str, reference: &str, roots: &[&str], order: &[&str]) {
    for first in 0..=order.len() {
        let winner = found(referrer, reference, roots, &order[first..]);
        assert_eq!(winner.as_deref(), order.get(first).copied());
    }
}

#[test]
fn the_referrers_folder_wins_then_the_mod_then_the_game_then_the_folders_above() {
    let order = ["top/fx/b.fx.ron", "mod/b.fx.ron", "game/b.fx.ron", "top/b.fx.ron", "b.fx.ron"];
    assert_order("top/fx/a.fx.ron", "b.fx.ron", &["mod", "game"], &order);
}

#[test]
fn the_exact_case_wins_within_a_search_path_but_not_across_them() {
    let order = ["mod/fx/É.fx.ron", "mod/fx/é.FX.ron", "mod/FX/é.fx.ron", "game/fx/É.fx.ron"];
    assert_order("a.fx.ron", "fx/É.fx.ron", &["mod", "game"], &order);
}

#[test]
fn a_folder_in_the_exact_case_does_not_hide_one_in_another() {
    let winner = found("fx/a.fx.ron", "../art/b.fx.ron", &[], &["art/c.fx.ron", "Art/b.fx.ron"]);
    assert_eq!(winner.unwrap(), "Art/b.fx.ron");
}

#[test]
fn backslashes_dots_and_closing_slashes_are_understood() {
    assert_order("fx/a.fx.ron", r"..\Sub\.\B.fx.ron", &[], &["sub/b.fx.ron"]);
    assert_order(
        "a.fx.ron",
        "b.fx.ron",
        &["./mod/", r"my\game"],
        &["mod/b.fx.ron", "my/game/b.fx.ron"],
    );
    assert_order(
        "/fx/a.fx.ron",
        "B.fx.ron",
        &["/mod/"],
        &["/fx/b.fx.ron", "/mod/b.fx.ron", "/b.fx.ron"],
    );
}

#[test]
fn no_reference_leaves_the_top_folder() {
    for reference in ["../../b.fx.ron", r"x\..\..\..\b.fx.ron", "C:/b.fx.ron", "/b.fx.ron"] {
        let outside = ["../b.fx.ron", "../../b.fx.ron", "C:/b.fx.ron", "/b.fx.ron"];
        assert_eq!(found("fx/a.fx.ron", reference, &["mod"], &outside), None, "{reference}");
    }
    assert_eq!(paths::join("/", "../b"), None);
}

#[test]
fn missing_and_broken_files_are_wanted_even_when_the_import_fails() {
    let root = r#"(emitters: [(class: "Sub\\Gone.fx.ron#x"), (class: "broken.fx.ron")],
        classes: { "a": (look: (picture: "art/Dot.png")) })"#;
    let files =
        files(&[("fx/A.fx.ron", root), ("fx/broken.fx.ron", "("), ("fx/other.fx.ron", "()")]);
    let mut importer = Importer::new(files, Vec::new());
    assert!(block_on(importer.import("fx/A.fx.ron")).is_err());
    let wanted: Vec<_> = importer.wanted().iter().collect();
    assert_eq!(wanted, ["a.fx.ron", "broken.fx.ron", "dot.png", "gone.fx.ron"]);
}

#[test]
fn other_ron_files_are_not_effects() {
    let mut importer = Importer::new(files(&[("A.FX.RON", "("), ("level.ron", "()")]), Vec::new());
    assert!(block_on(importer.is_effect("A.FX.RON")));
    assert!(!block_on(importer.is_effect("level.ron")));
}
