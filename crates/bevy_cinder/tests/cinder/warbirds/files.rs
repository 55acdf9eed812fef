//! Files as modders save them, and broken ones.

use super::*;

const GROUPS: &str = "GROUP hit {\n  PSYS puff {\n    DURATION 1.5\n  }\n}\n";
const SYSTEMS: &str = "TEXTURE soot {\n  FILE art/soot.tga\n}\nPSYS puff {\n  EMITTER 1 {\n    ON
    PARTICLES 9\n    RATE 0.1\n    VELOCITY (1,2,3)\n    VARIANCE 0.5\n    PANEL 2x2\n    RANDIMAGE
    TEXTURE soot\n  }\n}\n";

#[test]
fn every_way_of_saving_plays_the_same() {
    let outcome = |save: fn(&str) -> Vec<u8>| {
        let files: &[(_, &[_])] = &[
            ("EFFECTS.EF3", &save(GROUPS)),
            ("ef3.wwm", &save(SYSTEMS)),
            ("art/soot.tga", &targa([9; 4])),
        ];
        let mut game = playing("EFFECTS.EF3#hit", files);
        (game.ticks(57).snapshot(), game.playing_effect().pictures().clone())
    };
    let plain = outcome(|text| text.into());
    assert_eq!((plain.0.particles.len(), plain.1.len()), (9, 1));
    let ways: &[(&str, fn(&str) -> Vec<u8>)] = &[
        ("CRLF", |text| text.replace('\n', "\r\n").into()),
        ("a byte-order mark", |text| format!("\u{feff}{text}").into()),
        ("UTF-16", |text| {
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
        }),
        ("tabs", |text| text.replace(' ', "\t").into()),
        ("spaces from a web page", |text| text.replace(' ', "\u{a0}").into()),
        ("one line", |text| text.replace('\n', " ").replace(" {", "{").into()),
        ("braces on their own lines", |text| text.replace(" {", "\n{").into()),
        ("spaces in tuples", |text| text.replace(',', " , ").into()),
        ("lower case", |text| text.to_lowercase().into()),
        ("upper case", |text| text.to_uppercase().into()),
        ("backslashes", |text| text.replace('/', "\\").into()),
        ("comments", |text| text.replace('\n', " // }\n; {\n# (\n/* }\n */").into()),
        ("a Latin-1 comment", |text| [b"; 90\xb0\n", text.as_bytes()].concat()),
        ("repeated keys", |text| text.replace("RATE", "RATE 7 RATE").into()),
        ("repeated blocks", |text| (text.replace('9', "2").replace("1.5", "0") + text).into()),
        ("unknown keys", |text| text.replace("{\n", "{\nWIND (1,2,3)\n").into()),
    ];
    for (way, save) in ways {
        assert_eq!(outcome(*save), plain, "{way}");
    }
}

#[test]
fn a_broken_file_fails_with_its_line_column_and_cause() {
    for (groups, systems, fault) in [
        (GROUPS.replace("1.5", "long"), SYSTEMS.into(), "EFFECTS.EF3:3:14: `DURATION` needs a"),
        (
            GROUPS.into(),
            SYSTEMS.replace("1,2,3", "1,2"),
            "EF3.WWM:9:14: `VELOCITY` needs 3 numbers",
        ),
        (GROUPS.into(), SYSTEMS.replace("  }\n", ""), "EF3.WWM:4:11: this `{` has no closing `}`"),
    ] {
        let folder =
            folder_with(&[("EFFECTS.EF3", groups.as_bytes()), ("EF3.WWM", systems.as_bytes())]);
        let mut game = Game::in_folder(&folder, false);
        let effect = game.request("EFFECTS.EF3#hit");
        let error = game.wait_for(&effect).unwrap_err();
        assert!(error.contains(fault), "{error}");
    }
}
