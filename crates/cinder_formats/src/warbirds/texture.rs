//! A `TEXTURE` block, and the picture that it names.

use cinder_effect::{Diagnostic, Pixels};

use super::{
    parser::{Parser, Statement},
    scanner::Parsed,
    script::Script,
    values::{Name, set},
};
use crate::{Files, Importer, paths, search::Base};

#[derive(Clone)]
pub(super) struct Texture {
    file: Name,
    uses_alpha: bool,
}

const STATEMENTS: &[Statement<Texture>] = &[
    ("TYPE", |parser, texture| {
        parser.choice(&mut texture.uses_alpha, &[("RGBA", true), ("RGB", false)])
    }),
    ("FILE", |parser, texture| set(&mut texture.file, parser.path()?)),
];

impl Texture {
    /// What a name means until a block says otherwise.
    pub fn implied_by(name: &Name) -> Self {
        let file = Name { text: format!("textures/{}.tga", name.text), at: name.at };
        Self { file, uses_alpha: true }
    }

    pub fn parse(parser: &mut Parser, name: &Name) -> Parsed<Self> {
        let texture = parser.block(Self::implied_by(name), STATEMENTS)?;
        texture.check_path(parser.script)?;
        Ok(texture)
    }

    fn check_path(&self, script: &Script) -> Parsed {
        let Name { text, at } = &self.file;
        let outside = || script.source.error(*at, format!("`{text}` leaves the asset root"));
        paths::join(paths::folder_of(script.source.path()), text).map(drop).ok_or_else(outside)
    }

    /// Finds the picture for [`load_picture`].
    pub async fn load(
        &self,
        importer: &mut Importer<impl Files>,
        script: &mut Script<'_>,
    ) -> Result<String, Diagnostic> {
        self.check_path(script)?;
        let (file, at) = (self.file.text.replace('\\', "/"), self.file.at);
        let Some(path) = importer.find(script.source.path(), &file, Base::Referrer).await else {
            script.warn_of_missing_picture(at, &file);
            return Ok(file);
        };
        let warn = |cause| script.warn(at, || cause);
        load_picture(importer, path, self.uses_alpha, warn).await
    }
}

/// Decodes the picture at `path`, and returns the name by which a look refers to it.
pub(super) async fn load_picture(
    importer: &mut Importer<impl Files>,
    path: String,
    uses_alpha: bool,
    warn: impl FnOnce(String),
) -> Result<String, Diagnostic> {
    let pixels = importer.picture(&path).await?;
    let (file, width, height) = (paths::file_name(&path), pixels.width(), pixels.height());
    if width != height || !width.is_power_of_two() {
        warn(format!(
            "`{file}` is {width} x {height}; the game needs a square whose side is a power of two"
        ));
    }
    if uses_alpha {
        return Ok(path);
    }
    let name = format!("{path}#opaque");
    if !importer.pictures.contains_key(&name) {
        importer.add_picture(&name, opaque(&pixels));
    }
    Ok(name)
}

fn opaque(pixels: &Pixels) -> Pixels {
    let mut rgba = pixels.rgba().to_vec();
    rgba.chunks_exact_mut(4).for_each(|texel| texel[3] = u8::MAX);
    Pixels::new(pixels.width(), pixels.height(), rgba).expect("the size is unchanged")
}
