//! The XML form of a texture, with its images.

use std::collections::HashMap;

use cinder_effect::{Diagnostic, Pixels};

use super::{PixelFormat, Texture, check_frame_count};
use crate::{
    Files, Importer,
    oni::{
        note::{Note, Origin},
        tree::{self, Element},
    },
    search::Base,
};

const TAGS: [&str; 7] = ["Flags", "Format", "Width", "Height", "EnvMap", "Speed", "Image"];

#[derive(Default)]
struct Description {
    texture: Texture,
    is_opaque: bool,
    /// OniSplit never writes a size, so such a file is not its export.
    has_size: bool,
    images: Vec<Element>,
}

pub(super) async fn read(
    importer: &mut Importer<impl Files>,
    path: &str,
) -> Result<Texture, Diagnostic> {
    let source = importer.read_text(path).await?;
    let mut warnings = Vec::new();
    let description = parse(source.text(), &mut warnings);
    let origin = Origin::Text(source);
    let Description { mut texture, is_opaque, has_size, images } =
        description.map_err(|note| origin.error(note))?;
    origin.warn(importer, warnings);
    let mut loaded = HashMap::<String, String>::new();
    for image in images {
        let frame = match importer.find(path, image.text(), Base::Referrer).await {
            Some(found) if loaded.contains_key(&found) => loaded[&found].clone(),
            Some(found) => {
                let name = load_image(importer, found.clone(), is_opaque, !has_size).await?;
                loaded.insert(found, name.clone());
                name
            }
            None => {
                let place = origin.place(image.at);
                importer.warn(Diagnostic::missing(path, place, "picture", image.text()));
                image.text().to_owned()
            }
        };
        texture.frames.push(frame);
    }
    Ok(texture)
}

fn parse(text: &str, warnings: &mut Vec<Note>) -> Result<Description, Note> {
    let root = tree::parse(text, "Texture", warnings)?;
    let mut description = Description::default();
    for element in root.children {
        match element.name.as_str() {
            "Flags" => description.texture.flags = element.flags(warnings),
            "Format" => {
                description.is_opaque =
                    matches!(element.keyword()?, PixelFormat::BGR | PixelFormat::BGR555);
            }
            "Width" | "Height" => description.has_size |= element.number()? > 0.0,
            "EnvMap" => {}
            "Speed" => description.texture.ticks_per_frame = element.number()?,
            "Image" => description.images.push(element),
            _ => warnings.push(element.unknown(TAGS)),
        }
    }
    check_frame_count(root.at, description.images.len())?;
    Ok(description)
}

/// Returns the name of the picture as the game would show it.
async fn load_image(
    importer: &mut Importer<impl Files>,
    path: String,
    is_opaque: bool,
    may_be_exported: bool,
) -> Result<String, Diagnostic> {
    let pixels = importer.picture(&path).await?;
    let flip = may_be_exported && is_upside_down(&importer.read(&path).await?, &pixels);
    let fill = is_opaque && pixels.rgba().chunks_exact(4).any(|texel| texel[3] != 255);
    let name = match (flip, fill) {
        (false, false) => return Ok(path),
        (true, false) => format!("{path}#upright"),
        (false, true) => format!("{path}#opaque"),
        (true, true) => format!("{path}#upright-opaque"),
    };
    let mut rgba = if flip {
        rows(&pixels).rev().collect::<Vec<_>>().concat()
    } else {
        pixels.rgba().to_vec()
    };
    if fill {
        rgba.chunks_exact_mut(4).for_each(|texel| texel[3] = 255);
    }
    importer
        .add_picture(&name, Pixels::new(pixels.width(), pixels.height(), rgba).unwrap_or(pixels));
    Ok(name)
}

fn rows(pixels: &Pixels) -> std::slice::ChunksExact<'_, u8> {
    pixels.rgba().chunks_exact(pixels.width() as usize * 4)
}

/// OniSplit writes a plain TGA only where run-length coding gains nothing, and then upside down.
/// A plain TGA that would have been coded comes from another program, and is the right way up.
fn is_upside_down(file: &[u8], pixels: &Pixels) -> bool {
    let is_plain = file.starts_with(&[0, 0, 2]) && file.get(16) == Some(&32);
    let is_bottom_first = file.get(17).is_some_and(|descriptor| descriptor & 0x20 == 0);
    let is_tiny = pixels.width().min(pixels.height()) < 3;
    is_plain
        && is_bottom_first
        && (is_tiny || rows(pixels).map(coded_size).sum::<usize>() > pixels.rgba().len())
}

fn coded_size(row: &[u8]) -> usize {
    const PACKET: usize = 128;
    let (mut size, mut literals) = (0, 0);
    for run in row.as_chunks::<4>().0.chunk_by(|a, b| a == b) {
        if run.len() == 1 {
            size += 4 + usize::from(literals % PACKET == 0);
            literals += 1;
        } else {
            size += 5 * run.len().div_ceil(PACKET);
            literals = 0;
        }
    }
    size
}
