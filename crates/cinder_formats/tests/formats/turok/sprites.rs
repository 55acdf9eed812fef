use cinder_effect::{Flipbook, Severity};

use super::*;

#[test]
fn rectangles_are_truncated_and_may_come_in_any_order() {
    let sprite = r#"texture "art/sheet.png" sprite 1 8 0 -4 8 sprite 0 -2.7 0 8 8"#;
    let files = files().with("mod/art/one_sprite.txt", sprite).with(PATH, single("animType = 2"));
    let look = load_from(&files, PATH).unwrap().0.def.classes["test"].look.clone().unwrap();
    assert_eq!(look.picture.as_deref(), Some("mod/art/sheet.png"));
    assert_eq!(look.flipbook, Flipbook::Rects(vec![(-2, 0, 8, 8), (4, 0, 4, 8)]));
}

#[test]
fn a_missing_sprite_warns_and_is_still_drawn() {
    let (effect, warnings) = load(&single(r#"sprite = "art/gone""#)).unwrap();
    assert_eq!(warnings[0].severity, Severity::Missing("art/gone_sprite.txt".into()));
    assert!(effect.def.classes["test"].look.is_some() && effect.pictures.is_empty());
}

#[test]
fn a_broken_sprite_is_an_error_in_its_own_file() {
    for (sprite, cause) in [
        ("sprite 0 0 0 1 1", "expected `texture`"),
        (r#"texture "a.png""#, "expected `sprite`"),
        (r#"texture "a.png" sprite 1 0 0 1 1"#, "but no 0"),
        (r#"texture "a.png" sprite 0 0 0 99999 1"#, "at most 8192"),
    ] {
        let files = files().with("mod/art/one_sprite.txt", sprite).with(PATH, single(""));
        let error = load_from(&files, PATH).unwrap_err();
        assert!(error.file.ends_with("one_sprite.txt") && error.message.contains(cause), "{error}");
    }
}
