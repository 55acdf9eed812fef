//! Fields in an effect file, and fields on entities with layers to choose what they move.

#[path = "common/captions.rs"]
mod captions;
mod common;
#[path = "common/props.rs"]
mod props;

use bevy::prelude::*;
use bevy_cinder::prelude::*;

use props::Props;

const AMBER: Color = Color::srgb(1.0, 0.6, 0.2);
const ICE: Color = Color::srgb(0.3, 0.7, 1.0);
const AMBER_LAYER: Layers = Layers::only(1);
const ICE_LAYER: Layers = Layers::only(2);

/// Circles about this point.
#[derive(Component)]
struct Circling(Vec3);

fn main() -> AppExit {
    common::run(
        App::new()
            .add_plugins((common::default_plugins(), CinderPlugins))
            .add_systems(Startup, setup)
            .add_systems(Update, (circle, captions::follow)),
    )
}

fn setup(mut commands: Commands, assets: Res<AssetServer>, mut props: Props) {
    let view = Transform::from_xyz(0.0, 2.6, 9.0).looking_at(Vec3::Y * 1.6, Vec3::Y);
    commands.spawn((Camera3d::default(), view));
    commands.spawn(props::sun());

    for (x, path, title) in [
        (-4.4, "effects/whirlwind.fx.ron", "Vortex"),
        (-1.5, "effects/incense.fx.ron", "Curl noise"),
    ] {
        let player = EffectPlayer::new(assets.load(path)).with_prewarm(4.0);
        commands.spawn((player, Transform::from_xyz(x, 0.0, 0.0)));
        commands.spawn(captions::under(Vec3::X * x, title, path));
    }

    // Two streams of one effect rise from one place, each on a layer of its own.
    let source = Vec3::X * 2.4;
    for (tint, layer) in [(AMBER, AMBER_LAYER), (ICE, ICE_LAYER)] {
        let stream = EffectPlayer::new(assets.load("effects/motes.fx.ron"));
        commands.spawn((
            stream.with_tint(tint).with_layers(layer),
            Transform::from_translation(source),
        ));
    }
    commands.spawn(captions::under(source, "Fields on entities", "each moves its own colour"));

    let pull = Field::new(FieldKind::Attractor, 14.0).within(2.5).attenuated(1.0);
    commands.spawn((
        ParticleField::new(pull).on(AMBER_LAYER),
        Circling(source + vec3(-0.5, 2.6, 0.0)),
        props.of(Sphere::new(0.12), AMBER),
    ));

    let fan = FieldKind::Air {
        friction: 0.15.into(),
        inherit_velocity: 0.0.into(),
        spread: Some(20.0.into()),
        component_only: false,
    };
    commands.spawn((
        ParticleField::new(Field::new(fan, 3.0).within(5.0)).on(ICE_LAYER),
        Transform::from_translation(source + vec3(-1.6, 0.7, 0.0))
            .with_rotation(Quat::from_rotation_z(-1.25)),
        props.of(ConicalFrustum { radius_top: 0.2, radius_bottom: 0.1, height: 0.25 }, ICE),
    ));
}

fn circle(time: Res<Time>, mut movers: Query<(&Circling, &mut Transform)>) {
    for (Circling(centre), mut transform) in &mut movers {
        transform.translation = centre + Vec2::from_angle(time.elapsed_secs()).extend(0.0) * 0.5;
    }
}
