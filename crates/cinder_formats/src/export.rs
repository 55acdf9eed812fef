//! Writes an imported effect in the native form.

use std::{collections::BTreeMap, io};

use image::{ExtendedColorType, ImageEncoder, codecs::png::PngEncoder};

use crate::{Imported, paths};

/// The most characters of a picture's name that its file keeps.
const MAX_STEM_CHARS: usize = 64;

/// The files of an effect in the native form.
#[derive(Clone, Debug)]
pub struct Export {
    /// The text of the `.fx.ron` file.
    pub ron: String,
    /// PNG files, by their paths from the folder of that file.
    pub pictures: BTreeMap<String, Vec<u8>>,
}

/// Turns an effect into files that play exactly as it does, with pictures in `picture_folder`.
pub fn export(effect: &Imported, picture_folder: &str) -> io::Result<Export> {
    let mut pictures = BTreeMap::new();
    let mut copies = BTreeMap::new();
    let mut renamed = BTreeMap::new();
    for (name, pixels) in &effect.pictures {
        let mut png = Vec::new();
        PngEncoder::new(&mut png)
            .write_image(pixels.rgba(), pixels.width(), pixels.height(), ExtendedColorType::Rgba8)
            .map_err(io::Error::other)?;
        // Names come from other people's files, and must be safe and distinct on any system.
        let safe: String = (paths::stem(name).chars().take(MAX_STEM_CHARS))
            .map(|c| if c.is_ascii_alphanumeric() { c.to_ascii_lowercase() } else { '_' })
            .collect();
        let copy = copies.entry(safe.clone()).and_modify(|copy| *copy += 1).or_insert(1);
        let file = if *copy == 1 { format!("{safe}.png") } else { format!("{safe}-{copy}.png") };
        let path = paths::child(picture_folder.trim_end_matches('/'), &file);
        pictures.insert(path.clone(), png);
        renamed.insert(name, path);
    }
    let mut def = effect.def.clone();
    for name in def
        .classes
        .values_mut()
        .flat_map(|class| &mut class.look)
        .flat_map(|look| look.pictures_mut())
    {
        if let Some(path) = renamed.get(name) {
            name.clone_from(path);
        }
    }
    Ok(Export { ron: def.to_ron().map_err(io::Error::other)?, pictures })
}
