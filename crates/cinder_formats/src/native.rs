//! Reads `.fx.ron`, and finds the files that it names.

use std::collections::HashMap;

use cinder_effect::{Class, Diagnostic, EffectDef, Place, Sound, Source, locate_strings};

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
    resolve(importer, path, def, places_in(&source)).await
}

/// Tells where each string of a RON file is first written.
pub(crate) fn places_in(source: &Source) -> impl Fn(&str) -> Place {
    let offsets = locate_strings(source.text());
    move |name| offsets.get(name).map_or(Place::File, |&at| source.place(at))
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

    def.classes.values_mut().for_each(|class| class.change_sounds(Sound::imply_clip));
    let mut written = Vec::new();
    def.change_assets(|asset| written.push(asset.clone()));
    let mut found = Vec::new();
    for asset in &written {
        found.push(find_asset(importer, path, asset, &place_of).await?);
    }
    let mut found = found.into_iter();
    def.change_assets(|asset| *asset = found.next().unwrap_or_default());
    Ok(Document { effects: vec![(String::new(), def)], references })
}

/// The path of a file that Bevy loads, with its label. One that is missing stays as written.
pub(crate) async fn find_asset(
    importer: &mut Importer<impl Files>,
    referrer: &str,
    written: &str,
    place_of: impl Fn(&str) -> Place,
) -> Result<String, Diagnostic> {
    // A path that names its asset source is for Bevy alone to find.
    if written.contains("://") {
        return Ok(written.to_owned());
    }
    let (file, label) = paths::split_label(written);
    let Some(found) = importer.find(referrer, file, Base::Referrer).await else {
        importer.warn(Diagnostic::missing(referrer, place_of(written), "file", file));
        return Ok(written.to_owned());
    };
    importer.asset(&found).await?;
    Ok(format!("{found}{label}"))
}
