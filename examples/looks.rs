//! A gallery of looks. Save any of their files to see it change.

#[path = "common/captions.rs"]
mod captions;
mod common;
#[path = "common/props.rs"]
mod props;

use bevy::{core_pipeline::prepass::DepthPrepass, post_process::bloom::Bloom, prelude::*};
use bevy_cinder::prelude::*;

use props::Props;

/// A file of `effects/looks`, and what it shows.
const LOOKS: [(&str, &str); 12] = [
    ("fire", "flipbook, bloom, a light"),
    ("smoke", "lit, with soft edges"),
    ("streaks", "stretched by speed"),
    ("trails", "a ribbon on each spark"),
    ("tube", "a cross-section"),
    ("meshes", "instanced and lit"),
    ("beams", "beams and flat rings"),
    ("rain", "lines and decals"),
    ("leaves", "cut out and tumbling"),
    ("fireflies", "each carries a light"),
    ("flare", "fades when hidden"),
    ("shader", "your own WGSL"),
];
const COLUMNS: usize = 6;
/// Metres from one plinth to the next, across and up.
const SPACING: Vec2 = vec2(2.3, 3.7);

fn main() -> AppExit {
    common::run(
        App::new()
            .add_plugins((common::default_plugins(), CinderPlugins))
            .add_systems(Startup, setup)
            .add_systems(Update, captions::follow),
    )
}

fn setup(mut commands: Commands, assets: Res<AssetServer>, mut props: Props) {
    let view = Transform::from_xyz(0.0, 11.0, 26.0).looking_at(Vec3::Y * 3.3, Vec3::Y);
    let lens = Projection::from(PerspectiveProjection { fov: 0.29, ..default() });
    // Soft edges need the prepass.
    commands.spawn((Camera3d::default(), view, lens, Bloom::NATURAL, DepthPrepass));
    commands.spawn(props::sun());

    let plinth = props.of(Cylinder::new(0.95, 0.08), Color::srgb(0.36, 0.36, 0.4));
    for (index, (name, detail)) in LOOKS.into_iter().enumerate() {
        let cell = vec2((index % COLUMNS) as f32 - 2.5, 1.1 - (index / COLUMNS) as f32);
        let place = (cell * SPACING).extend(0.0);
        let effect = assets.load(format!("effects/looks/{name}.fx.ron"));
        commands.spawn((EffectPlayer::new(effect), Transform::from_translation(place)));
        let below = Transform::from_translation(place - Vec3::Y * 0.05);
        commands.spawn((plinth.clone(), ParticleCollider::default(), below));
        commands.spawn(captions::under(place + Vec3::Y * 0.42, name, detail));
    }
}
