//! Lens flares.

use bevy::prelude::*;

use super::stage::*;

const FLARE: &str =
    r#"picture: "white", size: 1.6, blend: Add, flare: (fade_in: 0.5, fade_out: 1, margin: 0.3"#;

fn post(stage: &mut Stage, x: f32, z: f32) -> Entity {
    stage.prop(Rectangle::new(0.3, 4.0), unlit(Color::BLACK), Transform::from_xyz(x, 0.0, z))
}

#[test]
fn a_flare_covers_what_is_beside_it_and_fades_while_its_centre_is_hidden() {
    for msaa in [Msaa::Off, Msaa::Sample4] {
        let mut stage = Stage::new().in_perspective();
        stage.set_camera(msaa).quad([0.0; 3], &format!("{FLARE})"));
        // Its own lamp is within the margin.
        post(&mut stage, 0.0, 0.2);
        let blocker = post(&mut stage, 0.5, 1.0);
        stage.shoot();
        stage.shoot_after(0).expect(0.0, 0.0, WHITE).expect(0.55, 0.0, WHITE);
        stage.set(blocker, Transform::from_xyz(0.0, 0.0, 1.0));
        stage.shoot_after(0).expect(0.0, 0.0, WHITE);
        stage.shoot_after(30).expect(0.0, 0.0, [HALF; 3]).expect(0.55, 0.0, [HALF; 3]);
        assert_eq!(stage.shoot_after(31).count(BLACK), 128 * 128);
        stage.world().despawn(blocker);
        stage.shoot_after(15).expect(0.55, 0.0, [HALF; 3]);
    }
}

#[test]
fn a_new_flare_behind_a_wall_never_shows_and_one_in_sight_shows_at_once() {
    let mut stage = Stage::new();
    stage.prop(Rectangle::new(2.0, 4.0), unlit(Color::BLACK), Transform::from_xyz(-1.0, 0.0, 1.0));
    stage.quad([-1.0, 0.0, 0.0], &format!("{FLARE})"));
    stage.quad([1.0, 0.0, 0.0], &format!("{FLARE})"));
    for _ in 0..2 {
        stage.shoot().expect(-1.0, 0.0, BLACK).expect(1.0, 0.0, WHITE);
    }
    assert_eq!(stage.drawn_and_draws(), (1, 1));
}

#[test]
fn ghosts_lie_on_the_line_through_the_middle_of_the_screen() {
    let mut stage = Stage::new().in_perspective();
    let ghosts = r#"ghosts: [(picture: "quarters", place: 1, size: 0.25),
        (picture: "white", place: 2, size: 16, size_in_pixels: true, color: (0, 1, 0))]"#;
    stage.quad([1.2, 1.2, 0.0], &format!("{}, {ghosts})", FLARE.replace("1.6", "0.4")));
    stage.shoot();
    let shot = stage.shoot_after(0);
    shot.expect(1.2, 1.2, WHITE).expect_quarters(0.0, 0.0, 0.45).expect(0.6, 0.6, BLACK);
    shot.expect(-1.0, -1.0, [0, 140, 0]).expect(-1.4, -1.4, [0, 140, 0]).expect(-1.5, -1.5, BLACK);
    post(&mut stage, 1.08, 1.0);
    assert_eq!(stage.shoot_after(61).count(BLACK), 128 * 128);
}

#[test]
fn more_flares_than_a_frame_can_test_take_turns() {
    let mut stage = Stage::new();
    stage.prop(Rectangle::new(2.0, 4.0), unlit(Color::BLACK), Transform::from_xyz(-1.0, 0.0, 1.0));
    for x in [-1.0, 1.0] {
        stage.one(
            [x, 0.0, 0.0],
            "speed: 0, count: 300, shape: Box(1.5, 3, 0)",
            "look: (flare: ())",
        );
    }
    stage.shoot();
    stage.shoot_after(5);
    assert_eq!(stage.drawn_and_draws(), (300, 1));
}
