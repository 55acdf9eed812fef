//! What the cameras tell the simulation.

use bevy::{diagnostic::DiagnosticsStore, prelude::*};
use bevy_cinder::{ParticleDiagnosticsPlugin, prelude::*, sim::EffectSleep};

use super::stage::{BLACK, GREEN, RED, Stage};

/// Turns from red to green after four seconds.
const SIGNAL: &str = r#"(emitters: [(class: "it", rate: Once, speed: 0)],
    classes: { "it": (lifetime: inf, look: (size: 1, picture: "white", color: Rgb("time < 4", "time >= 4", 0))) })"#;

fn is_asleep(stage: &mut Stage, player: Entity) -> bool {
    stage.world().get::<EffectSleep>(player).unwrap().is_asleep()
}

#[test]
fn an_effect_sleeps_out_of_view_and_is_whole_in_the_first_frame_that_sees_it() {
    let mut stage = Stage::new();
    let [watched, frozen, current] =
        [(0.0, WhenUnseen::Sleep), (29.0, WhenUnseen::Sleep), (31.0, WhenUnseen::CatchUp)].map(
            |(x, when_unseen)| {
                let player = stage.play([x, 0.0, 0.0], SIGNAL);
                stage.set(player, when_unseen);
                player
            },
        );
    stage.shoot().expect(0.0, 0.0, RED);
    (0..50).for_each(|_| stage.frame(0.1));
    assert_eq!([watched, frozen, current].map(|it| is_asleep(&mut stage, it)), [false, true, true]);

    stage.set_camera(Transform::from_xyz(30.0, 0.0, 10.0));
    stage.frame(0.0);
    assert_eq!(stage.drawn_and_draws().0, 2);
    stage.shoot_now().expect(-1.0, 0.0, RED).expect(0.0, 0.0, BLACK).expect(1.0, 0.0, GREEN);
}

#[test]
fn distance_counts_from_a_perspective_camera_and_diagnostics_give_what_is_drawn() {
    let drawn = |mut stage: Stage| {
        stage.world().resource_mut::<ParticleSettings>().thin_beyond = 2.5;
        stage.shoot();
        stage.play([0.0; 3], r#"(emitters: [(class: "it", rate: Once, count: 400, speed: 0)], classes: { "it": () })"#);
        stage.shoot();
        let store = stage.world().resource::<DiagnosticsStore>();
        [
            ParticleDiagnosticsPlugin::DRAWN,
            ParticleDiagnosticsPlugin::DRAWS,
            ParticleDiagnosticsPlugin::ROOMS_VISIBLE,
        ]
        .map(|path| store.get(&path).unwrap().value().unwrap())
    };
    let stage = || Stage::with(|plugins| plugins.add(ParticleDiagnosticsPlugin));
    assert_eq!(drawn(stage()), [400.0, 1.0, 0.0]);
    let [thinned, ..] = drawn(stage().in_perspective());
    assert!((100.0..300.0).contains(&thinned), "{thinned}");
}
