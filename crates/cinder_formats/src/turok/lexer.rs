//! The tokens of the engine's text files.

use cinder_effect::{Diagnostic, Source};

/// The largest magnitude of a number, which keeps all that is worked out from it finite.
const MAX_NUMBER: f32 = 1e9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token<'a> {
    Word(&'a str),
    Number(f32),
    Text(&'a str),
    Mark(char),
    End,
}

/// A stream of tokens, with one in view.
pub(super) struct Lexer<'a> {
    source: &'a Source,
    rest: &'a str,
    pub token: Token<'a>,
    /// Bytes from the start of the text to `token`.
    pub at: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(source: &'a Source) -> Result<Self, Diagnostic> {
        let mut lexer = Self { source, rest: source.text(), token: Token::End, at: 0 };
        lexer.advance()?;
        Ok(lexer)
    }

    pub fn advance(&mut self) -> Result<(), Diagnostic> {
        self.skip_spacing()?;
        let rest = self.rest;
        let (token, length) = match rest.chars().next() {
            None => (Token::End, 0),
            Some(mark @ ('{' | '}' | '[' | ']' | '=')) => (Token::Mark(mark), 1),
            Some('"') => match rest[1..].find(['"', '\n']) {
                Some(end) if rest[1 + end..].starts_with('"') => {
                    (Token::Text(&rest[1..=end]), end + 2)
                }
                _ => return Err(self.error("this string has no closing quote")),
            },
            Some('a'..='z' | 'A'..='Z' | '_') => {
                let word = leading(rest, |byte| byte == b'_');
                (Token::Word(word), word.len())
            }
            Some('0'..='9' | '-' | '+' | '.') => {
                let word = leading(rest, |byte| matches!(byte, b'+' | b'-' | b'.'));
                (Token::Number(value_of(word).map_err(|cause| self.error(cause))?), word.len())
            }
            Some(other) => return Err(self.error(format!("unexpected character {other:?}"))),
        };
        self.token = token;
        self.rest = &rest[length..];
        Ok(())
    }

    fn skip_spacing(&mut self) -> Result<(), Diagnostic> {
        loop {
            self.rest = self.rest.trim_start_matches(|c: char| c.is_whitespace() || c == ',');
            self.at = self.source.text().len() - self.rest.len();
            if self.rest.starts_with("//") {
                self.rest = self.rest.trim_start_matches(|c| !matches!(c, '\r' | '\n'));
            } else if let Some(comment) = self.rest.strip_prefix("/*") {
                let end = comment.split_once("*/");
                self.rest = end.ok_or_else(|| self.error("this comment has no closing `*/`"))?.1;
            } else {
                return Ok(());
            }
        }
    }

    /// Passes `mark`, if it is next.
    pub fn eat(&mut self, mark: char) -> Result<bool, Diagnostic> {
        let found = self.token == Token::Mark(mark);
        if found {
            self.advance()?;
        }
        Ok(found)
    }

    pub fn require(&mut self, mark: char) -> Result<(), Diagnostic> {
        if self.eat(mark)? { Ok(()) } else { Err(self.expected(&format!("`{mark}`"))) }
    }

    /// The token in view, as it is written.
    pub fn spelling(&self) -> &'a str {
        let text = self.source.text();
        &text[self.at..text.len() - self.rest.len()]
    }

    pub fn number(&mut self) -> Result<f32, Diagnostic> {
        let Token::Number(number) = self.token else { return Err(self.expected("a number")) };
        self.advance().map(|()| number)
    }

    pub fn text(&mut self) -> Result<&'a str, Diagnostic> {
        let Token::Text(text) = self.token else { return Err(self.expected("a string in quotes")) };
        self.advance().map(|()| text)
    }

    /// `what` describes the words that may come here.
    pub fn word(&mut self, what: &str) -> Result<&'a str, Diagnostic> {
        let Token::Word(word) = self.token else { return Err(self.expected(what)) };
        self.advance().map(|()| word)
    }

    /// Passes one value, or one balanced block.
    pub fn skip_value(&mut self) -> Result<(), Diagnostic> {
        let mut depth = 0_usize;
        loop {
            match self.token {
                Token::Mark('{' | '[') => depth += 1,
                Token::Mark('}' | ']') if depth > 0 => depth -= 1,
                Token::End if depth > 0 => return Err(self.expected("`}`")),
                Token::Mark('}' | ']') | Token::End => return Err(self.expected("a value")),
                _ => {}
            }
            self.advance()?;
            if depth == 0 {
                return Ok(());
            }
        }
    }

    pub fn expected(&self, what: &str) -> Diagnostic {
        let found = match self.token {
            Token::Word(word) => format!("`{word}`"),
            Token::Number(number) => match self.source.text().as_bytes()[..self.at] {
                [.., b'0'..=b'9', b','] => format!("`{number}`; write decimals with a point"),
                _ => format!("`{number}`"),
            },
            Token::Text(_) => "a string".to_owned(),
            Token::Mark(mark) => format!("`{mark}`"),
            Token::End => "the end of the file".to_owned(),
        };
        self.error(format!("expected {what}, found {found}"))
    }

    pub fn error(&self, cause: impl std::fmt::Display) -> Diagnostic {
        self.source.error(self.at, cause)
    }
}

/// The number that `word` spells, or else why it is none.
pub(super) fn value_of(word: &str) -> Result<f32, String> {
    match word.strip_suffix(['f', 'F']).unwrap_or(word).parse::<f32>() {
        Ok(number) if number.abs() <= MAX_NUMBER => Ok(number),
        Ok(_) => Err(format!("`{word}` is not within ±{MAX_NUMBER}")),
        Err(_) => Err(format!("`{word}` is not a number")),
    }
}

/// The letters, digits and `others` that `text` starts with.
fn leading(text: &str, others: impl Fn(u8) -> bool) -> &str {
    let end = text.bytes().position(|byte| !byte.is_ascii_alphanumeric() && !others(byte));
    &text[..end.unwrap_or(text.len())]
}
