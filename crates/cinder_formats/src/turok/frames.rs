//! Finds and loads the pictures of a definition.

use std::collections::HashMap;

use cinder_effect::{Diagnostic, Flipbook, Pixels, Source};
use glam::IVec2;

use super::{
    document::{Definition, Written},
    keys::Key,
    sprite::{self, Rect},
};
use crate::{Files, Importer, search::Base};

/// The size taken for a picture that is missing.
const ASSUMED_SIZE: IVec2 = IVec2::splat(32);
/// The most texels of mirrored copies that one file may make.
const MAX_MIRRORED_TEXELS: u64 = 1 << 24;

/// What a look needs to know about its pictures.
#[derive(Clone)]
pub(super) struct Frames {
    pub picture: Option<String>,
    pub flipbook: Flipbook,
    /// The texels across and down each frame; negative to mirror it.
    pub sizes: Vec<IVec2>,
}

#[derive(Default)]
pub(super) struct FrameLoader {
    /// By name, and whether mirrored.
    sprites: HashMap<(String, bool), Frames>,
    mirrored_texels: u64,
}

impl FrameLoader {
    /// `None` if the definition names no picture.
    pub async fn load(
        &mut self,
        importer: &mut Importer<impl Files>,
        source: &Source,
        definition: &Definition<'_>,
    ) -> Result<Option<Frames>, Diagnostic> {
        let mirror = definition.settings.get(&Key::TextureWrapMirrorWidth);
        let mirror = mirror.filter(|setting| setting.is_on()).map(|setting| setting.key);
        let sprite = definition.text(Key::Sprite);
        let cache_key = sprite.map(|name| (name.text.to_owned(), mirror.is_some()));
        if let Some(frames) = cache_key.as_ref().and_then(|key| self.sprites.get(key)) {
            return Ok(Some(frames.clone()));
        }
        let mut frames = match sprite {
            Some(name) => load_sprite(importer, source, name).await?,
            None if definition.textures.is_empty() => return Ok(None),
            None => load_textures(importer, source, &definition.textures).await?,
        };
        if let Some(key) = mirror
            && self.mirror(importer, &mut frames).is_none()
        {
            let cause = format!("`{}` is not supported yet on pictures this large", key.text);
            importer.warn(source.warning(key.at, cause));
        }
        self.sprites.extend(cache_key.map(|key| (key, frames.clone())));
        Ok(Some(frames))
    }

    /// Replaces each frame with a mirrored copy. `None` if the copies would be too large.
    fn mirror(&mut self, importer: &mut Importer<impl Files>, frames: &mut Frames) -> Option<()> {
        let cuts: Vec<_> = match (&frames.picture, &frames.flipbook) {
            (Some(path), Flipbook::Rects(rects)) if importer.pictures.contains_key(path) => {
                rects.iter().map(|rect| (path, *rect)).collect()
            }
            (_, Flipbook::Pictures(paths)) => {
                let whole = |&size| Rect { corner: IVec2::ZERO, size }.upright();
                paths.iter().zip(frames.sizes.iter().map(whole)).collect()
            }
            _ => return Some(()),
        };
        let texels = cuts.iter().map(|(_, rect)| 4 * u64::from(rect.2) * u64::from(rect.3));
        let total = self.mirrored_texels + texels.sum::<u64>();
        self.mirrored_texels = Some(total).filter(|total| *total <= MAX_MIRRORED_TEXELS)?;
        let mut names = Vec::new();
        for (path, rect) in cuts {
            let mut name = path.clone();
            if let Some(pixels) = importer.pictures.get(path) {
                name += &format!("#mirrored {rect:?}");
                importer.add_picture(&name, mirrored(pixels, rect)?);
            }
            names.push(name);
        }
        frames.picture = None;
        frames.flipbook = Flipbook::Pictures(names);
        Some(())
    }
}

async fn load_sprite(
    importer: &mut Importer<impl Files>,
    source: &Source,
    name: Written<'_>,
) -> Result<Frames, Diagnostic> {
    let name_as = |suffix| format!("{}{suffix}", name.text.replace('\\', "/"));
    let file = name_as("_sprite.txt");
    let Some(path) = importer.find(source.path(), &file, Base::Root).await else {
        importer.warn(source.missing(name.at, "sprite", &file));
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

async fn load_textures(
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
async fn load_picture(
    importer: &mut Importer<impl Files>,
    source: &Source,
    name: Written<'_>,
) -> Result<(String, IVec2), Diagnostic> {
    let file = name.text.replace('\\', "/");
    let Some(path) = importer.find(source.path(), &file, Base::Root).await else {
        importer.warn(source.missing(name.at, "picture", &file));
        return Ok((file, ASSUMED_SIZE));
    };
    let pixels = importer.picture(&path).await?;
    Ok((path, IVec2::new(pixels.width() as i32, pixels.height() as i32)))
}

/// A rectangle of `pixels` at the lower left, and its reflections in the other three quarters.
fn mirrored(pixels: &Pixels, (left, top, width, height): (i32, i32, u32, u32)) -> Option<Pixels> {
    let inside =
        |start: i32, step: u32, side: u32| (start + step as i32).clamp(0, side as i32 - 1) as usize;
    let mut rgba = Vec::new();
    for row in (0..height).rev().chain(0..height) {
        let row_start = inside(top, row, pixels.height()) * pixels.width() as usize;
        for column in (0..width).chain((0..width).rev()) {
            let texel = row_start + inside(left, column, pixels.width());
            rgba.extend_from_slice(&pixels.rgba()[4 * texel..][..4]);
        }
    }
    Pixels::new(2 * width, 2 * height, rgba)
}
