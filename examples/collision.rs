//! Sparks that bounce off still and moving things, stick to a character, and go out in water.

mod common;
#[path = "common/props.rs"]
mod props;

use bevy::prelude::*;
use bevy_cinder::prelude::*;

use props::Props;

#[derive(Component)]
struct Paddle;

#[derive(Component)]
struct Walker;

fn main() -> AppExit {
    common::run(
        App::new()
            .add_plugins((common::default_plugins(), CinderPlugins))
            .add_systems(Startup, setup)
            .add_systems(Update, (animate, count_hits)),
    )
}

fn setup(mut commands: Commands, assets: Res<AssetServer>, mut props: Props) {
    let view = Transform::from_xyz(0.0, 3.4, 8.0).looking_at(Vec3::Y * 1.6, Vec3::Y);
    commands.spawn((Camera3d::default(), view));
    commands.spawn(props::sun());
    commands.spawn((Text::default(), Node { margin: px(12).all(), ..default() }));

    let shower = assets.load("effects/shower.fx.ron");
    for x in [-3.3, -1.0, 1.3, 3.5] {
        commands.spawn((EffectPlayer::new(shower.clone()), Transform::from_xyz(x, 4.2, 0.0)));
    }

    // A collider takes the shape of its mesh, unless it is given another.
    let grey = Color::srgb(0.5, 0.52, 0.58);
    commands
        .spawn((ParticleCollider::solid("stone"), ColliderShape::new(InfinitePlane3d::default())));
    commands.spawn((
        ParticleCollider::solid("stone"),
        props.of(Torus::new(0.3, 0.9), grey),
        Transform::from_xyz(-3.3, 1.2, 0.0).with_rotation(Quat::from_rotation_x(0.9)),
    ));
    commands.spawn((
        Paddle,
        ParticleCollider::solid("metal"),
        props.of(Cuboid::new(1.6, 0.06, 1.0), grey),
        Transform::from_xyz(-1.0, 1.6, 0.0),
    ));
    let body = Capsule3d::new(0.35, 1.0);
    commands.spawn((
        Walker,
        ParticleCollider::character("cloth"),
        ColliderShape::new(body),
        props.of(body, Color::srgb(0.25, 0.4, 0.3)),
        Transform::from_xyz(1.3, 0.85, 0.0),
    ));
    commands.spawn((
        ParticleCollider::water(),
        props.of(Cuboid::new(1.8, 1.0, 1.6), Color::srgba(0.1, 0.4, 0.8, 0.35)),
        Transform::from_xyz(3.5, 0.501, 0.0),
    ));
}

fn animate(
    time: Res<Time>,
    mut paddle: Single<&mut Transform, With<Paddle>>,
    mut walker: Single<&mut Transform, (With<Walker>, Without<Paddle>)>,
) {
    paddle.rotate_z(2.0 * time.delta_secs());
    walker.rotate_y(time.delta_secs());
    walker.translation.z = time.elapsed_secs().sin() * 0.5;
}

fn count_hits(
    mut hits: MessageReader<ParticleHit>,
    mut counts: Local<std::collections::BTreeMap<&'static str, u32>>,
    mut text: Single<&mut Text>,
) {
    hits.read().for_each(|hit| *counts.entry(hit.surface.name()).or_default() += 1);
    text.0 = counts.iter().map(|(surface, count)| format!("{count} hits on {surface}\n")).collect();
}
