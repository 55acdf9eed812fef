//! Writes an imported effect in the native form.

use std::{collections::BTreeMap, io};

use image::{ExtendedColorType, ImageEncoder, codecs::png::PngEncoder};

use crate::{Imported, paths};

/// The most characters that a file keeps of its stem, and of its extension.
const MAX_PART_CHARS: usize = 64;

/// The files of an effect in the native form.
#[derive(Clone, Debug)]
pub struct Export {
    /// The text of the `.fx.ron` file.
    pub ron: String,
    /// PNG files, and copies of its shaders and meshes, by their paths from the folder of that file.
    pub pictures: BTreeMap<String, Vec<u8>>,
}

/// Turns an effect into files that play exactly as it does, with all but the effect's own in
/// `picture_folder`. Files that a shader or a mesh names in turn are not among them.
pub fn export(effect: &Imported, picture_folder: &str) -> io::Result<Export> {
    let mut files = BTreeMap::new();
    let mut copies = BTreeMap::new();
    let mut add = |name: &str, extension: &str, bytes: Vec<u8>| {
        let stem = safe(paths::stem(name)).to_ascii_lowercase();
        let copy = copies.entry(stem.clone()).and_modify(|copy| *copy += 1).or_insert(1);
        let number = if *copy == 1 { String::new() } else { format!("-{copy}") };
        let file = format!("{stem}{number}{}", safe(extension));
        let path = paths::child(picture_folder.trim_end_matches('/'), &file);
        files.insert(path.clone(), bytes);
        path
    };
    let mut pictures = BTreeMap::new();
    for (name, pixels) in &effect.pictures {
        let mut png = Vec::new();
        PngEncoder::new(&mut png)
            .write_image(pixels.rgba(), pixels.width(), pixels.height(), ExtendedColorType::Rgba8)
            .map_err(io::Error::other)?;
        pictures.insert(name, add(name, ".png", png));
    }
    let mut assets = BTreeMap::new();
    for (name, bytes) in &effect.assets {
        // Bevy picks a loader by all that follows the first dot.
        let extension = &paths::file_name(name)[paths::stem(name).len()..];
        assets.insert(name.as_str(), add(name, extension.trim_end_matches('.'), bytes.to_vec()));
    }

    let mut def = effect.def.clone();
    for look in def.classes.values_mut().flat_map(|class| &mut class.look) {
        for name in look.pictures_mut() {
            if let Some(path) = pictures.get(name) {
                name.clone_from(path);
            }
        }
    }
    def.change_assets(|name| {
        let (file, label) = paths::split_label(name);
        if let Some(path) = assets.get(file) {
            *name = format!("{path}{label}");
        }
    });
    Ok(Export { ron: def.to_ron().map_err(io::Error::other)?, pictures: files })
}

/// Names come from other people's files, and must be safe on any system.
fn safe(part: &str) -> String {
    let kept = part.chars().take(MAX_PART_CHARS);
    kept.map(|c| if c.is_ascii_alphanumeric() || c == '.' { c } else { '_' }).collect()
}
