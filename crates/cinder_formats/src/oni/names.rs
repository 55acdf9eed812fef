//! Oni's names, and the file names that stand for them.

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

use crate::{Files, Importer, paths};

pub(super) const CLASS_PREFIX: &str = "BINA3RAP";
pub(super) const TEXTURE_PREFIX: &str = "TXMP";

/// The longest name that the game can hold.
const MAX_NAME: usize = 64;

/// What a Windows file name cannot hold.
const AWKWARD: &AsciiSet = &CONTROLS
    .add(b'"')
    .add(b'*')
    .add(b'/')
    .add(b':')
    .add(b'<')
    .add(b'>')
    .add(b'?')
    .add(b'\\')
    .add(b'|');

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Xml,
    Binary,
}

impl Form {
    pub fn of(path: &str) -> Self {
        let is_xml = path.rsplit('.').next().is_some_and(|end| end.eq_ignore_ascii_case("xml"));
        if is_xml { Self::Xml } else { Self::Binary }
    }
}

pub(super) fn escape(name: &str) -> String {
    utf8_percent_encode(name, AWKWARD).to_string()
}

pub(super) fn has_class_prefix(path: &str) -> bool {
    without_prefix(paths::file_name(path), CLASS_PREFIX).is_some()
}

/// The name of the class in the file at `path`.
pub(super) fn class_of(path: &str) -> String {
    name_of(path, CLASS_PREFIX)
}

fn without_prefix<'a>(file: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = file.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

fn name_of(path: &str, prefix: &str) -> String {
    let file = paths::file_name(path);
    let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
    let name = without_prefix(stem, prefix).unwrap_or(stem);
    percent_decode_str(if name.is_empty() { file } else { name }).decode_utf8_lossy().into_owned()
}

/// Finds the file of a class or a texture.
pub(super) async fn find(
    importer: &mut Importer<impl Files>,
    referrer: &str,
    prefix: &str,
    name: &str,
) -> Option<String> {
    let mut files = file_names(referrer, prefix, &escape(name));
    if !name.is_ascii() {
        files.extend(file_names(referrer, prefix, name));
    }
    let plain = importer.find_named(referrer, &files).await;
    let is_exact = |path: &String| name_of(path, prefix) == name;
    if plain.as_ref().is_some_and(is_exact) || name.len() > MAX_NAME {
        return plain;
    }
    // Of two names that differ only in case, one has a letter escaped.
    let escaped: Vec<_> = name
        .match_indices(|letter: char| letter.is_ascii_alphabetic())
        .flat_map(|(at, _)| {
            let (before, after) = (escape(&name[..at]), escape(&name[at + 1..]));
            file_names(referrer, prefix, &format!("{before}%{:02X}{after}", name.as_bytes()[at]))
        })
        .collect();
    importer.find_named(referrer, &escaped).await.or(plain)
}

/// The files that a name may be in, the referrer's form first.
fn file_names(referrer: &str, prefix: &str, name: &str) -> Vec<String> {
    let mut files = vec![format!("{prefix}{name}.xml")];
    if prefix == CLASS_PREFIX {
        files.push(format!("{name}.xml"));
    }
    let binary_at = if Form::of(referrer) == Form::Binary { 0 } else { files.len() };
    files.insert(binary_at, format!("{prefix}{name}.oni"));
    files
}
