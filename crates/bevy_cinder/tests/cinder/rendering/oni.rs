//! Oni's placed decals and meshes.

use std::{f32::consts::FRAC_PI_2, path::Path};

use bevy::prelude::*;
use bevy_cinder::{offscreen, prelude::*};

use super::stage::*;
use crate::{harness::write, oni::xml::class};

/// A stage with the class `it`, whose texture is red and green over blue and white.
fn with_class(folder: &Path, settings: &str) -> (Stage, Handle<Effect>) {
    write(folder, "it.xml", class("TexGeom=t").and(settings).xml());
    write(folder, "TXMPt.xml", "<Oni><Texture><Image>t.png</Image></Texture></Oni>");
    let quarter = |x, y| image::Rgb([RED, GREEN, BLUE, WHITE][(x / 20 + y / 20 * 2) as usize]);
    image::RgbImage::from_fn(40, 40, quarter).save(folder.join("t.png")).unwrap();
    let mut stage = Stage::in_folder(folder);
    let effect = stage.world().resource::<AssetServer>().load("it.xml");
    (stage, effect)
}

#[test]
fn a_placed_decal_is_upright_and_finds_a_wall_within_ten_units_and_66_degrees() {
    let folder = tempfile::tempdir().unwrap();
    let settings = "DisplayType=Decal HasDecalState DecalFullBrightness Scale=2";
    let (mut stage, effect) = with_class(folder.path(), settings);
    let wall = stage.pane(0.0, Color::BLACK);
    stage.set(wall, ParticleCollider::default());
    let mut place = |at: Vec3, degrees: f32, scale_x: f32| {
        let turn = Quat::from_rotation_y(degrees.to_radians()) * Quat::from_rotation_x(FRAC_PI_2);
        let player = EffectPlayer::new(effect.clone()).with_parameter("scale_x", scale_x);
        stage.spawn((player, Transform::from_translation(at).with_rotation(turn)));
    };
    place(vec3(-1.0, 1.0, 0.95), 0.0, 4.0);
    place(vec3(1.0, 1.0, 1.05), 0.0, 1.0);
    place(vec3(-1.0, -1.0, 0.01), 64.0, 1.0);
    place(vec3(1.0, -1.0, 0.01), 68.0, 1.0);
    offscreen::wait_for_effects(&mut stage.app).unwrap();
    let shot = stage.shoot_after(2);
    shot.expect_quarters(-1.0, 1.0, 0.12).expect(-1.7, 1.1, RED).expect(-1.7, 1.3, BLACK);
    shot.expect(-1.1, -0.9, RED).expect(0.9, 1.1, BLACK).expect(0.9, -0.9, BLACK);
}

#[test]
fn geometry_draws_the_gltf_of_its_name_in_onis_units() {
    let folder = tempfile::tempdir().unwrap();
    let corners = [0.0f32, 0.0, 0.0, 8.0, 0.0, 0.0, 0.0, 8.0, 0.0];
    let uvs = [0.75f32, 0.25].repeat(3);
    let numbers = corners.iter().chain(&uvs).flat_map(|number| number.to_le_bytes());
    write(folder.path(), "t.bin", numbers.collect::<Vec<_>>());
    let gltf = r#"{"asset": {"version": "2.0"},
        "buffers": [{"uri": "t.bin", "byteLength": 60}],
        "bufferViews": [{"buffer": 0, "byteLength": 60}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [8, 8, 0]},
            {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC2"}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}}]}]}"#;
    write(folder.path(), "M3GMt.gltf", gltf);
    let (mut stage, effect) =
        with_class(folder.path(), "DisplayType=Geometry HasOrientation Scale=2");
    stage.sun(1.0);
    stage.place(effect, [0.0; 3]);
    offscreen::wait_for_effects(&mut stage.app).unwrap();
    let shot = stage.shoot();
    shot.expect_within(30, 0.1, 1.3, GREEN).expect_within(30, 1.3, 0.1, GREEN);
    shot.expect(0.9, 0.9, BLACK).expect(-0.1, -0.1, BLACK);
}
