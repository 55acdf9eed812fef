//! Files to read, laid out as each game's tools write them, with numbers that differ.

use cinder_formats::MemoryFiles;
use rand::{RngExt, SeedableRng, rngs::StdRng};

/// One white texel, so that no time goes to pictures.
const PICTURE: &[u8] = &[0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, 255, 255, 255];
/// Oni classes in each chain of parents and children.
const FAMILY: usize = 5;

#[derive(Default)]
pub struct Input {
    pub files: MemoryFiles,
    /// The paths of the effect files among them.
    pub effects: Vec<String>,
}

impl Input {
    pub fn texts(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.effects.iter().map(|path| (path.as_str(), &self.files.0[path][..]))
    }

    fn beside(files: MemoryFiles) -> Self {
        Self { files, effects: Vec::new() }
    }

    fn with_effect(mut self, path: &str, text: &str) -> Self {
        self.effects.push(path.to_owned());
        Self { files: self.files.with(path, text.replace('\n', "\r\n")), ..self }
    }
}

/// In a template, `$N` is the copy's number, and each `@` a number from 0.1 to 1.
fn fill(template: &str, nth: usize) -> String {
    let mut random = StdRng::seed_from_u64(nth as u64);
    let number = |piece: &str| piece.replace('@', &format!("{:.6}", random.random_range(0.1..1.0)));
    template.replace("$N", &nth.to_string()).split_inclusive('@').map(number).collect()
}

fn copies(template: &str, count: usize) -> String {
    (0..count).map(|nth| fill(template, nth)).collect()
}

pub fn turok(count: usize) -> Input {
    let definitions = copies(include_str!("definition.kfx.in"), count);
    let files = MemoryFiles::default()
        .with("sprites/dot_sprite.txt", "texture \"sprites/dot.tga\"\nsprite 0 0 0 1 1")
        .with("sprites/dot.tga", PICTURE);
    Input::beside(files).with_effect("fx/big.kfx", &format!("fx[{count}] =\n{{\n{definitions}}}\n"))
}

pub fn warbirds(count: usize) -> Input {
    let entries: String = (0..=255).map(|n| format!("\tINDEX {n} ({n},{n},{n},0)\n")).collect();
    let systems = copies(include_str!("system.wwm.in"), count / 2);
    let text = format!("PALETTE grey {{\n\tTYPE RGBATEST\n{entries}}}\n{systems}");
    Input::beside(MemoryFiles::default().with("textures/dot.tga", PICTURE))
        .with_effect("EF3.WWM", &text)
}

pub fn ron(count: usize) -> Input {
    let emitters = copies(
        "        (class: \"spark $N\", rate: PerSecond(@), direction: Cone(degrees: 22), speed: (0, @)),\n",
        count,
    );
    let classes = copies(include_str!("class.ron.in"), count);
    let text =
        format!("(\n    emitters: [\n{emitters}    ],\n    classes: {{\n{classes}    }},\n)\n");
    Input::default().with_effect("big.fx.ron", &text)
}

/// Each class is imported as an effect, together with those that come after it in its family.
pub fn oni(count: usize) -> Input {
    let texture = "<Oni><Texture><Format>RGBA</Format><Image>TXMPdot.tga</Image></Texture></Oni>";
    let files = MemoryFiles::default().with("TXMPdot.xml", texture).with("TXMPdot.tga", PICTURE);
    (0..count).fold(Input::beside(files), |input, nth| {
        let child = if (nth + 1) % FAMILY == 0 { String::new() } else { format!("c{}", nth + 1) };
        let text = fill(include_str!("class.xml.in"), nth).replace("$CHILD", &child);
        input.with_effect(&format!("BINA3RAPc{nth}.xml"), &text)
    })
}
