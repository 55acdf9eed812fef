//! Every form of look, under every sort of camera. An error from the device fails the test.

use std::{process::Command, sync::Arc};

use bevy::{
    camera::{Hdr, RenderTarget, Viewport, visibility::RenderLayers},
    core_pipeline::{oit::OrderIndependentTransparencySettings, prepass::*},
    light::cluster::GlobalClusterSettings,
    material::OpaqueRendererMethod,
    prelude::*,
    render::{
        error_handler::*,
        pipelined_rendering::PipelinedRenderingPlugin,
        render_resource::{PollType, TextureFormat},
        renderer::{RenderDevice, RenderQueue},
    },
};
use bevy_cinder::prelude::*;

use super::stage::*;

/// Each is green, on a white wall.
const LOOKS: [&str; 12] = [
    "",
    "blend: Multiply",
    "blend: Cutout(0.5)",
    "blend: Premultiplied, soft: 0.1, blend_frames: true",
    "facing: Upright, lit: true, self_illumination: 0.9",
    "line: 12",
    "ribbon: ()",
    "mesh: (), self_illumination: 0.9",
    "decal: (), self_illumination: 0.9",
    "decal: (), blend: Multiply",
    "flare: (ghosts: [(color: (0, 0, 0))])",
    "blend: Add, sorted: false",
];

fn place(nth: usize) -> Vec2 {
    vec2((nth % 4) as f32 - 1.5, 1.0 - (nth / 4) as f32)
}

fn gallery(stage: &mut Stage) -> Vec<Entity> {
    let wall = stage.prop(
        Rectangle::from_length(4.0),
        unlit(Color::WHITE),
        Transform::from_xyz(0.0, 0.0, -0.3),
    );
    stage.set(wall, ParticleCollider::default());
    // What adds needs something dark behind it.
    stage.prop(
        Rectangle::from_length(0.8),
        unlit(Color::BLACK),
        Transform::from_translation(place(11).extend(-0.2)),
    );
    let play = |(nth, look): (usize, &str)| {
        let emitter = r#"count: 2, offset: ("emitter.index * 0.4 - 0.2", 0, 0), direction: Vector(0.001, 0, 0)"#;
        let class = format!(
            r#"light: (lumens: 1), look: (picture: "white", size: 0.5, color: (0, 1, 0), {look})"#
        );
        let effect = stage.effect(emitter, &class);
        stage.spawn(EffectPlayer::new(effect).at_hit(
            place(nth).extend(0.0),
            Vec3::Z,
            Surface::DEFAULT,
        ))
    };
    LOOKS.into_iter().enumerate().map(play).collect()
}

/// The gallery is drawn at `scale` about `middle`.
#[track_caller]
fn expect_gallery(shot: &Shot, middle: Vec2, scale: f32, what: &str) {
    for (nth, look) in LOOKS.into_iter().enumerate() {
        let at = middle + place(nth) * scale;
        let [red, green, blue] = shot.at(at.x, at.y);
        assert!(
            green > 200 && red.max(blue) < 60,
            "`{look}` is {:?} with {what}",
            [red, green, blue]
        );
    }
}

#[test]
fn every_look_is_drawn_as_the_cameras_settings_change() {
    let mut stage = Stage::new();
    gallery(&mut stage);
    expect_gallery(&stage.shoot(), Vec2::ZERO, 1.0, "an orthographic camera");
    let mut stage = stage.in_perspective();
    let changes: [(&str, fn(&mut EntityWorldMut)); 8] = [
        ("MSAA", |it| _ = it.insert(Msaa::Sample4)),
        ("prepasses", |it| _ = it.insert((DepthPrepass, NormalPrepass, MotionVectorPrepass))),
        ("HDR", |it| _ = it.insert(Hdr)),
        ("fog", |it| {
            _ = it.insert(DistanceFog {
                falloff: FogFalloff::Exponential { density: 0.001 },
                ..default()
            })
        }),
        ("deferred shading", |it| {
            _ = it.remove::<DistanceFog>().insert((Msaa::Off, DeferredPrepass))
        }),
        ("both that and OIT", |it| _ = it.insert(OrderIndependentTransparencySettings::default())),
        ("OIT", |it| {
            _ = it
                .remove::<(DeferredPrepass, DepthPrepass, NormalPrepass, MotionVectorPrepass, Hdr)>(
                )
        }),
        ("none of those", |it| _ = it.remove::<OrderIndependentTransparencySettings>()),
    ];
    for (what, change) in changes {
        change(&mut stage.app.world_mut().entity_mut(stage.camera));
        let is_deferred = stage.app.world().entity(stage.camera).contains::<DeferredPrepass>();
        for (_, material) in stage.world().resource_mut::<Assets<StandardMaterial>>().iter_mut() {
            material.opaque_render_method = if is_deferred {
                OpaqueRendererMethod::Deferred
            } else {
                OpaqueRendererMethod::Forward
            };
        }
        let shot = stage.shoot();
        expect_gallery(&shot, Vec2::ZERO, 1.0, what);
        shot.expect_within(10, 0.0, 1.7, WHITE);
    }
}

