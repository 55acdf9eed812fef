use cinder_effect::{Place, Severity};
use rand::{RngExt, SeedableRng, rngs::StdRng};

use super::*;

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
    onCollideActor = 4 onCollideWall = 3 waterFriction = 1 rotationPivotX = 2 rotationSpeedRandom = 1
    maxScale = 9 maxInstances = 2 maxBulletBounces = 1 bNoSpawnFar = 1 noSpawnNearFarDist = 2 userID = 3
    priority = 1 bBounceImpact = 1 bounceImpactThreshold = 1 spawnDistOffset = 1 bMuzzleEffect = 0
    onImpact { [0] { fx = "fx/puff.kfx" damageClass = "b" } } onTick { sound = "a" fx = "fx/test" } // note"#;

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
fn keys_that_do_nothing_in_the_game_are_accepted_in_silence() {
    let keys = r#"bTextureWrapMirrorHeight = 1 bFadeout = 1 bRetainVelocity = 1 bImpactEffect = 1
        bRestrictAim = 1 bLinkArea = 1 bLocalAxis = 1 visibilityType = 2 lensFlares = "a.klf"
        shader = "progs/worldcolorfx" onWaterTick { sound = "" } onImpact { [3] { } }
        bFlash = 1 bSparkle = 1 bOverrideMaxDrawScale = 1 bIgnoreGameSpeed = 1 bDrawDelay = 1
        bAttachSourceAnimOffset = 1 bSourceAlive = 1 bSourceDead = 1 recurseLifeTime = 1
        clipFlagsInclude = 1 clipFlagsExclude = 1 modelName = "a" animName = "a" userString = "a""#;
    assert_eq!(effect(keys), effect(""));
}

#[test]
fn what_is_played_differently_warns() {
    assert!(warnings(r#"shader = "progs/heat""#)[0].contains("`progs/heat` is unknown"));
    assert!(warnings("instances = 100000")[0].contains("only 65536"));
}

#[test]
fn a_missing_child_warns_and_a_broken_one_is_an_error() {
    let text = single(r#"onExpire { fx = "fx/gone.kfx" }"#);
    assert_eq!(load(&text).unwrap().1[0].severity, Severity::Missing("fx/gone.kfx".into()));
    let files = files().with(PATH, text).with("mod/fx/gone.kfx", "fx[");
    assert_eq!(load_from(&files, PATH).unwrap_err().file, "mod/fx/gone.kfx");
}

#[test]
fn the_last_of_a_repeated_block_wins() {
    let [first, last] = [3, 0].map(|n| format!(r#"onImpact {{ [{n}] {{ fx = "fx/puff" }} }}"#));
    let hits = "gravity = -9 onCollideFloor = 1";
    assert_eq!(effect(&format!("{hits} {first} {last}")), effect(&format!("{hits} {last}")));
}

#[test]
fn floods_of_brackets_and_faults_are_bounded() {
    assert!(load(&single(&format!("odd = {}", "{".repeat(100_000)))).is_err());
    assert!(load(&format!("fx[1] = {{ {} }}", "{ }".repeat(1000))).is_err());
    let widest = r#"{ bBlood = 1 sprite = "art/one" whiteColor = { 1 0 0 }
        translationRandom = { 1 1 1 } forwardSpeed = 1 }"#;
    assert_eq!(
        load(&format!("fx[256] = {{ {} }}", widest.repeat(256))).unwrap().0.def.emitters.len(),
        1024
    );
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
