//! The characters that a blog or a word processor puts in place of XML's own.

use cinder_effect::Diagnostic;

use super::Spot;

/// What `found` is and what to type in its place, if it is such a character.
pub(crate) fn advice_on(found: char) -> Option<String> {
    let (what, instead) = match found {
        '“' | '”' | '„' | '″' => ("a typographic quote", "`\"`"),
        '‘' | '’' | '′' => ("a typographic quote", "`'`"),
        '–' | '—' | '−' => ("a typographic dash", "`-`"),
        '\u{a0}' => ("a no-break space", "a plain space"),
        _ => return None,
    };
    Some(format!("`{found}` (U+{:04X}) is {what}; type {instead} instead", found as u32))
}

/// The error for such a character, if one stands as a delimiter in the tag or comment that begins at
/// `markup` and was read as far as `end`.
pub(super) fn blame(markup: &Spot, end: usize) -> Option<Diagnostic> {
    let text = markup.source.text().get(markup.offset..end)?;
    let is_comment = text.starts_with("<!");
    let marks = text.char_indices().filter(|&(_, c)| !c.is_ascii() && !c.is_whitespace());
    for (at, mark) in marks {
        let (before, after) = (&text[..at], &text[at + mark.len_utf8()..]);
        if is_comment && "–—".contains(mark) && (before == "<!" || after.starts_with('>')) {
            let advice = advice_on(mark)?.replace("`-`", "`--`");
            return Some(markup.plus(at).error(advice));
        }
        if !is_comment
            && (before.trim_end().ends_with('=') || may_follow_a_value(after))
            && let Some(advice) = advice_on(mark)
        {
            return Some(markup.plus(at).error(advice));
        }
    }
    None
}

fn may_follow_a_value(text: &str) -> bool {
    let after_a_key = text.trim_start().trim_start_matches(|c: char| c.is_ascii_alphabetic());
    text.trim_start().starts_with(['/', '>']) || after_a_key.starts_with('=')
}
