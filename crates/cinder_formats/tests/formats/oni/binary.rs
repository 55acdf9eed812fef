use cinder_effect::{Flipbook, Place};

use super::*;

pub const CLASS: &str = "BINA3RAPa.oni";
pub const TEXTURE: &str = "TXMPt.oni";

#[derive(Default)]
struct Bytes(Vec<u8>);

impl Bytes {
    fn put(mut self, at: usize, bytes: &[u8]) -> Self {
        self.0.resize(self.0.len().max(at + bytes.len()), 0);
        self.0[at..][..bytes.len()].copy_from_slice(bytes);
        self
    }

    fn word(self, at: usize, word: usize) -> Self {
        self.put(at, &(word as u32).to_le_bytes())
    }

    fn float_value(self, at: usize, number: f32) -> Self {
        self.word(at, 3).put(at + 4, &number.to_le_bytes())
    }
}

fn container(instances: &[(&[u8; 4], Bytes)], raw: &[u8]) -> Vec<u8> {
    let raw_table = 0x100 * (instances.len() + 1);
    let mut file = Bytes::default()
        .put(8, b"23RV")
        .word(0x14, instances.len())
        .word(0x20, 0x100)
        .word(0x30, raw_table);
    for (index, (tag, data)) in instances.iter().enumerate() {
        let descriptor = 0x40 + 20 * index;
        file = file
            .put(descriptor, *tag)
            .word(descriptor + 4, 0x100 * index)
            .put(0x100 * (index + 1), &data.0);
    }
    file.put(raw_table, raw).0
}

fn picture(format: usize, offset: usize) -> Bytes {
    Bytes::default().put(0x84, &[1, 0, 1, 0]).word(0x88, format).word(0x94, offset)
}

/// The class that `XML` spells, with its one `Update` action disabled, and a texture of two frames.
pub fn sample() -> MemoryFiles {
    let (variable, action, emitter) = (0x30C, 0x30C + 52, 0x30C + 52 + 424);
    let body = Bytes::default()
        .put(0, b"3RAP")
        .put(0x0A, &[18, 0])
        .word(0x0C, 0x3001)
        .word(0x14, 1)
        .put(0x18, &[1, 0, 1, 0, 1, 0])
        .put(0x20, &[0, 0, 1, 0])
        .float_value(0x60, 2.0)
        .put(0x120, b"t\0garbage")
        .put(0x17C, b"hue")
        .put(variable, b"hue")
        .word(variable + 0x10, 8)
        .put(variable + 0x18, &[7, 0, 0, 0, 30, 20, 10, 255])
        .word(action, 70)
        .put(action + 8, b"hue")
        .put(action + 0xCC, b"255 0 0")
        .put(emitter, b"a")
        .word(emitter + 0x44, 7)
        .put(emitter + 0x48, &[5, 0, 255, 255])
        .put(emitter + 0x4C, &2f32.to_le_bytes())
        .word(emitter + 0x50, 1)
        .float_value(emitter + 0x6C, 0.25)
        .float_value(emitter + 0x6C + 8 * 28, 40.0)
        .put(emitter + 443, &[0]);
    let animation = Bytes::default().word(0x0C, 3).word(0x14, 2).word(0x1C, 0x201);
    let first = picture(7, 0).word(0x80, 0x1400).word(0x8C, 0x101);
    let instances = [(b"PMXT", first), (b"NAXT", animation), (b"PMXT", picture(7, 4))];
    MemoryFiles::default()
        .with(CLASS, container(&[(b"ANIB", Bytes::default())], &body.0))
        .with(TEXTURE, container(&instances, &[1, 2, 3, 4, 5, 6, 7, 8]))
}

const XML: &str = r#"
    <Options><Lifetime>2</Lifetime><Decorative>true</Decorative></Options>
    <Properties><HasVelocity>true</HasVelocity><HasOrientation>true</HasOrientation></Properties>
    <Appearance><TexGeom>t</TexGeom><Tint>hue</Tint></Appearance>
    <Variables><Color Name="hue">10 20 30</Color></Variables>
    <Emitters><Emitter>
        <Class>a</Class><Flags>7</Flags><TurnOffTreshold>5</TurnOffTreshold>
        <Probability>1</Probability><Copies>2</Copies><LinkTo>this</LinkTo>
        <Rate><Continous><Interval>0.25</Interval></Continous></Rate>
        <Speed><Uniform><Speed>40</Speed></Uniform></Speed>
    </Emitter></Emitters>
    <Events><Update><SetVariable><Target>hue</Target><Value>255 0 0</Value></SetVariable></Update></Events>"#;

