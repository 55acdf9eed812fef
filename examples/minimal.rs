//! Plays one effect file.

mod common;

use bevy::prelude::*;
use bevy_cinder::prelude::*;

fn main() -> AppExit {
    common::run(
        App::new()
            .add_plugins((common::default_plugins(), CinderPlugins))
            .add_systems(Startup, setup),
    )
}

fn setup(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn((
        Camera3d::default(),
        Transform::from_xyz(0.0, 1.6, 5.0).looking_at(Vec3::Y * 1.2, Vec3::Y),
    ));
    commands.spawn((
        EffectPlayer::new(assets.load("effects/sparks.fx.ron")),
        Transform::from_xyz(0.0, 0.1, 0.0),
    ));
}
