//! Splits RON into tokens, only to find places in it. Any text is accepted.

use std::iter;

const PUNCTUATION: [char; 8] = ['(', ')', '[', ']', '{', '}', ',', ':'];

/// A bracket, a comma, a colon, a string, a word, or a comment that is never closed.
#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub start: usize,
    pub text: &'a str,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    /// 1 for an opening bracket, -1 for a closing one, or else 0.
    pub fn nesting(&self) -> isize {
        match self.text {
            "(" | "[" | "{" => 1,
            ")" | "]" | "}" => -1,
            _ => 0,
        }
    }

    pub fn is_word(&self) -> bool {
        self.text.starts_with(char::is_alphabetic) && !self.is_string()
    }

    pub fn is_string(&self) -> bool {
        self.text.starts_with('"') || raw_string_length(self.text).is_some()
    }

    /// The content of a string.
    pub fn string(&self) -> Option<String> {
        self.is_string().then(|| ron::from_str(self.text).ok())?
    }
}

pub(super) fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    let mut rest = text;
    iter::from_fn(move || {
        rest = skip_space(rest);
        let length = match rest.chars().next()? {
            '"' => string_length(rest),
            '\'' => char_length(rest).unwrap_or_else(|| word_length(rest)),
            first if PUNCTUATION.contains(&first) => 1,
            _ if rest.starts_with("/*") => rest.len(),
            _ => raw_string_length(rest).unwrap_or_else(|| word_length(rest)),
        };
        let token = Token { start: text.len() - rest.len(), text: &rest[..length] };
        rest = &rest[length..];
        Some(token)
    })
}

/// What RON counts as space, which leaves out the no-break space.
fn is_space(c: char) -> bool {
    c.is_ascii_whitespace() || "\u{b}\u{85}\u{200e}\u{200f}\u{2028}\u{2029}".contains(c)
}

fn skip_space(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(is_space);
        if text.starts_with("//") {
            text = text.split_once('\n').map_or("", |(_, after)| after);
        } else if let Some(after) = skip_block_comment(text) {
            text = after;
        } else {
            return text;
        }
    }
}

fn skip_block_comment(text: &str) -> Option<&str> {
    let mut rest = text.strip_prefix("/*")?;
    let mut depth = 1;
    while depth > 0 {
        rest = &rest[rest.find(['/', '*'])?..];
        let (change, length) = match rest.as_bytes() {
            [b'/', b'*', ..] => (1, 2),
            [b'*', b'/', ..] => (-1, 2),
            _ => (0, 1),
        };
        depth += change;
        rest = &rest[length..];
    }
    Some(rest)
}

fn string_length(text: &str) -> usize {
    let mut escaped = false;
    let close = text.bytes().skip(1).position(|byte| {
        let closes = byte == b'"' && !escaped;
        escaped = byte == b'\\' && !escaped;
        closes
    });
    close.map_or(text.len(), |inner| inner + 2)
}

/// A component's value may hold a character such as `'('`.
fn char_length(text: &str) -> Option<usize> {
    let body = text.strip_prefix('\'')?;
    let mut chars = body.strip_prefix('\\').unwrap_or(body).chars();
    chars.next()?;
    Some(text.len() - chars.as_str().strip_prefix('\'')?.len())
}

fn raw_string_length(text: &str) -> Option<usize> {
    let fenced = text.strip_prefix('r')?;
    let body = fenced.trim_start_matches('#').strip_prefix('"')?;
    let close = format!("\"{}", &fenced[..fenced.len() - body.len() - 1]);
    Some(text.len() - body.split_once(&close).map_or(0, |(_, after)| after.len()))
}

fn word_length(text: &str) -> usize {
    let ends_word = |c| is_space(c) || PUNCTUATION.contains(&c) || c == '"' || c == '/';
    text.char_indices().skip(1).find(|&(_, c)| ends_word(c)).map_or(text.len(), |(at, _)| at)
}