#[test]
fn both_forms_agree_but_for_the_starting_mask() {
    let files = sample().with(PATH, particle(XML));
    let (binary, warnings) = load(&files, CLASS);
    assert_eq!(warnings, []);
    let mut xml = load(&files, PATH).0;
    xml.def.classes.get_mut("a").unwrap().switched_off = vec![0];
    assert_eq!(binary, xml);
}

#[test]
fn frames_come_from_the_linked_instances() {
    let (effect, _) = load(&sample(), CLASS);
    let look = effect.def.classes["a"].look.as_ref().unwrap();
    let Flipbook::Pictures(frames) = &look.flipbook else { panic!("{look:?}") };
    assert_eq!(effect.pictures[&frames[1]].rgba(), [5, 6, 7, 8]);
    assert_eq!(look.frame, Some(formula("game.time * 20")));
}

#[test]
fn every_pixel_format_widens_to_the_full_range() {
    for (format, bytes, rgba) in [
        (0, &[0x10, 0xF2][..], [34, 17, 0, 255]),
        (1, &[0x00, 0x7C], [255, 0, 0, 255]),
        (2, &[0x1F, 0x00], [0, 0, 255, 0]),
        (8, &[1, 2, 3, 0], [3, 2, 1, 255]),
        (9, &[0xE0, 0x07, 0, 0, 0, 0, 0, 0], [0, 255, 0, 255]),
    ] {
        let files = sample().with(TEXTURE, container(&[(b"PMXT", picture(format, 0))], bytes));
        assert_eq!(load(&files, CLASS).0.pictures.into_values().next().unwrap().rgba(), rgba);
    }
}

#[test]
fn a_retail_header_gives_its_flags_and_its_counts() {
    let header = [
        0x33, 0x52, 0x41, 0x50, 0x9C, 6, 0, 0, 0x9C, 6, 0x12, 0, 1, 0x20, 0, 0, 0, 0, 0, 2, 0, 0,
        0, 0, 1, 0, 1, 0, 1, 0, 0, 1,
    ];
    let (variable, action, size) = (780, 780 + 52, 8 + 1692);
    let body = Bytes::default()
        .put(0, &header)
        .put(0x20, &[0, 0, 1, 0])
        .put(variable, b"x")
        .word(variable + 0x10, 2)
        .word(action, 11)
        .put(size - 1, &[0]);
    let files = sample().with(CLASS, container(&[(b"ANIB", Bytes::default())], &body.0));
    let (effect, warnings) = load(&files, CLASS);
    let class = &effect.def.classes["a"];
    assert_eq!((warnings, class.decorative, class.oriented), (vec![], true, true));
    assert_eq!(class.look, None);
    assert_eq!([class.variables.len(), class.actions().count(), class.emitters.len()], [1; 3]);
}

#[test]
fn a_file_cut_before_its_emitters_names_an_offset_within_it() {
    let whole = &sample().0[CLASS];
    for length in (0..whole.len() - 444).step_by(7) {
        let error = crate::import(&sample().with(CLASS, &whole[..length]), CLASS).unwrap_err();
        assert!(matches!(*error.place, Place::Byte(at) if at <= whole.len()), "{error}");
    }
}

#[test]
fn a_cut_file_loses_its_last_emitter_or_names_the_byte() {
    let cut = |length: usize| sample().with(CLASS, &sample().0[CLASS][..length]);
    let (effect, warnings) = load(&cut(sample().0[CLASS].len() - 1), CLASS);
    assert_eq!((effect.def.classes["a"].emitters.len(), warnings.len()), (0, 1));
    assert_eq!(*crate::import(&cut(0x280), CLASS).unwrap_err().place, Place::Byte(0x200));
}
