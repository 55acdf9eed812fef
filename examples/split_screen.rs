//! Four cameras on one scene. Each sorts for itself, and the last has an effect on its own layer.

mod common;
#[path = "common/props.rs"]
mod props;

use bevy::{
    camera::{ScalingMode, Viewport, visibility::RenderLayers},
    prelude::*,
};
use bevy_cinder::prelude::*;

use props::Props;

fn main() -> AppExit {
    common::run(
        App::new()
            .add_plugins((common::default_plugins(), CinderPlugins))
            .add_systems(Startup, setup)
            .add_systems(Update, share_the_screen),
    )
}

fn setup(mut commands: Commands, assets: Res<AssetServer>, mut props: Props) {
    let mut camera = |order, [x, y, z]: [f32; 3]| {
        let view = Transform::from_xyz(x, y, z).looking_at(Vec3::Y * 1.1, Vec3::Y);
        commands.spawn((Camera3d::default(), Camera { order, ..default() }, view)).id()
    };
    let places = [[1.0, 1.6, 5.0], [-2.0, 1.6, -5.0], [4.0, 5.0, 4.0], [5.0, 1.2, 1.5]];
    let [_, foggy, flat, private] = [0, 1, 2, 3].map(|order| camera(order, places[order as usize]));
    let falloff = FogFalloff::Exponential { density: 0.12 };
    commands.entity(foggy).insert(DistanceFog {
        color: Color::srgb(0.05, 0.06, 0.09),
        falloff,
        ..default()
    });
    let scaling_mode = ScalingMode::FixedVertical { viewport_height: 4.0 };
    let lens = OrthographicProjection { scaling_mode, ..OrthographicProjection::default_3d() };
    commands.entity(flat).insert(Projection::from(lens));
    commands.entity(private).insert(RenderLayers::from_layers(&[0, 1]));

    commands.spawn(props::sun());
    commands.spawn(props.of(Cylinder::new(2.6, 0.02), Color::srgb(0.3, 0.3, 0.32)));
    let glass = props.of(Cuboid::new(2.0, 1.8, 0.02), Color::srgba(0.3, 0.7, 1.0, 0.3));
    commands.spawn((glass, Transform::from_xyz(0.0, 0.9, 0.0)));
    let mut play = |name: &str, [x, y, z]: [f32; 3]| {
        let effect = assets.load(format!("effects/{name}.fx.ron"));
        commands.spawn((EffectPlayer::new(effect), Transform::from_xyz(x, y, z))).id()
    };
    play("campfire", [-0.6, 0.0, -1.0]);
    play("looks/smoke", [0.7, 0.0, 1.0]);
    let secret = play("looks/trails", [1.4, 0.0, -1.4]);
    commands.entity(secret).insert(RenderLayers::layer(1));
}

fn share_the_screen(mut cameras: Query<&mut Camera>) {
    for mut camera in &mut cameras {
        let Some(physical_size) = camera.physical_target_size().map(|size| size / 2) else {
            continue;
        };
        let physical_position =
            uvec2(camera.order as u32 % 2, camera.order as u32 / 2) * physical_size;
        camera.viewport = Some(Viewport { physical_position, physical_size, ..default() });
    }
}
