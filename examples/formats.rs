//! One effect of each format, side by side. Save any of their files to see it change.

#[path = "common/captions.rs"]
mod captions;
mod common;

use bevy::prelude::*;
use bevy_cinder::prelude::*;

const EFFECTS: [(&str, &str); 4] = [
    ("RON", "effects/campfire.fx.ron"),
    ("Oni", "oni/BINA3RAPwisp.xml"),
    ("Turok", "turok/fx/geyser.kfx"),
    ("WarBirds III", "warbirds/EFFECTS.EF3#wreck"),
];

/// Metres between effects.
const SPACING: f32 = 2.4;

fn main() -> AppExit {
    common::run(
        App::new()
            .add_plugins((common::default_plugins(), CinderPlugins))
            .add_systems(Startup, setup)
            .add_systems(Update, (replay, captions::follow)),
    )
}

fn setup(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn((
        Camera3d::default(),
        Transform::from_xyz(0.0, 2.0, 7.0).looking_at(Vec3::Y * 1.3, Vec3::Y),
    ));
    // WarBirds' smoke takes the scene's light.
    commands.spawn((
        DirectionalLight { illuminance: 3000.0, ..default() },
        Transform::default().looking_to(vec3(0.5, -1.0, -0.7), Vec3::Y),
    ));
    for (index, (format, path)) in EFFECTS.into_iter().enumerate() {
        let place = Vec3::new((index as f32 - 1.5) * SPACING, 0.3, 0.0);
        commands.spawn((EffectPlayer::new(assets.load(path)), Transform::from_translation(place)));
        commands.spawn(captions::under(place, format, path));
    }
}

/// A Turok effect plays once, so start it again when it ends.
fn replay(mut finished: MessageReader<EffectFinished>, mut players: Query<&mut EffectPlayer>) {
    for finished in finished.read() {
        if let Ok(mut player) = players.get_mut(finished.player) {
            player.start();
        }
    }
}
