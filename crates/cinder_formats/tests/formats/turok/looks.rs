use cinder_effect::{
    Action, ColorValue, Event, Facing, Flipbook, Mirror, Rgba, Severity, Variable, View,
};

use super::{
    evaluate::{after_ticks, value},
    *,
};

/// The first tick in which the `Update` list ends the particle, and what it does then.
fn early_end(class: &Class) -> Option<(u16, &[Action])> {
    let list = class.on.get(&Event::Update)?;
    (1..200).find_map(|tick| {
        list.iter().find_map(|action| match action {
            Action::If(test, then) if after_ticks(test, tick) != 0.0 => Some((tick, &then[..])),
            _ => None,
        })
    })
}

#[test]
fn scale_dest_multiplies_every_tick() {
    for (factor, scale) in [(0.8, 8.1451), (1.0, 10.0), (0.0, 3.1641)] {
        let size = look(&format!("scaleDest = {factor}")).size;
        assert_near(after_ticks(&size, 4) / (512.0 * 0.02 * UNIT), scale);
    }
    assert_near(after_ticks(&look("scaleDest = 9").size, 100), 4096.0 * 512.0 * 0.02 * UNIT);
}

#[test]
fn scale_lerp_adds_and_the_quad_follows_the_texels() {
    let look = look("scaleDest = 0.1 bScaleLerp = 1");
    assert_near(after_ticks(&look.size, 0) / UNIT, 102.4);
    assert_near(after_ticks(&look.height.unwrap(), 0) / UNIT, 25.6);
    assert_near(after_ticks(&look.size, 60) / UNIT, 25.36 * 10.24);
    assert_eq!(look.picture.as_deref(), Some("mod/art/sheet.png"));
    assert_eq!(look.flipbook, Flipbook::Rects(vec![(0, 0, 512, 128)]));
}

#[test]
fn shrinking_to_nothing_expires_it() {
    let class = class("scaleDest = -1 bScaleLerp = 1");
    assert_eq!(early_end(&class), Some((4, &[Action::Raise(Event::Expire), Action::Die][..])));
}

