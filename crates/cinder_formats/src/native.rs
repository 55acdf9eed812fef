//! Reads `.fx.ron`, and finds the files that it names.

use std::collections::HashMap;

use cinder_effect::{Diagnostic, EffectDef, PathStep, Place, locate};

use crate::{
    Files, Importer,
    format::{Document, Reference},
    search::Base,
};

pub(crate) async fn read(
    importer: &mut Importer<impl Files>,
    path: &str,
) -> Result<Document, Diagnostic> {
    let source = importer.read_text(path).await?;
    let def = EffectDef::from_ron(&source)?;
    let place_of = |within: &[PathStep], name: &str| {
        let start = locate(source.text(), within);
        source.place(start + source.text()[start..].find(&format!("{name:?}")).unwrap_or(0))
    };
    resolve(importer, path, def, place_of).await
}

/// `place_of` tells where a name is written within a part of the effect.
pub(crate) async fn resolve(
    importer: &mut Importer<impl Files>,
    path: &str,
    mut def: EffectDef,
    place_of: impl Fn(&[PathStep], &str) -> Place,
) -> Result<Document, Diagnostic> {
    let in_class = |name: &str| vec!["classes".into(), name.into()];
    let mut named: Vec<(Vec<PathStep>, &str)> = Vec::new();
    named.extend(
        def.emitters.iter().map(|emitter| (vec!["emitters".into()], emitter.class.as_str())),
    );
    for (name, class) in &def.classes {
        named.extend(class.children().map(|child| (in_class(name), child)));
    }
    named.retain(|(_, name)| !name.is_empty() && !def.classes.contains_key(*name));

    let mut references = HashMap::new();
    for (within, written) in named {
        let (file, name) = written.split_once('#').unwrap_or((written, ""));
        let place = place_of(&within, written);
        match importer.find(path, file, Base::Referrer).await {
            Some(path) => drop(
                references
                    .insert(written.to_owned(), Reference { path, name: name.to_owned(), place }),
            ),
            None => importer.warn(Diagnostic::missing(path, place, "effect", file)),
        }
    }

    for (name, class) in &mut def.classes {
        let Some(look) = &mut class.look else { continue };
        let pictures: Vec<_> = look.pictures_mut().collect();
        for picture in pictures {
            match importer.find(path, picture, Base::Referrer).await {
                Some(found) => {
                    importer.picture(&found).await?;
                    *picture = found;
                }
                None => importer.warn(Diagnostic::missing(
                    path,
                    place_of(&in_class(name), picture),
                    "picture",
                    picture,
                )),
            }
        }
    }
    Ok(Document { effects: vec![(String::new(), def)], references })
}
