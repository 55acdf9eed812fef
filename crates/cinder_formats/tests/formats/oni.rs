//! Oni particle classes and textures.

mod actions;
mod binary;
mod emitters;
mod files;
mod looks;

use cinder_effect::{Class, Diagnostic, EffectDef, Scalar, Source};
use cinder_formats::{Imported, MemoryFiles};

const PATH: &str = "BINA3RAPa.xml";
const UNSEEN: &str = "<Appearance><Invisible>true</Invisible></Appearance>";
const MOVING: &str = "<Properties><HasVelocity>true</HasVelocity></Properties>";

fn particle(sections: &str) -> String {
    format!("<Oni><Particle Name=\"ignored\">{sections}</Particle></Oni>")
}

/// A tag with positional parameters.
fn call(name: &str, parameters: &[&str]) -> String {
    let parameters: String = parameters.iter().map(|value| format!("<P>{value}</P>")).collect();
    format!("<{name}>{parameters}</{name}>")
}

fn formula(text: &str) -> Scalar {
    Scalar::formula(text).unwrap()
}

fn assert_survives_ron(def: &EffectDef) {
    let ron = Source::new("a.fx.ron", def.to_ron().unwrap().as_bytes());
    assert_eq!(&EffectDef::from_ron(&ron).unwrap(), def);
}

fn load(files: &MemoryFiles, path: &str) -> (Imported, Vec<Diagnostic>) {
    let (mut effects, warnings) = crate::import(files, path).unwrap();
    assert_survives_ron(&effects[0].def);
    (effects.remove(0), warnings)
}

/// The class that these sections make when it is invisible, and the warnings' messages.
fn translate(sections: &str) -> (Class, Vec<String>) {
    let files = MemoryFiles::default().with(PATH, particle(&format!("{UNSEEN}{sections}")));
    let (effect, warnings) = load(&files, PATH);
    (effect.def.classes["a"].clone(), warnings.into_iter().map(|warning| warning.message).collect())
}

/// Like [`translate`], for sections that must give no warning.
fn class(sections: &str) -> Class {
    let (class, warnings) = translate(sections);
    assert_eq!(warnings, [""; 0]);
    class
}

/// A plain 32-bit TGA of grey texels, given bottom row first.
fn tga(width: u8, levels: &[u8]) -> Vec<u8> {
    let height = levels.len() as u8 / width;
    let header = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, width, 0, height, 0, 32, 8];
    header.into_iter().chain(levels.iter().flat_map(|&level| [level, level, level, 255])).collect()
}
