//! All that a file's definitions take from other files, each loaded once.

use std::collections::HashMap;

use cinder_effect::{Diagnostic, Flare, Source};

use super::{
    damage::{self, Harm},
    document::{Block, Definition, Written},
    flare,
    frames::{self, Frames},
    keys::Key,
    parse::parse,
    sound::{self, Layers},
    trail::{self, Trail},
};
use crate::{Files, Importer, format::Reference, paths, search::Base};

/// Each is kept under its name as written, unless it says otherwise.
#[derive(Default)]
pub(super) struct Companions<'a> {
    /// By [`effect_name`].
    pub effects: HashMap<String, Reference>,
    /// The seconds that an effect's last definition may live, where a looping sound needs that.
    pub last_lives: HashMap<&'a str, f32>,
    pub sprites: HashMap<&'a str, Frames>,
    /// The early dialect's, by the place of the definition.
    pub textures: HashMap<usize, Frames>,
    pub flares: HashMap<&'a str, Option<Flare>>,
    /// In lower case.
    pub trails: HashMap<String, Trail>,
    pub sounds: HashMap<&'a str, Layers>,
    pub harms: HashMap<&'a str, Harm>,
}

/// The class name that stands for the effect that an `fx` key names.
pub(super) fn effect_name(fx: Written) -> String {
    with_extension(fx.text, ".kfx")
}

/// A path as written, with `/` between its folders, and `extension` if it has none.
pub(super) fn with_extension(path: &str, extension: &str) -> String {
    let has_one = paths::file_name(path).contains('.');
    path.replace('\\', "/") + if has_one { "" } else { extension }
}

/// The path of `file`, which is named `at` an offset, or else `None` with a warning.
pub(super) async fn find(
    importer: &mut Importer<impl Files>,
    (referrer, at): (&Source, usize),
    kind: &str,
    file: &str,
) -> Option<String> {
    let found = importer.find(referrer.path(), file, Base::Root).await;
    if found.is_none() {
        importer.warn(referrer.missing(at, kind, file));
    }
    found
}

impl<'a> Companions<'a> {
    pub async fn load(
        importer: &mut Importer<impl Files>,
        source: &Source,
        definitions: &[Definition<'a>],
    ) -> Result<Self, Diagnostic> {
        let blocks = || definitions.iter().flat_map(|definition| definition.blocks.values());
        let harms: Vec<_> = blocks().filter_map(|block| block.damage).collect();
        let mut all = Self {
            trails: trail::load(importer, source, definitions).await?,
            harms: damage::load(importer, source, &harms).await?,
            ..Self::default()
        };
        for definition in definitions {
            all.load_look(importer, source, definition).await?;
            for block in definition.blocks.values() {
                all.load_block(importer, source, block).await?;
            }
        }
        Ok(all)
    }

    async fn load_look(
        &mut self,
        importer: &mut Importer<impl Files>,
        source: &Source,
        definition: &Definition<'a>,
    ) -> Result<(), Diagnostic> {
        match definition.text(Key::Sprite) {
            Some(name) if !self.sprites.contains_key(name.text) => {
                self.sprites.insert(name.text, frames::load_sprite(importer, source, name).await?);
            }
            None if !definition.textures.is_empty() => {
                let frames = frames::load_textures(importer, source, &definition.textures).await?;
                self.textures.insert(definition.at, frames);
            }
            _ => {}
        }
        if let Some(name) = definition.flare_name().filter(|it| !self.flares.contains_key(it.text))
        {
            self.flares.insert(name.text, flare::load(importer, source, name).await?);
        }
        if let Some(shader) = definition.text(Key::Shader).filter(|it| !is_stock(it.text)) {
            let cause =
                format!("the shader `{}` is unknown, so `progs/worldfx` is used", shader.text);
            importer.warn(source.warning(shader.at, cause));
        }
        Ok(())
    }

    async fn load_block(
        &mut self,
        importer: &mut Importer<impl Files>,
        source: &Source,
        block: &Block<'a>,
    ) -> Result<(), Diagnostic> {
        if let Some(name) = block.sound.filter(|name| !self.sounds.contains_key(name.text)) {
            self.sounds.insert(name.text, sound::load(importer, source, name).await?);
        }
        let Some(fx) = block.fx else { return Ok(()) };
        let name = effect_name(fx);
        if !self.effects.contains_key(&name)
            && let Some(path) = find(importer, (source, fx.at), "effect", &name).await
        {
            self.effects.insert(name.clone(), Reference::new(path, "", source.place(fx.at)));
        }
        let loops = block.sound.is_some_and(|sound| self.sounds[sound.text].looping.is_some());
        if let Some(child) = self.effects.get(&name).filter(|_| loops)
            && !self.last_lives.contains_key(fx.text)
        {
            let child = importer.read_text(&child.path).await?;
            let last = parse(&child)?.0.definitions.last().map(Definition::longest_life);
            self.last_lives.insert(fx.text, last.unwrap_or_default());
        }
        Ok(())
    }

    /// `None` if the definition names no picture.
    pub fn frames(&self, definition: &Definition) -> Option<&Frames> {
        match definition.text(Key::Sprite) {
            Some(name) => self.sprites.get(name.text),
            None => self.textures.get(&definition.at),
        }
    }
}

fn is_stock(shader: &str) -> bool {
    let name = shader.rsplit(['/', '\\', '@']).next().unwrap_or(shader);
    ["worldfx", "worldcolorfx"].iter().any(|stock| stock.eq_ignore_ascii_case(name))
}