#[test]
fn animation_ends_holds_or_loops() {
    let keys = |kind| format!(r#"sprite = "art/five" animSpeed = 30 animType = {kind}"#);
    let shown = |kind, tick| after_ticks(&look(&keys(kind)).frame.unwrap(), tick) as u32 % 5;
    assert_eq!([shown(0, 7), shown(1, 11), shown(2, 11), shown(2, 6)], [3, 4, 0, 3]);
    assert_eq!(early_end(&class(&keys(0))), Some((10, &[Action::Die][..])));
    assert_eq!(early_end(&class(&keys(1))), None);
    assert_eq!(early_end(&class("animSpeed = 30 animType = 0")), None);
}

#[test]
fn fades_and_colours_carry_over() {
    let look = look(
        "fadeInTime = 6 fadeOutTime = 10 whiteColor = { 0.7 0.7 0.7 } blackColor = { 0.2 0.2 0.2 }",
    );
    for (frames, opacity) in [(3.0, 0.5), (15.0, 1.0), (25.0, 0.5)] {
        let names = [("age", frames / 15.0), ("remaining", 121.0 / 60.0 - frames / 15.0)];
        assert_near(value(&look.alpha, &names, 0.0).min(1.0), opacity);
    }
    assert_eq!(look.color, Rgba([0.7, 0.7, 0.7, 1.0]).into());
    assert_eq!(look.dark_color, Rgba([0.2, 0.2, 0.2, 1.0]));
}

#[test]
fn hue_jitter_spreads_to_both_sides() {
    let class = class("whiteColor = { 0 1 0 } hueRandom = 85");
    let [Variable::Color(_, ColorValue::Mix(colors, _))] = &class.variables[..] else { panic!() };
    for (index, expected) in [(0, [1.0, 1.0, 0.0]), (4, [0.0, 1.0, 0.0]), (8, [0.0, 1.0, 1.0])] {
        let ColorValue::Constant(Rgba(color)) = colors[index] else { panic!() };
        color.into_iter().zip(expected).for_each(|(actual, wanted)| assert_near(actual, wanted));
    }
}

#[test]
fn rotation_is_clockwise() {
    let look = look("rotationSpeed = 0.1 rotationOffset = 1");
    assert_near(after_ticks(&look.spin, 0).to_radians(), -1.5);
    assert_near(after_ticks(&look.roll, 0).to_radians(), -1.0);
}

#[test]
fn flags_choose_depth_order_and_hiding() {
    let (plain, flagged) = (look(""), look("bDepthBuffer = 1 bDrawOnBottom = 1"));
    assert_eq!((plain.depth_test, plain.sort_bias), (false, 0.0));
    assert_eq!((flagged.depth_test, flagged.sort_bias), (true, 1000.0));
    for keys in ["drawType = 6", "visibilityType = 3", "animType = 3", r#"sprite = """#] {
        assert_eq!(class(keys).look, None);
    }
}

#[test]
fn each_picture_has_its_own_size() {
    let sprite = r#"texture "art/sheet.png" sprite 1 8 0 -4 8 sprite 0 -2.7 0 8 8"#;
    let files = files().with("mod/art/one_sprite.txt", sprite).with(PATH, single("animType = 2"));
    let look = load_from(&files, PATH).unwrap().0.def.classes["test"].look.clone().unwrap();
    assert_eq!(look.flipbook, Flipbook::Rects(vec![(-2, 0, 8, 8), (4, 0, 4, 8)]));
    assert_near(value(&look.size, &[("shown", 0.0)], 0.0) / UNIT, 1.6);
    assert_near(value(&look.size, &[("shown", 1.0)], 0.0) / UNIT, -0.8);
}

#[test]
fn mirroring_is_on_both_axes_and_keeps_the_size() {
    assert_eq!(look("bTextureWrapMirrorWidth = 1"), Look { mirror: Mirror::Both, ..look("") });
}

#[test]
fn the_draw_type_turns_the_quad() {
    use Facing::*;
    let facings = [0, 1, 2, 3, 4, 5, 7].map(|kind| look(&format!("drawType = {kind}")).facing);
    assert_eq!(facings, [Camera, Flat, Flat, Camera, Normal, Upright, Camera]);
    assert_eq!(emitter("drawType = 1").offset[1], Scalar::ZERO);
    assert_eq!(emitter("drawType = 2").offset[1], UNIT.into());
}

#[test]
fn pivots_shift_the_picture_in_units_and_the_floor_by_its_height() {
    let look = look("rotationPivotX = 10 rotationPivotY = -2 bOffsetFromFloor = 1");
    assert_eq!((look.offset, look.pivot), ((10.0 * UNIT, -2.0 * UNIT), (0.0, -0.5)));
}

#[test]
fn flags_choose_the_view_and_the_fade_near_the_camera() {
    let weapon = look("bWeaponView = 1 visibilityType = 1");
    assert_eq!((weapon.view, weapon.near_fade), (View::FirstPerson, Some((1.0, 10.0))));
    let screen = look("bFullScreen = 1 bWeaponView = 1 visibilityType = 1 drawType = 1");
    assert_eq!(
        (screen.view, screen.facing, screen.near_fade),
        (View::Screen, Facing::Camera, None)
    );
    assert_near(after_ticks(&screen.height.unwrap(), 0), 25.6 / 240.0);
}

#[test]
fn a_cross_fade_does_not_run_from_the_last_picture_into_the_first() {
    let fading = look(r#"sprite = "art/five" animSpeed = 30 bCrossFade = 1"#);
    assert!(fading.blend_frames && !look("bCrossFade = 1").blend_frames);
    assert_eq!(after_ticks(&fading.frame.unwrap(), 9), 4.0);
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
