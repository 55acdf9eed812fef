//! The values that follow a keyword.

use cinder_effect::{MAX_FRAMES, did_you_mean};
use glam::Vec3;

use super::{
    parser::Parser,
    scanner::{Parsed, Word},
};

/// Numbers are held to this size, so that their products stay finite.
const LARGEST: f32 = 1e9;
const BRACKETS: &[char] = &['(', ')'];

/// A name or a path as written, with its offset in the file.
#[derive(Clone, Default)]
pub(super) struct Name {
    pub text: String,
    pub at: usize,
}

/// Ends a statement that cannot fail.
pub(super) fn set<T>(field: &mut T, value: T) -> Parsed {
    *field = value;
    Ok(())
}

impl Parser<'_, '_> {
    pub fn name(&mut self) -> Parsed<Name> {
        self.kept_word("a name")
    }

    pub fn path(&mut self) -> Parsed<Name> {
        self.kept_word("a path")
    }

    fn kept_word(&mut self, what: &str) -> Parsed<Name> {
        let Word { text, at } = self.scanner.word(what, &[])?;
        Ok(Name { text: text.to_owned(), at })
    }

    pub fn number(&mut self) -> Parsed<f32> {
        Ok(self.placed_number(BRACKETS)?.0)
    }

    /// Only in a tuple does a comma end a number, so that `1,5` is never read as 1.
    fn placed_number(&mut self, stops: &[char]) -> Parsed<(f32, usize)> {
        let Word { text, at } = self.scanner.word("a number", stops)?;
        let Some(number) = text.parse().ok().filter(|number: &f32| number.is_finite()) else {
            let keyword = self.keyword.text;
            let is_decimal = text.contains(',') && text.ends_with(|c: char| c.is_ascii_digit());
            let hint = if is_decimal { "; write decimals with a point" } else { "" };
            let cause = format!("`{keyword}` needs a finite number, not `{text}`{hint}");
            return Err(self.error(at, cause));
        };
        let held = number.clamp(-LARGEST, LARGEST);
        if held != number {
            self.script.warn(at, || format!("`{text}` is too large, and is read as {held}"));
        }
        Ok((held, at))
    }

    /// A number that may not be negative.
    pub fn amount(&mut self) -> Parsed<f32> {
        let (number, at) = self.placed_number(BRACKETS)?;
        if number < 0.0 {
            return Err(self.error(at, format!("`{}` cannot be negative", self.keyword.text)));
        }
        Ok(number.abs())
    }

    /// A number from 0 to `last`, less any fraction.
    pub fn index(&mut self, what: &str, last: u8) -> Parsed<u8> {
        let (number, at) = self.placed_number(BRACKETS)?;
        if !(0.0..=f32::from(last)).contains(&number) {
            return Err(self.error(at, format!("{what} must be from 0 to {last}, not {number}")));
        }
        Ok(number as u8)
    }

    pub fn palette_index(&mut self) -> Parsed<u8> {
        self.index("a palette index", u8::MAX)
    }

    pub fn vector(&mut self) -> Parsed<Vec3> {
        Ok(Vec3::from_array(self.tuple()?.0))
    }

    /// Four channels, each held between 0 and `full`.
    pub fn color(&mut self, full: f32) -> Parsed<[f32; 4]> {
        let (channels, at) = self.tuple()?;
        let held = channels.map(|channel| channel.clamp(0.0, full));
        if held != channels {
            self.script.warn(at, || format!("these channels are held between 0 and {full}"));
        }
        Ok(held)
    }

    fn tuple<const N: usize>(&mut self) -> Parsed<([f32; N], usize)> {
        let at = self.scanner.require(b'(')?;
        let (mut numbers, mut given) = ([0.0; N], 0);
        while given == 0 || self.scanner.eat(b',')? {
            numbers[given.min(N - 1)] = self.placed_number(&['(', ')', ','])?.0;
            given += 1;
        }
        self.scanner.require(b')')?;
        if given != N {
            let keyword = self.keyword.text;
            return Err(self.error(at, format!("`{keyword}` needs {N} numbers, not {given}")));
        }
        Ok((numbers, at))
    }

    /// Columns and rows, as in `4x4`.
    pub fn grid(&mut self) -> Parsed<(u32, u32)> {
        let Word { text, at } = self.scanner.word("a grid such as 4x4", &[])?;
        let sides = text.split_once(['x', 'X']).and_then(|(columns, rows)| {
            Some((columns.parse::<u32>().ok()?, rows.parse::<u32>().ok()?))
        });
        let cause = match sides {
            None => format!("expected a grid such as 4x4, found `{text}`"),
            Some((0, _) | (_, 0)) => "a grid needs at least one column and one row".to_owned(),
            Some((columns, rows)) if columns.saturating_mul(rows) as usize > MAX_FRAMES => {
                format!("a grid may have at most {MAX_FRAMES} cells")
            }
            Some(sides) => return Ok(sides),
        };
        Err(self.error(at, cause))
    }

    /// One of `choices`. Any other word warns, and leaves `field` as it was.
    pub fn choice<T: Copy>(&mut self, field: &mut T, choices: &[(&str, T)]) -> Parsed {
        let Word { text, at } = self.scanner.word("a word", &[])?;
        if let Some((_, value)) = choices.iter().find(|(word, _)| word.eq_ignore_ascii_case(text)) {
            return set(field, *value);
        }
        let keyword = self.keyword.text;
        self.script.warn(at, || {
            let hint = did_you_mean(text, choices.iter().map(|(word, _)| *word));
            format!("`{text}` is not a known `{keyword}`, and is skipped{hint}")
        });
        self.scanner.skip_statement()
    }
}
