//! Trails and lens flares, which have files of their own.

use cinder_effect::{Action, Edge, Event, Motion, Place, Rgba, RibbonAxes, Severity, Start};
use glam::Vec3;

use super::{evaluate::value, *};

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
const COMPANIONS: [(&str, &str); 3] =
    [("mod/Trails/a.txt", TRAILS), ("mod/sun.klf", FLARE), ("mod/art/glass.kmat", MATERIALS)];
const BOTH: &str = r#"trailDefinition_1 = "wake" bLensFlares = 1 lensFlares = "sun.klf""#;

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
    let def = imported(BOTH).def;
    let emitter = &def.classes["test"].emitters[0];
    assert_eq!((&*emitter.class, emitter.duration), ("test trail 1", Some(2.0)));
    let point = &def.classes["test trail 1"];
    assert_eq!((point.motion, &point.lifetime), (Motion::Still, &0.25.into()));
    let look = point.look.as_ref().unwrap();
    assert_eq!(look.size, (3.0 * UNIT).into());
    assert_near(value(&look.alpha, &[("trail_left", 0.35), ("age", 0.1)], 0.0), 0.5);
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
fn a_trail_does_not_cut_the_ticks_of_a_particle_that_spawns_on_each() {
    let def = imported(&format!(r#"{BOTH} onTick {{ fx = "fx/puff.kfx" }}"#)).def;
    assert_eq!(def.classes["test"].emitters[0].start, Start::Manual);
    assert!(def.classes["test"].on[&Event::Update].contains(&Action::Fire(0, 1)));
}

#[test]
fn a_flare_is_ghosts_in_pixels_even_on_a_hidden_particle() {
    for keys in [BOTH, &format!("{BOTH} drawType = 6")] {
        let effect = imported(keys);
        let flare = effect.def.classes["test"].look.clone().unwrap().flare.unwrap();
        let ghosts =
            flare.ghosts.iter().map(|ghost| (ghost.picture.as_deref(), ghost.place, ghost.size));
        assert!(ghosts.eq([(Some("mod/art/sheet.png"), 0.0, 32.0), (None, 0.4, 8.0)]), "{flare:?}");
        assert!(flare.ghosts_only && effect.pictures.contains_key("mod/art/sheet.png"));
    }
}

#[test]
fn a_missing_trail_or_flare_warns() {
    let warnings = load(&single(BOTH)).unwrap().1;
    let severities: Vec<_> = warnings.into_iter().map(|warning| warning.severity).collect();
    assert_eq!(severities, ["wake", "sun.klf"].map(|name| Severity::Missing(name.into())));
}

#[test]
fn a_broken_trail_or_flare_is_an_error_in_its_own_file() {
    let [trails, flare, _] = COMPANIONS.map(|(path, _)| path);
    for (path, text, cause) in [
        (trails, "Wake { edge_1 { } }".to_owned(), "from 2 to 32 edges, not 1"),
        (trails, TRAILS.replace("1 2 3", "1 2 inf"), "`pos` needs three numbers"),
        (trails, TRAILS[..TRAILS.len() - 1].to_owned(), "expected `}`"),
        (flare, "{ scale \"big\" }".to_owned(), "`scale` needs one number"),
        (flare, "{}".repeat(33), "more than 32 elements"),
        (flare, "{".repeat(100_000), "blocks nest"),
    ] {
        let error = load_from(&with_companions(BOTH).with(path, text), PATH).unwrap_err();
        assert!(error.file == path && error.message.contains(cause), "{error}");
        assert!(matches!(*error.place, Place::Text { .. }));
    }
}

#[test]
fn an_unknown_key_of_a_trail_warns() {
    let files = with_companions(BOTH).with(COMPANIONS[0].0, TRAILS.replace("scale", "scael"));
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
                if let Err(error) = import(&with_companions(BOTH).with(path, bytes), PATH) {
                    assert!(error.file == path && *error.place != Place::File, "{error}");
                }
            }
        }
    }
}
