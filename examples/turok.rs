//! Four weapons from Turok `.kfx` files. The game gives them surfaces, an enemy and water, and hears
//! of the damage.

#[path = "common/captions.rs"]
mod captions;
mod common;
#[path = "common/props.rs"]
mod props;

use bevy::prelude::*;
use bevy_cinder::prelude::*;

use props::Props;

/// Each file, with where it is fired from and at, and the seconds between shots.
const WEAPONS: [(&str, Vec3, Vec3, f32); 4] = [
    ("shotgun", vec3(-2.0, 0.7, 2.2), vec3(-2.9, 1.1, -2.0), 0.45),
    ("grenade", vec3(-3.4, 0.3, 3.2), vec3(-2.3, 1.2, 3.2), 1.4),
    ("rocket", vec3(-5.2, 2.9, -1.0), vec3(5.0, 3.3, -2.5), 0.85),
    ("rifle", vec3(0.9, 1.9, 0.0), vec3(2.9, 0.9, 0.6), 0.3),
];

#[derive(Component)]
struct Trigger(Timer);

#[derive(Component)]
struct Tally;

fn main() -> AppExit {
    common::run(
        App::new()
            .add_plugins((common::default_plugins(), CinderPlugins))
            .add_systems(Startup, (build_range, place_weapons))
            .add_systems(Update, (fire, show_damage, captions::follow)),
    )
}

fn build_range(mut commands: Commands, mut props: Props) {
    let view = Transform::from_xyz(0.0, 2.7, 9.5).looking_at(Vec3::Y * 1.4, Vec3::Y);
    commands.spawn((Camera3d::default(), view));
    commands.spawn(props::sun());
    commands.spawn((Tally, Text::default(), Node { margin: px(12).all(), ..default() }));

    // The name of a surface chooses a block of `onImpact`.
    commands.spawn(ColliderShape::new(InfinitePlane3d::default()));
    let (steel, stone) = (Color::srgb(0.25, 0.3, 0.4), Color::srgb(0.4, 0.36, 0.3));
    for (surface, color, place, size) in [
        ("metal", steel, vec3(-4.3, 1.1, -2.0), vec3(1.7, 2.2, 0.2)),
        ("stone", stone, vec3(-1.6, 1.1, -2.0), vec3(1.7, 2.2, 0.2)),
        ("stone", stone, vec3(5.3, 2.2, -2.5), vec3(0.8, 4.4, 1.6)),
    ] {
        let wall = props.of(Cuboid::from_size(size), color);
        commands.spawn((
            wall,
            ParticleCollider::solid(surface),
            Transform::from_translation(place),
        ));
    }
    commands.spawn((
        ParticleCharacter::default(),
        ParticleCollider::character("flesh_human"),
        props.of(Capsule3d::new(0.38, 1.1), Color::srgb(0.55, 0.48, 0.4)),
        Transform::from_xyz(-2.9, 0.93, -1.7),
    ));
    commands.spawn((
        ParticleCollider::water(),
        props.of(Cuboid::new(3.0, 0.9, 2.0), Color::srgba(0.1, 0.4, 0.8, 0.35)),
        Transform::from_xyz(3.4, 0.451, 0.6),
    ));
}

fn place_weapons(mut commands: Commands, assets: Res<AssetServer>, mut props: Props) {
    for (name, place, target, seconds) in WEAPONS {
        commands.spawn((
            EffectPlayer::new(assets.load(format!("turok/fx/{name}.kfx"))),
            Trigger(Timer::from_seconds(seconds, TimerMode::Repeating)),
            props.of(Cuboid::new(0.1, 0.1, 0.6), Color::srgb(0.5, 0.5, 0.55)),
            // A Turok effect faces along -Z, as a camera does.
            Transform::from_translation(place).looking_at(target, Vec3::Y),
        ));
        commands.spawn(captions::under(place + Vec3::Y * 0.5, &format!("{name}.kfx"), ""));
    }
}

fn fire(time: Res<Time>, mut weapons: Query<(&mut EffectPlayer, &mut Trigger)>) {
    for (mut player, mut trigger) in &mut weapons {
        if trigger.0.tick(time.delta()).just_finished() {
            player.start();
        }
    }
}

fn show_damage(
    mut harms: MessageReader<ParticleDamage>,
    mut total: Local<f32>,
    mut text: Single<&mut Text, With<Tally>>,
) {
    *total += harms.read().map(|harm| harm.amount).sum::<f32>();
    text.0 = format!("{:.0} damage dealt", *total);
}
