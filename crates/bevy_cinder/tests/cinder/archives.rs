//! A game's folder with `.kpf` archives in it, as an asset source.

use std::{
    fs,
    io::{Cursor, Write},
    path::{Path, PathBuf},
};

use bevy::{
    asset::io::AssetSourceId,
    prelude::*,
    tasks::{block_on, futures_lite::StreamExt},
};
use bevy_cinder::{KpfFaults, KpfPlugin, prelude::*};
use tempfile::TempDir;
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::harness::{ASSETS, Game, write};

fn pack<C: AsRef<[u8]>>(files: &[(&str, C)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// An effect that is known by the name of its class.
fn effect(class: &str) -> String {
    format!(r#"(emitters: [(class: "{class}")], classes: {{ "{class}": () }})"#)
}

/// Each layer has one file fewer than the one under it.
fn layered() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let names = ["fx/a.fx.ron", "fx/b.fx.ron", "fx/c.fx.ron", "fx/deep/d.fx.ron"];
    for (archive, class, count) in
        [("game.kpf", "game", 4), ("mods/early.kpf", "early", 3), ("mods/Late.KPF", "late", 2)]
    {
        write(folder.path(), archive, pack(&names.map(|name| (name, effect(class)))[..count]));
    }
    write(folder.path(), names[0], effect("loose"));
    folder
}

fn mounted(plugin: KpfPlugin, watch: bool) -> Game {
    let mut app = App::new();
    app.add_plugins(plugin);
    Game::from_app(app, ASSETS, watch)
}

fn as_turok(folder: &TempDir, watch: bool) -> Game {
    mounted(KpfPlugin::named("turok", folder.path().to_str().unwrap()), watch)
}

fn loaded(game: &Game, handle: &Handle<Effect>) -> Effect {
    game.world().resource::<Assets<Effect>>().get(handle).unwrap().clone()
}

fn class_in(game: &mut Game, path: &str) -> String {
    let handle = game.load(path);
    loaded(game, &handle).def().emitters[0].class.clone()
}

#[test]
fn loose_files_win_over_mods_and_mods_over_the_game() {
    let folder = layered();
    let mut game = as_turok(&folder, false);
    let classes = ["a", "b", "c", "deep/d"]
        .map(|name| class_in(&mut game, &format!("turok://fx/{name}.fx.ron")));
    assert_eq!(classes, ["loose", "late", "early", "game"]);
    assert_eq!(class_in(&mut game, "effects/sparks.fx.ron"), "spark");
    assert!(game.world().resource::<KpfFaults>().is_empty());
}

#[test]
fn it_can_be_the_default_source() {
    let folder = layered();
    let plugin = KpfPlugin { folder: folder.path().to_str().unwrap().into(), ..default() };
    assert_eq!(class_in(&mut mounted(plugin, false), "fx/c.fx.ron"), "early");
}

#[test]
fn a_listing_merges_all_layers() {
    let folder = layered();
    let game = as_turok(&folder, false);
    let source = game.world().resource::<AssetServer>().get_source(AssetSourceId::from("turok"));
    let reader = source.unwrap().reader();
    let list = |folder| {
        let paths = block_on(reader.read_directory(Path::new(folder))).ok()?;
        Some(block_on(paths.collect::<Vec<_>>()))
    };
    let expected = ["fx/a.fx.ron", "fx/b.fx.ron", "fx/c.fx.ron", "fx/deep"].map(PathBuf::from);
    assert_eq!(list("fx").unwrap(), expected);
    assert_eq!((list("fx/deep").unwrap().len(), list("absent")), (1, None));
    let is_folder = |path| block_on(reader.is_directory(Path::new(path))).ok();
    assert_eq!(
        ["fx/deep", "fx/c.fx.ron", "absent"].map(is_folder),
        [Some(true), Some(false), None]
    );
}

#[test]
fn a_packed_effect_plays_as_a_loose_one_with_its_parts_in_any_layer_and_letter_case() {
    let asset = |name| fs::read(format!("{ASSETS}/turok/{name}")).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let base = [
        ("FX/Ember_Puff.kfx", asset("fx/ember_puff.kfx")),
        (r"sprites\ember.png", asset("sprites/ember.png")),
    ];
    write(folder.path(), "game.kpf", pack(&base));
    write(folder.path(), "mods/a.kpf", pack(&[("Mine/geyser.kfx", asset("fx/geyser.kfx"))]));
    write(folder.path(), "sprites/ember_sprite.txt", asset("sprites/ember_sprite.txt"));
    let outcome = |path| {
        let mut game = as_turok(&folder, false);
        let handle = game.load(path);
        let pictures: Vec<_> = loaded(&game, &handle).pictures().values().cloned().collect();
        game.spawn(EffectPlayer::new(handle).with_seed(1));
        (game.ticks(40).alive(), pictures)
    };
    let loose = outcome("turok/fx/geyser.kfx");
    assert!(loose.0 > 50 && !loose.1.is_empty());
    assert_eq!(outcome("turok://Mine/geyser.kfx"), loose);
}

#[cfg(feature = "audio")]
#[test]
fn a_packed_sound_is_found_and_loads() {
    let noisy = r#"(emitters: [(class: "a", rate: Once)],
        classes: { "a": (on: { Create: [Sound("Sounds/BANG.wav")] }) })"#;
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "game.kpf", pack(&[("fx/a.fx.ron", noisy), ("sounds/bang.wav", "RIFF")]));
    let mut game = as_turok(&folder, false);
    game.init_asset::<AudioSource>().init_asset_loader::<bevy::audio::AudioLoader>();
    let effect = game.load("turok://fx/a.fx.ron");
    game.spawn(EffectPlayer::new(effect));
    let file = game.ticks(1).messages::<ParticleSound>()[0].sound.clips[0].file.clone();
    let clip: Handle<AudioSource> = game.world().resource::<AssetServer>().load(file);
    let bytes = game.until("the sound", |game| {
        Some(game.world().resource::<Assets<AudioSource>>().get(&clip)?.bytes.clone())
    });
    assert_eq!(*bytes, *b"RIFF");
}

