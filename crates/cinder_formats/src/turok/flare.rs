//! Lens flares: a `.klf` file, and the materials that hold its pictures.

use std::collections::HashMap;

use cinder_effect::{Diagnostic, Flare, Ghost, MAX_GHOSTS, Source};

use super::{
    document::{Definition, Written},
    frames::load_picture,
    keys::Key,
    tree::Node,
};
use crate::{Files, Importer, paths, search::Base};

/// How far apart the elements are, as a share of the way to the middle of the screen.
const SPACING: f32 = 0.4;
/// An element's side at a `scale` of 1.
const PIXELS: f32 = 4.0;

#[derive(Default)]
pub(super) struct FlareLoader {
    flares: HashMap<String, Option<Flare>>,
}

impl FlareLoader {
    /// `None` if the definition has no flare, or its file is missing.
    pub async fn load(
        &mut self,
        importer: &mut Importer<impl Files>,
        source: &Source,
        definition: &Definition<'_>,
    ) -> Result<Option<Flare>, Diagnostic> {
        let name = definition.text(Key::LensFlareFile).filter(|_| definition.flag(Key::LensFlares));
        let Some(name) = name else { return Ok(None) };
        if !self.flares.contains_key(name.text) {
            self.flares.insert(name.text.to_owned(), load_flare(importer, source, name).await?);
        }
        Ok(self.flares[name.text].clone())
    }
}

async fn load_flare(
    importer: &mut Importer<impl Files>,
    referrer: &Source,
    name: Written<'_>,
) -> Result<Option<Flare>, Diagnostic> {
    let Some(path) = importer.find(referrer.path(), name.text, Base::Root).await else {
        importer.warn(referrer.missing(name.at, "lens flare", name.text));
        return Ok(None);
    };
    let source = importer.read_text(&path).await?;
    let file = Node::parse(&source)?;
    let is_element = |node: &Node| node.is("");
    let mut warnings = file.unknown(&["numlensflares"], is_element);
    let mut ghosts = Vec::new();
    for element in file.children.iter().filter(|node| is_element(node)) {
        if ghosts.len() == MAX_GHOSTS {
            return Err(element.error(format!("more than {MAX_GHOSTS} elements")));
        }
        warnings.extend(element.unknown(&["scale", "offset", "material"], |_| false));
        let picture = match element.get("material").and_then(|node| node.texts.first()) {
            Some(&material) => load_material(importer, &source, material).await?,
            None => None,
        };
        ghosts.push(Ghost {
            picture,
            place: SPACING * ghosts.len() as f32,
            size: PIXELS * element.number("scale")?.abs(),
            size_in_pixels: true,
            ..Ghost::default()
        });
    }
    warnings.into_iter().for_each(|warning| importer.warn(warning));
    Ok(Some(Flare { fade_in: 0.0, fade_out: 0.0, ghosts, ghosts_only: true, ..Flare::default() }))
}

/// The picture of `file@material`, or of the first material in `file`.
async fn load_material(
    importer: &mut Importer<impl Files>,
    referrer: &Source,
    written: Written<'_>,
) -> Result<Option<String>, Diagnostic> {
    let (file, name) = written.text.split_once('@').unwrap_or((written.text, ""));
    let file = format!("{file}{}", if paths::file_name(file).contains('.') { "" } else { ".kmat" });
    let Some(path) = importer.find(referrer.path(), &file, Base::Root).await else {
        importer.warn(referrer.missing(written.at, "material", &file));
        return Ok(None);
    };
    let source = importer.read_text(&path).await?;
    let materials = Node::parse(&source)?.children;
    let named = materials.iter().filter(|material| name.is_empty() || material.is(name));
    let picture =
        named.flat_map(|material| &material.children).find_map(|node| match node.texts[..] {
            [role, picture] if node.is("sampler") && role.text == "diffuse" => Some(picture),
            _ => None,
        });
    let Some(picture) = picture else {
        importer.warn(referrer.missing(written.at, "picture of the material", written.text));
        return Ok(None);
    };
    Ok(Some(load_picture(importer, &source, picture).await?.0))
}
