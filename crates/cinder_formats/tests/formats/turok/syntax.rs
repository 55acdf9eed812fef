use cinder_effect::{Action, Direction, Event, Flipbook, Place, Rgba};
use rand::{RngExt, SeedableRng, rngs::StdRng};

use super::{evaluate::after_ticks, *};

const EARLY: &str = r#"fx[1] = { {
    textures[2] = { "art/sheet.png" "art/sheet.png" }
    instances = 3 instances_randomscale = 2 lifetime = 5 animspeed = 50 animtype = loop
    scale = 2 scale_dest = 1 color1 = [255 0 51] color2 = [0 0 0] drawtype = default
    translation = { 0 0 1 } forward_speed = 10 offset = { 1 2 3 }
    ontouch = default onplane = destroy bLocalAxis = 1
} }"#;

const BUSY: &str = r#"sprite = "art/five" animType = 5 animSpeed = 7 animFriction = 2 restart = 4
    instancesRandom = -2 lifeTimeRandom = 3 scaleRandom = 2 scaleDestRandom = 1 bScaleLerp = 0
    translation = { 1 2 3 } translationRandom = { 1 0.5 1 } translationRandomGlobal = 0.5
    forwardSpeed = 4 airFriction = 3 gravityRandomScale = 2 offsetRandom = { 1 2 3 } mass = 1
    bBullet = 1 bStopAnimOnImpact = 1 onCollideFloor = 2 bTextureWrapMirrorWidth = 1 bBlood = 1
    hueRandom = 9 whiteColor = { 1 0.5 0 } fadeInTime = 1 fadeOutTime = 2 /* note */ odd = { 1 }
    onImpact { [0] { fx = "fx/puff.kfx" } } onTick { sound = "a" } // note"#;

fn line_and_column(diagnostic: &Diagnostic) -> (usize, usize) {
    let Place::Text { line, column, .. } = *diagnostic.place else { panic!("{diagnostic}") };
    (line, column)
}

#[test]
fn the_way_a_file_was_saved_does_not_matter() {
    let saved = "\u{feff}FX [1]={{ // one\r\n\tINSTANCES=1, lifetime=3e1 /* two */ scale=1 \
        scale=10.0f\r\nscaleDest=+1 sprite=\"Art\\One\"}}\r\n";
    let (effect, warnings) = load(saved).unwrap();
    assert_eq!((effect.def, warnings), (super::effect(""), vec![]));
}

#[test]
fn an_unknown_key_is_skipped_with_a_suggestion() {
    let (effect, warnings) = load(&single("  gravty = 3 extra[2] { a { b } }")).unwrap();
    assert_eq!(warnings[0].message, "unknown key `gravty`; did you mean `gravity`?");
    assert_eq!((line_and_column(&warnings[0]), warnings.len()), ((2, 3), 2));
    assert_eq!(effect.def, super::effect(""));
}

#[test]
fn a_wrong_count_warns_and_the_blocks_are_trusted() {
    let (effect, warnings) = load("fx[900000000] = { { } { } }").unwrap();
    assert_eq!((effect.def.classes.len(), warnings.len()), (2, 1));
}

#[test]
fn errors_give_their_place_and_cause() {
    for (keys, column, cause) in [
        ("scale = big", 9, "expected a number, found `big`"),
        ("scale = 1,5", 11, "write decimals with a point"),
        ("scale = 1e30", 9, "`1e30` is not within"),
        ("scale = 1.2.3", 9, "`1.2.3` is not a number"),
        ("offset = { 1 2 }", 16, "expected a number, found `}`"),
        ("sprite = \"open", 10, "no closing quote"),
        ("/* open", 1, "no closing `*/`"),
        ("onImpact { fx = \"a\" }", 12, "expected a surface"),
    ] {
        let error = load(&single(keys)).unwrap_err();
        assert!(error.message.contains(cause), "{error}");
        assert_eq!(line_and_column(&error), (2, column), "{error}");
    }
}

#[test]
fn turok_2_files_are_refused_by_name() {
    let by_content = load("fx[1] = { typeID = 4 { } }").unwrap_err();
    let by_extension = load_from(&files().with("a.particle", "x"), "a.particle").unwrap_err();
    assert!(by_content.message.contains("Turok 2") && by_extension.message.contains("Turok 2"));
}

#[test]
fn the_early_dialect_has_its_own_names_axes_and_units() {
    let (effect, warnings) = load(EARLY).unwrap();
    assert_eq!(warnings, []);
    let (emitter, class) = (&effect.def.emitters[0], &effect.def.classes["test"]);
    assert_eq!(emitter.count, 3.0.into());
    assert_eq!(emitter.direction, Direction::Toward(0.0.into(), 0.0.into(), (-1.0).into()));
    assert_eq!(emitter.offset, [-1.0, 2.0, -3.0].map(|units| (units * UNIT).into()));
    assert_eq!(class.on[&Event::HitWall], [Action::Die]);
    let look = class.look.as_ref().unwrap();
    assert_eq!(look.flipbook, Flipbook::Pictures(vec!["mod/art/sheet.png".into(); 2]));
    assert_eq!(look.color, Rgba([1.0, 0.0, 0.2, 1.0]).into());
    assert_near(after_ticks(&look.size, 0) / UNIT, 1.6);
    assert_near(after_ticks(look.frame.as_ref().unwrap(), 60), 20.0);
}

#[test]
fn floods_of_brackets_and_faults_are_bounded() {
    assert!(load(&single(&format!("odd = {}", "{".repeat(100_000)))).is_err());
    assert!(load(&format!("fx[1] = {{ {} }}", "{ }".repeat(1000))).is_err());
    assert!(warnings(&"odd = 1 ".repeat(5000)).len() < 300);
}

#[test]
fn damaged_files_load_or_fail_at_a_place() {
    let mut random = StdRng::seed_from_u64(7);
    let extremes = ["0", "-1", "1e9", "-1e9", "1e-44", "4", "{", "}", "\"", "é"];
    let files = files();
    let sprite = String::from_utf8(files.0["mod/art/five_sprite.txt"].clone()).unwrap();
    let busy = single(&format!("{BUSY}\n"));
    let files = files.with(PATH, &busy);
    load_from(&files, PATH).unwrap();
    for (path, sample) in [(PATH, &*busy), (PATH, EARLY), ("mod/art/five_sprite.txt", &sprite)] {
        for round in 0..150 {
            let mut words: Vec<_> = sample.split(' ').collect();
            for word in words.iter_mut().filter(|word| word.parse::<f32>().is_ok()) {
                if random.random_bool(0.15) {
                    *word = extremes[random.random_range(0..if round % 5 == 0 { 10 } else { 6 })];
                }
            }
            let mut bytes = words.join(" ").into_bytes();
            let at = random.random_range(0..bytes.len());
            match round % 3 {
                0 => bytes.truncate(at),
                1 => bytes[at] = random.random(),
                _ => {}
            }
            if let Err(error) = load_from(&files.clone().with(path, bytes), PATH) {
                assert!(matches!(*error.place, Place::Text { .. }), "{error}");
            }
        }
    }
}
