//! Writes an imported effect in the native form.

use std::{collections::BTreeMap, io, sync::Arc};

use cinder_effect::{EffectDef, Pixels, Sound};
use image::{ExtendedColorType, ImageEncoder, codecs::png::PngEncoder};

use crate::{Imported, ImportedTable, paths};

/// The most characters that a file keeps of its stem, and of its extension.
const MAX_PART_CHARS: usize = 64;

/// The files of an effect in the native form.
#[derive(Clone, Debug)]
pub struct Export {
    /// The text of the `.fx.ron` file.
    pub ron: String,
    /// PNG files, and all else that it names, by their paths from the folder of that file.
    pub pictures: BTreeMap<String, Vec<u8>>,
}

/// Turns an effect into files that play exactly as it does, with all but the effect's own in
/// `picture_folder`. Files that a shader, a mesh or its impact table names in turn are not among them.
pub fn export(effect: &Imported, picture_folder: &str) -> io::Result<Export> {
    export_with_table(effect, None, picture_folder)
}

/// As [`export`], given the effect's own impact table. That is converted too, with all that it names.
pub fn export_with_table(
    effect: &Imported,
    table: Option<&ImportedTable>,
    picture_folder: &str,
) -> io::Result<Export> {
    let way = picture_folder.trim_end_matches('/');
    let mut folder = Folder::default();
    if let Some((path, table)) = effect.def.impacts.as_ref().zip(table) {
        let name = folder.add_table(table)?;
        folder.copies.insert(path.clone(), name);
    }
    let ron = folder.gather(effect, way)?.to_ron().map_err(io::Error::other)?;
    let files = folder.files.into_iter().map(|(name, bytes)| (paths::child(way, &name), bytes));
    Ok(Export { ron, pictures: files.collect() })
}

#[derive(Default)]
struct Folder {
    files: BTreeMap<String, Vec<u8>>,
    /// How many files have each stem.
    stems: BTreeMap<String, usize>,
    /// The name here of each picture and of each other file, by its path in the source.
    pictures: BTreeMap<String, String>,
    copies: BTreeMap<String, String>,
}

impl Folder {
    /// Returns the name that the file is given.
    fn add(&mut self, path: &str, extension: &str, bytes: Vec<u8>) -> String {
        let stem = safe(paths::stem(path)).to_ascii_lowercase();
        let count = self.stems.entry(stem.clone()).and_modify(|count| *count += 1).or_insert(1);
        let number = if *count == 1 { String::new() } else { format!("-{count}") };
        let name = format!("{stem}{number}{}", safe(extension));
        self.files.insert(name.clone(), bytes);
        name
    }

    fn add_picture(&mut self, path: &str, pixels: &Pixels) -> io::Result<()> {
        if !self.pictures.contains_key(path) {
            let mut png = Vec::new();
            PngEncoder::new(&mut png)
                .write_image(
                    pixels.rgba(),
                    pixels.width(),
                    pixels.height(),
                    ExtendedColorType::Rgba8,
                )
                .map_err(io::Error::other)?;
            let name = self.add(path, ".png", png);
            self.pictures.insert(path.to_owned(), name);
        }
        Ok(())
    }

    fn add_copies(&mut self, assets: &BTreeMap<String, Arc<[u8]>>) {
        for (path, bytes) in assets {
            if !self.copies.contains_key(path) {
                // Bevy picks a loader by all that follows the first dot.
                let extension = &paths::file_name(path)[paths::stem(path).len()..];
                let name = self.add(path, extension.trim_end_matches('.'), bytes.to_vec());
                self.copies.insert(path.clone(), name);
            }
        }
    }

    fn point_at_copy(&self, asset: &mut String, way: &str) {
        let (file, label) = paths::split_label(asset);
        if let Some(name) = self.copies.get(file) {
            *asset = paths::child(way, name) + label;
        }
    }

    /// Takes in an effect's files. The result names them as from a file with this `way` to the folder.
    fn gather(&mut self, effect: &Imported, way: &str) -> io::Result<EffectDef> {
        effect.pictures.iter().try_for_each(|(path, pixels)| self.add_picture(path, pixels))?;
        self.add_copies(&effect.assets);
        let mut def = effect.def.clone();
        let looks = def.classes.values_mut().flat_map(|class| &mut class.look);
        for picture in looks.flat_map(|look| look.pictures_mut()) {
            if let Some(name) = self.pictures.get(picture) {
                *picture = paths::child(way, name);
            }
        }
        def.change_assets(|asset| self.point_at_copy(asset, way));
        Ok(def)
    }

    fn add_table(&mut self, table: &ImportedTable) -> io::Result<String> {
        let mut names = BTreeMap::new();
        for (path, effect) in &table.effects {
            let ron = self.gather(effect, "")?.to_ron().map_err(io::Error::other)?;
            names.insert(path, self.add(path, ".fx.ron", ron.into()));
        }
        self.add_copies(&table.assets);
        let mut def = table.def.clone();
        for path in def.effects_mut() {
            if let Some(name) = names.get(path) {
                path.clone_from(name);
            }
        }
        def.sounds_mut().flat_map(Sound::files_mut).for_each(|file| self.point_at_copy(file, ""));
        Ok(self.add("table", ".impacts.ron", def.to_ron().map_err(io::Error::other)?.into()))
    }
}

/// Names come from other people's files, and must be safe on any system.
fn safe(part: &str) -> String {
    let kept = part.chars().take(MAX_PART_CHARS);
    kept.map(|c| if c.is_ascii_alphanumeric() || c == '.' { c } else { '_' }).collect()
}
