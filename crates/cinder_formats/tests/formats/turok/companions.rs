//! Trails, lens flares, sounds and damage, which have files of their own.

use cinder_effect::{Edge, Motion, Place, Rgba, RibbonAxes, Scalar, Severity};
use glam::Vec3;

use super::*;

const TRAILS: &str = r#"Other { }
Wake {
    lifeTime 2 fadeOutTime = 0.5 edgeLifeTime 0.25 scale 3 bCloseEdges 1
    edge_2 { vertex_start { pos -1 0 0 } }
    edge_1 {
        vertex_start { pos "1 2 3" color { 255 0 0 } alpha 255 }
        vertex_end = { pos = { 2 0 0 } color 0 0 255 }
    }
}"#;
const FLARE: &str = r#"numlensflares 2
{ scale 8 offset 1 material "art/glass.kmat@ring" }
{ scale 2 }"#;
const MATERIALS: &str = r#"material other { sampler "diffuse" 0 "gone.png" }
material ring { blend enabled sampler "diffuse" 0 "art/sheet.png" { filter linear } }"#;
const SOUND: &str = r#"sounds[1] = { { wavefile = "art/sheet.png" delay = 9 bEnablePitchEnvelope = 1
    volume_envelope = { max = 1 start = 1 } pitch_envelope = { start = 1 duration = 2 } } }"#;
const DAMAGE: &str = "Nip { damage 2 }
Blast { damage 9 randomFactor 0.5 bExplode 1 radius 4 bImpact 1 impactDamp 2 impactFalloff 3 }";
const COMPANIONS: [(&str, &str); 5] = [
    ("mod/Trails/a.txt", TRAILS),
    ("mod/sun.klf", FLARE),
    ("mod/art/glass.kmat", MATERIALS),
    ("mod/bang.ksnd", SOUND),
    ("mod/defs/damageInfo.txt", DAMAGE),
];
const ALL: &str = r#"trailDefinition_1 = "wake" bLensFlares = 1 lensFlares = "sun.klf"
    onExpire { sound = "bang.ksnd" damageClass = "Blast" }"#;

fn with_companions(keys: &str) -> MemoryFiles {
    let files = files().with(PATH, single(keys)).with("mod/Trails/README", "Trails: see a.txt.");
    COMPANIONS.iter().fold(files, |files, (path, text)| files.with(path, text))
}

fn imported(keys: &str) -> Imported {
    let (effect, warnings) = load_from(&with_companions(keys), PATH).unwrap();
    assert_eq!(warnings, []);
    effect
}

#[test]
fn a_trail_is_a_ribbon_of_still_points_on_the_cameras_axes() {
    let def = imported(ALL).def;
    let emitter = &def.classes["test"].emitters[0];
    assert_eq!((&*emitter.class, emitter.duration), ("test trail 1", Some(2.0)));
    let point = &def.classes["test trail 1"];
    assert_eq!((point.motion, &point.lifetime), (Motion::Still, &0.25.into()));
    let look = point.look.as_ref().unwrap();
    assert_eq!(look.size, (3.0 * UNIT).into());
    assert_eq!(look.alpha, Scalar::formula("(trail_left - age) / 0.5").unwrap());
    let ribbon = look.ribbon.as_ref().unwrap();
    assert_eq!((ribbon.axes, ribbon.closed, ribbon.edges.len()), (RibbonAxes::Camera, false, 2));
    let first = Edge {
        at: Vec3::new(-1.0, 3.0, 2.0),
        end_at: Some(Vec3::new(-2.0, 0.0, 0.0)),
        color: Rgba([1.0, 0.0, 0.0, 1.0]),
        end_color: Some(Rgba([0.0, 0.0, 1.0, 0.0])),
    };
    assert_eq!(ribbon.edges[0], first);
    assert!(def.finishes());
}

#[test]
fn the_way_they_were_saved_does_not_matter() {
    let files = COMPANIONS.iter().fold(with_companions(ALL), |files, (path, text)| {
        let text = text.replace(' ', "\t").replace('\n', " // note\r\n").replace("art/", "Art\\");
        files.with(
            path,
            format!("\u{feff}{}", text.replace("scale", "SCALE").replace("max", "max 7 Max")),
        )
    });
    assert_eq!(load_from(&files, PATH).unwrap(), (imported(ALL), vec![]));
}

