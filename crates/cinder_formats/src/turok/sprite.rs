//! A `_sprite.txt` file: one texture, and a rectangle of it for each picture.

use std::collections::BTreeMap;

use cinder_effect::{Diagnostic, MAX_FRAMES, MAX_PICTURE_SIDE, Source};
use glam::IVec2;

use super::{
    document::Written,
    lexer::{Lexer, Token},
};

pub(super) struct Sprite<'a> {
    pub texture: Written<'a>,
    /// At least one.
    pub rects: Vec<Rect>,
}

/// In texels from the top left. A negative side runs backward from the corner.
#[derive(Clone, Copy)]
pub(super) struct Rect {
    pub corner: IVec2,
    pub size: IVec2,
}

impl Rect {
    /// Left, top, width and height, with sides of at least one texel.
    pub fn upright(self) -> (i32, i32, u32, u32) {
        let corner = self.corner.min(self.corner + self.size);
        let size = self.size.abs().max(IVec2::ONE).as_uvec2();
        (corner.x, corner.y, size.x, size.y)
    }
}

pub(super) fn parse(source: &Source) -> Result<Sprite<'_>, Diagnostic> {
    let mut lexer = Lexer::new(source)?;
    let mut texture = None;
    let mut rects = BTreeMap::new();
    while lexer.token != Token::End {
        let at = lexer.at;
        match lexer.token {
            Token::Word(word) if word.eq_ignore_ascii_case("texture") => {
                lexer.advance()?;
                texture = Some(Written { at: lexer.at, text: lexer.text()? });
            }
            Token::Word(word) if word.eq_ignore_ascii_case("sprite") => {
                lexer.advance()?;
                let index = lexer.number()? as i32;
                let rect = Rect { corner: pair(&mut lexer)?, size: pair(&mut lexer)? };
                if !(0..MAX_FRAMES as i32).contains(&index) {
                    let cause = format!("a picture's number must be from 0 to {}", MAX_FRAMES - 1);
                    return Err(source.error(at, cause));
                }
                if rect.size.abs().max_element() > MAX_PICTURE_SIDE as i32 {
                    let cause =
                        format!("a picture's sides may be at most {MAX_PICTURE_SIDE} texels");
                    return Err(source.error(at, cause));
                }
                rects.insert(index, (at, rect));
            }
            _ => return Err(lexer.expected("`texture` or `sprite`")),
        }
    }
    let texture = texture.filter(|texture| !texture.text.is_empty());
    let texture = texture.ok_or_else(|| lexer.expected("`texture` and a path"))?;
    if rects.is_empty() {
        return Err(lexer.expected("`sprite` and a rectangle"));
    }
    let in_order = rects.into_iter().zip(0..).map(|((index, (at, rect)), expected)| {
        let gap = || source.error(at, format!("there is a picture {index}, but no {expected}"));
        (index == expected).then_some(rect).ok_or_else(gap)
    });
    Ok(Sprite { texture, rects: in_order.collect::<Result<_, _>>()? })
}

fn pair(lexer: &mut Lexer) -> Result<IVec2, Diagnostic> {
    Ok(IVec2::new(lexer.number()? as i32, lexer.number()? as i32))
}
