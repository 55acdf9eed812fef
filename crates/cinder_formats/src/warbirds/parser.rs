//! The syntax that both files share: comments, words, statements and blocks.

use cinder_effect::{Diagnostic, did_you_mean};

use super::script::Script;

/// Bounds the memory that a file can claim.
const MAX_BLOCKS: usize = 16_384;
/// Windows's limit on a path.
const MAX_WORD_BYTES: usize = 260;

pub(super) type Parsed<T = ()> = Result<T, Diagnostic>;

/// A keyword, and how to read what follows it into a `T`.
pub(super) type Statement<T> = (&'static str, fn(&mut Parser, &mut T) -> Parsed);

/// A word as written, with its offset in the file.
#[derive(Clone, Default)]
pub(super) struct Word {
    pub text: String,
    pub at: usize,
}

pub(super) struct Parser<'a> {
    pub script: &'a mut Script,
    /// The keyword of the statement being read.
    pub keyword: Word,
    at: usize,
    blocks: usize,
}

impl<'a> Parser<'a> {
    pub fn new(script: &'a mut Script) -> Self {
        Self { script, keyword: Word::default(), at: 0, blocks: 0 }
    }

    /// Reads the whole file. `other` is given the keywords that are not in `statements`, and says
    /// whether it has read their statement.
    pub fn file<T>(
        &mut self,
        target: &mut T,
        statements: &[Statement<T>],
        other: fn(&mut Parser, &mut T) -> Parsed<bool>,
    ) -> Parsed {
        while let Some(next) = self.peek()? {
            if next == '}' {
                return Err(self.error(self.at, "this `}` closes no block"));
            }
            if !self.statement(target, statements)? && !other(self, target)? {
                self.skip_unknown(statements)?;
            }
        }
        Ok(())
    }

    /// Reads `{ statements }` over the defaults in `target`.
    pub fn block<T>(&mut self, mut target: T, statements: &[Statement<T>]) -> Parsed<T> {
        let opening = self.require('{')?;
        self.count_block()?;
        while !self.eat('}')? {
            if self.peek()?.is_none() {
                return Err(self.unclosed(opening));
            }
            if !self.statement(&mut target, statements)? {
                self.skip_unknown(statements)?;
            }
        }
        Ok(target)
    }

    /// Like [`Parser::block`], where an empty block may be left out.
    pub fn optional_block<T>(&mut self, target: T, statements: &[Statement<T>]) -> Parsed<T> {
        match self.peek()? {
            Some('{') => self.block(target, statements),
            _ => self.count_block().map(|()| target),
        }
    }

    fn count_block(&mut self) -> Parsed {
        self.blocks += 1;
        if self.blocks > MAX_BLOCKS {
            let cause = format!("the file has more than {MAX_BLOCKS} blocks");
            return Err(self.error(self.keyword.at, cause));
        }
        Ok(())
    }

    /// Reads a keyword, and the rest of its statement if it is one of `statements`.
    fn statement<T>(&mut self, target: &mut T, statements: &[Statement<T>]) -> Parsed<bool> {
        self.keyword = match self.peek()? {
            Some(mark @ ('{' | '(')) => Word { text: mark.into(), at: self.at },
            _ => self.word("a keyword", "(")?,
        };
        let known = statements.iter().find(|(key, _)| key.eq_ignore_ascii_case(&self.keyword.text));
        known.map_or(Ok(false), |(_, read)| read(self, target).map(|()| true))
    }

    fn skip_unknown<T>(&mut self, statements: &[Statement<T>]) -> Parsed {
        let Word { text, at } = &self.keyword;
        self.script.warn(*at, || {
            let hint = did_you_mean(text, statements.iter().map(|(key, _)| *key));
            format!("`{text}` is not a keyword here, and is skipped{hint}")
        });
        self.skip_statement()
    }

    /// Skips to the end of the line or a `}`, and past a block that opens there.
    pub fn skip_statement(&mut self) -> Parsed {
        loop {
            let from = self.at;
            let next = self.peek()?;
            let line_ended = self.text()[from..self.at].contains(['\n', '\r']);
            match next {
                Some('{') => return self.skip_block(|_| {}),
                None | Some('}') => return Ok(()),
                _ if line_ended => return Ok(()),
                _ => self.skip_word(),
            }
        }
    }

