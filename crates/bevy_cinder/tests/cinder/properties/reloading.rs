//! Files on disk, under a real file watcher.

use bevy::asset::LoadState;
use tempfile::TempDir;

use super::*;
use crate::harness::write;

fn folder_with(files: &[(&str, &str)]) -> (TempDir, Game) {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| write(folder.path(), name, text));
    let file_path = folder.path().to_str().unwrap().to_owned();
    (
        folder,
        Game::bare(AssetPlugin { file_path, watch_for_changes_override: Some(true), ..default() }),
    )
}

fn fountain_on_disk() -> (TempDir, Game, [Entity; 2]) {
    let (folder, mut game) = folder_with(&[("fountain.xml", FOUNTAIN)]);
    game.request_rules("fountain.xml");
    game.wait_for_rules();
    let pair = game.create(["orc", "fountain"]);
    (folder, game, pair)
}

/// The fountain's file, with one more property for the orc.
fn with_property(name: &str, value: &str) -> String {
    FOUNTAIN.replacen(
        "</PropertySet>",
        &format!(r#"<Property name="{name}" value="{value}"/></PropertySet>"#),
        1,
    )
}

#[test]
fn instances_and_requests_wait_for_all_the_files() {
    let chief = r#"<PropertySet name="this" extends="orc"/>"#;
    let (_folder, mut game) = folder_with(&[("a/chief.xml", chief), ("b/fountain.xml", FOUNTAIN)]);
    let [chief, fountain] = game.create(["chief", "fountain"]);
    game.update();
    game.request_rules("a/chief.xml");
    game.request_rules("b/fountain.xml");
    game.world_mut().write_message(Interact::new("heal", chief, fountain));
    let report = game.until("a report", |game| {
        assert_eq!(game.files().error(), None);
        game.messages::<InteractionReport>().pop()
    });
    assert_eq!((report.outcome, game.int(chief, "health")), (Outcome::Pending, 70));
}

#[test]
fn new_rules_apply_at_once_and_instances_keep_their_values_and_gain_more() {
    let (folder, mut game, [orc, fountain]) = fountain_on_disk();
    game.instance_mut(orc).set("health", 10).unwrap();
    game.ask("heal", orc, fountain);
    let edited = with_property("rage", "maxHealth - health")
        .replace(r#"value="100""#, r#"value="500""#)
        .replace(r#"name="stock" type="int""#, r#"name="stock" type="float""#)
        .replace("this.stock - 1", "this.stock - 0.5");
    write(folder.path(), "fountain.xml", edited);
    assert_eq!(game.until("the new property", |game| game.instance(orc).int("rage")), 90);
    assert_eq!(game.pass(1000), [Outcome::Applied]);
    assert_eq!((game.int(orc, "health"), game.int(orc, "maxHealth")), (30, 100));
    assert_eq!(game.instance(fountain).get("stock"), Some(&1.5.into()));
    let [newborn] = game.create(["orc"]);
    assert_eq!(game.int(newborn, "health"), 470);
}

#[test]
fn a_broken_save_leaves_the_old_rules_in_force_until_it_is_mended() {
    let (folder, mut game, [orc, fountain]) = fountain_on_disk();
    let file = game.request_rules("fountain.xml");
    game.instance_mut(fountain).set("stock", 10).unwrap();
    for (broken, cause) in [
        (FOUNTAIN.replace("</Container>", ""), "is never closed"),
        (with_property("rage", "Fury()"), "unknown function `Fury`"),
        (with_property("rage", "1 / (health - 1)"), "division by zero"),
    ] {
        game.instance_mut(orc).set("health", 1).unwrap();
        write(folder.path(), "fountain.xml", broken);
        game.until(cause, |game| {
            let error = match game.world().resource::<AssetServer>().load_state(&file) {
                LoadState::Failed(error) => error.to_string(),
                _ => game.files().error()?.to_string(),
            };
            error.contains(cause).then_some(())
        });
        game.ask("heal", orc, fountain);
        game.pass(1000);
        assert_eq!(game.int(orc, "health"), 21, "{cause}");
    }
    write(folder.path(), "fountain.xml", with_property("rage", "health"));
    assert_eq!(game.until("the mended file", |game| game.instance(orc).int("rage")), 21);
    assert_eq!(game.files().error(), None);
}

#[test]
fn a_property_that_a_slip_drops_comes_back_with_its_value() {
    let (folder, mut game, [_, fountain]) = fountain_on_disk();
    game.instance_mut(fountain).set("stock", 9).unwrap();
    let slip = FOUNTAIN.replace(r#"Property name="stock""#, r#"Proprety name="stock""#);
    write(folder.path(), "fountain.xml", slip);
    game.until("the slip", |game| (game.instance(fountain).iter().count() == 1).then_some(()));
    write(folder.path(), "fountain.xml", FOUNTAIN);
    assert_eq!(game.until("the fix", |game| game.instance(fountain).int("stock")), 9);
}

#[test]
fn a_file_that_is_missing_or_broken_at_first_is_picked_up() {
    let (folder, mut game) = folder_with(&[("a.xml", "<oops"), ("fountain.xml", FOUNTAIN)]);
    for path in ["a.xml", "b.xml", "fountain.xml"] {
        game.request_rules(path);
    }
    let [a, b, orc] = game.create(["a", "b", "orc"]);
    game.wait_for_rules();
    assert_eq!([a, b, orc].map(|it| game.instance(it).is_ready()), [false, false, true]);
    for (path, entity) in [("a.xml", a), ("b.xml", b)] {
        write(folder.path(), path, r#"<PropertySet name="this" extends="orc"/>"#);
        assert_eq!(game.until(path, |game| game.instance(entity).int("health")), 70);
    }
}

#[test]
fn instances_outlast_their_set() {
    let (_folder, mut game, [orc, fountain]) = fountain_on_disk();
    game.instance_mut(orc).set("health", 5).unwrap();
    game.ask("heal", orc, fountain);
    let file = game.request_rules("fountain.xml");
    game.files().remove(&file);
    assert_eq!(game.pass(1000), [Outcome::Cancelled]);
    assert_eq!((game.ask("heal", orc, fountain), game.int(orc, "health")), (Outcome::NotFound, 5));
    game.files().add(file);
    game.ask("heal", orc, fountain);
    game.pass(1000);
    assert_eq!(game.int(orc, "health"), 25);
}
