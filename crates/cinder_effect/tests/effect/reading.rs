//! Sound files, read and written.

use cinder_effect::*;

use crate::{EVERYTHING, draws, effect, encodings, in_class, read};

#[test]
fn a_typed_effect_equals_the_one_built_in_rust() {
    let typed = r##"// sparks.fx.ron
(
    version: 1,
    parameters: { "heat": 1.0 },
    emitters: [(class: "spark", rate: PerSecond("200 * heat"), direction: Cone(degrees: 25), speed: (4, 7))],
    classes: {
        "spark": (
            lifetime: (0.6, 1.2),
            modifiers: [Gravity(9.8), Drag(0.4)],
            look: (blend: Add, size: 0.03, color: OverLife([(0, "#ffd080"), (1, "#ff300000")])),
            on: { HitWall: [Bounce(0.4), Spawn("scorch.fx.ron")] },
        ),
    },
)
"##;
    let emitter = Emitter {
        rate: Rate::PerSecond(Scalar::formula("200 * heat").unwrap()),
        direction: Direction::Cone { degrees: 25.0.into() },
        speed: (4.0..7.0).into(),
        ..Emitter::of("spark")
    };
    let color = ColorValue::OverLife(vec![
        (0.0, Rgba::from_bytes([0xff, 0xd0, 0x80, 0xff])),
        (1.0, Rgba::from_bytes([0xff, 0x30, 0, 0])),
    ]);
    let at_hit = vec![Action::Bounce(0.4.into()), Action::Spawn("scorch.fx.ron".into())];
    let spark = Class {
        lifetime: (0.6..1.2).into(),
        modifiers: vec![Modifier::Gravity(9.8.into()), Modifier::Drag(0.4.into())],
        look: Some(Look { blend: Blend::Add, size: 0.03.into(), color, ..Look::default() }),
        on: [(Event::HitWall, at_hit)].into(),
        ..Class::default()
    };
    let built = EffectDef::default().with_parameter("heat", 1.0).with_emitter(emitter);
    assert_eq!(effect(typed), built.with_class("spark", spark));
}

#[test]
fn what_is_left_out_has_its_documented_default() {
    assert_eq!(effect("()"), EffectDef::default());
    let spelt_out = r##"(
        version: 1,
        emitters: [(
            class: "", start: WithHost, rate: PerSecond(10), firings: None, duration: None,
            chance: 1, count: 1, shape: Point, offset: (0, 0, 0), direction: Up, speed: 1,
            scatter: 0, inherit_velocity: 0, axes: Host, link: None, delay: 0, active: 1,
        )],
        classes: { "a": (
            lifetime: 1, expiry: PastLifetime, decorative: false, motion: Euler, attached: false,
            oriented: false, tumble: None, fields: [], colliders: [], kill_volumes: [], layers: [0],
            hits_shooter: false, reports_hits: None, components: {},
            look: (
                picture: None, flipbook: Whole, blend: Alpha, facing: Camera, size: 0.1, roll: 0,
                spin: 0, color: "#ffffff", dark_color: "#000000", alpha: 1, depth_test: true,
                sorted: true, sort_bias: 0, grow: 0, shrink: 0, spin_either_way: false,
            ),
        ) },
    )"##;
    assert_eq!(effect(r#"(emitters: [()], classes: { "a": () })"#), effect(spelt_out));
}

#[test]
fn the_parts_of_a_class_have_their_documented_defaults() {
    let place = "position: (0, 0, 0), axis: (0, 1, 0), active: 1";
    let short = "lifetime: Keyed(keys: [(0, 1)]), tumble: (), colliders: [()], kill_volumes: [()],
        fields: [(), (kind: Air(friction: 1)), (kind: CurlNoise(size: 1))],
        on: { HitWall: [Damage(amount: 1), Split(generations: 1)] }";
    let spelt_out = format!(
        r#"lifetime: Keyed(
            keys: [(0, 1)], cycle: Clamp, stepped: false, frequency: 1, phase: 0, by_age: false,
        ),
        tumble: (speed: 0, angle: 0, axis: None, either_way: false),
        colliders: [(shape: Plane, {place}, twist: 0, actions: [Bounce(1)])],
        kill_volumes: [(shape: Plane, {place}, twist: 0, outside: false)],
        fields: [
            (
                kind: Attractor, strength: 1, {place}, world_axes: false, range: None,
                inner_range: 0, attenuation: 0, decay: 0, floor: 0,
            ),
            (kind: Air(friction: 1, inherit_velocity: 0, spread: None, component_only: false)),
            (kind: CurlNoise(size: 1, frequency: 0, detail: 0)),
        ],
        on: {{ HitWall: [
            Damage(amount: 1, kind: ""),
            Split(generations: 1, chance: 1, count: 1, speed: 1, tilt: 0, lifetime: None),
        ] }}"#
    );
    assert_eq!(effect(&in_class(short)), effect(&in_class(&spelt_out)));
}

