//! Turok `.kfx` effects and their sprites.

mod companions;
mod sounds;
mod sprites;
mod syntax;

use std::io::Cursor;

use cinder_effect::{Diagnostic, EffectDef, Source};
use cinder_formats::{Imported, MemoryFiles};
use image::{ImageFormat, RgbaImage};

use crate::import;

/// Metres in one of the game's units.
const UNIT: f32 = 0.3048 / 10.24;
const PATH: &str = "mod/fx/test.kfx";

/// A picture whose red is the column and whose green is the row.
fn png(width: u32, height: u32) -> Vec<u8> {
    let image = RgbaImage::from_fn(width, height, |x, y| [x as u8, y as u8, 0, 255].into());
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// A mod with the sprites `one` and `five`, and the effect `puff`.
fn files() -> MemoryFiles {
    let five: String = (0..5).map(|n| format!("sprite {n} {} 0 8 8\n", 8 * n)).collect();
    MemoryFiles::default()
        .with("mod/art/sheet.png", png(40, 8))
        .with("mod/art/one_sprite.txt", r#"texture "art/sheet.png" sprite 0 0 0 512 128"#)
        .with("mod/art/five_sprite.txt", format!("texture \"art/sheet.png\"\n{five}"))
        .with("mod/fx/puff.kfx", "fx[1] = { { instances = 1 scale = 1 } }")
}

/// Imports an effect, and checks that it survives being written as RON.
fn load_from(files: &MemoryFiles, path: &str) -> Result<(Imported, Vec<Diagnostic>), Diagnostic> {
    let (mut effects, warnings) = import(files, path)?;
    let effect = effects.remove(0);
    let ron = effect.def.to_ron().unwrap();
    assert_eq!(EffectDef::from_ron(&Source::new("a.fx.ron", ron.as_bytes())).unwrap(), effect.def);
    Ok((effect, warnings))
}

fn load(text: &str) -> Result<(Imported, Vec<Diagnostic>), Diagnostic> {
    load_from(&files().with(PATH, text), PATH)
}

/// A file of one steady, visible particle, changed by `keys`.
fn single(keys: &str) -> String {
    let base = r#"instances = 1 lifeTime = 30 scale = 10 scaleDest = 1 sprite = "art/one""#;
    format!("fx[1] = {{ {{ {base}\n{keys} }} }}")
}

fn effect(keys: &str) -> EffectDef {
    let (effect, warnings) = load(&single(keys)).unwrap();
    assert_eq!(warnings, []);
    effect.def
}

fn warnings(keys: &str) -> Vec<String> {
    load(&single(keys)).unwrap().1.into_iter().map(|warning| warning.message).collect()
}

#[test]
fn the_shipped_effects_load_cleanly_and_finish() {
    let assets = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/turok");
    let entries = |folder| std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files =
        entries(assets.clone()).flat_map(entries).fold(MemoryFiles::default(), |files, path| {
            let name = path.strip_prefix(&assets).unwrap().to_str().unwrap().replace('\\', "/");
            files.with(&name, std::fs::read(&path).unwrap())
        });
    assert!(files.0.contains_key("fx/geyser.kfx"));
    for path in files.0.keys().filter(|path| path.ends_with(".kfx")) {
        let (effect, warnings) = load_from(&files, path).unwrap();
        assert_eq!(warnings, []);
        assert!(effect.def.finishes() && !effect.pictures.is_empty(), "{path}");
    }
}

#[test]
fn only_what_can_touch_the_game_is_not_decorative() {
    let decorative = |keys| load(&single(keys)).unwrap().0.def.classes["test"].decorative;
    assert!(decorative("gravity = 1 onCollideFloor = 1"));
    assert!(!decorative("gravity = 1 onCollideActor = 1"));
    assert!(!decorative(r#"onExpire { damageClass = "Blast" }"#));
}
