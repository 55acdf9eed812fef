//! Writes an imported effect in the native form.

use std::{collections::BTreeMap, io};

use image::{ExtendedColorType, ImageEncoder, codecs::png::PngEncoder};

use crate::{Imported, paths};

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
    let mut renamed = BTreeMap::new();
    for (name, pixels) in &effect.pictures {
        let mut png = Vec::new();
        PngEncoder::new(&mut png)
            .write_image(pixels.rgba(), pixels.width(), pixels.height(), ExtendedColorType::Rgba8)
            .map_err(io::Error::other)?;
        // Names come from other people's files, and must be safe and distinct on any system.
        let safe = paths::stem(name)
            .to_ascii_lowercase()
            .replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        let mut path = format!("{picture_folder}/{safe}.png");
        for copy in 2.. {
            if !pictures.contains_key(&path) {
                break;
            }
            path = format!("{picture_folder}/{safe}-{copy}.png");
        }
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
