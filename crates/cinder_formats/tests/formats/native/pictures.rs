//! Pictures, read and exported.

use cinder_effect::{EffectDef, Pixels};
use cinder_formats::{Imported, MemoryFiles, export};

use super::import_one;
use crate::import;

/// One texel wide and two high, bottom row first: `red` with no alpha under opaque blue.
fn tga(red: u8) -> Vec<u8> {
    let header = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 2, 0, 32, 8];
    [&header[..], &[0, 0, red, 0], &[255, 0, 0, 255]].concat()
}

fn showing(picture: impl AsRef<[u8]>) -> MemoryFiles {
    let text = r#"(classes: { "a": (look: (picture: "P.TGA")) })"#;
    MemoryFiles::default().with("fx/a.fx.ron", text).with("fx/p.tga", picture)
}

#[test]
fn a_picture_is_named_by_its_real_path_and_decoded_top_row_first() {
    let (effect, _) = import_one(&showing(tga(7)), "fx/a.fx.ron");
    assert_eq!(effect.def.classes["a"].look.as_ref().unwrap().picture.as_deref(), Some("fx/p.tga"));
    assert_eq!(effect.pictures["fx/p.tga"].rgba(), [0, 0, 255, 255, 7, 0, 0, 0]);
}

#[test]
fn a_broken_or_oversized_picture_is_an_error() {
    let whole = tga(7);
    let oversized = [&whole[..12], &[255; 4], &whole[16..]].concat();
    let empty = [&whole[..12], &[0; 4], &whole[16..]].concat();
    let cut = (0..whole.len()).map(|length| whole[..length].to_vec());
    for bytes in cut.chain([oversized, empty]) {
        let error = import(&showing(bytes), "fx/a.fx.ron").unwrap_err();
        assert_eq!(error.file, "fx/p.tga");
        assert!(error.message.starts_with("cannot read the picture"), "{error}");
    }
}

#[test]
fn the_shipped_smoke_is_the_same_as_run_length_tga_and_as_png() {
    let pixels = |bytes: &[u8]| import_one(&showing(bytes), "fx/a.fx.ron").0.pictures;
    assert_eq!(
        pixels(include_bytes!("../../../../../assets/warbirds/textures/smoke.tga")),
        pixels(include_bytes!("../../../../../assets/effects/pictures/smoke.png")),
    );
}

/// The effect with its picture paths blanked, and the pixels that each stood for.
fn content(mut effect: Imported) -> (EffectDef, Vec<Option<Pixels>>) {
    let looks = effect.def.classes.values_mut().flat_map(|class| &mut class.look);
    let paths = looks.flat_map(|look| look.pictures_mut());
    let pixels = paths.map(|path| effect.pictures.get(&std::mem::take(path)).cloned()).collect();
    (effect.def, pixels)
}

#[test]
fn an_export_imports_as_the_same_effect_and_pixels() {
    let root = r#"(emitters: [(class: "sub/b.fx.ron"), (class: "gone.fx.ron")], classes: {
        "a": (look: (flipbook: Pictures(["p.tga", "P.tga", "é #.tga", "gone.png"]))) })"#;
    let child = r#"(emitters: [(class: "a")], classes: { "a": (look: (picture: "p.tga")) })"#;
    let mut files = MemoryFiles::default().with("a.fx.ron", root).with("sub/b.fx.ron", child);
    for (path, red) in ["p.tga", "P.tga", "é #.tga", "sub/p.tga"].into_iter().zip(1..) {
        files = files.with(path, tga(red));
    }
    let (original, _) = import_one(&files, "a.fx.ron");
    for folder in ["pictures", "pictures/", ""] {
        let written = export(&original, folder).unwrap();
        assert_eq!(written.pictures.len(), 4);
        let mut copy = MemoryFiles::default().with("out/x.fx.ron", written.ron);
        for (path, png) in written.pictures {
            copy = copy.with(&format!("out/{path}"), png);
        }
        assert_eq!(content(import_one(&copy, "out/x.fx.ron").0), content(original.clone()));
    }
}
