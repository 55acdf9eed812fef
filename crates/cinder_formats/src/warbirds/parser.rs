//! The syntax that both files share: statements and blocks.

use cinder_effect::{Diagnostic, did_you_mean};

use super::{
    scanner::{Parsed, Scanner, Word},
    script::Script,
};

/// Bounds the memory that a file can claim.
const MAX_BLOCKS: usize = 16_384;

/// A keyword, and how to read what follows it into a `T`.
pub(super) type Statement<T> = (&'static str, fn(&mut Parser, &mut T) -> Parsed);

pub(super) struct Parser<'a, 'b> {
    pub script: &'b mut Script<'a>,
    pub scanner: Scanner<'a>,
    /// The keyword of the statement being read.
    pub keyword: Word<'a>,
    blocks: usize,
}

impl<'a, 'b> Parser<'a, 'b> {
    pub fn new(script: &'b mut Script<'a>) -> Self {
        Self { scanner: Scanner::new(script.source), script, keyword: Word::default(), blocks: 0 }
    }

    /// Reads the whole file. `other` is given the keywords that are not in `statements`, and says
    /// whether it has read their statement.
    pub fn file<T>(
        &mut self,
        target: &mut T,
        statements: &[Statement<T>],
        other: fn(&mut Parser, &mut T) -> Parsed<bool>,
    ) -> Parsed {
        while let Some(next) = self.scanner.peek()? {
            if next == b'}' {
                return Err(self.error(self.scanner.at(), "this `}` closes no block"));
            }
            if !self.statement(next, target, statements)? && !other(self, target)? {
                self.skip_unknown(statements)?;
            }
        }
        Ok(())
    }

    /// Reads `{ statements }` over the defaults in `target`.
    pub fn block<T>(&mut self, mut target: T, statements: &[Statement<T>]) -> Parsed<T> {
        let opening = self.scanner.require(b'{')?;
        self.count_block()?;
        while !self.scanner.eat(b'}')? {
            let next = self.scanner.peek()?.ok_or_else(|| self.scanner.unclosed(opening))?;
            if !self.statement(next, &mut target, statements)? {
                self.skip_unknown(statements)?;
            }
        }
        Ok(target)
    }

    /// Like [`Parser::block`], where an empty block may be left out.
    pub fn optional_block<T>(&mut self, target: T, statements: &[Statement<T>]) -> Parsed<T> {
        match self.scanner.peek()? {
            Some(b'{') => self.block(target, statements),
            _ => self.count_block().map(|()| target),
        }
    }

    pub fn error(&self, at: usize, message: impl std::fmt::Display) -> Diagnostic {
        self.script.source.error(at, message)
    }

    fn count_block(&mut self) -> Parsed {
        self.blocks += 1;
        if self.blocks > MAX_BLOCKS {
            let cause = format!("the file has more than {MAX_BLOCKS} blocks");
            return Err(self.error(self.keyword.at, cause));
        }
        Ok(())
    }

    /// Reads a keyword that begins with `next`, and the rest of its statement if it is one of
    /// `statements`.
    fn statement<T>(
        &mut self,
        next: u8,
        target: &mut T,
        statements: &[Statement<T>],
    ) -> Parsed<bool> {
        self.keyword = match next {
            b'{' => Word { text: "{", at: self.scanner.at() },
            b'(' => Word { text: "(", at: self.scanner.at() },
            _ => self.scanner.word("a keyword", &['('])?,
        };
        let known = statements.iter().find(|(key, _)| key.eq_ignore_ascii_case(self.keyword.text));
        known.map_or(Ok(false), |(_, read)| read(self, target).map(|()| true))
    }

    fn skip_unknown<T>(&mut self, statements: &[Statement<T>]) -> Parsed {
        let Word { text, at } = self.keyword;
        self.script.warn(at, || {
            let hint = did_you_mean(text, statements.iter().map(|(key, _)| *key));
            format!("`{text}` is not a keyword here, and is skipped{hint}")
        });
        self.scanner.skip_statement()
    }
}