    /// Skips from a `{` to its `}`, showing `visit` the words that are directly inside.
    fn skip_block(&mut self, mut visit: impl FnMut(&str)) -> Parsed {
        let opening = self.require('{')?;
        let mut depth = 1_usize;
        while depth > 0 {
            if self.eat('{')? {
                depth += 1;
            } else if self.eat('}')? {
                depth -= 1;
            } else if self.peek()?.is_none() {
                return Err(self.unclosed(opening));
            } else {
                let from = self.at;
                self.skip_word();
                if depth == 1 {
                    visit(&self.text()[from..self.at]);
                }
            }
        }
        Ok(())
    }

    fn skip_word(&mut self) {
        let length = self.word_length(")");
        self.at += length + usize::from(self.rest()[length..].starts_with(')'));
    }

    /// If `name { … }` is next, the first of `keywords` that is directly inside. Consumes nothing.
    pub fn look_into_block(&mut self, keywords: &[&'static str]) -> Parsed<Option<&'static str>> {
        let start = self.at;
        let mut found = None;
        if !matches!(self.peek()?, None | Some('{' | '}')) {
            self.at += self.word_length("");
            if self.peek()? == Some('{') {
                self.skip_block(|word| {
                    found = found.or(keywords.iter().find(|key| key.eq_ignore_ascii_case(word)));
                })?;
            }
        }
        self.at = start;
        Ok(found.copied())
    }

    /// Reads up to white space, a brace or one of `stops`.
    pub fn word(&mut self, what: &str, stops: &str) -> Parsed<Word> {
        self.peek()?;
        let at = self.at;
        match self.word_length(stops) {
            0 => Err(self.expected(what)),
            length @ ..=MAX_WORD_BYTES => {
                self.at += length;
                Ok(Word { text: self.text()[at..self.at].to_owned(), at })
            }
            _ => Err(self.error(at, format!("this word is longer than {MAX_WORD_BYTES} bytes"))),
        }
    }

    fn word_length(&self, stops: &str) -> usize {
        let ends_word = |c: char| c.is_whitespace() || c == '{' || c == '}' || stops.contains(c);
        self.rest().find(ends_word).unwrap_or(self.rest().len())
    }

    /// Consumes `mark`, and returns where it was.
    pub fn require(&mut self, mark: char) -> Parsed<usize> {
        if self.eat(mark)? { Ok(self.at - 1) } else { Err(self.expected(&format!("`{mark}`"))) }
    }

    pub fn eat(&mut self, mark: char) -> Parsed<bool> {
        let found = self.peek()? == Some(mark);
        self.at += usize::from(found);
        Ok(found)
    }

    /// Passes white space and comments, and returns the character after them.
    pub fn peek(&mut self) -> Parsed<Option<char>> {
        loop {
            self.at = self.text().len() - self.rest().trim_start().len();
            let rest = self.rest();
            self.at += if rest.starts_with(['#', ';']) || rest.starts_with("//") {
                rest.find(['\n', '\r']).unwrap_or(rest.len())
            } else if let Some(comment) = rest.strip_prefix("/*") {
                let unclosed = || self.error(self.at, "this comment has no closing `*/`");
                comment.find("*/").ok_or_else(unclosed)? + "/**/".len()
            } else {
                return Ok(rest.chars().next());
            };
        }
    }

    pub fn error(&self, at: usize, message: impl std::fmt::Display) -> Diagnostic {
        self.script.source.error(at, message)
    }

    fn expected(&self, what: &str) -> Diagnostic {
        match self.rest().chars().next() {
            Some(found) => self.error(self.at, format!("expected {what}, found `{found}`")),
            None => self.error(self.at, format!("expected {what}, but the file ends")),
        }
    }

    fn unclosed(&self, opening: usize) -> Diagnostic {
        self.error(opening, "this `{` has no closing `}`")
    }

    fn text(&self) -> &str {
        self.script.source.text()
    }

    fn rest(&self) -> &str {
        &self.text()[self.at..]
    }
}
