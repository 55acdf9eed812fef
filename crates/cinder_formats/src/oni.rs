//! Reads Oni particle classes, as OniSplit XML or binary `.oni`.
//!
//! Either form becomes one [`ParticleClass`], which [`translate`] turns into the model.

mod binary;
mod companions;
mod container;
mod document;
mod grammar;
mod names;
mod note;
mod texture;
mod translate;
mod tree;
mod xml;

use cinder_effect::Diagnostic;

use crate::{Files, Importer, format::Document};
use companions::Companions;
use document::ParticleClass;
use note::{Note, Origin};

pub(crate) async fn read(
    importer: &mut Importer<impl Files>,
    path: &str,
) -> Result<Document, Diagnostic> {
    let bytes = importer.read(path).await?;
    let origin = Origin::new(path, &bytes);
    let mut warnings = Vec::new();
    let source = parse(&origin, &bytes, &mut warnings).map_err(|note| origin.error(note))?;
    let companions = Companions::of(&source, &origin, importer).await?;
    let def = translate::effect(names::class_of(path), &source, &companions, &mut warnings);
    origin.warn(importer, warnings);
    Ok(Document { effects: vec![(String::new(), def)], references: companions.references })
}

fn parse(origin: &Origin, bytes: &[u8], warnings: &mut Vec<Note>) -> Result<ParticleClass, Note> {
    match origin {
        Origin::Text(text) => xml::parse(text.text(), warnings),
        Origin::Binary(_) => binary::parse(bytes, warnings),
    }
}

pub(crate) fn check_syntax(source: &cinder_effect::Source) -> Result<(), Diagnostic> {
    let class = xml::parse(source.text(), &mut Vec::new());
    class.map(drop).map_err(|note| source.error(note.at, note.cause))
}

/// Whether a file is meant as a particle class, even a broken one.
pub(crate) fn is_class(path: &str, bytes: &[u8]) -> bool {
    names::has_class_prefix(path)
        || match Origin::new(path, bytes) {
            Origin::Text(text) => tree::opens_with(text.text(), &["Oni", "Particle"]),
            Origin::Binary(_) => binary::body(bytes).is_ok(),
        }
}
