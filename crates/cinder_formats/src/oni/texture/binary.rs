//! The binary form of a texture.

use std::collections::BTreeSet;

use cinder_effect::{Diagnostic, MAX_PICTURE_SIDE, Pixels};

use super::{PixelFormat, Texture, TextureFlag, check_frame_count};
use crate::{
    Files, Importer,
    oni::{
        container::Container,
        grammar::Keyword,
        note::{Note, Origin},
    },
};

pub(super) async fn read(
    importer: &mut Importer<impl Files>,
    path: &str,
) -> Result<Texture, Diagnostic> {
    let file = importer.read(path).await?;
    parse(importer, path, &file).map_err(|note| Origin::Binary(path).error(note))
}

fn parse(importer: &mut Importer<impl Files>, path: &str, file: &[u8]) -> Result<Texture, Note> {
    let container = Container::new(file)?;
    let data = container.instance(0, b"PMXT", "a texture")?;
    let flags = TextureFlag::set_in(data.skip(0x80).u32()?.into()).collect();
    let mut texture = Texture { flags, ..Texture::default() };

    // A link is an instance's index above a byte of flags.
    let mut instances = vec![0];
    let link = data.skip(0x8C).u32()? >> 8;
    if link != 0 {
        let animation = container.instance(link, b"NAXT", "an animation")?;
        texture.ticks_per_frame = animation.skip(0x0C).u16()?.into();
        let count = animation.skip(0x14).u32()? as usize;
        check_frame_count(animation.skip(0x14).at, count)?;
        for frame in 1..count {
            instances.push(animation.skip(0x18 + 4 * frame).u32()? >> 8);
        }
    }

    let name = |index: &u32| format!("{path}#{index}");
    let mut unread = file.len();
    for index in BTreeSet::from_iter(&instances) {
        if !importer.pictures.contains_key(&name(index)) {
            importer.add_picture(&name(index), picture(&container, *index, &mut unread)?);
        }
    }
    texture.frames = instances.iter().map(name).collect();
    Ok(texture)
}

/// `unread` keeps a small file from making many large frames out of the same bytes.
fn picture(container: &Container, index: u32, unread: &mut usize) -> Result<Pixels, Note> {
    let data = container.instance(index, b"PMXT", "a texture")?;
    let size = data.skip(0x84);
    let (width, height) = (size.u16()?, size.skip(2).u16()?);
    let bad_size = || {
        size.note(format!(
            "a side must be from 1 to {MAX_PICTURE_SIDE} texels, not {width} x {height}"
        ))
    };
    if u32::from(width.max(height)) > MAX_PICTURE_SIDE {
        return Err(bad_size());
    }
    let format = data.skip(0x88).keyword("pixel format")?;
    let (columns, rows) = (usize::from(width), usize::from(height));
    let length = match format {
        PixelFormat::DXT1 => columns.div_ceil(4) * rows.div_ceil(4) * 8,
        PixelFormat::RGBA | PixelFormat::BGR => columns * rows * 4,
        _ => columns * rows * 2,
    };
    let start = container.raw(data.skip(if container.is_mac() { 0x98 } else { 0x94 }))?;
    let bytes = start.bytes(length)?;
    *unread = unread.checked_sub(length).ok_or_else(|| start.note("the frames overlap"))?;
    let rgba = match format {
        PixelFormat::BGRA4444 => unpack(bytes, 4, 4),
        PixelFormat::BGR555 => unpack(bytes, 5, 0),
        PixelFormat::BGRA5551 => unpack(bytes, 5, 1),
        PixelFormat::RGBA => bytes.to_vec(),
        PixelFormat::BGR => {
            bytes.chunks_exact(4).flat_map(|bgr| [bgr[2], bgr[1], bgr[0], 255]).collect()
        }
        PixelFormat::DXT1 => decode_dxt1(bytes, columns, rows),
    };
    Pixels::new(width.into(), height.into(), rgba).ok_or_else(bad_size)
}

/// Widens 16-bit texels that hold blue, green, red and alpha from the low bits up.
fn unpack(bytes: &[u8], color_bits: u32, alpha_bits: u32) -> Vec<u8> {
    let texels = bytes.as_chunks().0.iter().map(|pair| u32::from(u16::from_le_bytes(*pair)));
    texels
        .flat_map(|texel| {
            [(2, color_bits), (1, color_bits), (0, color_bits), (3, alpha_bits)].map(
                |(place, bits)| {
                    let full = (1 << bits) - 1;
                    let level = texel >> (place * color_bits) & full;
                    (level * 255 + full / 2).checked_div(full).unwrap_or(255) as u8
                },
            )
        })
        .collect()
}

fn decode_dxt1(bytes: &[u8], width: usize, height: usize) -> Vec<u8> {
    let across = width.div_ceil(4);
    let pitch = across * 16;
    let mut padded = vec![0; pitch * height.next_multiple_of(4)];
    for (index, block) in bytes.chunks_exact(8).enumerate() {
        let corner = index / across * 4 * pitch + index % across * 16;
        bcdec_rs::bc1(block, &mut padded[corner..], pitch);
    }
    (0..height).flat_map(|row| &padded[row * pitch..][..width * 4]).copied().collect()
}
