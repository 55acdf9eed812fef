use bevy::prelude::*;
use bevy_cinder::prelude::*;

use crate::harness::{Game, assert_near, one_particle};

/// A particle whose width shows its variable `x`.
fn showing_x(fields: &str) -> Game {
    one_particle(
        "speed: 2",
        &format!(r#"lifetime: 2, variables: [Number("x", 0)], look: (size: "x"), {fields}"#),
        "",
    )
}

fn x(game: &mut Game) -> f32 {
    game.all::<Size>()[0].x
}

#[test]
fn formulas_read_the_particle_and_do_arithmetic() {
    for (formula, expected) in [
        ("2 + 3 * 4 - 7 / 2 + -7 % 3", 9.5),
        (
            "(1 < 2) + (2 <= 2) + (1 > 2) + (1 >= 2) + (1 == 1) + (1 != 1) + (1 && 0) + (1 || 0) + !0",
            5.0,
        ),
        ("Min(1, 2) + Max(1, 2) + Clamp(9, 0, 4) + If(0, 8, 16) + Mix(0, 10, 0.5) + Abs(-1)", 29.0),
        ("Floor(-1.5) + Fract(2.25) + Sqrt(9) + Pow(2, 3) + Exp(0) + Sin(0) + Cos(0)", 11.25),
        ("age + time", 1.0),
        ("life + lifetime + remaining", 3.75),
        ("dt * 60", 1.0),
        ("position.y + velocity.y + velocity.length + position.x + velocity.z", 5.0),
    ] {
        let actual =
            x(showing_x(&format!(r#"on: {{ Update: [Set("x", "{formula}")] }}"#)).ticks(30));
        assert!((actual - expected).abs() < 1e-4, "{formula} gave {actual}");
    }
}

#[test]
fn a_range_is_drawn_once_and_random_at_every_reading() {
    let mut game = one_particle("", r#"look: (size: (1, 2), height: "Random(1, 2)")"#, "");
    let (first, second) = (game.ticks(1).all::<Size>()[0], game.ticks(1).all::<Size>()[0]);
    assert!(first.x == second.x && first.y != second.y);
}

#[test]
fn the_look_follows_its_curves_over_life() {
    let look = r#"look: (size: OverLife([(0, 1), (0.25, 3), (0.75, 1)]), roll: 10, spin: 160, flipbook: Grid(3, 3), alpha: 0.5,
        color: OverLife([(0, (1, 0, 0)), (1, (0, 0, 1, 0))]))"#;
    let mut game = one_particle("", look, "");
    game.ticks(30);
    assert_near(
        game.all::<Size>()[0].extend(game.all::<Roll>()[0].to_degrees()),
        Vec3::new(2.0, 2.0, 90.0),
        1e-3,
    );
    assert!(game.all::<Tint>()[0].abs_diff_eq(Vec4::new(0.5, 0.0, 0.5, 0.25), 1e-4));
    assert!((game.all::<Frame>()[0].0 - 4.5).abs() < 1e-3);
}

#[test]
fn lists_run_in_order_and_can_branch_raise_and_end() {
    let mut game = showing_x(
        r#"on: {
            Create: [Set("x", 1), If("x == 1", [Set("x", "x + 1")]), If(0, [Die]), Raise(Named("Go")), Set("x", "x + 5"),
                Group([If(1, [EndList])]), Die],
            Named("Go"): [Set("x", "x * 10"), Raise(Named("Go")), EndList, Die],
        }"#,
    );
    assert_eq!(x(game.ticks(1)), 25.0);
}

#[test]
fn update_actions_can_be_switched() {
    let mut game = showing_x(
        r#"switched_off: [2], on: { Update: [Group([Set("x", 100), Switch(0, 0)]), Switch(2, "age > 0.09"), Set("x", "x + 1")] }"#,
    );
    assert_eq!(x(game.ticks(5)), 100.0);
    assert_eq!(x(game.ticks(5)), 105.0);
}

#[test]
fn each_kind_of_expiry_ends_life_in_its_own_tick() {
    for (fields, last_tick_alive) in [
        ("lifetime: 0.5", 30),
        ("lifetime: 0.5, expiry: AtLifetime", 29),
        ("lifetime: 0.51, expiry: AfterLastStep", 29),
        ("lifetime: 0.5, on: { Expire: [Hide] }", 30),
        ("lifetime: 0.5, on: { Expire: [FadeOut(0.25)] }", 45),
        (r#"lifetime: 0.5, on: { Expire: [If("age < 0.6", [LiveFor(0.5)])] }"#, 60),
    ] {
        let mut game = one_particle("", fields, "");
        assert_eq!(
            (game.ticks(last_tick_alive).alive(), game.ticks(1).alive()),
            (1, 0),
            "{fields}"
        );
    }
}

#[test]
fn a_fade_falls_from_the_present_opacity_whatever_the_look_does() {
    let class = r#"lifetime: inf, variables: [Number("a", 0)], look: (alpha: "a"), on: { Create: [Set("a", 0.8), FadeOut(0.5), Set("a", 1)] }"#;
    assert!((one_particle("", class, "").ticks(15).all::<Tint>()[0].w - 0.4).abs() < 1e-4);
}

#[test]
fn actions_start_stop_and_fire_emitters() {
    let class = r#"emitters: [(class: "b", start: Manual, rate: Every(0), count: 2)], on: {
        Create: [Fire(0, 3)],
        Update: [If("Abs(age - 0.1) < 0.001", [StartEmitter(0)]), If("Abs(age - 0.2) < 0.001", [StopEmitter(0)])] }"#;
    let mut game = one_particle("", class, r#""b": ()"#);
    assert_eq!(game.ticks(5).born("b"), 6);
    assert_eq!(game.ticks(30).born("b"), 6 + 6 * 2);
}

#[test]
fn a_whole_effect_can_be_spawned_and_leaves_nothing_behind() {
    let folder = tempfile::tempdir().unwrap();
    let child = r#"(emitters: [(class: "bit", rate: Every(0.1), firings: 3, speed: 0)], classes: { "bit": () })"#;
    let parent = r#"(emitters: [(class: "shell", rate: Once, speed: 10)],
        classes: { "shell": (lifetime: 0.5, on: { Expire: [Spawn("child.fx.ron")] }) })"#;
    crate::harness::write(folder.path(), "child.fx.ron", child);
    crate::harness::write(folder.path(), "parent.fx.ron", parent);
    let mut game = Game::in_folder(folder.path(), false);
    let effect = game.load("parent.fx.ron");
    game.world_mut().spawn(EffectPlayer::new(effect));
    assert_near(game.ticks(31).only("bit").position, Vec3::Y * 5.0, 1e-3);
    assert_eq!((game.ticks(20).particles("bit").len(), game.alive()), (3, 3));
}

#[test]
fn a_force_that_a_particle_skips_leaves_it_alone_whatever_its_value() {
    let mut game = one_particle(
        r#"count: 2, speed: 0, set: [Number("x", "emitter.index")]"#,
        r#"variables: [Number("x", 0)], on: { Update: [If("x > 0", [Apply(Gravity("60 / x"))])] }"#,
        "",
    );
    assert_eq!(game.ticks(1).all::<Velocity>(), [Velocity(Vec3::ZERO), Velocity(Vec3::NEG_Y)]);
}

#[test]
fn a_fade_without_end_keeps_the_opacity() {
    let mut game = one_particle("", "look: (alpha: 0.5), on: { Create: [FadeOut(inf)] }", "");
    assert_eq!(game.ticks(100).all::<Tint>()[0].w, 0.5);
}

#[test]
fn many_variables_keep_their_own_values() {
    for numbers in [3, 5, 8, 30] {
        let declared: String = (0..numbers).map(|n| format!(r#"Number("n{n}", {n}),"#)).collect();
        let sum: String = (0..numbers).map(|n| format!("n{n} + ")).collect();
        let class = format!(
            r##"variables: [{declared} Color("tint", "#ff0000"), Number("last", 0)], look: (color: "tint", size: "{sum} last"),
            on: {{ Update: [SetColor("tint", "#00ff00"), Set("last", "last + 1000")] }}"##
        );
        let mut game = one_particle("", &class, "");
        assert_eq!(game.ticks(2).all::<Size>()[0].x, (2000 + numbers * (numbers - 1) / 2) as f32);
        assert_eq!(game.all::<Tint>()[0].0, vec4(0.0, 1.0, 0.0, 1.0));
    }
}
