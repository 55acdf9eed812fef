//! Textures, which hold a particle's pictures, its animation and its blending.

mod binary;
mod xml;

use cinder_effect::{Diagnostic, MAX_FRAMES};

use super::{
    grammar::{Keyword, keywords},
    names::Form,
    note::Note,
};
use crate::{Files, Importer};

/// The texture of a class that names none.
pub(super) const FALLBACK: &str = "notfoundtex";

keywords! {
    /// By its bit.
    TextureFlag {
        HasMipMaps = 0, DisableUWrap = 2, DisableVWrap = 3, Unknown0010 = 4, AnimBackToBack = 6,
        AnimRandom = 7, AnimUseLocalTime = 8, HasEnvMap = 9, AdditiveBlend = 10, SwapBytes = 12,
        AnimIgnoreGlobalTime = 14, ShieldEffect = 15, InvisibilityEffect = 16, DaodanEffect = 17,
    }
}

keywords! {
    #[expect(clippy::upper_case_acronyms, reason = "these are the spellings in XML")]
    PixelFormat { BGRA4444 = 0, BGR555 = 1, BGRA5551 = 2, RGBA = 7, BGR = 8, DXT1 = 9 }
}

#[derive(Default)]
pub(super) struct Texture {
    pub flags: Vec<TextureFlag>,
    /// Below 1 means 1.
    pub ticks_per_frame: f32,
    /// The names by which the importer knows the pictures.
    pub frames: Vec<String>,
}

impl Texture {
    pub fn has(&self, flag: TextureFlag) -> bool {
        self.flags.contains(&flag)
    }
}

pub(super) async fn load(
    importer: &mut Importer<impl Files>,
    path: &str,
) -> Result<Texture, Diagnostic> {
    match Form::of(path) {
        Form::Xml => xml::read(importer, path).await,
        Form::Binary => binary::read(importer, path).await,
    }
}

fn check_frame_count(at: usize, count: usize) -> Result<(), Note> {
    // Playing back to back doubles them.
    let limit = MAX_FRAMES / 2;
    ((1..=limit).contains(&count).then_some(())).ok_or_else(|| {
        Note::new(at, format!("a texture needs from 1 to {limit} images, not {count}"))
    })
}
