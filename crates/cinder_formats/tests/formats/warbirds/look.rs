use cinder_effect::{Blend, ColorValue, Flipbook, Rgba, TICK, Variable};

use super::*;

fn color(palette: &str, statements: &str) -> ColorValue {
    let emitter = puff(&format!("PALMODE LINEAR PALETTE Heat {statements}"));
    look_of(&format!("{emitter} PALETTE heat {{ {palette} }}")).color
}

fn reds(color: &ColorValue) -> Vec<f32> {
    match color {
        ColorValue::Constant(Rgba([red, ..])) => vec![(red * 255.0).round()],
        ColorValue::Mix(colors, _) => colors.iter().flat_map(reds).collect(),
        other => panic!("{other:?}"),
    }
}

#[test]
fn size_grows_with_age_and_stops_at_zero() {
    assert_eq!(look_of(&puff("SIZE 10")).size, 3.048.into());
    assert_eq!(look_of(&puff("SIZE 10 GROWTH 5")).size, formula("3.048 + 1.524 * age"));
    assert_eq!(look_of(&puff("SIZE 10 GROWTH -5")).size, formula("Max(3.048 - 1.524 * age, 0)"));
}

#[test]
fn tint_blend_and_fade_carry_over() {
    let look = look_of(&puff("COLOR (1, 0.5, 0, 0.25) BLEND ADD FADE"));
    assert_eq!(look.color, Rgba([1.0, 0.5, 0.0, 0.25]).into());
    assert_eq!((look.blend, look.alpha), (Blend::Add, formula("1 - life")));
    assert_eq!(look_of(&puff("FADE DECAY 0")).alpha, Scalar::ONE);
}

#[test]
fn spin_is_in_degrees_and_varies_by_a_share() {
    let spin = look_of(&puff("ANGVELOCITY (9,9,2) ANGVARIANCE 0.5")).spin;
    let Scalar::Between(slowest, fastest) = spin else { panic!("{spin:?}") };
    assert_near(slowest.to_radians(), 1.0);
    assert_near(fastest.to_radians(), 3.0);
}

#[test]
fn damped_spin_adds_up_as_it_would_tick_by_tick() {
    let class = translated(&puff("ANGVELOCITY (0,0,1) ANGDAMPEN 0.25")).1;
    assert_eq!(class.variables, [Variable::Number("spin".into(), 1_f32.to_degrees().into())]);
    let look = class.look.unwrap();
    let Scalar::Formula(roll) = &look.roll else { panic!("{look:?}") };
    let limit = roll.text().trim_start_matches("spin * ");
    let limit: f32 = limit.trim_end_matches(" * (1 - Pow(0.25, age))").parse().unwrap();
    let stepped = (0..60).map(|tick| TICK * 0.25_f32.powf(tick as f32 * TICK)).sum();
    assert_near(limit * (1.0 - 0.25), stepped);
    assert_eq!(look.spin, Scalar::ZERO);
}

#[test]
fn a_grid_always_says_which_cell_to_show() {
    for (statements, frame) in [
        ("", Scalar::ZERO),
        ("IMAGE 11", 3.0.into()),
        ("IMAGE 6 FRAMERATE 12", formula("6 + 12 * age")),
        ("RANDIMAGE IMAGE 6", Scalar::Between(0.0, 8.0)),
        ("RANDIMAGE FRAMERATE 12", formula("first_cell + 12 * age")),
    ] {
        let look = look_of(&puff(&format!("PANEL 4X2 {statements}")));
        assert_eq!((look.flipbook, look.frame), (Flipbook::Grid(4, 2), Some(frame)));
    }
}

#[test]
fn a_palette_is_stepped_through_in_either_direction() {
    let ramp = "INDEX 0 (0,0,0,0) INDEX 255 (255,255,255,0)";
    let forward = color(ramp, "PALSTART 100 PALEND 200 PALRATE 50 COLOR (0.5,1,1,1)");
    let ColorValue::Mix(_, place) = &forward else { panic!("{forward:?}") };
    assert_eq!(*place, formula("Min(Floor(50 * age) / 100, 1)"));
    assert_eq!(reds(&forward), [50.0, 100.0]);
    assert_eq!(reds(&color(ramp, "PALSTART 200 PALEND 100")), [200.0, 100.0]);
    assert_eq!(reds(&color(ramp, "PALSTART 40 PALRATE 0")), [40.0]);
    assert_eq!(reds(&color(ramp, "PALSTART 40 PALEND 40")), [40.0]);
}

#[test]
fn a_palette_keeps_every_bend_and_holds_at_its_ends() {
    let peak = "INDEX 10 (20,0,0,0) INDEX 30 (100,0,0,0) INDEX 40 (0,0,0,0)";
    assert_eq!(reds(&color(peak, "PALEND 50")), [20.0, 20.0, 60.0, 100.0, 0.0, 0.0]);
    assert_eq!(reds(&color(peak, "PALSTART 29 PALEND 32")), [96.0, 100.0, 90.0, 80.0]);
}

#[test]
fn only_an_rgba_palette_sets_opacity() {
    let with_type = |word| color(&format!("TYPE {word} INDEX 0 (255,255,255,0)"), "");
    assert_eq!(with_type("RGBATEST"), Rgba::WHITE.into());
    assert_eq!(with_type("RGBA"), Rgba([1.0, 1.0, 1.0, 0.0]).into());
}

#[test]
fn a_missing_palette_warns_only_if_it_is_used() {
    let text = puff("PALMODE LINEAR PALETTE haet") + "PALETTE heat { INDEX 0 (9,9,9,9) }";
    let (effects, warnings) = load_systems(&text).unwrap();
    assert_says(&warnings[0], (2, 24), "did you mean `heat`?");
    assert_eq!(effects[0].def.classes["puff"].look.as_ref().unwrap().color, Rgba::WHITE.into());
    assert_says(&load_systems(&puff("PALMODE LINEAR")).unwrap().1[0], (2, 1), "no `PALETTE`");
    assert_eq!(look_of(&puff("PALETTE absent")).color, Rgba::WHITE.into());
}

#[test]
fn self_illumination_below_one_takes_the_scenes_light() {
    for (scale, lit, share) in [(0.3, true, 0.3), (-1.0, true, 0.0), (1.0, false, 0.0)] {
        let look = look_of(&puff(&format!("BLEND ADD SELFILLUMSCALE {scale}")));
        assert_eq!((look.is_lit(), look.self_illumination), (lit, share));
    }
    assert!(look_of("EMITTER puff { ON }").is_lit());
}

#[test]
fn sizes_are_in_pixels_without_autosize() {
    let look = look_of("EMITTER puff { ON SIZE 4 }");
    assert_eq!((look.size_in_pixels, look.size), (true, 4.0.into()));
    assert!(!look_of(&puff("SIZE 4")).size_in_pixels);
}
