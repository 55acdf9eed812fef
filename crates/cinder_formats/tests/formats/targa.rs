//! TGA pictures, as paint programs save them.

use cinder_formats::MemoryFiles;

const SIDE: usize = 4;

#[derive(Clone, Copy, Debug, Default)]
struct Saved {
    bytes_a_texel: usize,
    alpha_bits: u8,
    run_length: bool,
    top_first: bool,
    /// With a comment after the header, and the footer of version 2.
    trimmings: bool,
}

/// No two corners are alike, and the middle rows are one run.
fn texels(alpha: impl Fn(u8) -> u8) -> Vec<[u8; 4]> {
    let shades = (0..16).map(|nth| if (4..12).contains(&nth) { 4 } else { nth });
    shades.map(|shade| [shade * 16, 200 - shade, shade, alpha(shade)]).collect()
}

fn save(texels: &[[u8; 4]], how: Saved) -> Vec<u8> {
    let mut rows: Vec<_> = texels.chunks(SIDE).collect();
    if !how.top_first {
        rows.reverse();
    }
    let stored = |&[r, g, b, a]: &[u8; 4]| [b, g, r, a].into_iter().take(how.bytes_a_texel);
    let comment: &[u8] = if how.trimmings { b"painted" } else { b"" };
    let mut file = vec![0; 18];
    file[0] = comment.len() as u8;
    file[2] = if how.run_length { 10 } else { 2 };
    (file[12], file[14]) = (SIDE as u8, SIDE as u8);
    file[16] = how.bytes_a_texel as u8 * 8;
    file[17] = how.alpha_bits | u8::from(how.top_first) << 5;
    file.extend(comment);
    for run in rows.concat().chunk_by(|a, b| how.run_length && a == b) {
        let packet = if run.len() > 1 { 127 + run.len() as u8 } else { 0 };
        file.extend(how.run_length.then_some(packet).into_iter().chain(stored(&run[0])));
    }
    if how.trimmings {
        file.extend(b"\0\0\0\0\0\0\0\0TRUEVISION-XFILE.\0");
    }
    file
}

fn decode(file: Vec<u8>) -> Vec<u8> {
    let files = MemoryFiles::default().with("a.wwm", "EMITTER a { ON TEXTURE t }");
    let (effects, warnings) = crate::import(&files.with("textures/t.tga", file), "a.wwm").unwrap();
    assert_eq!(warnings, []);
    effects[0].pictures["textures/t.tga"].rgba().to_vec()
}

#[test]
fn every_way_of_saving_gives_the_same_picture() {
    let (translucent, opaque) = (texels(|shade| shade * 17), texels(|_| 255));
    for (bytes_a_texel, alpha_bits, expected) in
        [(3, 0, &opaque), (4, 8, &translucent), (4, 0, &translucent)]
    {
        for choices in 0..8 {
            let [run_length, top_first, trimmings] = [1, 2, 4].map(|bit| choices & bit != 0);
            let how = Saved { bytes_a_texel, alpha_bits, run_length, top_first, trimmings };
            assert_eq!(decode(save(&translucent, how)), expected.concat(), "{how:?}");
        }
    }
}

#[test]
fn a_fourth_byte_of_zeros_is_padding_unless_the_header_calls_it_alpha() {
    for (alpha_bits, alpha) in [(0, 255), (8, 0)] {
        let how = Saved { bytes_a_texel: 4, alpha_bits, ..Saved::default() };
        assert_eq!(decode(save(&texels(|_| 0), how)), texels(|_| alpha).concat());
    }
}
