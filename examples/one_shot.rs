//! Effects to fire and forget: a turret's shots, and an impact that suits each surface they hit.

mod common;
#[path = "common/props.rs"]
mod props;

use std::time::Duration;

use bevy::{prelude::*, time::common_conditions::on_timer};
use bevy_cinder::prelude::*;

use props::Props;

/// Holding the handles keeps the effects loaded between shots.
#[derive(Resource)]
struct Effects {
    shot: Handle<Effect>,
    impact: Handle<Effect>,
}

#[derive(Component)]
struct Turret;

fn main() -> AppExit {
    let trigger = on_timer(Duration::from_millis(90));
    common::run(
        App::new()
            .add_plugins((common::default_plugins(), CinderPlugins))
            .add_systems(Startup, setup)
            .add_systems(Update, ((aim, fire.run_if(trigger)).chain(), play_impacts, show_totals)),
    )
}

fn setup(mut commands: Commands, assets: Res<AssetServer>, mut props: Props) {
    let view = Transform::from_xyz(2.5, 2.6, 6.0).looking_at(vec3(0.0, 1.1, -1.0), Vec3::Y);
    commands.spawn((Camera3d::default(), view));
    commands.spawn(props::sun());
    commands.spawn((Text::default(), Node { margin: px(12).all(), ..default() }));
    commands.insert_resource(Effects {
        shot: assets.load("effects/shot.fx.ron"),
        impact: assets.load("effects/impact.fx.ron"),
    });

    commands.spawn(ColliderShape::new(InfinitePlane3d::default()));
    for (x, surface, color) in [
        (-2.1, "metal", Color::srgb(0.3, 0.35, 0.45)),
        (0.0, "stone", Color::srgb(0.35, 0.33, 0.3)),
        (2.1, "metal", Color::srgb(0.3, 0.35, 0.45)),
    ] {
        let wall = props.of(Cuboid::new(2.1, 2.6, 0.1), color);
        commands.spawn((wall, ParticleCollider::solid(surface), Transform::from_xyz(x, 1.3, -2.5)));
    }
    let barrel = props.of(Cylinder::new(0.07, 0.7), Color::srgb(0.5, 0.5, 0.55));
    commands.spawn((
        Turret,
        barrel,
        ParticleCollider::solid("metal"),
        Transform::from_xyz(0.0, 1.0, 2.5),
    ));
}

/// An effect aims along +Y.
fn aim(time: Res<Time>, mut turret: Single<&mut Transform, With<Turret>>) {
    let seconds = time.elapsed_secs();
    let target = vec3((seconds * 1.7).sin() * 2.8, 1.4 + (seconds * 4.1).sin() * 0.7, -2.5);
    turret.rotation = Quat::from_rotation_arc(Vec3::Y, (target - turret.translation).normalize());
}

fn fire(
    mut commands: Commands,
    effects: Res<Effects>,
    turret: Single<(Entity, &Transform), With<Turret>>,
) {
    let (turret, transform) = *turret;
    commands.spawn((EffectPlayer::once(effects.shot.clone()).with_shooter(turret), *transform));
}

fn play_impacts(
    mut commands: Commands,
    effects: Res<Effects>,
    mut hits: MessageReader<ParticleHit>,
) {
    for hit in hits.read() {
        let impact = EffectPlayer::once(effects.impact.clone());
        commands.spawn(impact.at_hit(hit.point, hit.normal, hit.surface));
    }
}

fn show_totals(
    players: Query<(), With<EffectPlayer>>,
    mut harms: MessageReader<ParticleDamage>,
    mut dealt: Local<f32>,
    mut text: Single<&mut Text>,
) {
    *dealt += harms.read().map(|harm| harm.amount).sum::<f32>();
    text.0 = format!("{} players alive\n{} damage dealt", players.iter().len(), *dealt);
}
