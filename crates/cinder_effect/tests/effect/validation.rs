//! Effects that parse but cannot be played.

use cinder_effect::{Class, EffectDef, Formula, Modifier, SurfaceTest};

use crate::{EVERYTHING, assert_errors, effect, in_class, in_emitter, read};

#[test]
fn faults_are_found_past_comments_attributes_and_names() {
    assert_errors(
        str::to_owned,
        &[
            ("// emitters: [(count: 1)]\n(emitters: /* ( /* ] */ */ [(count: §-1)])", "negative"),
            ("#![enable(implicit_some)]\nEffect (emitters: [Emitter(count: §-1)])", "negative"),
            ("(emitters: [(class: \"a,\\\").b\"), (class: r#\"\").\"#, count: §-1)])", "negative"),
            ("(classes: { \"a\": (), \"\\\"ü\": Class(lifetime: §-1) })", "negative"),
            ("(classes: { \"a\": (look: Some(Look(height: §Some(NaN)))) })", "finite"),
            ("(emitters: [(class: §\"sprak\")], classes: { \"spark\": () })", "mean `spark`?"),
            ("(parameters: { \"a\": 1, §\"my heat\": 1 })", "is not a name"),
            ("(parameters: { §\"age\": 1 })", "built-in"),
            ("(classes: { \"a\": (), §\"\": () })", "a class needs a name"),
        ],
    );
}

#[test]
fn faults_in_emitters_are_placed() {
    assert_errors(
        in_emitter,
        &[
            ("rate: PerSecond(§-1)", "negative"),
            ("duration: §-1", "negative"),
            ("rate: PerMetre(§-1)", "negative"),
            ("delay: §-1", "negative"),
            ("active: §\"x\"", "`x` is not"),
            ("shape: Line(§\"x\")", "`x` is not"),
            ("shape: Ring(outer: §\"x\", inner: 1)", "`x` is not"),
            ("shape: Cylinder(radius: 1, height: §\"x\")", "`x` is not"),
            ("shape: Cone(radius: §\"x\", height: 1)", "`x` is not"),
            ("chance: §(-1, 1)", "negative"),
            ("speed: §\"agee\"", "did you mean `age`?"),
            ("speed: §\"min(1, 2)\"", "did you mean `Min`?"),
            ("speed: §\"Abs(1, 2)\"", "takes 1 argument, not 2"),
            ("speed: §\"'a'\"", "is text"),
            ("speed: §\"1e39\"", "too large"),
            ("locals: [(\"a\", §\"b\"), (\"b\", 1)]", "`b` is not"),
            ("locals: [(§\"1a\", 1)]", "is not a name"),
            ("locals: [(\"a\", 1)], count: §\"a\"", "`a` is not"),
            ("locals: [(\"a\", 1)]), (speed: §\"a\"", "`a` is not"),
            ("shape: Box(1,\n§\"x\", 3)", "`x` is not"),
            ("direction: Tilt(azimuth: §\"x\", degrees: 1)", "`x` is not"),
            ("set: [Number(\"a\", §\"x\")]", "`x` is not"),
        ],
    );
    let crowded = format!("(emitters: §[{}])", "(),".repeat(1025));
    assert_errors(str::to_owned, &[(&crowded, "more than 1024 emitters")]);
}

#[test]
fn faults_in_classes_are_placed() {
    assert_errors(
        in_class,
        &[
            ("variables: [Number(\"a\", 1), Color(§\"a\", (1, 1, 1))]", "declared twice"),
            ("variables: [Number(\"a\", §\"a\")]", "`a` is not"),
            ("variables: [Color(\"a\", (1, 1, 1))], lifetime: §\"a\"", "a number variable"),
            ("lifetime: §OverLife([])", "at least one key"),
            ("lifetime: OverLife([(0, 1),\n§(2, 1)])", "from 0 (birth) to 1"),
            ("lifetime: OverLife([(1, 1),\n§(0, 1)])", "in order"),
            ("modifiers: [Drag(1), DragAbove(\nspeed: 1,\nrate: §\"x\")]", "`x` is not"),
            ("look: (flipbook: §Grid(0, 4))", "from 1 to 4096 frames"),
            ("look: (flipbook: §Grid(65536, 65536))", "from 1 to 4096 frames"),
            ("look: (flipbook: Rects([(0, 0, 1, 1), §(0, 0, 0, 1)]))", "a frame's sides"),
            ("look: (color: §\"ff0000\")", "nor a colour such as"),
            ("look: (color: §Mix([], 0))", "at least one colour"),
            ("look: (color: Mix([(1, 1, 1), §\"tint\"], 0))", "not a colour variable"),
            ("look: (grow: §-1)", "negative"),
            ("look: (shrink: §(-1, 1))", "negative"),
            ("tumble: (speed: 1, axis: §(0, 0, 0))", "a direction needs a length"),
            ("tumble: Some((angle: §\"x\"))", "`x` is not"),
            ("on: { HitWall: [Damage(amount: §\"x\")] }", "`x` is not"),
            ("on: { Die: [Split(generations: 1, chance: §-1)] }", "negative"),
            ("on: { Die: [Split(generations: 1, count: §(-1, 2))] }", "negative"),
            ("on: { Die: [Split(generations: 1, tilt: §\"x\")] }", "`x` is not"),
            ("on: { Die: [Split(generations: 1, lifetime: §-1)] }", "negative"),
            ("switched_off: [§0]", "no action 0"),
            ("on: { Update: [Switch(§1, 1)] }", "no action 1"),
            ("on: { Die: [], Create: [Hide, Set(§\"a\", 1)] }", "not a number variable"),
            ("on: { Named(\"a b\"): [Fire(§0, 1)] }", "no emitter 0"),
            ("on: { Die: [If(1, [Group([Hide,\nSpawn(§\"b\")])])] }", "no class `b`"),
            ("on: { Update: [Apply(Gravity(§\"g\"))] }", "`g` is not"),
            ("on: { Create: [FadeOut(§-1)] }", "negative"),
        ],
    );
}

