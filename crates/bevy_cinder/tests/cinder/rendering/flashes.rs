//! Nothing is lost to a slow compile, or between two frames.

use bevy::{prelude::*, render::RenderPlugin};
use bevy_cinder::{offscreen, prelude::*, render::ParticleLight};

use super::stage::*;

fn flash(delay_ticks: u32, class: &str) -> String {
    let delay = delay_ticks as f32 / 60.0;
    format!(
        r#"(emitters: [(class: "a", rate: Once, delay: {delay}, speed: 0)], classes: {{ "a": (lifetime: 0.0166667, {class}) }})"#
    )
}

/// Runs frames until the player has finished, and counts those that drew anything.
fn frames_that_show(stage: &mut Stage, player: Entity, frame_rate: f32) -> usize {
    let mut shown = 0;
    for _ in 0..200_000 {
        stage.frame(1.0 / frame_rate);
        shown += usize::from(stage.drawn_and_draws().0 > 0);
        if stage.world().get_entity(player).is_err() {
            return shown;
        }
    }
    panic!("the player never finished");
}

#[test]
fn a_particle_that_lives_one_tick_is_drawn_at_any_frame_rate_from_the_first_shot() {
    for (frame_rate, frames) in [(20.0, 1..=1), (60.0, 1..=1), (240.0, 1..=4)] {
        // Pipelines compile in the background, as in a game, and nothing is warmed up.
        let mut stage = Stage::with(|plugins| plugins.set(RenderPlugin::default()));
        for class in [
            "",
            r#"expiry: AtLifetime, decorative: true, look: (alpha: "1 - life", shrink: 0.0166667)"#,
            "expiry: AfterLastStep, look: (mesh: ())",
        ] {
            for delay in 0..3 {
                let effect = stage.whole_effect(&flash(delay, class));
                let player = stage.spawn(EffectPlayer::once(effect));
                let shown = frames_that_show(&mut stage, player, frame_rate);
                assert!(
                    frames.contains(&shown),
                    "{shown} frames at {frame_rate}, tick {delay}, of `{class}`"
                );
            }
        }
    }
}

#[test]
fn a_flash_between_frames_keeps_its_look_its_light_its_scale_and_its_visibility() {
    let mut stage = Stage::new();
    let class = r#"look: (picture: "quarters", size: 1), light: ()"#;
    let effect = stage.whole_effect(&flash(0, class));
    stage.shoot();
    let doubled = Transform::from_xyz(-1.0, 0.0, 0.0).with_scale(Vec3::splat(2.0));
    stage.spawn((EffectPlayer::once(effect.clone()), doubled));
    stage.spawn((
        EffectPlayer::once(effect),
        Transform::from_xyz(1.0, 0.0, 0.0),
        Visibility::Hidden,
    ));
    // The picture is of the first of the frames that this runs.
    let frame = std::time::Duration::from_millis(50);
    stage.app.insert_resource(bevy::time::TimeUpdateStrategy::ManualDuration(frame));
    stage
        .app
        .add_observer(|_: On<Add, ParticleLight>, mut lit: ResMut<Lit>| lit.0 += 1)
        .init_resource::<Lit>();
    stage.shoot_now().expect_quarters(-1.0, 0.0, 0.9).expect(1.0, 0.0, BLACK);
    assert_eq!(stage.world().resource::<Lit>().0, 1);
    assert_eq!(stage.shoot_now().count(BLACK), 128 * 128);
}

#[derive(Resource, Default)]
struct Lit(usize);

#[test]
fn a_particle_that_dies_at_its_birth_is_not_drawn() {
    let mut stage = Stage::new();
    let effect = stage.whole_effect(&flash(1, "on: { Create: [Die] }"));
    let player = stage.spawn(EffectPlayer::once(effect));
    assert_eq!(frames_that_show(&mut stage, player, 20.0), 0);
}

#[test]
fn the_game_is_told_when_a_loaded_effect_can_be_drawn_and_it_then_plays_at_once() {
    let mut stage = Stage::with(|plugins| plugins.set(RenderPlugin::default()));
    offscreen::warm_up(&mut stage.app).unwrap();
    let effect = stage.effect("speed: 0", "look: (blend: Multiply, facing: Upright)");
    let mut signals = stage.world().resource::<Messages<ReadyToDraw>>().get_cursor_current();
    let mut waited = 0;
    while signals.read(stage.app.world().resource::<Messages<ReadyToDraw>>()).next().is_none() {
        stage.frame(0.0);
        waited += usize::from(!stage.world().resource::<DrawReadiness>().is_ready());
    }
    assert!(waited > 0 && stage.world().resource::<DrawReadiness>().is_ready());
    stage.place(effect, [0.0; 3]);
    stage.frame(1.0 / 60.0);
    assert_eq!(stage.drawn_and_draws(), (1, 1));
}

#[test]
fn a_flash_that_fades_out_is_shown_as_it_is_half_way_through_its_tick() {
    let mut stage = Stage::new();
    stage.play([0.0; 3], &flash(0, r#"look: (picture: "white", size: 1, alpha: "1 - life")"#));
    stage.shoot().expect(0.0, 0.0, [HALF; 3]);
}
