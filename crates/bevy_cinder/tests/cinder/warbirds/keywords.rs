//! Each keyword changes what happens, unless it has no effect in the game.

use bevy_cinder::effect::Blend;

use super::*;

/// A place in the files for more statements.
#[derive(Clone, Copy, Debug, PartialEq)]
enum In {
    Mode,
    Group,
    Texture,
    Palette,
    System,
    Emitter,
    Attractor,
}

/// The particles after a second and a half, and what else decides how they are drawn.
#[derive(Debug, PartialEq)]
struct Outcome {
    hash: u64,
    pictures: Vec<u64>,
    styles: Vec<(Blend, bool, f32, bool)>,
}

/// Every keyword is given something to act on.
fn outcome(place: In, statements: &str) -> Outcome {
    let at = |own| if own == place { statements } else { "" };
    let groups = format!("GROUP hit {{ PSYS it {{ LOOP {} }} {} }}", at(In::Mode), at(In::Group));
    let systems = format!(
        "TEXTURE soot {{ {} }}
         PALETTE heat {{ INDEX 0 (255,0,0,200) INDEX 255 (0,0,255,0) {} }}
         PALETTE cold {{ INDEX 0 (0,255,255,0) }}
         EMITTER other {{ ON LIFE 9 }}
         PSYS it {{
             EMITTER puff {{
                 ON PARTICLES 5 RATE 0.2 LIFE 1.1 EMITSHAPE SPHERE PARAMS (1,2,3) VELOCITY (9,3,6)
                 ANGVELOCITY (0,0,1) PALMODE LINEAR PALETTE heat TEXTURE soot PANEL 2x2 IMAGE 5 {}
             }}
             ATTRACTOR pull {{ ON STRENGTH 8 RANGE 4 {} }}
             {}
         }}",
        at(In::Texture),
        at(In::Palette),
        at(In::Emitter),
        at(In::Attractor),
        at(In::System),
    );
    let mut game = playing(
        "EFFECTS.EF3#hit",
        &[
            ("EFFECTS.EF3", groups.as_bytes()),
            ("EF3.WWM", systems.as_bytes()),
            ("textures/soot.tga", &targa([9, 9, 9, 128])),
            ("textures/ash.tga", &targa([99, 99, 99, 128])),
        ],
    );
    let effect = game.playing_effect();
    let looks = effect.def().classes.values().flat_map(|class| &class.look);
    Outcome {
        hash: game.ticks(90).snapshot().hash,
        pictures: effect.pictures().values().map(|pixels| pixels.fingerprint()).collect(),
        styles: looks
            .map(|look| (look.blend, look.is_lit(), look.self_illumination, look.size_in_pixels))
            .collect(),
    }
}

/// Each has an outcome of its own, and none has that of the plain files.
#[track_caller]
fn assert_each_matters(place: In, changes: &[&str]) {
    let mut seen = vec![("nothing", outcome(place, ""))];
    for change in changes {
        let changed = outcome(place, change);
        for (other, outcome) in &seen {
            assert_ne!(changed, *outcome, "`{change}` does the same as `{other}`");
        }
        seen.push((change, changed));
    }
}

#[test]
fn the_keywords_of_births_matter() {
    let changes = ["OFF", "TYPE BURST", "PARTICLES 2", "RATE 0.3", "RATE 0", "LIFE 0.5", "DECAY 3"];
    assert_each_matters(In::Emitter, &changes);
}

#[test]
fn the_keywords_of_motion_matter() {
    let changes = [
        "EMITSHAPE POINT",
        "EMITSHAPE BOX",
        "PARAMS (3,2,1)",
        "MATRIX 0 (0,1,0)",
        "MATRIX 1 (0,0,1)",
        "MATRIX 2 (1,0,0)",
        "POSITION (0,1,0)",
        "VELOCITY (0,0,1)",
        "VARIANCE 0.5",
        "DAMPEN 0.5",
        "ANGVELOCITY (0,0,2)",
        "ANGVARIANCE 0.5",
        "ANGDAMPEN 0.5",
    ];
    assert_each_matters(In::Emitter, &changes);
}

