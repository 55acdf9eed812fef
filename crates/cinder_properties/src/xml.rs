//! XML text to a tree of elements that know their places.

mod text;
mod typography;

use std::{collections::HashSet, fmt::Display, sync::Arc};

use cinder_effect::{Diagnostic, Source};
use quick_xml::{
    Reader,
    events::{BytesStart, Event, attributes::AttrError},
};

pub(crate) use text::Text;
pub(crate) use typography::advice_on;

const MAX_DEPTH: usize = 64;

/// A place in a property file.
#[derive(Clone, Debug)]
pub struct Spot {
    source: Arc<Source>,
    offset: usize,
}

impl Spot {
    /// The path of the file.
    pub fn file(&self) -> &str {
        self.source.path()
    }

    /// An error that points here.
    pub fn error(&self, message: impl Display) -> Diagnostic {
        self.source.error(self.offset, message)
    }

    /// A warning that points here.
    pub fn warning(&self, message: impl Display) -> Diagnostic {
        self.source.warning(self.offset, message)
    }

    /// A warning that the `kind` of file that is named here was not found.
    pub fn missing(&self, kind: &str, name: &str) -> Diagnostic {
        self.source.missing(self.offset, kind, name)
    }

    fn plus(&self, bytes: usize) -> Self {
        Self { source: self.source.clone(), offset: self.offset + bytes }
    }
}

#[derive(Debug)]
pub(crate) struct Element {
    pub spot: Spot,
    pub tag: String,
    pub attributes: Vec<Attribute>,
    pub children: Vec<Element>,
}

#[derive(Debug)]
pub(crate) struct Attribute {
    pub spot: Spot,
    pub key: String,
    pub value: Text,
}

impl Element {
    pub fn get(&self, key: &str) -> Option<&Text> {
        self.attributes.iter().find(|it| it.key == key).map(|it| &it.value)
    }

    pub fn need(&self, key: &str) -> Result<&Text, Diagnostic> {
        let missing = || self.spot.error(format!("`{}` needs the attribute `{key}`", self.tag));
        self.get(key).ok_or_else(missing)
    }

    pub fn all(&self, tag: &'static str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    /// Adds an attribute that the file leaves to be understood.
    pub fn imply(&mut self, key: &str, value: &str) {
        let value = Text::implied(self.spot.clone(), value);
        self.attributes.push(Attribute { spot: self.spot.clone(), key: key.to_owned(), value });
    }
}

/// The name of the first tag, if the text is sound as far as that.
pub(crate) fn first_tag(text: &str) -> Option<String> {
    let mut reader = Reader::from_str(text);
    loop {
        match reader.read_event().ok()? {
            Event::Start(tag) | Event::Empty(tag) => {
                return Some(String::from_utf8_lossy(tag.name().as_ref()).into_owned());
            }
            Event::Eof => return None,
            _ => {}
        }
    }
}

/// Returns the root.
pub(crate) fn parse(source: Source, warnings: &mut Vec<Diagnostic>) -> Result<Element, Diagnostic> {
    let start = Spot { source: Arc::new(source), offset: 0 };
    let text = start.source.text();
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let (mut open, mut root) = (Vec::<Element>::new(), None);
    loop {
        let here = start.plus(reader.buffer_position() as usize);
        let event = reader.read_event().map_err(|error| {
            let fault = start.plus(reader.error_position() as usize);
            typography::blame(&here, text.len()).unwrap_or_else(|| fault.error(error))
        })?;
        let end = reader.buffer_position() as usize;
        match event {
            Event::Start(_) if root.is_some() => {
                return Err(here.error("a file has one root tag; put these in a `Container`"));
            }
            Event::Start(_) if open.len() == MAX_DEPTH => {
                return Err(here.error(format!("tags nest more than {MAX_DEPTH} levels deep")));
            }
            Event::Start(tag) => {
                let blame = |error| typography::blame(&here, end).unwrap_or(error);
                open.push(element(&tag, &here, warnings).map_err(blame)?);
            }
            Event::End(_) => match (open.pop(), open.last_mut()) {
                (closed, Some(parent)) => parent.children.extend(closed),
                (closed, None) => root = closed,
            },
            Event::DocType(_) => return Err(here.error("a DTD is not allowed; remove it")),
            // It has run on to the end of a later comment, over whatever lies between.
            Event::Comment(_) => typography::blame(&here, end).map_or(Ok(()), Err)?,
            Event::Text(_) | Event::CData(_) => {
                let stray = text.get(here.offset..end).unwrap_or_default();
                let first = stray.find(|c: char| !c.is_whitespace()).map(|at| here.plus(at));
                warnings.extend(first.map(|at| at.warning("text between tags is ignored")));
            }
            Event::Eof => {
                return match open.last() {
                    Some(last) => Err(last.spot.error(format!("`{}` is never closed", last.tag))),
                    None => root.ok_or_else(|| start.error("the file has no tag")),
                };
            }
            _ => {}
        }
    }
}

fn element(
    tag: &BytesStart,
    spot: &Spot,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Element, Diagnostic> {
    // What the reader yields are slices of the tag, which begins after its `<`.
    let spot_of = |part: &[u8]| spot.plus(1 + part.as_ptr().addr() - tag.as_ptr().addr());
    let name = |part: &[u8]| xml_name(&String::from_utf8_lossy(part), &spot_of(part));
    let own_name = name(tag.name().as_ref())?;
    let (mut attributes, mut keys) = (Vec::new(), HashSet::new());
    // The reader's own check for repeats takes quadratic time.
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute.map_err(|error| attribute_error(&error, spot))?;
        let (key, spot) = (name(attribute.key.0)?, spot_of(attribute.key.0));
        if !keys.insert(attribute.key.0) {
            return Err(spot.error(format!("the attribute `{key}` is given twice")));
        }
        let raw = String::from_utf8_lossy(&attribute.value);
        let value = Text::decode(&raw, spot_of(&attribute.value), warnings)?;
        attributes.push(Attribute { spot, key, value });
    }
    Ok(Element { spot: spot.clone(), tag: own_name, attributes, children: Vec::new() })
}

fn xml_name(name: &str, spot: &Spot) -> Result<String, Diagnostic> {
    match name.char_indices().find(|&(_, c)| !c.is_alphanumeric() && !"_-.:".contains(c)) {
        Some((at, stray)) => Err(spot
            .plus(at)
            .error(advice_on(stray).unwrap_or_else(|| format!("unexpected `{stray}` in a tag")))),
        None if name.is_empty() => Err(spot.error("expected a name")),
        None => Ok(name.to_owned()),
    }
}

fn attribute_error(error: &AttrError, tag: &Spot) -> Diagnostic {
    let (at, cause) = match *error {
        AttrError::ExpectedEq(at) | AttrError::Duplicated(at, _) => {
            (at, "expected `=` after the name of an attribute; is a quote missing?")
        }
        AttrError::ExpectedValue(at) | AttrError::UnquotedValue(at) => {
            (at, "expected a value in quotes")
        }
        AttrError::ExpectedQuote(at, _) => (at, "this value has no closing quote"),
    };
    tag.plus(1 + at).error(cause)
}
