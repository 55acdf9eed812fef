//! Reads `.fx.ron`, and finds the files that it names.

use std::collections::HashMap;

use cinder_effect::{Class, Diagnostic, EffectDef, Place, locate_strings};

use crate::{
    Files, Importer, components,
    format::{Document, Reference},
    paths,
    search::Base,
};

pub(crate) async fn read(
    importer: &mut Importer<impl Files>,
    path: &str,
) -> Result<Document, Diagnostic> {
    let source = importer.read_text(path).await?;
    let def = EffectDef::from_ron(&source)?;
    components::check(importer, &source, &def)?;
    let offsets = locate_strings(source.text());
    let place_of = |name: &str| offsets.get(name).map_or(Place::File, |&at| source.place(at));
    resolve(importer, path, def, place_of).await
}

/// `place_of` tells where a name is first written.
pub(crate) async fn resolve(
    importer: &mut Importer<impl Files>,
    path: &str,
    mut def: EffectDef,
    place_of: impl Fn(&str) -> Place,
) -> Result<Document, Diagnostic> {
    let emitted = def.emitters.iter().map(|emitter| emitter.class.as_str());
    let elsewhere: Vec<_> = emitted
        .chain(def.classes.values().flat_map(Class::children))
        .filter(|name| !name.is_empty() && !def.classes.contains_key(*name))
        .collect();
    let mut references = HashMap::new();
    for written in elsewhere {
        let (file, name) = written.split_once('#').unwrap_or((written, ""));
        let place = place_of(written);
        if let Some(path) = importer.find(path, file, Base::Referrer).await {
            references.insert(written.to_owned(), Reference::new(path, name, place));
        } else {
            importer.warn(Diagnostic::missing(path, place, "effect", file));
        }
    }

    let looks = def.classes.values_mut().flat_map(|class| &mut class.look);
    let pictures: Vec<_> = looks.flat_map(|look| look.pictures_mut()).collect();
    for picture in pictures {
        if let Some(found) = importer.find(path, picture, Base::Referrer).await {
            importer.picture(&found).await?;
            *picture = found;
        } else {
            importer.warn(Diagnostic::missing(path, place_of(picture), "picture", picture));
        }
    }

    let looks = def.classes.values_mut().flat_map(|class| &mut class.look);
    let assets: Vec<_> = looks.flat_map(|look| look.assets_mut()).collect();
    // A path that names its asset source is for Bevy alone to find.
    for asset in assets.into_iter().filter(|asset| !asset.contains("://")) {
        let (file, label) = paths::split_label(asset);
        if let Some(found) = importer.find(path, file, Base::Referrer).await {
            let bytes = importer.read(&found).await?;
            *asset = format!("{found}{label}");
            importer.assets.insert(found, bytes);
        } else {
            importer.warn(Diagnostic::missing(path, place_of(asset), "file", file));
        }
    }
    Ok(Document { effects: vec![(String::new(), def)], references })
}
