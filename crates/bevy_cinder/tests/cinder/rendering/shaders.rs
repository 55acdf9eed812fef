//! A game's own fragment shader.

use bevy::prelude::*;
use bevy_cinder::{offscreen, prelude::*};

use super::stage::*;

/// Red for life, green for the right half, and the picture's own blue.
const SHADER: &str = "
#import cinder::particle::{Fragment, finish, particle_paint}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    var paint = particle_paint(in);
    paint.color = vec3(in.life, step(0.5, in.uv.x), paint.color.b);
    return finish(in, paint);
}";

fn playing(shader: Option<&str>, look: &str) -> (Stage, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let ron = format!(
        r#"(emitters: [(class: "a", rate: Once, speed: 0)], classes: {{ "a": (look: (shader: "own.wgsl", size: 2, {look})) }})"#
    );
    std::fs::create_dir(folder.path().join("fx")).unwrap();
    std::fs::write(folder.path().join("fx/it.fx.ron"), ron).unwrap();
    if let Some(shader) = shader {
        std::fs::write(folder.path().join("fx/own.wgsl"), shader).unwrap();
    }
    let mut stage = Stage::in_folder(folder.path());
    let effect = stage.world().resource::<AssetServer>().load("fx/it.fx.ron");
    stage.place(effect, [0.0; 3]);
    offscreen::wait_for_effects(&mut stage.app).unwrap();
    (stage, folder)
}

#[test]
fn a_shader_paints_a_quad_or_a_mesh_and_is_sorted_among_the_rest() {
    for look in ["color: (1, 1, 1), blend: Cutout(0.1)", "mesh: (), height: 2, lit: false"] {
        let (mut stage, _folder) = playing(Some(SHADER), look);
        stage.quad([0.0, 0.4, 3.0], r#"picture: "white", size: 0.3, color: (1, 0, 0)"#);
        stage.quad([0.0, 0.0, -3.0], r#"picture: "white", size: 3, color: (0, 1, 0)"#);
        let shot = stage.shoot_after(30);
        shot.expect(-0.3, 0.0, [HALF, 0, 255]).expect(0.3, 0.0, [HALF, 255, 255]);
        shot.expect(0.0, 0.4, RED).expect(1.3, 0.0, GREEN);
    }
}

#[test]
fn a_shader_that_is_missing_or_broken_leaves_the_ordinary_look() {
    for shader in [None, Some("fn fragment( {")] {
        playing(shader, "color: (1, 0, 0)").0.shoot().expect(0.0, 0.0, RED);
    }
}

#[test]
fn a_shader_paints_a_decal() {
    let (mut stage, _folder) =
        playing(Some(SHADER), "decal: (fade: 0), lit: false, height: 2, blend: Cutout(0.1)");
    stage.spawn(ColliderShape::new(InfinitePlane3d::default()));
    let shot = stage.look_from(Vec3::Y, Vec3::NEG_Z).shoot_after(30);
    shot.expect(-0.3, 0.0, [HALF, 0, 255]).expect(0.3, 0.0, [HALF, 255, 255]);
}
