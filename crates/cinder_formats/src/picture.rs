//! Decodes picture files.

use std::io::Cursor;

use cinder_effect::{Diagnostic, MAX_PICTURE_SIDE, Pixels, Place};
use image::{ImageFormat, ImageReader, ImageResult, Limits, RgbaImage};

use crate::{Files, Importer};

impl<F: Files> Importer<F> {
    /// Decodes the picture at `path`, after which a look may name it by that path.
    pub(crate) async fn picture(&mut self, path: &str) -> Result<Pixels, Diagnostic> {
        if !self.pictures.contains_key(path) {
            let pixels = decode(path, &self.read(path).await?)?;
            self.add_picture(path, pixels);
        }
        Ok(self.pictures[path].clone())
    }

    /// Lets looks name a picture that a reader made. Use `path#detail` for one that differs from
    /// the plain content of the file at `path`.
    pub(crate) fn add_picture(&mut self, name: &str, pixels: Pixels) {
        self.pictures.insert(name.to_owned(), pixels);
    }
}

pub(crate) fn decode(path: &str, bytes: &[u8]) -> Result<Pixels, Diagnostic> {
    let error = |cause: String| {
        Diagnostic::error(path, Place::File, format!("cannot read the picture: {cause}"))
    };
    let image = read_image(bytes).map_err(|cause| error(cause.to_string()))?;
    Pixels::new(image.width(), image.height(), image.into_raw())
        .ok_or_else(|| error("it is empty".into()))
}

fn read_image(bytes: &[u8]) -> ImageResult<RgbaImage> {
    // Of the formats read, only TGA has no signature.
    let format = image::guess_format(bytes)
        .ok()
        .filter(ImageFormat::reading_enabled)
        .unwrap_or(ImageFormat::Tga);
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut limits = Limits::default();
    limits.max_image_width = Some(MAX_PICTURE_SIDE);
    limits.max_image_height = Some(MAX_PICTURE_SIDE);
    reader.limits(limits);
    let mut image = reader.decode()?.into_rgba8();
    if format == ImageFormat::Tga && is_padded(bytes, &image) {
        image.pixels_mut().for_each(|texel| texel[3] = u8::MAX);
    }
    Ok(image)
}

/// Whether the fourth byte of a TGA's texels is padding. Some programs save real alpha and still
/// count no alpha bits in the header, so that alone does not tell.
fn is_padded(tga: &[u8], image: &RgbaImage) -> bool {
    const DESCRIPTOR: usize = 17;
    const ALPHA_BITS: u8 = 0x0f;
    tga[DESCRIPTOR] & ALPHA_BITS == 0 && image.pixels().all(|texel| texel[3] == 0)
}
