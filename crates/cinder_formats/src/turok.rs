//! Reads the `.kfx` effects of the Turok: Dinosaur Hunter remaster, and of its early engine.

mod animation;
mod children;
mod collision;
mod document;
mod flare;
mod frames;
mod jitter;
mod keys;
mod launch;
mod lexer;
mod look;
mod parse;
mod quantity;
mod scale;
mod sprite;
mod trail;
mod translate;
mod tree;
mod unsupported;

use cinder_effect::{Diagnostic, EffectDef, Place, Scalar};

use crate::{Files, Importer, format::Document, paths};
use children::Children;
use flare::FlareLoader;
use frames::FrameLoader;
use keys::Key;
use quantity::formula;
use translate::{Parts, Translation};

/// The parameter that stands for the game's blood option.
const BLOOD: &str = "blood";

pub(crate) fn check_syntax(source: &cinder_effect::Source) -> Result<(), Diagnostic> {
    parse::parse(source).map(drop)
}

pub(crate) async fn read(
    importer: &mut Importer<impl Files>,
    path: &str,
) -> Result<Document, Diagnostic> {
    let source = importer.read_text(path).await?;
    if path.to_ascii_lowercase().ends_with(".particle") {
        return Err(Diagnostic::error(path, Place::File, parse::TUROK_2));
    }
    let (kfx, warnings) = parse::parse(&source)?;
    warnings.into_iter().for_each(|warning| importer.warn(warning));

    let stem = Some(paths::stem(path)).filter(|stem| !stem.is_empty()).unwrap_or("fx");
    let mut effect = EffectDef::default();
    let mut loader = FrameLoader::default();
    let mut flares = FlareLoader::default();
    let trails = trail::load(importer, &source, &kfx.definitions).await?;
    let mut children = Children::default();
    for (index, definition) in kfx.definitions.iter().enumerate() {
        let frames = loader.load(importer, &source, definition).await?;
        let flare = flares.load(importer, &source, definition).await?;
        children.find(importer, &source, definition).await;

        // A definition without `bBlood` that follows one with it is the bloodless stand-in.
        let chance = if definition.flag(Key::Blood) {
            effect.parameters.insert(BLOOD.to_owned(), 1.0);
            formula(format!("{BLOOD} != 0"))
        } else if effect.parameters.contains_key(BLOOD) {
            formula(format!("{BLOOD} == 0"))
        } else {
            Scalar::ONE
        };
        let name = match kfx.definitions.len() {
            1 => stem.to_owned(),
            _ => format!("{stem} {}", index + 1),
        };
        let translation = Translation::new(&source, kfx.dialect, definition, &children);
        let parts = Parts { frames, flare, trails: &trails };
        for warning in translation.add_to(&mut effect, name, parts, chance) {
            importer.warn(warning);
        }
    }
    Ok(Document { effects: vec![(String::new(), effect)], references: children.references })
}
