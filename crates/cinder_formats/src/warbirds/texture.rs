//! A `TEXTURE` block, and the picture that it names.

use cinder_effect::{Diagnostic, Pixels};

use super::{
    parser::{Parsed, Parser, Statement, Word},
    script::Script,
    values::set,
};
use crate::{Files, Importer, paths, search::Base};

#[derive(Clone)]
pub(super) struct Texture {
    file: Word,
    uses_alpha: bool,
}

const STATEMENTS: &[Statement<Texture>] = &[
    ("TYPE", |parser, texture| {
        parser.choice(&mut texture.uses_alpha, &[("RGBA", true), ("RGB", false)])
    }),
    ("FILE", |parser, texture| set(&mut texture.file, parser.word("a path", "")?)),
];

impl Texture {
    /// What a name means until a block says otherwise.
    pub fn implied_by(name: &Word) -> Self {
        let file = Word { text: format!("textures/{}.tga", name.text), at: name.at };
        Self { file, uses_alpha: true }
    }

    pub fn parse(parser: &mut Parser, name: &Word) -> Parsed<Self> {
        let texture = parser.block(Self::implied_by(name), STATEMENTS)?;
        texture.check_path(parser.script)?;
        Ok(texture)
    }

    fn check_path(&self, script: &Script) -> Parsed {
        let Word { text, at } = &self.file;
        let outside = || script.source.error(*at, format!("`{text}` leaves the asset root"));
        paths::join(paths::folder_of(script.source.path()), text).map(drop).ok_or_else(outside)
    }

    /// Decodes the picture, and returns the name by which a look refers to it.
    pub async fn load(
        &self,
        importer: &mut Importer<impl Files>,
        script: &mut Script,
    ) -> Result<String, Diagnostic> {
        self.check_path(script)?;
        let (file, at) = (self.file.text.replace('\\', "/"), self.file.at);
        let Some(path) = importer.find(script.source.path(), &file, Base::Referrer).await else {
            script.warn_of_missing_picture(at, &file);
            return Ok(file);
        };
        let pixels = importer.picture(&path).await?;
        let (width, height) = (pixels.width(), pixels.height());
        if width != height || !width.is_power_of_two() {
            script.warn(at, || {
                format!(
                    "`{file}` is {width} x {height}; the game needs a square whose side is a \
                     power of two"
                )
            });
        }
        if self.uses_alpha {
            return Ok(path);
        }
        let name = format!("{path}#opaque");
        if !importer.pictures.contains_key(&name) {
            importer.add_picture(&name, opaque(&pixels));
        }
        Ok(name)
    }
}

fn opaque(pixels: &Pixels) -> Pixels {
    let mut rgba = pixels.rgba().to_vec();
    rgba.chunks_exact_mut(4).for_each(|texel| texel[3] = u8::MAX);
    Pixels::new(pixels.width(), pixels.height(), rgba).expect("the size is unchanged")
}