#[test]
fn four_cameras_each_draw_their_own_view_and_layers() {
    let mut stage = Stage::new();
    gallery(&mut stage);
    let own = stage.quad([0.0, 1.7, 0.0], r#"picture: "white", size: 0.4, color: (1, 0, 0)"#);
    stage.set(own, RenderLayers::layer(1));
    let cameras = [stage.camera, stage.add_camera(), stage.add_camera(), stage.add_camera()];
    for (order, camera) in (0..).zip(cameras) {
        let (physical_position, physical_size) =
            (uvec2(order % 2, order / 2) * 64, UVec2::splat(64));
        let viewport = Some(Viewport { physical_position, physical_size, ..default() });
        stage.set(camera, Camera { order: order as isize, viewport, ..default() });
    }
    stage.set(cameras[1], RenderLayers::from_layers(&[0, 1]));
    stage.set(cameras[3], Transform::from_xyz(0.0, 0.6, 10.0));
    let shot = stage.shoot();
    for middle in [vec2(-1.0, 1.0), vec2(1.0, 1.0), vec2(-1.0, -1.0), vec2(1.0, -1.3)] {
        expect_gallery(&shot, middle, 0.5, "four cameras");
    }
    shot.expect(1.0, 1.85, RED).expect(-1.0, 1.85, WHITE);
}

#[test]
fn a_camera_may_draw_to_a_picture_that_another_shows() {
    let mut stage = Stage::new();
    gallery(&mut stage);
    let image = Image::new_target_texture(128, 128, TextureFormat::Rgba8UnormSrgb, None);
    let image = stage.world().resource_mut::<Assets<Image>>().add(image);
    let monitor =
        StandardMaterial { base_color_texture: Some(image.clone()), unlit: true, ..default() };
    stage.prop(Rectangle::from_length(3.0), monitor, Transform::from_xyz(50.0, 0.0, 0.0));
    let inner = stage.add_camera();
    stage.set(inner, (Camera { order: -1, ..default() }, RenderTarget::from(image)));
    expect_gallery(
        &stage.set_camera(Transform::from_xyz(50.0, 0.0, 10.0)).shoot(),
        Vec2::ZERO,
        0.75,
        "a monitor",
    );
}

#[test]
fn effects_play_with_no_camera_and_players_may_go_in_flight() {
    let mut stage = Stage::new();
    stage.app.world_mut().despawn(stage.camera);
    let players = gallery(&mut stage);
    (0..5).for_each(|_| stage.frame(1.0 / 60.0));
    assert_eq!(stage.world().query::<&Particle>().iter(stage.app.world()).len(), 24);
    assert_eq!(stage.drawn_and_draws(), (0, 0));

    stage.camera = stage.add_camera();
    expect_gallery(&stage.shoot(), Vec2::ZERO, 1.0, "a late camera");
    for player in players {
        stage.world().get_mut::<EffectPlayer>(player).unwrap().particles_outlive = false;
        stage.world().despawn(player);
        stage.frame(1.0 / 60.0);
    }
    let shot = stage.shoot();
    assert_eq!(
        (stage.drawn_and_draws(), shot.count(WHITE) + shot.count(BLACK)),
        ((0, 0), 128 * 128)
    );
}

#[test]
fn every_look_is_drawn_under_the_limits_of_webgl2() {
    // Bevy keeps what the first device could do for the whole process, so this needs its own.
    if std::env::var_os("WGPU_SETTINGS_PRIO").is_none() {
        let mut again = Command::new(std::env::current_exe().unwrap());
        again.env("WGPU_SETTINGS_PRIO", "webgl2").arg("under_the_limits_of_webgl2");
        let printed = String::from_utf8(again.output().unwrap().stdout).unwrap();
        return assert!(printed.contains("ok. 1 passed"), "{printed}");
    }
    let mut stage = Stage::new();
    let limits = stage.world().resource::<RenderDevice>().limits();
    assert_eq!(
        (limits.max_storage_buffers_per_shader_stage, limits.max_texture_dimension_2d),
        (0, 2048)
    );
    gallery(&mut stage);
    expect_gallery(&stage.shoot(), Vec2::ZERO, 1.0, "WebGL2's limits");
    let fog = DistanceFog { falloff: FogFalloff::Exponential { density: 0.001 }, ..default() };
    expect_gallery(
        &stage.set_camera((DepthPrepass, Hdr, fog)).shoot(),
        Vec2::ZERO,
        1.0,
        "more on top",
    );
}

#[test]
fn drawing_goes_on_after_the_device_is_lost_and_replaced() {
    let mut stage = Stage::new();
    // Bevy's own would panic at the loss.
    stage.world().resource_mut::<GlobalClusterSettings>().gpu_clustering = None;
    gallery(&mut stage);
    stage.shoot();
    stage.app.insert_resource(RenderErrorHandler(|_, _, _| RenderErrorPolicy::Recover(default())));
    let lost = stage.world().resource::<RenderQueue>().clone();
    stage.world().resource::<RenderDevice>().wgpu_device().destroy();
    // The loss is reported once the GPU is idle. Bevy would panic if it drew before that.
    _ = stage.world().resource::<RenderDevice>().poll(PollType::wait_indefinitely());
    while Arc::ptr_eq(&lost, stage.world().resource::<RenderQueue>()) {
        stage.app.update();
    }
    stage.app.insert_resource(RenderErrorHandler(|error, _, _| panic!("{}", error.description)));
    expect_gallery(&stage.shoot(), Vec2::ZERO, 1.0, "a new device");
}

#[test]
fn every_look_is_drawn_while_the_next_frame_is_simulated() {
    let mut stage = Stage::with(|plugins| plugins.enable::<PipelinedRenderingPlugin>());
    gallery(&mut stage);
    // Each of these changes the sheet, and keeps the decals' buffers changing.
    for lifetime in [0.1, 0.2] {
        let effect = stage.whole_effect(&format!(
            r#"(emitters: [(class: "a", rate: PerSecond(3000), shape: Sphere(1))],
                classes: {{ "a": (lifetime: {lifetime}, look: (decal: (), alpha: 0.001)) }})"#
        ));
        stage.spawn(EffectPlayer::new(effect).at_hit(Vec3::ZERO, Vec3::Z, Surface::DEFAULT));
        expect_gallery(&stage.shoot_after(30), Vec2::ZERO, 1.0, "pipelined rendering");
    }
}
