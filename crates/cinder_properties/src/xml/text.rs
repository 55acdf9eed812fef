//! The value of an attribute, which remembers where each part of it was written.

use std::{fmt::Display, ops::Range};

use cinder_effect::{Diagnostic, did_you_mean};
use quick_xml::escape::unescape;

use super::Spot;

const MAX_NAME_BYTES: usize = 128;

#[derive(Debug)]
pub(crate) struct Text {
    pub text: String,
    start: Spot,
    /// For each rewriting, the offsets after and before it from which the two texts run alike.
    shifts: Vec<Vec<(usize, usize)>>,
}

impl Text {
    pub(super) fn implied(start: Spot, text: &str) -> Self {
        Self { text: text.to_owned(), start, shifts: Vec::new() }
    }

    /// Resolves entities, and turns line ends and tabs into spaces as XML does.
    pub(super) fn decode(
        raw: &str,
        start: Spot,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let (mut edits, mut unescaped) = (Vec::new(), None);
        for (at, mark) in raw.match_indices(['&', '<', '\t', '\r', '\n']) {
            match (mark, entity_at(&raw[at..])) {
                (_, Some(entity)) => {
                    let unknown = |_| start.plus(at).error(format!("unknown entity `{entity}`"));
                    edits.push((at..at + entity.len(), unescape(entity).map_err(unknown)?));
                }
                ("&" | "<", _) => unescaped = unescaped.or(Some((at, mark))),
                ("\r", _) if raw[at..].starts_with("\r\n") => edits.push((at..at + 1, "".into())),
                _ => edits.push((at..at + 1, " ".into())),
            }
        }
        warnings.extend(unescaped.map(|(at, mark)| {
            let entity = if mark == "<" { "&lt;" } else { "&amp;" };
            start.plus(at).warning(format!("a raw `{mark}` is not valid XML; write `{entity}`"))
        }));
        let mut decoded = Self::implied(start, raw);
        decoded.rewrite(edits);
        Ok(decoded)
    }

    /// Replaces each `this` that is a whole identifier, and not in a string literal.
    pub fn replace_this(&mut self, container: &str) -> Result<(), Diagnostic> {
        let (mut edits, mut quote, mut at) = (Vec::new(), None, 0);
        for piece in self.text.split_inclusive(|c| !is_name_char(c)) {
            let word = piece.trim_end_matches(|c| !is_name_char(c));
            if word == "this" && quote.is_none() {
                edits.push((at..at + word.len(), container));
            }
            match (&piece[word.len()..], quote) {
                (mark @ ("'" | "\""), None) => quote = Some(mark),
                (mark, Some(opening)) if mark == opening => quote = None,
                _ => {}
            }
            at += piece.len();
        }
        if let Some((first, _)) = edits.first().filter(|_| !is_name(container)) {
            return Err(self.spot_at(first.start).error(format!(
                "`this` stands for the file's name, and `{container}` is not a name; rename the \
                 file, or name a `Container`"
            )));
        }
        self.rewrite(edits);
        Ok(())
    }

    /// The ranges are in order.
    fn rewrite(&mut self, edits: Vec<(Range<usize>, impl AsRef<str>)>) {
        if edits.is_empty() {
            return;
        }
        let (mut text, mut shifts, mut copied) = (String::new(), Vec::new(), 0);
        for (range, replacement) in edits {
            text.extend([&self.text[copied..range.start], replacement.as_ref()]);
            copied = range.end;
            shifts.push((text.len(), copied));
        }
        self.text = text + &self.text[copied..];
        self.shifts.push(shifts);
    }

    /// Where the byte at `offset` was written.
    pub fn spot_at(&self, offset: usize) -> Spot {
        self.start.plus(self.shifts.iter().rev().fold(offset, |offset, shifts| {
            let passed = &shifts[..shifts.partition_point(|&(after, _)| after <= offset)];
            passed.last().map_or(offset, |(after, before)| offset - after + before)
        }))
    }

    pub fn spot(&self) -> Spot {
        self.start.clone()
    }

    pub fn error(&self, message: impl Display) -> Diagnostic {
        self.start.error(message)
    }

    pub fn trimmed(&self) -> &str {
        self.text.trim()
    }

    /// The text as the name of a set, a property or the like.
    pub fn name(&self) -> Result<&str, Diagnostic> {
        match self.trimmed() {
            name if is_name(name) => Ok(name),
            long if long.len() > MAX_NAME_BYTES => {
                Err(self.error(format!("a name has {MAX_NAME_BYTES} characters at most")))
            }
            other => Err(self.error(format!(
                "`{other}` is not a name: use ASCII letters, digits and `_`, and no digit first"
            ))),
        }
    }

    /// The choice that the text names. `what` is a noun for them.
    pub fn one_of<T: Copy>(&self, what: &str, choices: &[(&str, T)]) -> Result<T, Diagnostic> {
        let (word, names) = (self.trimmed(), choices.iter().map(|(name, _)| *name));
        let found = choices.iter().find(|(name, _)| *name == word);
        found.map(|(_, choice)| *choice).ok_or_else(|| {
            let mut hint = did_you_mean(word, names.clone());
            if hint.is_empty() {
                hint = format!("; expected one of: {}", names.collect::<Vec<_>>().join(", "));
            }
            self.error(format!("unknown {what} `{word}`{hint}"))
        })
    }
}

/// The `&name;` that `text` begins with.
fn entity_at(text: &str) -> Option<&str> {
    let length = text.strip_prefix('&')?.find(|c| !is_name_char(c) && c != '#')?;
    text.get(..length + 2).filter(|entity| length > 0 && entity.ends_with(';'))
}

fn is_name_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn is_name(text: &str) -> bool {
    text.len() <= MAX_NAME_BYTES
        && text.starts_with(|first: char| !first.is_ascii_digit())
        && text.chars().all(|c| c.is_ascii() && is_name_char(c))
}
