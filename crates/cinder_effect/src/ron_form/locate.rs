//! Finds a part of an effect in its text, for errors that only show after parsing.

use std::collections::HashMap;

use super::tokens::{Token, tokens};
use crate::PathStep;

/// The offset in bytes of the part of a `.fx.ron` text that `path` leads to, or of the nearest
/// enclosing part that is written out. An entry of a map starts at its key.
pub fn locate(text: &str, path: &[PathStep]) -> usize {
    follow(text, path).0
}

/// As [`locate`], but an entry of a map starts at its value.
pub fn locate_value(text: &str, path: &[PathStep]) -> usize {
    follow(text, path).1
}

fn follow(text: &str, path: &[PathStep]) -> (usize, usize) {
    let tokens: Vec<_> = tokens(text).collect();
    let mut part = root(&tokens);
    let mut first = part.first();
    for step in path {
        let Some(item) = child(part, step) else { break };
        part = item.value;
        first = if item.is_entry { item.key.first() } else { part.first() }.or(first);
    }
    let start = |token: Option<&Token>| token.map_or(0, |token| token.start);
    (start(first), start(part.first().or(first)))
}

/// The offset in bytes at which each string in a `.fx.ron` text is first written as a value.
pub fn locate_strings(text: &str) -> HashMap<String, usize> {
    let mut offsets = HashMap::new();
    let mut tokens = tokens(text).peekable();
    while let Some(token) = tokens.next() {
        let is_key = tokens.peek().is_some_and(|next| next.text == ":");
        if let Some(string) = token.string().filter(|_| !is_key) {
            offsets.entry(string).or_insert(token.start);
        }
    }
    offsets
}

/// The value of the `version` field, even in a text that does not parse.
pub(super) fn version(text: &str) -> Option<u32> {
    let tokens: Vec<_> = tokens(text).collect();
    child(root(&tokens), &"version".into())?.value.first()?.text.parse().ok()
}

type Tokens<'a> = &'a [Token<'a>];

struct Item<'a> {
    key: Tokens<'a>,
    value: Tokens<'a>,
    is_entry: bool,
}

/// What follows the `#![…]` attributes.
fn root(mut tokens: Tokens<'_>) -> Tokens<'_> {
    while tokens.first().is_some_and(|token| token.text.starts_with('#')) {
        tokens = tokens.splitn(2, |token| token.text == "]").nth(1).unwrap_or_default();
    }
    tokens
}

fn child<'a>(mut part: Tokens<'a>, step: &PathStep) -> Option<Item<'a>> {
    if part.first()?.text == "Some" {
        part = part.get(2..)?;
    }
    let (open, inside) = part[usize::from(part.first()?.is_word())..].split_first()?;
    if open.nesting() <= 0 {
        return None;
    }
    let mut items = split(inside, ",").map(|item| {
        let key_length = split(item, ":").next().map_or(0, <[_]>::len);
        let (key, value) = match item.get(key_length + 1..) {
            Some(value) => (&item[..key_length], value),
            None => (&[][..], item),
        };
        Item { key, value, is_entry: open.text == "{" }
    });
    match step {
        PathStep::Index(index) => items.nth(*index),
        PathStep::Name(name) => items.find(|item| is_key(item.key, name)),
    }
}

/// A key is a field, a string, an event, or `Named` and a string.
fn is_key(key: Tokens, name: &str) -> bool {
    match key.iter().find_map(Token::string) {
        Some(string) => string == name,
        None => key.first().is_some_and(|word| word.text.trim_start_matches("r#") == name),
    }
}

/// Splits at each `separator` outside brackets, and stops at a bracket that closes none.
fn split<'a>(tokens: Tokens<'a>, separator: &str) -> impl Iterator<Item = Tokens<'a>> {
    let mut depth = 0;
    let length = tokens.iter().take_while(|token| {
        depth += token.nesting();
        depth >= 0
    });
    let mut depth = 0;
    tokens[..length.count()].split(move |token| {
        depth += token.nesting();
        depth == 0 && token.text == separator
    })
}