#[test]
fn a_broken_archive_is_named_and_the_others_still_work() {
    let folder = layered();
    write(folder.path(), "mods/Late.KPF", &pack(&[("fx/b.fx.ron", effect("late"))])[..60]);
    write(folder.path(), "mods/stray.kpf", pack(&[("../fx/b.fx.ron", effect("stray"))]));
    let mut game = as_turok(&folder, false);
    assert_eq!(class_in(&mut game, "turok://fx/b.fx.ron"), "early");
    let faults: Vec<_> =
        game.world().resource::<KpfFaults>().iter().map(ToString::to_string).collect();
    assert_eq!(faults.len(), 2);
    assert!(faults[0].contains("stray.kpf: entries that are links or lead outside"), "{faults:?}");
    assert!(faults[1].contains("Late.KPF: cannot read the archive: it is damaged"), "{faults:?}");
}

#[test]
fn a_loose_file_is_hot_reloaded_over_a_packed_one_and_gives_way_to_it_again() {
    let folder = layered();
    write(folder.path(), "fx/parent.fx.ron", r#"(emitters: [(class: "c.fx.ron")])"#);
    let mut game = as_turok(&folder, true);
    let parent = game.load("turok://fx/parent.fx.ron");
    let mut expect = |class: &str| {
        game.until(class, |game| {
            loaded(game, &parent).def().classes.contains_key(class).then_some(())
        });
    };
    expect("early");
    write(folder.path(), "fx/c.fx.ron", effect("saved"));
    expect("saved");
    fs::remove_file(folder.path().join("fx/c.fx.ron")).unwrap();
    expect("early");
}
