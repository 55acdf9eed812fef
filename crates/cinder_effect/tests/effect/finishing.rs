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
fn keys_that_come_to_rest_at_zero_stop_an_emitter() {
    for field in ["rate: PerSecond(§)", "rate: PerMetre(§)", "active: §"] {
        let ends = |keyed| finishes(&field.replace('§', &format!("Keyed({keyed})")), "");
        assert!(ends("keys: [(0, 9), (1, 0)]"), "{field}");
        assert!(!ends("keys: [(0, 0), (1, 9)]"), "{field}");
        assert!(!ends("keys: [(0, 9), (1, 0)], cycle: Loop"), "{field}");
        assert!(!ends("keys: [(0, 9), (1, 0)], frequency: 0"), "{field}");
    }
    assert!(!finishes("rate: Every(Keyed(keys: [(0, 9), (1, 0)]))", ""));
}

#[test]
fn an_emitter_by_distance_may_never_reach_its_last_firing() {
    assert!(!finishes("rate: PerMetre(5), firings: 3", ""));
    assert!(finishes("rate: PerMetre(5), duration: 3", ""));
}

#[test]
fn an_emitter_that_may_never_be_active_may_never_stop() {
    for limit in ["rate: Once", "firings: 3", "duration: 2"] {
        for active in ["0", r#""position.y > 9""#, "Keyed(keys: [(0, 0)], cycle: Loop)"] {
            assert!(!finishes(&format!("{limit}, active: {active}"), ""), "{limit} {active}");
        }
        let late = format!("{limit}, delay: 5, active: Keyed(keys: [(0, 0), (1, 1)])");
        assert!(finishes(&late, ""), "{limit}");
    }
}

#[test]
fn what_a_hit_may_do_counts_and_the_hit_is_not_counted_on() {
    for list in
        ["colliders: [(actions: [§])]", "on: { HitCharacter: [§] }", "on: { LeaveWater: [§] }"]
    {
        let ends = |action| finishes("rate: Once", &list.replace('§', action));
        assert!(ends(r#"Spawn("b")"#), "{list}");
        for action in ["If(1, [LiveFor(1)])", r#"Spawn("a")"#, r#"Spawn("endless")"#] {
            assert!(!ends(action), "{list} {action}");
        }
    }
    for class in [
        "lifetime: inf, colliders: [(actions: [Die])], kill_volumes: [()]",
        "colliders: [(actions: [Raise(Stop)])], on: { Stop: [LiveFor(1)] }",
        "lifetime: inf, emitters: [(firings: 2)], colliders: [(actions: [StartEmitter(0)])],
            on: { EmittersOff: [Die] }",
    ] {
        assert!(!finishes("rate: Once", class), "{class}");
    }
}

#[test]
fn splitting_ends_unless_the_children_live_for_ever() {
    for (class, ends) in [
        ("on: { Die: [Split(generations: 3, count: 2)] }", true),
        ("on: { Update: [Split(generations: 3, lifetime: 5)] }", true),
        ("on: { Die: [Split(generations: 1, lifetime: inf)] }", false),
        ("colliders: [(actions: [Split(generations: 1, lifetime: inf)])]", false),
        ("on: { Create: [LiveFor(1)], Die: [Split(generations: 1, lifetime: inf)] }", true),
    ] {
        assert_eq!(finishes("rate: Once", class), ends, "{class}");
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