#[test]
fn a_named_event_may_not_take_a_built_in_name() {
    assert_errors(
        in_class,
        &[
            ("on: { Stop: [], §Named(\"Start\"): [] }", "write `Start`, not `Named(\"Start\")`"),
            ("on: { Stop: [If(1, [Raise(§Named(\"Die\"))])] }", "`Die` is a built-in event"),
            ("on: { §Named(\"EnterWater\"): [] }", "`EnterWater` is a built-in event"),
        ],
    );
}

#[test]
fn a_surface_can_only_be_compared_with_a_name() {
    let misuse = "can only be compared with a name, as in `hit.surface == 'metal'`";
    assert_errors(
        |formula| in_class(&format!("on: {{ HitWall: [If(§{formula:?}, [Die])] }}")),
        &[
            ("hit.surface", misuse),
            ("hit.surface == 1", misuse),
            ("hit.surface == metal", misuse),
            ("hit.surface < 'metal'", misuse),
            ("hit.surface == hit.surface", misuse),
            ("hit.surface == 'metal' or 'wood'", "'wood' is text"),
            ("age == 'metal'", "'metal' is text"),
            ("hit.surfce == 'metal'", "did you mean `hit.surface`?"),
            ("hit.normal", "did you mean `hit.normal."),
        ],
    );
}

#[test]
fn a_surface_test_is_a_number_whichever_way_round() {
    for (text, equal) in [("hit.surface == 'ice'", true), ("'ice' != hit.surface", false)] {
        let formula: Formula = text.parse().unwrap();
        assert_eq!(SurfaceTest::of(formula.expr()), Some(SurfaceTest { name: "ice", equal }));
        assert!(read(in_class(&format!("lifetime: \"1 + If({text}, 2, 3)\""))).is_ok());
    }
}

#[test]
fn a_decimal_comma_is_named_as_the_cause() {
    let cause = "write decimals with a point";
    assert_errors(in_class, &[("lifetime: 1,§5", cause), ("modifiers: [Gravity(9,§8)]", cause)]);
}

#[test]
fn no_number_may_be_nan_and_only_a_time_may_be_infinite() {
    let mut tried = 0;
    for (start, _) in EVERYTHING.match_indices(|c: char| c.is_ascii_digit()) {
        let (before, rest) = EVERYTHING.split_at(start);
        let line = before.lines().last().unwrap();
        let in_string = line.matches('"').count() % 2 == 1;
        if in_string || !before.ends_with([' ', '(', '[']) {
            continue;
        }
        let after = rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
        let times = ["duration: ", "lifetime: ", "LiveFor(", "FadeOut("];
        let is_time = times.iter().any(|key| line.ends_with(key));
        for number in ["NaN", "-inf", "inf"] {
            let result = read(format!("{before}{number}{after}"));
            assert_eq!(result.is_ok(), is_time && number == "inf", "{line}{number}");
        }
        tried += 1;
    }
    assert!(tried > 100, "{tried}");
}

#[test]
fn a_variable_may_shadow_a_built_in_name() {
    let def = effect(&in_class(r#"variables: [Number("age", "age + 1")], lifetime: "age""#));
    assert_eq!(def.classes["é"].variables[0].name(), "age");
}

#[test]
fn an_effect_built_in_rust_is_told_the_way_to_its_fault() {
    let modifiers = vec![Modifier::DragAbove { speed: 1.0.into(), rate: f32::NAN.into() }];
    let def = EffectDef::default().with_class("spark", Class { modifiers, ..Class::default() });
    assert_eq!(
        def.validate().unwrap_err().to_string(),
        "`NaN` is not a finite number (in classes.spark.modifiers[0].rate)"
    );
}

#[test]
fn faults_in_targets_harm_and_sounds_are_placed() {
    assert_errors(
        in_class,
        &[
            ("seek: (range: §-1)", "0 or more"),
            ("on: { Update: [§FindTarget] }", "needs a class with a `seek`"),
            ("emitters: [(targets: §())]", "needs a host with a `seek`"),
            ("emitters: [(link: §Newest(1))]", "no emitter 1"),
            ("on: { Die: [Send(§Newest(0), Die)] }", "no emitter 0"),
            ("emitters: [()], lifetime: §\"NewestAge(age)\"", "takes the place of an emitter"),
            ("on: { Die: [Emit([(delay: §1)])] }", "`Emit` fires once"),
            ("on: { Die: [Emit([(class: §\"b\")])] }", "no class `b`"),
            ("on: { Die: [Probe(1, [SetSpeed(§\"x\")])] }", "`x` is not"),
            ("on: { Die: [Damage(amount: 1, blast: (radius: §-1))] }", "negative"),
            ("on: { Die: [Sound((clips: [(file: \"a.wav\", pitch: §0)]))] }", "above 0"),
            ("on: { Die: [Sound((clips: [(§fiel: \"a.wav\")]))] }", "`file`"),
            ("look: (line: 1, crop: §())", "only a quad"),
        ],
    );
}
