//! Light that falls on particles, and light that they give.

use bevy::{camera::Exposure, light::CascadeShadowConfigBuilder, prelude::*};
use bevy_cinder::{prelude::*, render::ParticleLight};

use super::stage::*;

const LIT: &str = r#"picture: "white", size: 1, lit: true"#;

#[test]
fn lit_quads_take_ambient_and_directional_light_and_keep_their_own() {
    let mut stage = Stage::new();
    stage.quad([-1.3, 0.0, 0.0], &format!("{LIT}, facing: Upright"));
    stage.quad([0.0; 3], &format!("{LIT}, self_illumination: 0.5"));
    stage.quad([1.3, 0.0, 0.0], r#"picture: "white", size: 1"#);
    stage.shoot().expect(-1.3, 0.0, BLACK).expect(0.0, 0.0, [HALF; 3]).expect(1.3, 0.0, WHITE);

    let brightness = 0.5 / Exposure::default().exposure();
    let color = Color::srgb(1.0, 0.0, 0.0);
    stage.app.insert_resource(GlobalAmbientLight { color, brightness, ..default() });
    stage.shoot().expect(-1.3, 0.0, [HALF, 0, 0]).expect(1.3, 0.0, WHITE);
    let sun = stage.sun(0.5);
    stage.shoot().expect(-1.3, 0.0, [255, HALF, HALF]);
    assert_eq!(stage.drawn_and_draws(), (3, 1));

    // A quad that faces the camera is shaded as a ball.
    let shot = stage.set(sun, Transform::default().looking_to(Vec3::NEG_Y, Vec3::X)).shoot();
    assert!(shot.at(0.0, 0.4)[1] > shot.at(0.0, -0.4)[1] + 15);
}

#[test]
fn point_and_spot_lights_reach_quads_as_they_do_a_surface() {
    let mut stage = Stage::new().in_perspective();
    let matt = StandardMaterial { perceptual_roughness: 1.0, reflectance: 0.0, ..default() };
    stage.prop(Rectangle::new(4.0, 1.0), matt, Transform::from_xyz(0.0, 0.5, 0.0));
    stage.quad(
        [0.0, -0.5, 0.0],
        r#"picture: "white", size: 4, height: 1, lit: true, facing: Upright"#,
    );
    let lamp = PointLight {
        color: Color::srgb(1.0, 0.0, 0.0),
        intensity: 20_000.0,
        range: 1.8,
        ..default()
    };
    stage.spawn((lamp, Transform::from_xyz(-1.2, 0.0, 1.0)));
    let color = Color::srgb(0.0, 1.0, 0.0);
    let spot =
        SpotLight { color, intensity: 20_000.0, outer_angle: 0.5, inner_angle: 0.4, ..default() };
    stage.spawn((spot, Transform::from_xyz(1.2, 0.0, 1.0)));
    let shot = stage.shoot();
    for x in [-1.2, 1.2] {
        assert!(shot.at(x, 0.1).into_iter().max().unwrap() > 150);
        shot.expect_within(8, x, -0.1, shot.at(x, 0.1));
    }
    shot.expect(0.5, -0.1, BLACK);
}

#[test]
fn shadows_fall_on_lit_quads_meshes_and_decals() {
    let mut stage = Stage::new().in_perspective();
    let floor = stage.prop(
        Rectangle::from_length(4.0),
        unlit(Color::BLACK),
        Transform::from_xyz(0.0, 0.0, -0.2),
    );
    stage.set(floor, ParticleCollider::default());
    stage.quad(
        [0.0, 1.3, 0.0],
        r#"picture: "white", size: 3, height: 0.8, lit: true, facing: Upright"#,
    );
    stage.quad([0.0, 0.0, -1.5], "mesh: (), size: 3, height: 0.8");
    let decal = stage.quad([0.0; 3], r#"picture: "white", decal: (), size: 3, height: 0.8"#);
    stage.set(
        decal,
        Transform::from_xyz(0.0, -1.3, 0.0)
            .with_rotation(Quat::from_rotation_arc(Vec3::Y, Vec3::Z)),
    );
    // Behind the camera, over the right half.
    stage.prop(Cuboid::new(4.0, 8.0, 0.1), default(), Transform::from_xyz(2.0, 0.0, 11.0));
    let sun = stage.sun(1.0);
    stage.world().get_mut::<DirectionalLight>(sun).unwrap().shadow_maps_enabled = true;
    stage.set(
        sun,
        CascadeShadowConfigBuilder { num_cascades: 1, maximum_distance: 15.0, ..default() }.build(),
    );
    stage.app.insert_resource(bevy::light::DirectionalLightShadowMap { size: 256 });
    let shot = stage.shoot();
    for y in [1.3, 0.0, -1.3] {
        shot.expect_within(10, -1.0, y, WHITE).expect(1.0, y, BLACK);
    }
}

#[test]
fn particles_carry_lights_and_the_brightest_get_the_budget() {
    let mut stage = Stage::new().in_perspective();
    stage.prop(Rectangle::from_length(4.0), default(), Transform::IDENTITY);
    let mut lamp = |x: f32, color: &str, lumens: u32| {
        let light = format!("look: None, light: (color: ({color}), lumens: {lumens}, range: 0.8)");
        stage.one([x, 0.0, 0.5], "speed: 0", &light)
    };
    let players =
        [lamp(-1.3, "1, 0, 0", 20_000), lamp(0.0, "0, 1, 0", 10_000), lamp(1.3, "0, 0, 1", 30_000)];
    // The brightest of all is out of view.
    lamp(9.0, "1, 1, 1", 900_000);
    stage.shoot().expect(-1.3, 0.0, RED).expect_within(40, 0.0, 0.0, GREEN).expect(1.3, 0.0, BLUE);
    stage.app.insert_resource(ParticleLightBudget(2));
    stage.shoot().expect(-1.3, 0.0, RED).expect(0.0, 0.0, BLACK).expect(1.3, 0.0, BLUE);

    for player in players {
        stage.world().get_mut::<EffectPlayer>(player).unwrap().clear();
    }
    assert_eq!(stage.shoot().count(BLACK), 128 * 128);
    assert_eq!(stage.world().query::<&ParticleLight>().iter(stage.app.world()).len(), 0);
}
