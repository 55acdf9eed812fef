//! Turns the parser's errors into a place and a cause.

use ron::error::{Error, Position, SpannedError};

use super::tokens::{Token, tokens};
use crate::did_you_mean;

/// Serde's errors carry only text, so a fault inside a value states its place in its message.
const PLACE_NOTE: (&str, &str) = (" (starting ", " bytes before the end of the value)");

/// What is wrong in a text, and where.
pub(super) struct Fault {
    pub offset: usize,
    pub cause: String,
}

impl Fault {
    pub fn at(offset: usize, cause: impl Into<String>) -> Self {
        Self { offset, cause: cause.into() }
    }

    /// The parser only says where it stopped, which may be before the fault or after it.
    pub fn from_parser(text: &str, error: SpannedError) -> Self {
        let stop = offset_of(text, error.span.end);
        let last = tokens(text).take_while(|token| token.start < stop).last();
        let next = tokens(text).find(|token| token.end() > stop);
        let (last_start, last_end) = last.map_or((0, 0), |token| (token.start, token.end()));
        match error.code {
            Error::Message(message) => match split_place_note(&message) {
                Some((cause, back)) => Self::at(last_end.saturating_sub(back), cause),
                None => Self::at(last_start, message),
            },
            Error::NoSuchStructField { expected, found, .. } => {
                Self::at(last_start, unknown("field", &found, expected))
            }
            Error::NoSuchEnumVariant { expected, found, .. } => {
                Self::at(last_start, unknown("name", &found, expected))
            }
            Error::DuplicateStructField { field, .. } => {
                Self::at(last_start, format!("`{field}` is given twice"))
            }
            Error::MissingStructField { field, .. } => {
                Self::at(enclosing(text, stop), format!("the field `{field}` is missing"))
            }
            Error::InvalidEscape(_) => Self::at(
                text[..stop].rfind('\\').unwrap_or(stop),
                r"not a valid escape; in a path, write `/` or `\\`",
            ),
            Error::ExpectedStringEnd => Self::at(last_start, "this string is never closed"),
            Error::UnclosedBlockComment => Self::at(last_start, "this comment is never closed"),
            // Raw text is parsed a second time, and only a lower limit on depth can fail it then.
            Error::ExceededRecursionLimit | Error::ExpectedRawValue => {
                Self::at(last_start, "this nests too deeply")
            }
            code @ Error::ExpectedDifferentLength { .. } => {
                Self::at(enclosing(text, stop), wording(&code))
            }
            code @ (Error::ExpectedDifferentStructName { .. }
            | Error::NoSuchExtension(_)
            | Error::IntegerOutOfBounds) => Self::at(last_start, wording(&code)),
            code => match next {
                Some(token) if follows_decimal_comma(text, token) => {
                    let cause = unexpected(&code, token, stop);
                    Self::at(token.start, format!("{cause}; write decimals with a point"))
                }
                Some(token)
                    if matches!(
                        code,
                        Error::ExpectedIdentifier | Error::SuggestRawIdentifier(_)
                    ) && !token.is_string()
                        && text[..last_end].ends_with('(') =>
                {
                    let cause = unexpected(&code, token, stop);
                    Self::at(token.start, format!("{cause}; write fields as `name: value`"))
                }
                Some(token) => Self::at(token.start, unexpected(&code, token, stop)),
                None if last.is_none() => Self::at(0, "the file holds no effect"),
                None => Self::at(last_end, "the file ends too soon"),
            },
        }
    }

    /// For a fault within `value`, an error that [`Fault::from_parser`] can place in the file.
    pub fn into_error<E: serde::de::Error>(self, value: &str) -> E {
        let back = value.len().saturating_sub(self.offset);
        E::custom(format_args!("{}{}{back}{}", self.cause, PLACE_NOTE.0, PLACE_NOTE.1))
    }
}

fn split_place_note(message: &str) -> Option<(&str, usize)> {
    let (cause, back) = message.strip_suffix(PLACE_NOTE.1)?.rsplit_once(PLACE_NOTE.0)?;
    Some((cause, back.parse().ok()?))
}

fn unknown(kind: &str, found: &str, expected: &[&str]) -> String {
    let mut advice = did_you_mean(found, expected.iter().copied());
    if advice.is_empty() {
        advice = format!("; expected one of `{}`", expected.join("`, `"));
    }
    format!("unknown {kind} `{found}`{advice}")
}

fn follows_decimal_comma(text: &str, token: Token) -> bool {
    let (before, after) = text.as_bytes().split_at(token.start);
    matches!((before, after), ([.., b'0'..=b'9', b','], [b'0'..=b'9', ..]))
}

fn unexpected(code: &Error, token: Token, stop: usize) -> String {
    let found: String = token.text.chars().take_while(|c| !c.is_control()).take(40).collect();
    let stopped_at_point = token.start < stop && token.text[stop - token.start..].starts_with('.');
    let expected = match code {
        Error::ExpectedComma | Error::ExpectedStructLikeEnd if stopped_at_point => {
            "expected a whole number".into()
        }
        Error::ExpectedInteger => "expected a whole number".into(),
        Error::ExpectedFloat => "expected a number".into(),
        Error::ExpectedComma => "expected `,` or a closing bracket".into(),
        Error::ExpectedString => "expected a string in quotes".into(),
        Error::ExpectedIdentifier | Error::SuggestRawIdentifier(_) => {
            "expected a name without quotes".into()
        }
        Error::TrailingCharacters => "expected nothing more".into(),
        Error::UnexpectedChar(_) => "expected a value".into(),
        _ => wording(code),
    };
    format!("{expected}, found `{found}`")
}

/// The parser's own words, with a small first letter like every other cause.
fn wording(code: &Error) -> String {
    let mut words = code.to_string();
    if let Some(first) = words.get_mut(..1) {
        first.make_ascii_lowercase();
    }
    words
}

/// Where the innermost bracket that is open at `offset` starts, with its name if it has one.
fn enclosing(text: &str, offset: usize) -> usize {
    let mut open = Vec::new();
    let mut name = None;
    for token in tokens(&text[..offset]) {
        match token.nesting() {
            1 => open.push(name.unwrap_or(token.start)),
            -1 => drop(open.pop()),
            _ => {}
        }
        name = token.is_word().then_some(token.start);
    }
    open.pop().unwrap_or(offset)
}

fn offset_of(text: &str, position: Position) -> usize {
    let line_start: usize = text.split_inclusive('\n').take(position.line - 1).map(str::len).sum();
    let column = text[line_start..].char_indices().nth(position.col - 1);
    column.map_or(text.len(), |(at, _)| line_start + at)
}
