//! Four Oni classes: a homing rocket, bullets that pass through glass and mark the wall behind it, a
//! door light, and a poster. The marks come from `assets/oni/impacts.ron`, with no code here.

#[path = "common/captions.rs"]
mod captions;
mod common;
#[path = "common/props.rs"]
mod props;

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use bevy_cinder::{effect::Event as ParticleEvent, prelude::*};

use props::Props;

/// The Z of the wall's face.
const WALL: f32 = -2.0;
/// Seconds for which the door is locked, and then open.
const DOOR_SPELL: f32 = 1.5;

#[derive(Component)]
struct Trigger(Timer);

fn main() -> AppExit {
    common::run(
        App::new()
            .add_plugins((common::default_plugins(), CinderPlugins))
            .add_systems(Startup, (build_yard, place_classes))
            .add_systems(Update, (fire, switch_door, fly_drone, captions::follow)),
    )
}

fn build_yard(mut commands: Commands, mut props: Props) {
    let view = Transform::from_xyz(0.0, 2.6, 8.5).looking_at(Vec3::Y * 1.9, Vec3::Y);
    commands.spawn((Camera3d::default(), view));
    commands.spawn(props::sun());
    commands.spawn(ColliderShape::new(InfinitePlane3d::default()));
    commands.spawn((
        ParticleCollider::solid("stone"),
        props.of(Cuboid::new(12.0, 3.0, 0.4), Color::srgb(0.36, 0.36, 0.38)),
        Transform::from_xyz(0.0, 1.5, WALL - 0.2),
    ));
    commands.spawn((
        props.of(Cuboid::new(1.2, 2.1, 0.1), Color::srgb(0.16, 0.2, 0.28)),
        Transform::from_xyz(1.6, 1.05, WALL),
    ));
    commands.spawn((
        ParticleCollider::glass(),
        props.of(Cuboid::new(1.6, 2.2, 0.03), Color::srgba(0.4, 0.7, 0.9, 0.25)),
        Transform::from_xyz(-2.8, 1.1, 0.8).with_rotation(Quat::from_rotation_y(-0.4)),
    ));
    // The rocket's attractor looks for characters.
    commands.spawn((
        ParticleCharacter::default(),
        ParticleCollider::character("metal"),
        props.of(Sphere::new(0.3), Color::srgb(0.8, 0.25, 0.2)),
    ));
}

fn place_classes(mut commands: Commands, assets: Res<AssetServer>, mut props: Props) {
    let class = |name| EffectPlayer::new(assets.load(format!("oni/BINA3RAP{name}.xml")));
    for (name, place, way, seconds) in [
        ("rifle", vec3(-3.6, 1.2, 2.6), vec3(0.45, 0.05, -1.0), 0.15),
        ("launcher", vec3(3.9, 0.5, 2.2), vec3(0.2, 1.0, -0.3), 1.0),
    ] {
        commands.spawn((
            class(name),
            Trigger(Timer::from_seconds(seconds, TimerMode::Repeating)),
            props.of(Cylinder::new(0.07, 0.7), Color::srgb(0.5, 0.5, 0.55)),
            // An Oni class faces along +Y.
            Transform::from_translation(place)
                .with_rotation(Quat::from_rotation_arc(Vec3::Y, way.normalize())),
        ));
        commands.spawn(captions::under(place.with_y(0.7), name, "Pulse"));
    }

    let over_door = Transform::from_xyz(1.6, 2.45, WALL + 0.2);
    commands.spawn((class("door_light").waiting(), EffectTag::new("door"), over_door));
    commands.spawn(captions::under(vec3(1.6, 0.6, WALL), "door_light", "Start and Stop"));

    // A decal looks for a surface along its -Y.
    let poster = class("poster").with_parameter("scale_x", 1.2).with_parameter("scale_y", 1.5);
    let facing_out = Quat::from_rotation_x(FRAC_PI_2);
    commands.spawn((poster, Transform::from_xyz(3.9, 1.6, WALL + 0.5).with_rotation(facing_out)));
    commands.spawn(captions::under(vec3(3.9, 0.6, WALL), "poster", "A placed decal"));
}

fn fire(time: Res<Time>, mut weapons: Query<(&mut EffectPlayer, &mut Trigger)>) {
    for (mut player, mut trigger) in &mut weapons {
        if trigger.0.tick(time.delta()).just_finished() {
            player.send("Pulse");
        }
    }
}

fn switch_door(
    time: Res<Time>,
    mut was_open: Local<bool>,
    mut signals: MessageWriter<EffectSignal>,
) {
    let is_open = time.elapsed_secs() % (2.0 * DOOR_SPELL) > DOOR_SPELL;
    if std::mem::replace(&mut *was_open, is_open) != is_open {
        let event = if is_open { ParticleEvent::Start } else { ParticleEvent::Stop };
        signals.write(EffectSignal::to_tagged("door", event));
    }
}

fn fly_drone(time: Res<Time>, mut drone: Single<&mut Transform, With<ParticleCharacter>>) {
    let (sin, cos) = time.elapsed_secs().sin_cos();
    drone.translation = vec3(-1.0 + 1.5 * cos, 4.2 + 0.3 * sin, -0.5);
}
