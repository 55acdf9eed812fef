//! Paint that folds over edges, rides on a turning crate, takes shadows, and fades at its limit.

mod common;
#[path = "common/props.rs"]
mod props;

use bevy::prelude::*;
use bevy_cinder::prelude::*;

use props::Props;

#[derive(Component)]
struct Turning;

fn main() -> AppExit {
    common::run(
        App::new()
            .add_plugins((common::default_plugins(), CinderPlugins))
            .add_systems(Startup, setup)
            .add_systems(Update, turn),
    )
}

fn setup(mut commands: Commands, assets: Res<AssetServer>, mut props: Props) {
    let view = Transform::from_xyz(2.6, 3.2, 5.6).looking_at(vec3(0.0, 0.7, -0.6), Vec3::Y);
    commands.spawn((Camera3d::default(), view));
    let sun = commands.spawn(props::sun()).id();
    let light = DirectionalLight { illuminance: 3000.0, shadow_maps_enabled: true, ..default() };
    commands.entity(sun).insert(light);

    // A decal lies on whatever has a `ParticleCollider`.
    let mut solid = |mesh: Mesh, [x, y, z]: [f32; 3]| {
        let prop = props.of(mesh, Color::srgb(0.7, 0.68, 0.64));
        commands.spawn((prop, ParticleCollider::default(), Transform::from_xyz(x, y, z))).id()
    };
    solid(Cuboid::new(7.0, 0.1, 5.0).into(), [0.0, 0.0, 0.0]);
    solid(Cuboid::new(7.0, 2.6, 0.2).into(), [0.0, 1.3, -2.4]);
    solid(Sphere::new(0.7).into(), [2.0, 0.75, -0.6]);
    for (y, z) in [(0.2, -0.5), (0.5, -1.1), (0.8, -1.7)] {
        solid(Cuboid::new(1.8, 0.3, 1.2).into(), [-2.2, y, z]);
    }
    let crate_ = solid(Cuboid::from_length(1.1).into(), [0.0, 0.6, -0.2]);
    commands.entity(crate_).insert(Turning);

    let aim = Quat::from_rotation_arc(Vec3::Y, vec3(0.0, -0.45, -1.0).normalize());
    let gun = Transform::from_xyz(0.0, 3.4, 4.0).with_rotation(aim);
    commands.spawn((EffectPlayer::new(assets.load("effects/paint.fx.ron")), gun));
}

fn turn(time: Res<Time>, mut turning: Single<&mut Transform, With<Turning>>) {
    turning.rotate_y(0.5 * time.delta_secs());
}