#[test]
fn every_kind_of_content_survives_a_round_trip() {
    let original = effect(EVERYTHING);
    assert_eq!(original.classes["say \"ñ\" \\ 火"].lifetime, Scalar::FOREVER);
    assert_eq!(effect(&original.to_ron().unwrap()), original);
}

#[test]
fn floats_survive_a_round_trip_exactly() {
    let mut draw = draws(1);
    let edges = [f32::MAX, f32::MIN, f32::MIN_POSITIVE, 1e-45, 1.0 / 3.0, TICK, 0.5, 16777216.0];
    let drawn = (0..300).map(|_| f32::from_bits(draw())).filter(|number| number.is_finite());
    for number in drawn.chain(edges) {
        let look = Look {
            size: number.into(),
            roll: Scalar::Between(number, -number),
            spin: Scalar::OverLife(vec![(number.abs().fract(), number)]),
            color: Rgba([number, 0.0, 1.0, 1.0]).into(),
            ..Look::default()
        };
        let original = EffectDef::default()
            .with_parameter("p", number)
            .with_class("a", Class { look: Some(look), ..Class::default() });
        assert_eq!(effect(&original.to_ron().unwrap()), original);
    }
}

#[test]
fn line_endings_and_encodings_make_no_difference() {
    for bytes in encodings(EVERYTHING) {
        assert_eq!(read(bytes), Ok(effect(EVERYTHING)));
    }
}

#[test]
fn other_spellings_of_ron_mean_the_same() {
    let plain = effect(&in_class(r##"look: (size: "age", height: (1, 2), color: "#ff0000")"##));
    for fields in [
        r##"look: Some(Look(size: "age", height: Some((1, 2)), color: "#FF0000ff"))"##,
        r###"look: (size: r"age", height: (1.0, 2e0,), color: r#"#ff0000"#)"###,
        "look: (size: /* ( */ \"age\" // )\n, height: ( 1, /* , */ 2 ) /**/, color: (1, 0, 0))",
    ] {
        let text = format!("#![enable(implicit_some)]\nEffect{} // end", in_class(fields));
        assert_eq!(effect(&text), plain, "{fields}");
    }
}

#[test]
fn every_example_in_the_reference_is_a_sound_effect() {
    for page in [
        include_str!("../../../../docs/actions.md"),
        include_str!("../../../../docs/effects.md"),
        include_str!("../../../../docs/forces.md"),
        include_str!("../../../../docs/gamebryo.md"),
        include_str!("../../../../docs/looks.md"),
    ] {
        let blocks: Vec<_> = page.split("```ron").skip(1).collect();
        assert!(!blocks.is_empty());
        for block in blocks {
            assert!(!effect(block.split_once("```").unwrap().0).emitters.is_empty());
        }
    }
}

#[test]
fn the_reference_lists_every_name_and_function() {
    let page = include_str!("../../../../docs/effects.md");
    for name in Builtin::NAMES.iter().chain([&SurfaceTest::SUBJECT]) {
        assert!(page.contains(&format!("`{name}`")), "{name}");
    }
    for name in Function::NAMES {
        assert!(page.contains(&format!("`{name}(")), "{name}");
    }
}
