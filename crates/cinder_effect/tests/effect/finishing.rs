//! Whether an effect ends by itself.

use crate::effect;

fn finishes(emitter: &str, class: &str) -> bool {
    let classes = format!(r#"{{ "a": ({class}), "b": (), "endless": (lifetime: inf) }}"#);
    effect(&format!(r#"(emitters: [(class: "a", {emitter})], classes: {classes})"#)).finishes()
}

#[test]
fn a_players_emitters_must_stop() {
    for emitter in ["rate: Once", "firings: 3", "duration: 2", "start: Manual"] {
        assert!(finishes(emitter, ""), "{emitter}");
    }
    for emitter in ["", "duration: inf", "rate: PerSecond(0), firings: 1"] {
        assert!(!finishes(emitter, ""), "{emitter}");
    }
}

#[test]
fn particles_that_are_sure_to_die_finish() {
    for class in [
        r#"emitters: [(class: "b"), (class: "b"), (class: "gone.fx.ron")]"#,
        "lifetime: inf, on: { Create: [FadeOut(1)] }",
        "lifetime: inf, on: { Create: [LiveFor(1)] }",
        "lifetime: inf, on: { Create: [Group([Raise(Stop)])], Stop: [Raise(Create), Die] }",
        "lifetime: inf, emitters: [(firings: 2), (start: Manual)], on: { EmittersOff: [Die] }",
        "on: { Expire: [LiveFor(1), FadeOut(1)] }",
        "on: { Stop: [LiveFor(inf)] }",
    ] {
        assert!(finishes("rate: Once", class), "{class}");
    }
}

#[test]
fn particles_that_may_live_on_do_not_finish() {
    for class in [
        "lifetime: inf",
        "lifetime: inf, on: { HitWall: [Die] }",
        "lifetime: inf, on: { Create: [FadeOut(inf)] }",
        r#"lifetime: inf, on: { Create: [If("age", [Die])] }"#,
        r#"lifetime: inf, on: { Create: [If("age", [EndList]), Die] }"#,
        "lifetime: inf, emitters: [()], on: { EmittersOff: [Die] }",
        "lifetime: inf, emitters: [(firings: 2)], on: { Update: [StartEmitter(0)], EmittersOff: [Die] }",
        "on: { Expire: [LiveFor(1)] }",
        "on: { Create: [LiveFor(inf)], Expire: [Die] }",
        "on: { Update: [Raise(Stop)], Stop: [LiveFor(1)], Expire: [Die] }",
        r#"on: { Die: [Spawn("a")] }"#,
        r#"emitters: [(class: "endless")]"#,
    ] {
        assert!(!finishes("rate: Once", class), "{class}");
    }
}
