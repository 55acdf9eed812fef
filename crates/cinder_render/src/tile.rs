//! One frame of one picture, on its way into the atlas.

use std::sync::LazyLock;

use bevy::math::{IVec2, UVec2, Vec2};
use cinder_effect::{Blend, Flipbook, Look, Pixels};
use cinder_sim::ParticleClass;
use image::{Rgba, RgbaImage, imageops};

use crate::atlas::{CELL, MAX_SIDE, MIP_LEVELS};

// What is drawn for a look with no picture, or whose picture is missing.
static SOFT_DOT: LazyLock<Pixels> = LazyLock::new(|| soft(Vec2::ONE));
static SOFT_STRIPE: LazyLock<Pixels> = LazyLock::new(|| soft(Vec2::X));
static WHITE: LazyLock<Pixels> = LazyLock::new(|| soft(Vec2::ZERO));

/// White, fading toward its edges along these `axes`.
fn soft(axes: Vec2) -> Pixels {
    const SIDE: u32 = 64;
    let image = RgbaImage::from_fn(SIDE, SIDE, |x, y| {
        let place = (UVec2::new(x, y).as_vec2() + 0.5) / SIDE as f32 * 2.0 - Vec2::ONE;
        let opacity = (1.0 - (place * axes).length_squared()).max(0.0).powi(3);
        Rgba([255, 255, 255, (opacity * 255.0) as u8])
    });
    Pixels::new(SIDE, SIDE, image.into_raw()).expect("the size is valid")
}

fn stand_in(look: &Look) -> &'static Pixels {
    match &look.ribbon {
        Some(ribbon) if ribbon.edges.is_empty() => &SOFT_STRIPE,
        None if look.line.is_none() && look.mesh.is_none() => &SOFT_DOT,
        _ => &WHITE,
    }
}

/// Equal for tiles of equal content.
pub(crate) type TileKey = (u64, IVec2, UVec2, bool);

#[derive(Clone)]
pub(crate) struct Tile {
    picture: Pixels,
    corner: IVec2,
    size: UVec2,
    is_premultiplied: bool,
}

impl Tile {
    fn whole(picture: &Pixels, is_premultiplied: bool) -> Self {
        let size = UVec2::new(picture.width(), picture.height());
        Self { picture: picture.clone(), corner: IVec2::ZERO, size, is_premultiplied }
    }

    /// A tile for each frame of a look.
    pub fn frames(class: &ParticleClass, look: &Look) -> Vec<Self> {
        let is_premultiplied = look.blend == Blend::Premultiplied;
        let named = |name: &String| Some(Self::whole(class.picture(name)?, is_premultiplied));
        let missing = || Self::whole(stand_in(look), false);
        match (&look.flipbook, look.picture.as_ref().and_then(named)) {
            (Flipbook::Pictures(names), _) => {
                names.iter().map(|name| named(name).unwrap_or_else(missing)).collect()
            }
            (flipbook, None) => vec![missing(); flipbook.frame_count()],
            (Flipbook::Whole, Some(whole)) => vec![whole],
            (&Flipbook::Grid(columns, rows), Some(whole)) => {
                let grid = UVec2::new(columns, rows);
                let cell = |index| Self {
                    corner: (UVec2::new(index % columns, index / columns) * whole.size / grid)
                        .as_ivec2(),
                    size: (whole.size / grid).max(UVec2::ONE),
                    ..whole.clone()
                };
                (0..columns * rows).map(cell).collect()
            }
            (Flipbook::Rects(rects), Some(whole)) => (rects.iter())
                .map(|&(x, y, width, height)| Self {
                    corner: IVec2::new(x, y),
                    size: UVec2::new(width, height),
                    ..whole.clone()
                })
                .collect(),
        }
    }

    pub fn key(&self) -> TileKey {
        (self.picture.fingerprint(), self.corner, self.size, self.is_premultiplied)
    }

    /// Texels that it shows in the atlas.
    pub fn stored_size(&self) -> UVec2 {
        self.size.min(UVec2::splat(MAX_SIDE))
    }

    /// Cells that it takes up in the atlas.
    pub fn cells(&self) -> UVec2 {
        self.stored_size().map(|side| side.div_ceil(CELL))
    }

    /// Each mip level, premultiplied, with its edges repeated to fill whole cells.
    pub fn mips(&self) -> impl Iterator<Item = RgbaImage> {
        let last = IVec2::new(self.picture.width() as i32, self.picture.height() as i32) - 1;
        let mut image = RgbaImage::from_fn(self.size.x, self.size.y, |x, y| {
            let at =
                self.corner.saturating_add(UVec2::new(x, y).as_ivec2()).clamp(IVec2::ZERO, last);
            let [red, green, blue, alpha] =
                self.picture.rgba().as_chunks().0[(at.y * (last.x + 1) + at.x) as usize];
            let weight = if self.is_premultiplied { 255 } else { u16::from(alpha) };
            let weigh = |channel| ((u16::from(channel) * weight + 127) / 255) as u8;
            Rgba([weigh(red), weigh(green), weigh(blue), alpha])
        });
        let (stored, padded) = (self.stored_size(), self.cells() * CELL);
        if stored != self.size {
            image = imageops::thumbnail(&image, stored.x, stored.y);
        }
        let top = RgbaImage::from_fn(padded.x, padded.y, |x, y| {
            image[(x.min(stored.x - 1), y.min(stored.y - 1))]
        });
        let halve = |image: &RgbaImage| {
            Some(imageops::thumbnail(
                image,
                (image.width() / 2).max(1),
                (image.height() / 2).max(1),
            ))
        };
        std::iter::successors(Some(top), halve).take(MIP_LEVELS as usize)
    }
}
