//! Reads the `.kfx` effects of the Turok: Dinosaur Hunter remaster, and of its early engine.

mod animation;
mod collision;
mod color;
mod companions;
mod damage;
mod document;
mod events;
mod flare;
mod forces;
mod frames;
mod keys;
mod launch;
mod lexer;
mod look;
mod parse;
mod quantity;
mod scale;
mod sound;
mod spawn;
mod sprite;
mod surfaces;
mod trail;
mod translate;
mod tree;

use cinder_effect::{Diagnostic, EffectDef, Place};

use crate::{Files, Importer, format::Document, paths};
use companions::Companions;
use translate::Translation;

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
    let companions = Companions::load(importer, &source, &kfx.definitions).await?;

    let stem = Some(paths::stem(path)).filter(|stem| !stem.is_empty()).unwrap_or("fx");
    let mut effect = EffectDef::default();
    for (index, definition) in kfx.definitions.iter().enumerate() {
        let name = match kfx.definitions.len() {
            1 => stem.to_owned(),
            _ => format!("{stem} {}", index + 1),
        };
        Translation::new(&mut effect, name, kfx.dialect, definition, &companions).add();
    }
    Ok(Document { effects: vec![(String::new(), effect)], references: companions.effects })
}