#[test]
fn the_keywords_of_the_look_matter() {
    let changes = [
        "SIZE 3",
        "GROWTH 3",
        "AUTOSIZE",
        "COLOR (0.5,1,1,1)",
        "COLOR (1,1,1,0.5)",
        "FADE",
        "SELFILLUMSCALE 0.3",
        "SELFILLUMSCALE 1",
        "BLEND ADD",
        "PALMODE OFF",
        "PALETTE cold",
        "PALSTART 50",
        "PALEND 50",
        "PALRATE 50",
        "TEXTURE ash",
        "PANEL 4x2",
        "IMAGE 2",
        "RANDIMAGE",
        "FRAMERATE 7",
    ];
    assert_each_matters(In::Emitter, &changes);
}

#[test]
fn the_keywords_of_an_attractor_matter() {
    let changes = [
        "OFF",
        "TYPE POINT",
        "PARAMS (6,6,0)",
        "POSITION (3,0,0)",
        "DIRECTION (1,0,0)",
        "STRENGTH -8",
        "RANGE 100",
    ];
    assert_each_matters(In::Attractor, &changes);
}

#[test]
fn the_keywords_of_the_other_blocks_matter() {
    assert_each_matters(In::Mode, &["ONESHOT", "DURATION 0.5"]);
    assert_each_matters(In::Group, &["PSYS other"]);
    assert_each_matters(In::Texture, &["TYPE RGB", r"FILE textures\ash.tga"]);
    assert_each_matters(In::Palette, &["TYPE RGBA", "INDEX 100 (0,255,0,0)"]);
    assert_each_matters(In::System, &["EMITTER b { ON LIFE 9 }", "ATTRACTOR b { ON STRENGTH 1 }"]);
}

#[test]
fn defaults_undo_their_opposites_and_idle_settings_change_nothing() {
    let plain = outcome(In::Emitter, "");
    for (place, statements) in [
        (In::Emitter, "OFF ON TYPE BURST TYPE STREAM BLEND ADD BLEND BLEND"),
        (In::Emitter, "ALPHA MODULATE SHAPE PANEL ANGVELOCITY (5,5,1)"),
        (In::Attractor, "OFF ON TYPE POINT TYPE PLANE PARAMS (0,0,50) DIRECTION (0,0,7)"),
        (In::Texture, "TYPE RGB TYPE RGBA"),
        (In::Palette, "TYPE RGBA TYPE RGBATEST"),
        (In::System, "EMITTER b { LIFE 9 } ATTRACTOR b { STRENGTH 1 }"),
    ] {
        assert_eq!(outcome(place, statements), plain, "{statements}");
    }
}

#[test]
fn a_full_stream_drops_births_and_one_with_no_interval_stays_full() {
    let mut game = running("EMITTER it { ON PARTICLES 3 RATE 0.4 LIFE 3 }", "LOOP");
    assert_eq!((0..420).map(|_| game.ticks(1).alive()).max(), Some(3));
    // At 0, 0.4 and 0.8 s, again from 3.2 s, and twice from 6.4 s.
    assert_eq!(game.born("it"), 8);
    let mut game = running("EMITTER it { ON PARTICLES 3 RATE 0 LIFE 0.5 }", "LOOP");
    let counts: Vec<_> = (0..2400).map(|_| game.ticks(1).alive()).collect();
    assert_eq!(counts.iter().position(|&alive| alive != 3), None);
}

#[test]
fn turning_the_effect_turns_its_launch_and_not_its_gravity() {
    let systems = "EMITTER it { ON POSITION (1,0,0) VELOCITY (0,0,10) LIFE 2 }
        ATTRACTOR down { ON STRENGTH 2 }";
    let mut game = running(systems, "");
    let world = game.world_mut();
    let player = world.query_filtered::<Entity, With<EffectPlayer>>().single(world).unwrap();
    game.transform(player).rotate_z(std::f32::consts::FRAC_PI_2);
    game.ticks(30).transform(player).translation.x = 50.0;
    assert_near(in_feet(game.ticks(30).only("it").position), vec3(-10.0, 0.0, 0.0), 0.01);
}
