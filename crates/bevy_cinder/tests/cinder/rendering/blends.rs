//! How particles mix with the scene.

use bevy::{
    camera::Hdr, core_pipeline::prepass::DepthPrepass, post_process::bloom::Bloom, prelude::*,
};

use super::stage::*;

#[test]
fn one_frame_fades_into_the_next() {
    let mut stage = Stage::new();
    let look = r#"picture: "quarters", size: 1, flipbook: Grid(2, 2), blend_frames: true"#;
    stage.quad([-1.3, 0.0, 0.0], &format!("{look}, frame: 0.25"));
    stage.quad([0.0; 3], &format!("{look}, frame: 3.5, facing: Upright"));
    stage.quad([1.3, 0.0, 0.0], &format!("{}, frame: 0.75", look.replace("true", "false")));
    stage
        .shoot()
        .expect(-1.3, 0.0, [191, 64, 0])
        .expect(0.0, 0.0, [255, 128, 128])
        .expect(1.3, 0.0, RED);
}

#[test]
fn a_premultiplied_picture_both_adds_and_covers() {
    let mut stage = Stage::new();
    stage.pane(-1.0, Color::srgb(0.0, 1.0, 0.0));
    stage.quad([-1.0, 0.0, 0.0], r#"picture: "embers", size: 1.5, blend: Premultiplied"#);
    stage.quad([1.0, 0.0, 0.0], r#"picture: "embers", size: 1.5"#);
    let shot = stage.shoot();
    shot.expect(-1.0, 0.5, [255, 255, 0])
        .expect(-1.0, -0.5, [0, HALF, HALF])
        .expect(1.0, 0.5, GREEN);
    assert_eq!(stage.drawn_and_draws(), (2, 1));
}

#[test]
fn multiplying_stains_what_is_behind() {
    let mut stage = Stage::new();
    stage.pane(-1.0, Color::srgb(1.0, 1.0, 0.0));
    stage.quad([-1.0, 0.0, 0.0], r#"picture: "quarters", size: 1.5, blend: Multiply"#);
    stage.quad(
        [1.0, 0.0, 0.0],
        r#"picture: "white", size: 1, color: (0, 0, 0, 0.5), blend: Multiply"#,
    );
    let shot = stage.shoot();
    shot.expect(-1.4, 0.4, RED).expect(-1.4, -0.4, BLACK).expect(-0.6, -0.4, [255, 255, 0]);
    shot.expect(1.0, 0.0, [HALF, HALF, 0]);
}

#[test]
fn a_cutout_is_solid_or_absent_and_hides_what_is_behind_it() {
    let mut stage = Stage::new();
    stage.quad([0.0, 0.0, 1.0], "size: 3, color: (1, 0, 0), blend: Cutout(0.42)");
    stage.quad([0.0; 3], r#"picture: "white", size: 3, color: (0, 1, 0), sort_bias: 5"#);
    let shot = stage.shoot();
    shot.expect(0.0, 0.0, RED).expect(0.7, 0.0, RED).expect(0.8, 0.0, GREEN);
    assert_eq!(shot.count(RED) + shot.count(GREEN), 96 * 96);
}

#[test]
fn a_bright_particle_blooms() {
    let mut stage = Stage::new();
    stage.set_camera((Hdr, Bloom { max_mip_dimension: 64, ..Bloom::OLD_SCHOOL }));
    let plain = stage.quad([0.0; 3], r#"picture: "white", size: 0.5, color: (0.7, 0.3, 0.1)"#);
    stage.shoot().expect(0.5, 0.0, BLACK);
    stage.set(plain, Visibility::Hidden);
    stage.quad([0.0; 3], r#"picture: "white", size: 0.5, color: (0.7, 0.3, 0.1), brightness: 120"#);
    let [red, _, blue] = stage.shoot().at(0.5, 0.0);
    assert!(red > 100 && red > blue, "{red}, {blue}");
}

#[test]
fn fog_colours_what_covers_and_only_weakens_what_adds_or_multiplies() {
    let mut stage = Stage::new().in_perspective();
    let falloff = FogFalloff::Linear { start: 0.0, end: 20.2 };
    stage.set_camera(DistanceFog { color: Color::srgb(0.0, 0.0, 1.0), falloff, ..default() });
    let paper = StandardMaterial { fog_enabled: false, ..unlit(Color::WHITE) };
    stage.prop(Rectangle::from_length(1.5), paper, Transform::from_xyz(1.0, -1.0, -0.1));
    let red = r#"picture: "white", size: 1, color: (1, 0, 0)"#;
    stage.quad([-1.0, 1.0, 0.0], red);
    stage.quad([1.0, 1.0, 0.0], &format!("{red}, blend: Add"));
    stage.quad([-1.0, -1.0, 0.0], &format!("{red}, fog: false"));
    stage.quad([1.0, -1.0, 0.0], &format!("{red}, blend: Multiply"));
    let shot = stage.shoot();
    shot.expect(-1.0, 1.0, [HALF, 0, HALF]).expect(1.0, 1.0, [HALF, 0, 0]);
    shot.expect(-1.0, -1.0, RED).expect(1.0, -1.0, [255, HALF, HALF]);
}

#[test]
fn soft_edges_need_a_depth_prepass_and_otherwise_change_nothing() {
    for mut stage in [Stage::new(), Stage::new().in_perspective()] {
        stage.pane(0.0, Color::BLACK);
        for (x, z) in [(-1.3, 0.02), (0.0, 0.5), (1.3, 1.1)] {
            stage.quad([x, 0.6, z], r#"picture: "white", size: 0.8, soft: 1"#);
            stage.quad([x, -0.6, z], r#"picture: "white", size: 0.8"#);
        }
        stage.shoot().expect(-1.3, 0.6, WHITE).expect(0.0, 0.6, WHITE);
        for msaa in [Msaa::Off, Msaa::Sample4] {
            let shot = stage.set_camera((DepthPrepass, msaa)).shoot();
            shot.expect_within(6, -1.3, 0.6, BLACK)
                .expect(0.0, 0.6, [HALF; 3])
                .expect(1.3, 0.6, WHITE);
            shot.expect(-1.3, -0.6, WHITE);
        }
    }
}
