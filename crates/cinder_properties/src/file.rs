//! One file: which tags go where, and what `this` means.

use std::{path::Path, sync::Arc};

use bevy::{asset::Asset, reflect::TypePath};
use cinder_effect::{Diagnostic, Place, Source, did_you_mean};

use crate::xml::{self, Element};

const MAIN_TAGS: &[&str] = &["Container", "PropertySet", "Interaction"];

/// Each tag, with the tags that may hold it and its attributes. A file counts as a `Container`.
const GRAMMAR: [(&str, &[&str], &[&str]); 12] = [
    ("Container", &["Container"], &["name"]),
    ("PropertySet", &["Container"], &["name", "extends"]),
    ("Interaction", &["Container", "PropertySet"], &["name", "with", "delay", "owner"]),
    ("Property", &["PropertySet"], &["name", "type", "value"]),
    ("Requirement", &["Interaction"], &["check"]),
    ("Modifier", &["Interaction"], &["target", "value"]),
    ("OnDamage", &["PropertySet"], &["run", "kind", "class"]),
    ("OnHit", &["PropertySet"], &["run", "class"]),
    ("Effect", &["PropertySet"], &["file", "name", "offset", "direction", "waits"]),
    ("Parameter", &["PropertySet", "Effect", "Play"], &["name", "value"]),
    ("Play", &["Interaction"], &["file", "on", "when", "check", "offset", "direction"]),
    ("Send", &["Interaction"], &["event", "to", "effect", "when", "check"]),
];

/// An XML file of property sets and interactions. What its names and formulas mean is settled when
/// it is [linked](crate::Rules::link) with the others.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct PropertyFile(pub(crate) Arc<Contents>);

#[derive(Debug, Default)]
pub(crate) struct Contents {
    containers: Vec<String>,
    pub sets: Vec<Element>,
    /// Those outside any set. Each has an `owner`.
    pub interactions: Vec<Element>,
}

impl PropertyFile {
    /// The largest file that is read, in bytes.
    pub const MAX_BYTES: usize = 16 << 20;

    /// Whether a file is meant as one of these, sound or broken, and not as some other XML.
    pub fn claims(bytes: &[u8]) -> bool {
        let source = Source::new("", bytes);
        xml::first_tag(source.text()).is_some_and(|tag| MAIN_TAGS.contains(&tag.as_str()))
            || source.text().contains("<PropertySet")
    }

    /// Reads a file. The last part of `path` gives `this` its outermost meaning.
    pub fn parse(
        path: &str,
        bytes: &[u8],
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        if bytes.len() > Self::MAX_BYTES {
            let cause =
                format!("the file is larger than the limit of {} MiB", Self::MAX_BYTES >> 20);
            return Err(Diagnostic::error(path, Place::File, cause));
        }
        let mut roots = vec![xml::parse(Source::new(path, bytes), warnings)?];
        let name = Path::new(path).file_stem().unwrap_or_default().to_string_lossy();
        settle(&mut roots, "Container", &name, warnings)?;
        let mut contents = Contents::default();
        contents.gather(roots)?;
        Ok(Self(Arc::new(contents)))
    }

    /// The names of its `Container` tags, in order.
    pub fn containers(&self) -> &[String] {
        &self.0.containers
    }
}

impl Contents {
    fn gather(&mut self, elements: Vec<Element>) -> Result<(), Diagnostic> {
        for element in elements {
            match element.tag.as_str() {
                "PropertySet" => self.sets.push(element),
                "Interaction" => self.interactions.push(element),
                _ => {
                    self.containers.push(element.need("name")?.name()?.to_owned());
                    self.gather(element.children)?;
                }
            }
        }
        Ok(())
    }
}

/// Checks the children of a `parent` tag, drops what is unknown, and replaces `this`.
fn settle(
    elements: &mut Vec<Element>,
    parent: &str,
    this: &str,
    warnings: &mut Vec<Diagnostic>,
) -> Result<(), Diagnostic> {
    for mut element in std::mem::take(elements) {
        let Some(&(tag, parents, keys)) = GRAMMAR.iter().find(|(tag, ..)| *tag == element.tag)
        else {
            let hint = did_you_mean(&element.tag, GRAMMAR.map(|(tag, ..)| tag));
            warnings.push(element.spot.warning(format!("unknown tag `{}`{hint}", element.tag)));
            continue;
        };
        if !parents.contains(&parent) {
            let cause = format!("`{tag}` is misplaced: it belongs in `{}`", parents.join("` or `"));
            return Err(element.spot.error(cause));
        }
        for unknown in element.attributes.extract_if(.., |it| !keys.contains(&it.key.as_str())) {
            let (key, hint) = (&unknown.key, did_you_mean(&unknown.key, keys.iter().copied()));
            warnings.push(unknown.spot.warning(format!("unknown attribute `{key}`{hint}")));
        }
        if (parent, tag) == ("Container", "Interaction") && element.get("owner").is_none() {
            element.imply("owner", "this");
        }
        element.attributes.iter_mut().try_for_each(|it| it.value.replace_this(this))?;
        let inner =
            if tag == "Container" { element.need("name")?.name()? } else { this }.to_owned();
        settle(&mut element.children, tag, &inner, warnings)?;
        elements.push(element);
    }
    Ok(())
}
