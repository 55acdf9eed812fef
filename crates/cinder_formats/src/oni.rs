//! Reads Oni particle classes, as OniSplit XML or binary `.oni`.
//!
//! Either form becomes one [`ParticleClass`], which [`translate`] turns into the model.

mod binary;
mod container;
mod document;
mod grammar;
mod names;
mod note;
mod texture;
mod translate;
mod tree;
mod xml;

use std::collections::HashMap;

use cinder_effect::{Diagnostic, EffectDef, Emitter, Start};

use crate::{
    Files, Importer,
    format::{Document, Reference},
    paths,
};
use document::ParticleClass;
use grammar::Setting;
use names::Form;
use note::{Note, Origin};
use translate::{Child, Role};

pub(crate) async fn read(
    importer: &mut Importer<impl Files>,
    path: &str,
) -> Result<Document, Diagnostic> {
    let bytes = importer.read(path).await?;
    let origin = Origin::new(path, &bytes);
    let mut warnings = Vec::new();
    let source = parse(&origin, &bytes, &mut warnings).map_err(|note| origin.error(note))?;

    let mut children = HashMap::new();
    let mut references = HashMap::new();
    for (name, at) in source.children() {
        if children.contains_key(name) {
            continue;
        }
        let place = origin.place(at);
        let child = if let Some(found) = find_class(importer, path, name).await {
            let class = names::class_of(&found);
            let written = format!("{}#{class}", paths::file_name(&found));
            let role = role(importer, &found).await.unwrap_or(Role::Other);
            let joins_ribbon =
                source.headed_chains().any(|emitter| emitter.class.value.name() == Some(name));
            let reference = Reference { joins_ribbon, ..Reference::new(found, &class, place) };
            references.insert(written.clone(), reference);
            Child { written, role }
        } else {
            importer.warn(Diagnostic::missing(path, place, "class", name));
            let written = format!("{}{}.oni#{name}", names::CLASS_PREFIX, names::escape(name));
            Child { written, role: Role::Other }
        };
        children.insert(name, child);
    }

    let texture = if translate::needs_texture(&source) {
        let field = source.setting(Setting::TexGeom);
        let name = field.value.name().unwrap_or(texture::FALLBACK);
        texture::load(importer, path, name, origin.place(field.at)).await?
    } else {
        texture::Texture::default()
    };

    let (class, parameters) = translate::class(&source, &children, &texture, &mut warnings);
    origin.warn(importer, warnings);
    let name = names::class_of(path);
    let def = EffectDef { parameters, ..EffectDef::default() }
        .with_emitter(Emitter { start: Start::AtOnce, ..Emitter::one(&name) })
        .with_class(name, class);
    Ok(Document { effects: vec![(String::new(), def)], references })
}

fn parse(origin: &Origin, bytes: &[u8], warnings: &mut Vec<Note>) -> Result<ParticleClass, Note> {
    match origin {
        Origin::Text(text) => xml::parse(text.text(), warnings),
        Origin::Binary(_) => binary::parse(bytes, warnings),
    }
}

/// `None` if the class is broken, which is reported when it is linked.
async fn role(importer: &mut Importer<impl Files>, path: &str) -> Option<Role> {
    let bytes = importer.read(path).await.ok()?;
    Some(Role::of(&parse(&Origin::new(path, &bytes), &bytes, &mut Vec::new()).ok()?))
}

/// Whether a file is meant as a particle class, even a broken one.
pub(crate) fn is_class(path: &str, bytes: &[u8]) -> bool {
    names::has_class_prefix(path)
        || match Origin::new(path, bytes) {
            Origin::Text(text) => tree::opens_with(text.text(), &["Oni", "Particle"]),
            Origin::Binary(_) => binary::body(bytes).is_ok(),
        }
}

async fn find_class(
    importer: &mut Importer<impl Files>,
    referrer: &str,
    name: &str,
) -> Option<String> {
    let found = names::find(importer, referrer, names::CLASS_PREFIX, name).await?;
    // An XML class may lack the prefix, so its name can lead to some other document.
    (Form::of(&found) == Form::Binary || importer.is_effect(&found).await).then_some(found)
}
