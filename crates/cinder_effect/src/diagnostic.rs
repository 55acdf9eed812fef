//! Errors and warnings that point into a file.

use std::{fmt, sync::OnceLock};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

/// Characters of a long line that are quoted on each side of the fault.
const QUOTED_CHARS: usize = 100;

/// Bytes between the running counts of characters that keep a column cheap on a very long line.
const COUNTED_BYTES: usize = 1024;

/// The longest word that gets a suggestion, since comparing costs the product of the lengths.
const MAX_SUGGESTED_BYTES: usize = 128;

/// How bad a [`Diagnostic`] is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Severity {
    /// The file cannot be used.
    Error,
    /// It plays, but perhaps not as meant.
    Warning,
    /// It plays without the named file, which was not found.
    Missing(String),
}

/// Where in a file a [`Diagnostic`] points.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    /// The file as a whole.
    File,
    /// A byte of a binary file, counted from 0.
    Byte(usize),
    /// A character of a text file.
    Text {
        /// Counted from 1.
        line: usize,
        /// In characters, counted from 1.
        column: usize,
        /// The line around that character.
        quote: Box<str>,
        /// Bytes from the start of `quote` to the character.
        quote_offset: usize,
    },
}

/// An error or a warning. It displays with its file, line, column, cause and source line.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic {
    /// How bad it is.
    pub severity: Severity,
    /// The path of the file.
    pub file: String,
    /// Where in the file.
    pub place: Box<Place>,
    /// The cause.
    pub message: String,
}

impl Diagnostic {
    /// An error.
    pub fn error(file: &str, place: Place, message: impl fmt::Display) -> Self {
        Self {
            severity: Severity::Error,
            file: file.to_owned(),
            place: place.into(),
            message: message.to_string(),
        }
    }

    /// A warning.
    pub fn warning(file: &str, place: Place, message: impl fmt::Display) -> Self {
        Self { severity: Severity::Warning, ..Self::error(file, place, message) }
    }

    /// A warning that `name` was not found. `kind` is a noun, such as "picture".
    pub fn missing(file: &str, place: Place, kind: &str, name: &str) -> Self {
        let message = format!("the {kind} `{name}` was not found");
        Self { severity: Severity::Missing(name.to_owned()), ..Self::error(file, place, message) }
    }
}

impl std::error::Error for Diagnostic {}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, message, .. } = self;
        let (level, word) = match self.severity {
            Severity::Error => (Level::ERROR, "error"),
            _ => (Level::WARNING, "warning"),
        };
        match &*self.place {
            Place::File => write!(f, "{word}: {file}: {message}"),
            Place::Byte(offset) => {
                write!(f, "{word}: {file}: byte {offset} ({offset:#x}): {message}")
            }
            Place::Text { line, column, quote, quote_offset } => {
                let mark = AnnotationKind::Primary.span(*quote_offset..*quote_offset);
                let report = level
                    .primary_title(format!("{file}:{line}:{column}: {message}"))
                    .element(Snippet::source(&**quote).line_start(*line).annotation(mark));
                f.write_str(&Renderer::plain().render(&[report]))
            }
        }
    }
}

/// A text file, which turns byte offsets into diagnostics.
#[derive(Clone, Debug)]
pub struct Source {
    path: String,
    text: String,
    line_starts: OnceLock<Vec<usize>>,
    char_counts: OnceLock<Vec<usize>>,
}

impl Source {
    /// Decodes UTF-8, or what a byte-order mark names. A stray byte becomes U+FFFD.
    pub fn new(path: impl Into<String>, bytes: &[u8]) -> Self {
        let text = encoding_rs::UTF_8.decode(bytes).0.into_owned();
        Self { path: path.into(), text, line_starts: OnceLock::new(), char_counts: OnceLock::new() }
    }

    /// The path of the file.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// Its text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The line and column at `offset` bytes into the text.
    pub fn place(&self, offset: usize) -> Place {
        let offset = self.text.floor_char_boundary(offset);
        let starts = self.line_starts.get_or_init(|| {
            std::iter::once(0).chain(self.text.match_indices('\n').map(|(at, _)| at + 1)).collect()
        });
        let line = starts.partition_point(|&start| start <= offset);
        let before = &self.text[starts[line - 1]..offset];
        let lead = &before[before.char_indices().nth_back(QUOTED_CHARS).map_or(0, |(at, _)| at)..];
        let after = self.text[offset..]
            .chars()
            .take_while(|c| !matches!(c, '\r' | '\n'))
            .take(QUOTED_CHARS);
        Place::Text {
            line,
            column: self.chars_before(offset) - self.chars_before(starts[line - 1]) + 1,
            quote: lead.chars().chain(after).collect::<String>().into(),
            quote_offset: lead.len(),
        }
    }

    fn chars_before(&self, offset: usize) -> usize {
        let bytes = self.text.as_bytes();
        let count = |bytes: &[u8]| bytes.iter().filter(|&byte| byte & 0xc0 != 0x80).count();
        let counts = self.char_counts.get_or_init(|| {
            let totals = bytes.chunks(COUNTED_BYTES).scan(0, |total, chunk| {
                *total += count(chunk);
                Some(*total)
            });
            std::iter::once(0).chain(totals).collect()
        });
        counts[offset / COUNTED_BYTES] + count(&bytes[offset - offset % COUNTED_BYTES..offset])
    }

    /// An error at `offset` bytes into the text.
    pub fn error(&self, offset: usize, message: impl fmt::Display) -> Diagnostic {
        Diagnostic::error(&self.path, self.place(offset), message)
    }

    /// A warning at `offset` bytes into the text.
    pub fn warning(&self, offset: usize, message: impl fmt::Display) -> Diagnostic {
        Diagnostic::warning(&self.path, self.place(offset), message)
    }

    /// A warning that the `kind` of file named at `offset` was not found.
    pub fn missing(&self, offset: usize, kind: &str, name: &str) -> Diagnostic {
        Diagnostic::missing(&self.path, self.place(offset), kind, name)
    }
}

/// ``"; did you mean `x`?"`` for the candidate nearest to `word`, or nothing if none is near.
pub fn did_you_mean<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    if word.len() > MAX_SUGGESTED_BYTES {
        return String::new();
    }
    let word = word.to_lowercase();
    candidates
        .into_iter()
        .map(|candidate| (strsim::jaro_winkler(&word, &candidate.to_lowercase()), candidate))
        .filter(|(likeness, _)| *likeness > 0.8)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map_or_else(String::new, |(_, nearest)| format!("; did you mean `{nearest}`?"))
}
