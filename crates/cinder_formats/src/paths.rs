//! Paths as text, the same on every system. The top folder is `""`, or `"/"` for absolute paths.

/// The folder that holds `path`.
pub fn folder_of(path: &str) -> &str {
    match path.rsplit_once('/') {
        Some(("", _)) => "/",
        Some((folder, _)) => folder,
        None => "",
    }
}

/// The last part of `path`.
pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// The file name up to its first dot.
pub fn stem(path: &str) -> &str {
    file_name(path).split('.').next().unwrap_or_default()
}

/// `reference` counted from `folder`, with `\` read as `/`. `None` if it climbs out of the top
/// folder or names a drive.
pub fn join(folder: &str, reference: &str) -> Option<String> {
    let mut path = folder.to_owned();
    for part in reference.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if is_top(&path) => return None,
            ".." => path = folder_of(&path).to_owned(),
            _ if part.contains(':') => return None,
            _ => path = child(&path, part),
        }
    }
    Some(path)
}

/// The file of an asset's path, and its `#label` or else nothing.
pub(crate) fn split_label(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('#').unwrap_or(path.len()))
}

/// A folder as a person typed it, less any `.`, `\` or closing `/`.
pub(crate) fn tidy(folder: String) -> String {
    join(if folder.starts_with('/') { "/" } else { "" }, &folder).unwrap_or(folder)
}

pub(crate) fn child(folder: &str, name: &str) -> String {
    if is_top(folder) { format!("{folder}{name}") } else { format!("{folder}/{name}") }
}

/// The folders that hold `path`, nearest first.
pub(crate) fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(folder_of(path)), |folder| {
        (!is_top(folder)).then(|| folder_of(folder))
    })
}

fn is_top(folder: &str) -> bool {
    matches!(folder, "" | "/")
}
