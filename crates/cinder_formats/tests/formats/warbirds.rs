//! WarBirds III `.wwm` and `.ef3` files.

mod files;
mod look;
mod motion;
mod syntax;
mod timing;

use cinder_effect::{Class, Diagnostic, EffectDef, Emitter, Look, Place, Scalar, Source};
use cinder_formats::{Imported, MemoryFiles};

const SYSTEMS: &str = include_str!("../../../../assets/warbirds/EF3.WWM");
const GROUPS: &str = include_str!("../../../../assets/warbirds/EFFECTS.EF3");
const FOOT: f32 = 0.3048;

type Loaded = (Vec<Imported>, Vec<Diagnostic>);

/// Imports `path`, and checks that each effect survives the native form.
fn load(files: &MemoryFiles, path: &str) -> Result<Loaded, Diagnostic> {
    let (effects, warnings) = crate::import(files, path)?;
    for Imported { def, .. } in &effects {
        let ron = Source::new("converted.fx.ron", def.to_ron().unwrap().as_bytes());
        assert_eq!(EffectDef::from_ron(&ron).as_ref(), Ok(def));
    }
    Ok((effects, warnings))
}

fn load_systems(text: &str) -> Result<Loaded, Diagnostic> {
    load(&MemoryFiles::default().with("EF3.WWM", text), "EF3.WWM")
}

fn load_groups(groups: &str, systems: &str) -> Result<Loaded, Diagnostic> {
    let files = MemoryFiles::default().with("EFFECTS.EF3", groups).with("EF3.WWM", systems);
    load(&files, "EFFECTS.EF3")
}

/// An emitter called `puff` that gives no warning, with `statements` on its second line.
fn puff(statements: &str) -> String {
    format!("EMITTER puff {{ ON AUTOSIZE SELFILLUMSCALE 1\n{statements}\n}}\n")
}

/// The emitter and class of the first system in `text`, which must load with no warning.
fn translated(text: &str) -> (Emitter, Class) {
    let (effects, warnings) = load_systems(text).unwrap();
    assert_eq!(warnings, []);
    let def = &effects[0].def;
    (def.emitters[0].clone(), def.classes["puff"].clone())
}

fn look_of(text: &str) -> Look {
    translated(text).1.look.unwrap()
}

fn formula(text: &str) -> Scalar {
    Scalar::formula(text).unwrap()
}

fn number(value: &Scalar) -> f32 {
    let Scalar::Constant(number) = value else { panic!("{value:?} is not a constant") };
    *number
}

#[track_caller]
fn assert_near(actual: f32, expected: f32) {
    assert!((actual - expected).abs() < 1e-3, "{actual} is not {expected}");
}

#[track_caller]
fn assert_says(diagnostic: &Diagnostic, line_and_column: (usize, usize), cause: &str) {
    let Place::Text { line, column, .. } = *diagnostic.place else { panic!("{diagnostic}") };
    assert_eq!((line, column), line_and_column, "{diagnostic}");
    assert!(diagnostic.message.contains(cause), "{diagnostic}");
}

/// A half-transparent grey Targa image.
fn targa(width: u8, height: u8) -> Vec<u8> {
    let header = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, width, 0, height, 0, 32, 8];
    [&header[..], &[128; 4].repeat(usize::from(width) * usize::from(height))].concat()
}
