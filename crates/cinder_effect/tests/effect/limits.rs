//! Deep, large and damaged files.

use cinder_effect::{Place, Source};

use crate::{EVERYTHING, draws, effect, in_class, read};

fn nest(open: &str, inner: &str, close: &str, depth: usize) -> String {
    format!("{}{inner}{}", open.repeat(depth), close.repeat(depth))
}

#[test]
fn the_deepest_valid_effect_survives_a_round_trip() {
    let color = nest("Mix([", "OverLife([(0, (0.1, 0.2, 0.3))])", "], 0)", 8);
    let actions = nest("If(1, [", &format!("SetColor(\"c\", {color})"), "])", 16);
    let class = format!("variables: [Color(\"c\", (1, 1, 1))], on: {{ Die: [{actions}] }}");
    let deepest = effect(&in_class(&class));
    assert_eq!(effect(&deepest.to_ron().unwrap()), deepest);
}

#[test]
fn deeper_nesting_is_an_error() {
    for depth in [70, 20_000] {
        let formula = format!("lifetime: \"{}\"", nest("(", "1", ")", depth));
        assert!(read(in_class(&formula)).unwrap_err().message.contains("nest"));
    }
    for depth in [17, 25, 30, 45, 20_000] {
        for class in [
            format!("on: {{ Die: [{}] }}", nest("Group([", "Die", "])", depth)),
            format!("look: (color: {})", nest("Mix([", "(1, 1, 1)", "], 0)", depth)),
            format!("lifetime: {}", nest("[(", "1", ")]", depth)),
        ] {
            let error = read(in_class(&class)).unwrap_err();
            assert!(error.message.contains("nest"), "{depth}: {error}");
        }
    }
}

#[test]
fn damaged_files_give_a_placed_error_or_a_sound_effect() {
    let pieces =
        ["(", ")", "[", "}", "\"", "\\", "/*", "//", ",", ":", "r#", "'", "\n", "é", "-", "."];
    let mut draw = draws(2);
    let mut below = |limit: usize| draw() as usize % limit;
    for _ in 0..1000 {
        let mut bytes = EVERYTHING.as_bytes().to_vec();
        for _ in 0..=below(2) {
            let at = below(bytes.len());
            match below(4) {
                0 => bytes.truncate(at + 1),
                1 => bytes[at] = below(256) as u8,
                2 => drop(bytes.drain(at + 1..bytes.len().min(at + 1 + below(20)))),
                _ => drop(bytes.splice(at..at, pieces[below(pieces.len())].bytes())),
            }
        }
        match read(&bytes) {
            Ok(def) => assert_eq!(effect(&def.to_ron().unwrap()), def),
            Err(error) => {
                assert!(matches!(*error.place, Place::Text { .. }));
                assert!(error.to_string().contains('^'), "{error}");
                assert!(!error.message.contains("bytes before"), "{error}");
            }
        }
    }
}

fn list(size: usize, item: impl Fn(usize, usize) -> String) -> String {
    (0..size).map(|index| item(index, index + 1) + ",").collect()
}

#[test]
fn long_chains_are_followed_to_their_ends() {
    const SIZE: usize = 6000;
    let ends = |classes: String| {
        let text = format!("(emitters: [(class: \"0\", rate: Once)], classes: {{ {classes} }})");
        assert!(effect(&text).finishes());
    };
    let classes = list(SIZE, |n, next| format!("\"{n}\": (emitters: [(class: \"{next}\")])"));
    ends(format!("{classes} \"{SIZE}\": ()"));
    let events = list(SIZE, |n, next| format!("Named(\"{n}\"): [Raise(Named(\"{next}\"))]"));
    ends(format!("\"0\": (on: {{ Create: [Raise(Named(\"0\"))], {events} }})"));
    let variables = list(SIZE, |n, next| format!("Number(\"v{next}\", \"v{n}\")"));
    let class = format!("variables: [Number(\"v0\", 1), {variables} Number(\"w\", \"x\")]");
    assert!(read(in_class(&class)).unwrap_err().message.contains("`x`"));
}

#[test]
fn columns_count_characters_all_along_a_long_line() {
    let source = Source::new("", "é".repeat(600_000).as_bytes());
    for index in (0..600_000).step_by(200) {
        let place = source.place(index * 2);
        assert!(matches!(place, Place::Text { column, .. } if column == index + 1));
    }
}
