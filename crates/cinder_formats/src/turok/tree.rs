//! The engine's files of loose keys and blocks: trails, lens flares and materials.

use cinder_effect::{Diagnostic, Source, did_you_mean};
use glam::Vec3;

use super::{
    document::Written,
    lexer::{Lexer, Token},
};

/// The deepest that blocks may lie within each other.
const MAX_DEPTH: usize = 8;
/// The most unknown keys that one block is warned of.
const MAX_UNKNOWN: usize = 4;

/// A key with all that follows it up to the next. A block with no key has an empty one.
pub(super) struct Node<'a> {
    source: &'a Source,
    pub key: Written<'a>,
    pub numbers: Vec<f32>,
    pub texts: Vec<Written<'a>>,
    pub children: Vec<Node<'a>>,
}

impl<'a> Node<'a> {
    /// The whole file, as a block.
    pub fn parse(source: &'a Source) -> Result<Self, Diagnostic> {
        let mut lexer = Lexer::new(source)?;
        let mut root = Self::new(source, Written { text: "", at: 0 });
        while lexer.token != Token::End {
            root.children.push(Self::entry(source, &mut lexer, 0)?);
        }
        Ok(root)
    }

    fn new(source: &'a Source, key: Written<'a>) -> Self {
        Self { source, key, numbers: Vec::new(), texts: Vec::new(), children: Vec::new() }
    }

    fn entry(source: &'a Source, lexer: &mut Lexer<'a>, depth: usize) -> Result<Self, Diagnostic> {
        let at = lexer.at;
        let text = if lexer.token == Token::Mark('{') { "" } else { lexer.word("a key")? };
        let mut node = Self::new(source, Written { text, at });
        lexer.eat('=')?;
        if !node.values(lexer)? && lexer.eat('{')? {
            if depth == MAX_DEPTH {
                return Err(lexer.error(format!("blocks nest more than {MAX_DEPTH} levels deep")));
            }
            node.values(lexer)?;
            while !lexer.eat('}')? {
                if lexer.token == Token::End {
                    return Err(lexer.expected("`}`"));
                }
                node.children.push(Self::entry(source, lexer, depth + 1)?);
            }
        }
        Ok(node)
    }

    /// Whether there were any.
    fn values(&mut self, lexer: &mut Lexer<'a>) -> Result<bool, Diagnostic> {
        loop {
            match lexer.token {
                Token::Number(number) => self.numbers.push(number),
                Token::Text(text) => self.texts.push(Written { text, at: lexer.at }),
                _ => return Ok(!self.numbers.is_empty() || !self.texts.is_empty()),
            }
            lexer.advance()?;
        }
    }

    pub fn is(&self, key: &str) -> bool {
        self.key.text.eq_ignore_ascii_case(key)
    }

    /// The last of a repeated key wins.
    pub fn get(&self, key: &str) -> Option<&Self> {
        self.children.iter().rfind(|child| child.is(key))
    }

    /// A key that is left out reads as zero.
    pub fn number(&self, key: &str) -> Result<f32, Diagnostic> {
        self.get(key).map_or(Ok(0.0), |node| match node.numbers[..] {
            [number] => Ok(number),
            _ => Err(node.error(format!("`{key}` needs one number"))),
        })
    }

    /// Three numbers, which may be bare, in braces or in quotes.
    pub fn vector(&self, key: &str) -> Result<Vec3, Diagnostic> {
        let Some(node) = self.get(key) else { return Ok(Vec3::ZERO) };
        let quoted = node.texts.iter().flat_map(|written| written.text.split_whitespace());
        let quoted = quoted.map(|word| word.parse().unwrap_or(f32::NAN));
        let numbers: Vec<_> = node.numbers.iter().copied().chain(quoted).collect();
        let vector = <[f32; 3]>::try_from(numbers).ok().map(Vec3::from);
        (vector.filter(|vector| vector.is_finite()))
            .ok_or_else(|| node.error(format!("`{key}` needs three numbers")))
    }

    /// Warnings for its keys that are neither `known` nor accepted by `is_other`.
    pub fn unknown(&self, known: &[&str], is_other: impl Fn(&Self) -> bool) -> Vec<Diagnostic> {
        let is_known = |node: &Self| known.iter().any(|key| node.is(key)) || is_other(node);
        let unknown = self.children.iter().filter(|node| !is_known(node)).take(MAX_UNKNOWN);
        let warn = |Self { key, .. }: &Self| {
            let hint = did_you_mean(key.text, known.iter().copied());
            self.source.warning(key.at, format!("unknown key `{}`{hint}", key.text))
        };
        unknown.map(warn).collect()
    }

    pub fn error(&self, cause: String) -> Diagnostic {
        self.source.error(self.key.at, cause)
    }
}