#[test]
fn a_missing_damage_class_warns_with_a_suggestion() {
    let warnings = load_from(&with_companions(&ALL.replace("Blast", "Blats")), PATH).unwrap().1;
    assert!(warnings[0].message.ends_with("did you mean `Blast`?"), "{warnings:?}");
}

#[test]
fn the_early_dialect_names_the_file_of_its_damage_too() {
    let early = ALL.replace(r#"damageClass = ""#, r#"damageDef = "defs/damageInfo.txt@"#);
    assert_eq!(imported(&early), imported(ALL));
}

#[test]
fn a_flare_is_ghosts_in_pixels_even_on_a_hidden_particle() {
    for keys in [ALL, &format!("{ALL} drawType = 6")] {
        let effect = imported(keys);
        let flare = effect.def.classes["test"].look.clone().unwrap().flare.unwrap();
        let ghosts =
            flare.ghosts.iter().map(|ghost| (ghost.picture.as_deref(), ghost.place, ghost.size));
        assert!(ghosts.eq([(Some("mod/art/sheet.png"), 0.0, 32.0), (None, 0.4, 8.0)]), "{flare:?}");
        assert!(flare.ghosts_only && effect.pictures.contains_key("mod/art/sheet.png"));
    }
}

#[test]
fn a_missing_one_warns() {
    let warnings = load(&single(ALL)).unwrap().1;
    let severities: Vec<_> = warnings.into_iter().map(|warning| warning.severity).collect();
    assert_eq!(
        severities,
        ["wake", "defs/damageInfo.txt", "sun.klf", "bang.ksnd"]
            .map(|name| Severity::Missing(name.into()))
    );
}

#[test]
fn a_broken_one_is_an_error_in_its_own_file() {
    let [trails, flare, _, sound, damage] = COMPANIONS.map(|(path, _)| path);
    for (path, text, cause) in [
        (trails, "Wake { edge_1 { } }".to_owned(), "from 2 to 32 edges, not 1"),
        (trails, TRAILS.replace("1 2 3", "1 2 inf"), "`pos` needs three numbers"),
        (trails, TRAILS[..TRAILS.len() - 1].to_owned(), "expected `}`"),
        (flare, "{ scale \"big\" }".to_owned(), "`scale` needs one number"),
        (flare, "{}".repeat(33), "more than 32 elements"),
        (flare, "{".repeat(100_000), "blocks nest"),
        (sound, SOUND.replace("= 9", "= soon"), "`delay` needs one number"),
        (sound, "fx[1] = { }".to_owned(), "expected `sounds[N] =`"),
        (sound, format!("sounds[1] = {{ {} }}", "{}".repeat(33)), "more than 32 layers"),
        (damage, DAMAGE.replace("radius 4", "radius 4,5"), "`radius` needs one number"),
        (damage, DAMAGE.replace("2 }", "2"), "expected `}`"),
    ] {
        let error = load_from(&with_companions(ALL).with(path, text), PATH).unwrap_err();
        assert!(error.file == path && error.message.contains(cause), "{error}");
        assert!(matches!(*error.place, Place::Text { .. }));
    }
}

#[test]
fn an_unknown_key_of_a_trail_warns() {
    let files = with_companions(ALL).with(COMPANIONS[0].0, TRAILS.replace("scale", "scael"));
    assert!(load_from(&files, PATH).unwrap().1[0].message.ends_with("did you mean `scale`?"));
}

#[test]
fn cut_or_garbled_files_load_or_give_a_placed_error() {
    const NOISE: &[u8] = b"{}\"=-9e@ \xff";
    for (path, text) in COMPANIONS {
        for at in 0..text.len() {
            let mut garbled = text.as_bytes().to_vec();
            garbled[at] = NOISE[at * 7 % NOISE.len()];
            for bytes in [&text.as_bytes()[..at], &garbled] {
                if let Err(error) = import(&with_companions(ALL).with(path, bytes), PATH) {
                    assert!(error.file == path && *error.place != Place::File, "{error}");
                }
            }
        }
    }
}
