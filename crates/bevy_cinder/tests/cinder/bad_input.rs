//! Effects that ask for too much, or for nonsense, end safely.

use bevy_cinder::prelude::*;

use crate::harness::{Game, one_particle, write};

#[test]
fn a_broken_file_of_each_format_fails_with_its_line_and_column() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::in_folder(folder.path(), false);
    for (name, text, place) in [
        ("a.fx.ron", "(\n  emiters: [],\n)", "a.fx.ron:2:3"),
        ("BINA3RAPa.xml", "<Oni>\n  <Particle></Oni>", "BINA3RAPa.xml:2:"),
        ("a.kfx", "fx[1] = { {\n  scale = } }", "a.kfx:2:11"),
        ("a.wwm", "EMITTER a {\n  LIFE -1\n}", "a.wwm:2:8"),
    ] {
        write(folder.path(), name, text);
        let handle = game.request(name);
        let error = game.wait_for(&handle).unwrap_err();
        assert!(error.contains(place), "{error}");
    }
}

#[test]
fn runaway_effects_stop_at_the_particle_limit() {
    for (emitter, class) in [
        ("count: 1e30", ""),
        ("", r#"on: { Create: [Spawn("it"), Spawn("it")] }"#),
        ("", r#"emitters: [(class: "it", rate: Every(1e-30))]"#),
        ("", r#"emitters: [(class: "it", rate: PerSecond("1 / 0"))], on: { Update: [Show] }"#),
        ("", r#"emitters: [(class: "it", start: Manual)], on: { Update: [Fire(0, 4000000000)] }"#),
    ] {
        let mut game = one_particle(emitter, class, "");
        game.world_mut().resource_mut::<ParticleSettings>().max_particles = 2000;
        assert_eq!(game.ticks(3).alive(), 2000, "{emitter}{class}");
    }
}

#[test]
fn a_class_that_replaces_itself_at_birth_comes_to_an_end() {
    let mut game =
        one_particle("", r#"on: { Create: [Die], Die: [Spawn("it"), FadeOut(0), Die] }"#, "");
    assert_eq!((game.ticks(2).born("it"), game.alive()), (32, 0));
}

#[test]
fn numbers_that_are_not_numbers_harm_no_other_effect() {
    let healthy = r#"(emitters: [(class: "fine", direction: Any)], classes: { "fine": () })"#;
    let expected = Game::playing(healthy).0.ticks(30).particles("fine");
    for bad in ["0 / 0", "1 / 0", "-1 / 0", "-1e38"] {
        let (mut game, _) = Game::playing(healthy);
        game.world_mut().resource_mut::<ParticleSettings>().max_particles = usize::MAX;
        let ron = r##"(
            emitters: [(class: "a", rate: Every("X"), speed: "X", shape: Sphere("X"), direction: Cone(degrees: "X"),
                orientation: (Forward, Backward))],
            classes: { "a": (lifetime: "X", oriented: true, modifiers: [Drag("X"), DragAbove(speed: "X", rate: "X")],
                look: (size: "X", frame: "X", flipbook: Grid(2, 2), color: Mix(["#000000", "#ffffff"], "Bell(X, X)")),
                on: { Update: [FadeOut("X")] }) },
        )"##;
        game.play(&ron.replace('X', bad));
        assert_eq!(game.ticks(30).particles("fine"), expected, "{bad}");
    }
}

#[test]
fn events_that_multiply_come_to_an_end() {
    let raises = |next: usize| format!(r#"Raise(Named("{next}")),"#).repeat(16);
    let lists: String =
        (1..9).map(|own| format!(r#"Named("{own}"): [{}],"#, raises(own + 1))).collect();
    assert_eq!(
        one_particle("", &format!("on: {{ Create: [{}], {lists} }}", raises(1)), "")
            .ticks(1)
            .alive(),
        1
    );
}
