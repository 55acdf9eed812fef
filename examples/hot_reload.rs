//! Edit an effect while it plays. A broken save is shown on screen, and the last good one plays on.

mod common;

use bevy::{
    asset::{AssetLoadError, AssetLoadFailedEvent},
    prelude::*,
};
use bevy_cinder::{effect::Diagnostic, prelude::*};

const PATH: &str = "effects/campfire.fx.ron";

#[derive(Component)]
struct Status;

fn main() -> AppExit {
    // Bevy's `file_watcher` feature is all that hot reloading needs.
    common::run(
        App::new()
            .add_plugins((common::default_plugins(), CinderPlugins))
            .add_systems(Startup, setup)
            .add_systems(Update, show_status),
    )
}

fn setup(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn((
        Camera3d::default(),
        Transform::from_xyz(0.0, 1.6, 4.5).looking_at(Vec3::Y * 1.2, Vec3::Y),
    ));
    commands.spawn((EffectPlayer::new(assets.load(PATH)), Transform::from_xyz(0.0, 0.1, 0.0)));
    commands.spawn((
        Text::new(format!("Edit and save assets/{PATH}, or a file that it names.\n\n")),
        Node { margin: UiRect::all(px(16)), ..default() },
        children![(Status, TextSpan::default(), TextFont::from_font_size(15.0))],
    ));
}

fn show_status(
    mut changes: MessageReader<AssetEvent<Effect>>,
    mut failures: MessageReader<AssetLoadFailedEvent<Effect>>,
    status: Single<(&mut TextSpan, &mut TextColor), With<Status>>,
    time: Res<Time>,
) {
    let (mut text, mut color) = status.into_inner();
    if changes
        .read()
        .filter(|change| matches!(change, AssetEvent::Added { .. } | AssetEvent::Modified { .. }))
        .count()
        > 0
    {
        (text.0, color.0) =
            (format!("Loaded at {:.1} s", time.elapsed_secs()), Color::srgb(0.5, 0.9, 0.5));
    }
    if let Some(failure) = failures.read().last() {
        let diagnostic = match &failure.error {
            AssetLoadError::AssetLoaderError(failure) => {
                failure.error().downcast_ref::<Diagnostic>()
            }
            _ => None,
        };
        text.0 = diagnostic.map_or_else(|| failure.error.to_string(), Diagnostic::to_string);
        color.0 = Color::srgb(1.0, 0.5, 0.4);
    }
}
