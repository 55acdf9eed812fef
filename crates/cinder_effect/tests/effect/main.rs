//! The model and its RON form, through the public interface.

mod components;
mod fields;
mod finishing;
mod keys;
mod layers;
mod limits;
mod looks;
mod reading;
mod syntax_errors;
mod validation;

use cinder_effect::{Diagnostic, EffectDef, Place, Source};

/// Uses every field and variant of the model.
const EVERYTHING: &str = include_str!("everything.fx.ron");

fn read(bytes: impl AsRef<[u8]>) -> Result<EffectDef, Diagnostic> {
    EffectDef::from_ron(&Source::new("test.fx.ron", bytes.as_ref()))
}

#[track_caller]
fn effect(text: &str) -> EffectDef {
    read(text).unwrap_or_else(|error| panic!("{error}"))
}

fn in_class(fields: &str) -> String {
    format!("(\n\tclasses: {{\n\t\t\"é\": (\n{fields}\n\t\t),\n\t}},\n)")
}

fn in_emitter(fields: &str) -> String {
    format!("(\n  emitters: [\n    (),\n    ({fields}),\n  ],\n)")
}

/// The text as different editors would save it.
fn encodings(text: &str) -> [Vec<u8>; 5] {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    [
        text.into(),
        windows.as_bytes()[3..].into(),
        windows.as_bytes().into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ]
}

/// Each text has a `§` where its error must point, and is paired with a part of the cause.
#[track_caller]
fn assert_errors(wrap: fn(&str) -> String, cases: &[(&str, &str)]) {
    let mut failures = Vec::new();
    for (marked, cause) in cases {
        let marked = wrap(marked);
        let before = marked.split_once('§').expect("a marked place").0;
        let line = before.split('\n').count();
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        let failure = encodings(&marked.replace('§', "")).into_iter().find_map(|bytes| {
            let Err(error) = read(bytes) else { return Some("no error".to_owned()) };
            let is_placed = matches!(*error.place, Place::Text { line: l, column: c, .. } if (l, c) == (line, column));
            let shown = error.to_string();
            (!is_placed || !error.message.contains(cause)).then_some(shown)
        });
        failures.extend(failure.map(|got| format!("{marked}\nwanted `{cause}`, got {got}")));
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

/// Seeded numbers.
fn draws(mut state: u64) -> impl FnMut() -> u32 {
    move || {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 32) as u32
    }
}
