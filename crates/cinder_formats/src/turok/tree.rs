//! The engine's files of loose keys and blocks: trails, flares, materials, sounds and damage.

use cinder_effect::{Diagnostic, Source, did_you_mean};
use glam::Vec3;

use super::{
    document::Written,
    lexer::{Lexer, Token, value_of},
};

/// The deepest that blocks may lie within each other.
const MAX_DEPTH: usize = 8;
/// The most unknown keys that one block is warned of.
const MAX_UNKNOWN: usize = 4;

/// A key with all that follows it up to the next. A block with no key has an empty one.
pub(super) struct Node<'a> {
    source: &'a Source,
    pub key: Written<'a>,
    /// Its numbers and strings, the latter without their quotes.
    pub values: Vec<Written<'a>>,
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
        Self { source, key, values: Vec::new(), children: Vec::new() }
    }

    fn entry(source: &'a Source, lexer: &mut Lexer<'a>, depth: usize) -> Result<Self, Diagnostic> {
        let at = lexer.at;
        let text = if lexer.token == Token::Mark('{') { "" } else { lexer.word("a key")? };
        let mut node = Self::new(source, Written { text, at });
        // The length of a list, as in `sounds[2]`, is not trusted.
        if lexer.token == Token::Mark('[') {
            lexer.skip_value()?;
        }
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
            let text = match lexer.token {
                Token::Number(_) => lexer.spelling(),
                Token::Text(text) => text,
                _ => return Ok(!self.values.is_empty()),
            };
            self.values.push(Written { text, at: lexer.at });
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
        self.number_or(key, 0.0)
    }

    pub fn number_or(&self, key: &str, default: f32) -> Result<f32, Diagnostic> {
        self.get(key).map_or(Ok(default), |node| Ok(node.numbers::<1>("one number")?[0]))
    }

    pub fn flag(&self, key: &str) -> Result<bool, Diagnostic> {
        Ok(self.number(key)? != 0.0)
    }

    pub fn vector(&self, key: &str) -> Result<Vec3, Diagnostic> {
        self.get(key).map_or(Ok(Vec3::ZERO), |node| node.numbers("three numbers").map(Vec3::from))
    }

    /// They may be bare, in braces or in quotes.
    fn numbers<const N: usize>(&self, what: &str) -> Result<[f32; N], Diagnostic> {
        let words = self.values.iter().flat_map(|value| value.text.split_whitespace());
        let numbers: Option<Vec<_>> = words.map(|word| value_of(word).ok()).collect();
        (numbers.and_then(|numbers| numbers.try_into().ok()))
            .ok_or_else(|| self.error(format!("`{}` needs {what}", self.key.text)))
    }

    /// The value of a key, unless that is empty.
    pub fn text(&self, key: &str) -> Option<Written<'a>> {
        self.get(key)?.values.first().copied().filter(|value| !value.text.is_empty())
    }

    /// All that follows its key, with a space between the parts.
    pub fn written(&self) -> String {
        let values = self.values.iter().map(|value| value.text.to_owned());
        let keys = self.children.iter().map(|key| format!("{} {}", key.key.text, key.written()));
        values.chain(keys).collect::<Vec<_>>().join(" ")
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
