//! XML text to a tree of elements that know their offsets.

use cinder_effect::did_you_mean;
use quick_xml::{
    Reader,
    escape::unescape,
    events::{BytesStart, Event},
};

use super::{grammar::Keyword, note::Note};

/// The grammar is eight levels deep.
const MAX_DEPTH: usize = 32;
const MAX_ELEMENTS: usize = 50_000;
const MAX_TEXT: usize = 1024;

#[derive(Default)]
pub(super) struct Element {
    pub at: usize,
    pub name: String,
    pub children: Vec<Element>,
    attributes: Vec<(String, String)>,
    text: String,
}

impl Element {
    pub fn text(&self) -> &str {
        self.text.trim()
    }

    pub fn note(&self, cause: impl ToString) -> Note {
        Note::new(self.at, cause)
    }

    pub fn attribute(&self, name: &str) -> Result<&str, Note> {
        let found = self.attributes.iter().find(|(key, _)| key.eq_ignore_ascii_case(name));
        found
            .map(|(_, value)| value.trim())
            .ok_or_else(|| self.note(format!("`{}` needs the attribute `{name}`", self.name)))
    }

    /// The text as a finite number; 0 if there is none.
    pub fn number(&self) -> Result<f32, Note> {
        match self.text() {
            "" => Ok(0.0),
            text => (text.parse().ok().filter(|number: &f32| number.is_finite()))
                .ok_or_else(|| self.note(format!("`{}` needs a number, not `{text}`", self.name))),
        }
    }

    /// The text as a keyword, by name or by number.
    pub fn keyword<K: Keyword>(&self) -> Result<K, Note> {
        let text = self.text();
        K::named(text).or_else(|| K::with_id(text.parse().ok()?)).ok_or_else(|| {
            let hint = did_you_mean(text, K::names());
            self.note(format!("`{text}` is not a value of `{}`{hint}", self.name))
        })
    }

    /// The text as a list of flags, each a name or a word of bits.
    pub fn flags<K: Keyword>(&self, warnings: &mut Vec<Note>) -> Vec<K> {
        let mut bits = 0;
        let words = self.text().split(|c: char| c.is_whitespace() || c == ',');
        let mut unknown = None;
        for word in words.filter(|word| !word.is_empty() && !word.eq_ignore_ascii_case("None")) {
            match K::named(word).map(|flag| 1 << flag.id()).or_else(|| word.parse::<u64>().ok()) {
                Some(more) => bits |= more,
                None => unknown = unknown.or(Some(word)),
            }
        }
        warnings.extend(unknown.map(|word| {
            self.note(format!("unknown flag `{word}`{}", did_you_mean(word, K::names())))
        }));
        K::set_in(bits).collect()
    }

    /// The warning for an element that is none of `known`.
    pub fn unknown<'a>(&self, known: impl IntoIterator<Item = &'a str>) -> Note {
        self.note(format!("unknown tag `{}`{}", self.name, did_you_mean(&self.name, known)))
    }
}

/// Parses `<Oni><KIND>…</KIND></Oni>`, and returns the inner element.
pub(super) fn parse(text: &str, kind: &str, warnings: &mut Vec<Note>) -> Result<Element, Note> {
    let mut top = elements(text)?.into_iter();
    let mut root = top.next().ok_or_else(|| Note::new(0, "expected `<Oni>`, and found no tag"))?;
    if root.name != "Oni" {
        return Err(root.note(format!("expected `<Oni>`, not `<{}>`", root.name)));
    }
    let Some(index) = root.children.iter().position(|child| child.name == kind) else {
        return Err(match root.children.first() {
            Some(other) => other.note(format!("expected `<{kind}>`, not `<{}>`", other.name)),
            None => root.note(format!("`<Oni>` holds no `<{kind}>`")),
        });
    };
    let found = root.children.remove(index);
    warnings.extend(root.children.into_iter().chain(top).map(|extra| {
        extra.note(format!("`{}` is ignored: a file holds one `{kind}`", extra.name))
    }));
    Ok(found)
}

/// Whether the first tags have these names, whatever follows.
pub(super) fn opens_with(text: &str, names: &[&str]) -> bool {
    let mut reader = Reader::from_str(text);
    names.iter().all(|name| {
        loop {
            match reader.read_event() {
                Ok(Event::Start(tag) | Event::Empty(tag)) => {
                    break tag.name().as_ref() == name.as_bytes();
                }
                Ok(Event::Eof) | Err(_) => break false,
                Ok(_) => {}
            }
        }
    })
}

fn elements(text: &str) -> Result<Vec<Element>, Note> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut current = Element::default();
    let mut ancestors = Vec::new();
    let mut count = 0;
    loop {
        let at = reader.buffer_position() as usize;
        let event = reader.read_event();
        match event.map_err(|error| Note::new(reader.error_position() as usize, error))? {
            Event::Start(_) if ancestors.len() == MAX_DEPTH => {
                return Err(Note::new(at, format!("tags nest more than {MAX_DEPTH} levels deep")));
            }
            Event::Start(_) if count == MAX_ELEMENTS => {
                return Err(Note::new(at, format!("the file has more than {MAX_ELEMENTS} tags")));
            }
            Event::Start(tag) => {
                count += 1;
                let opened = open(&tag, at).map_err(|error| Note::new(at, error))?;
                ancestors.push(std::mem::replace(&mut current, opened));
            }
            Event::End(_) if current.text().len() > MAX_TEXT => {
                return Err(current.note(format!("this text is longer than {MAX_TEXT} bytes")));
            }
            Event::End(_) => {
                let parent = ancestors.pop().ok_or_else(|| Note::new(at, "no tag is open here"))?;
                let closed = std::mem::replace(&mut current, parent);
                current.children.push(closed);
            }
            Event::Text(part) => current.text += &String::from_utf8_lossy(&part),
            Event::CData(part) => current.text += &String::from_utf8_lossy(&part),
            Event::GeneralRef(name) => {
                let entity = format!("&{};", String::from_utf8_lossy(&name));
                current.text += &unescape(&entity).map_err(|error| Note::new(at, error))?;
            }
            Event::Eof if ancestors.is_empty() => return Ok(current.children),
            Event::Eof => return Err(current.note(format!("`<{}>` is never closed", current.name))),
            _ => {}
        }
    }
}

fn open(tag: &BytesStart, at: usize) -> quick_xml::Result<Element> {
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let mut attributes = Vec::new();
    // The check for repeated attributes takes quadratic time.
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute?;
        let value = unescape(&text(&attribute.value))?.into_owned();
        attributes.push((text(attribute.key.as_ref()), value));
    }
    Ok(Element { at, name: text(tag.name().as_ref()), attributes, ..Element::default() })
}
