//! Decoded pictures, which travel beside an effect's definition.

use std::{
    collections::BTreeMap,
    fmt,
    hash::{DefaultHasher, Hash, Hasher},
    sync::Arc,
};

/// The longest side that a picture or a frame may have, in texels.
pub const MAX_PICTURE_SIDE: u32 = 8192;

/// Pictures, by the paths that an effect's looks give.
pub type Pictures = BTreeMap<String, Pixels>;

/// A picture: sRGB bytes with straight alpha, top row first. Cheap to clone.
#[derive(Clone, PartialEq, Eq)]
pub struct Pixels {
    fingerprint: u64,
    width: u32,
    height: u32,
    rgba: Arc<[u8]>,
}

impl Pixels {
    /// `None` unless each side is from 1 to [`MAX_PICTURE_SIDE`] and there are four bytes a texel.
    pub fn new(width: u32, height: u32, rgba: impl Into<Arc<[u8]>>) -> Option<Self> {
        let rgba = rgba.into();
        let sides_fit = [width, height].iter().all(|side| (1..=MAX_PICTURE_SIDE).contains(side));
        (sides_fit && rgba.len() == (width * height * 4) as usize).then(|| {
            let mut hasher = DefaultHasher::new();
            (width, &rgba).hash(&mut hasher);
            Self { fingerprint: hasher.finish(), width, height, rgba }
        })
    }

    /// Texels across.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// Texels down.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Red, green, blue and alpha for each texel.
    pub fn rgba(&self) -> &[u8] {
        &self.rgba
    }

    /// A hash of the content, by which equal pictures are shared.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }
}

impl fmt::Debug for Pixels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Pixels({} x {})", self.width, self.height)
    }
}
