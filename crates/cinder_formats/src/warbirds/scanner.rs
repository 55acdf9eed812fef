//! Cuts the text of either file into words and marks, passing over white space and comments.

use cinder_effect::{Diagnostic, Source};

/// Windows's limit on a path.
const MAX_WORD_BYTES: usize = 260;

pub(super) type Parsed<T = ()> = Result<T, Diagnostic>;

/// A word as written, with its offset in the file.
#[derive(Clone, Copy, Default)]
pub(super) struct Word<'a> {
    pub text: &'a str,
    pub at: usize,
}

/// A place in a file. Copy it to look ahead.
#[derive(Clone, Copy)]
pub(super) struct Scanner<'a> {
    source: &'a Source,
    rest: &'a str,
}

impl<'a> Scanner<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self { source, rest: source.text() }
    }

    /// Bytes from the start of the file.
    pub fn at(&self) -> usize {
        self.source.text().len() - self.rest.len()
    }

    /// Passes white space and comments, and returns the first byte after them.
    #[inline]
    pub fn peek(&mut self) -> Parsed<Option<u8>> {
        self.rest = self.rest.trim_ascii_start();
        match self.rest.bytes().next() {
            Some(b'#' | b';' | b'/' | b'\x0b' | 0x80..) => self.peek_past_comments(),
            next => Ok(next),
        }
    }

    /// Also passes the rarer kinds of space, such as those in text copied from a web page.
    fn peek_past_comments(&mut self) -> Parsed<Option<u8>> {
        loop {
            self.rest = self.rest.trim_start();
            let rest = self.rest;
            self.take(if rest.starts_with(['#', ';']) || rest.starts_with("//") {
                rest.bytes().position(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(rest.len())
            } else if let Some(comment) = rest.strip_prefix("/*") {
                let unclosed = || self.source.error(self.at(), "this comment has no closing `*/`");
                comment.find("*/").ok_or_else(unclosed)? + "/**/".len()
            } else {
                return Ok(rest.bytes().next());
            });
        }
    }

    #[inline]
    pub fn eat(&mut self, mark: u8) -> Parsed<bool> {
        let found = self.peek()? == Some(mark);
        self.take(found.into());
        Ok(found)
    }

    /// Consumes `mark`, and returns where it was.
    pub fn require(&mut self, mark: u8) -> Parsed<usize> {
        if self.eat(mark)? {
            Ok(self.at() - 1)
        } else {
            Err(self.expected(&format!("`{}`", char::from(mark))))
        }
    }

    /// Reads up to white space, a brace or one of `stops`.
    #[inline]
    pub fn word(&mut self, what: &str, stops: &[char]) -> Parsed<Word<'a>> {
        self.peek()?;
        let at = self.at();
        match self.word_length(stops) {
            0 => Err(self.expected(what)),
            length @ ..=MAX_WORD_BYTES => Ok(Word { text: self.take(length), at }),
            _ => {
                let cause = format!("this word is longer than {MAX_WORD_BYTES} bytes");
                Err(self.source.error(at, cause))
            }
        }
    }

    /// Skips to the end of the line or a `}`, and past a block that opens there.
    pub fn skip_statement(&mut self) -> Parsed {
        loop {
            let before = self.rest;
            let next = self.peek()?;
            let line_ended = before[..before.len() - self.rest.len()].contains(['\n', '\r']);
            match next {
                Some(b'{') => return self.skip_block(|_| {}),
                None | Some(b'}') => return Ok(()),
                _ if line_ended => return Ok(()),
                _ => _ = self.skip_word(),
            }
        }
    }

    /// If `name { … }` is next, the first of `keywords` that is directly inside.
    pub fn look_into_block(mut self, keywords: &[&'static str]) -> Parsed<Option<&'static str>> {
        let mut found = None;
        if !matches!(self.peek()?, None | Some(b'{' | b'}')) {
            self.take(self.word_length(&[]));
            if self.peek()? == Some(b'{') {
                self.skip_block(|word| {
                    found = found.or(keywords.iter().find(|key| key.eq_ignore_ascii_case(word)));
                })?;
            }
        }
        Ok(found.copied())
    }

    pub fn unclosed(&self, opening: usize) -> Diagnostic {
        self.source.error(opening, "this `{` has no closing `}`")
    }

    /// Skips from a `{` to its `}`, showing `visit` the words that are directly inside.
    fn skip_block(&mut self, mut visit: impl FnMut(&str)) -> Parsed {
        let opening = self.require(b'{')?;
        let mut depth = 1_usize;
        while depth > 0 {
            if self.eat(b'{')? {
                depth += 1;
            } else if self.eat(b'}')? {
                depth -= 1;
            } else if self.peek()?.is_none() {
                return Err(self.unclosed(opening));
            } else {
                let word = self.skip_word();
                if depth == 1 {
                    visit(word);
                }
            }
        }
        Ok(())
    }

    fn skip_word(&mut self) -> &'a str {
        let length = self.word_length(&[')']);
        self.take(length + usize::from(self.rest[length..].starts_with(')')))
    }

    #[inline]
    fn word_length(&self, stops: &[char]) -> usize {
        // Keywords and numbers are made of these bytes, none of which ends a word.
        let plain = self.rest.bytes().take_while(|byte| matches!(byte, b'-'..=b'z')).count();
        let ends_word = |c: char| c.is_whitespace() || c == '{' || c == '}' || stops.contains(&c);
        self.rest[plain..].find(ends_word).map_or(self.rest.len(), |length| plain + length)
    }

    #[inline]
    fn take(&mut self, bytes: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(bytes);
        taken
    }

    fn expected(&self, what: &str) -> Diagnostic {
        let cause = match self.rest.chars().next() {
            Some(found) => format!("expected {what}, found `{found}`"),
            None => format!("expected {what}, but the file ends"),
        };
        self.source.error(self.at(), cause)
    }
}
