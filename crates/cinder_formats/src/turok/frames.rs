//! Finds and loads the pictures of a definition.

use cinder_effect::{Diagnostic, Flipbook, Source};
use glam::IVec2;

use super::{companions::find, document::Written, sprite};
use crate::{Files, Importer};

/// The size taken for a picture that is missing.
const ASSUMED_SIZE: IVec2 = IVec2::splat(32);

/// What a look needs to know about its pictures.
pub(super) struct Frames {
    pub picture: Option<String>,
    pub flipbook: Flipbook,
    /// The texels across and down each frame; negative to mirror it.
    pub sizes: Vec<IVec2>,
}

pub(super) async fn load_sprite(
    importer: &mut Importer<impl Files>,
    source: &Source,
    name: Written<'_>,
) -> Result<Frames, Diagnostic> {
    let name_as = |suffix| format!("{}{suffix}", name.text.replace('\\', "/"));
    let file = name_as("_sprite.txt");
    let Some(path) = find(importer, (source, name.at), "sprite", &file).await else {
        let picture = Some(name_as("_sprite.png"));
        return Ok(Frames { picture, flipbook: Flipbook::Whole, sizes: vec![ASSUMED_SIZE] });
    };
    let source = importer.read_text(&path).await?;
    let sprite = sprite::parse(&source)?;
    Ok(Frames {
        picture: Some(load_picture(importer, &source, sprite.texture).await?.0),
        flipbook: Flipbook::Rects(sprite.rects.iter().map(|rect| rect.upright()).collect()),
        sizes: sprite.rects.iter().map(|rect| rect.size).collect(),
    })
}

pub(super) async fn load_textures(
    importer: &mut Importer<impl Files>,
    source: &Source,
    textures: &[Written<'_>],
) -> Result<Frames, Diagnostic> {
    let mut loaded = Vec::new();
    for &texture in textures {
        loaded.push(load_picture(importer, source, texture).await?);
    }
    let (paths, sizes) = loaded.into_iter().unzip();
    Ok(Frames { picture: None, flipbook: Flipbook::Pictures(paths), sizes })
}

/// The picture's path and size.
pub(super) async fn load_picture(
    importer: &mut Importer<impl Files>,
    source: &Source,
    name: Written<'_>,
) -> Result<(String, IVec2), Diagnostic> {
    let file = name.text.replace('\\', "/");
    let Some(path) = find(importer, (source, name.at), "picture", &file).await else {
        return Ok((file, ASSUMED_SIZE));
    };
    let pixels = importer.picture(&path).await?;
    Ok((path, IVec2::new(pixels.width() as i32, pixels.height() as i32)))
}
