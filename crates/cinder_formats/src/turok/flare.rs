//! Lens flares: a `.klf` file, and the materials that hold its pictures.

use cinder_effect::{Diagnostic, Flare, Ghost, MAX_GHOSTS, Source};

use super::{
    companions::{find, with_extension},
    document::Written,
    frames::load_picture,
    tree::Node,
};
use crate::{Files, Importer};

/// How far apart the elements are, as a share of the way to the middle of the screen.
const SPACING: f32 = 0.4;
/// An element's side at a `scale` of 1.
const PIXELS: f32 = 4.0;

/// `None` if its file is missing.
pub(super) async fn load(
    importer: &mut Importer<impl Files>,
    referrer: &Source,
    name: Written<'_>,
) -> Result<Option<Flare>, Diagnostic> {
    let file = with_extension(name.text, ".klf");
    let Some(path) = find(importer, (referrer, name.at), "lens flare", &file).await else {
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
        let picture = match element.text("material") {
            Some(material) => load_material(importer, &source, material).await?,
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
    let file = with_extension(file, ".kmat");
    let Some(path) = find(importer, (referrer, written.at), "material", &file).await else {
        return Ok(None);
    };
    let source = importer.read_text(&path).await?;
    let materials = Node::parse(&source)?.children;
    let named = materials.iter().filter(|material| name.is_empty() || material.is(name));
    let picture =
        named.flat_map(|material| &material.children).find_map(|node| match node.values[..] {
            [role, .., picture]
                if node.is("sampler") && role.text.eq_ignore_ascii_case("diffuse") =>
            {
                Some(picture)
            }
            _ => None,
        });
    let Some(picture) = picture else {
        importer.warn(referrer.missing(written.at, "picture of the material", written.text));
        return Ok(None);
    };
    Ok(Some(load_picture(importer, &source, picture).await?.0))
}
