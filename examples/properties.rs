//! A turret shoots machines, which smoke as their health falls, and a fountain heals them. What a hit
//! does and how it all looks is in `assets/properties`: save a file there to see it change.

#[path = "common/captions.rs"]
mod captions;
mod common;
#[path = "common/props.rs"]
mod props;

use bevy::{post_process::bloom::Bloom, prelude::*};
use bevy_cinder::{prelude::*, properties::PropertyRng};

use props::Props;

/// The set, the place and the first health of each machine.
const MACHINES: [(&str, Vec3, i32); 3] = [
    ("machine", vec3(-2.9, 0.0, -1.0), 90),
    ("armoured", vec3(-0.2, 0.0, -1.7), 135),
    ("machine", vec3(2.5, 0.0, -1.0), 10),
];
const TURRET: Vec3 = vec3(-5.0, 0.75, 2.6);
const FOUNTAIN: Vec3 = vec3(4.6, 0.0, 2.4);
/// Seconds between shots, and that the turret and the fountain give to each machine.
const RELOAD: f32 = 0.22;
const TURN: f32 = 2.6;

#[derive(Component)]
struct Machine;

#[derive(Component)]
struct Turret;

#[derive(Component)]
struct Fountain;

/// Text that shows the properties of an entity.
#[derive(Component)]
struct Readout(Entity, fn(&Properties) -> Option<String>);

fn main() -> AppExit {
    common::run(
        App::new()
            .add_plugins((common::default_plugins(), CinderPlugins))
            .insert_resource(PropertyRng::seeded(3))
            .add_systems(Startup, (load_rules, build_yard))
            .add_systems(Update, (shoot, heal, show_properties, captions::follow)),
    )
}

fn load_rules(assets: Res<AssetServer>, mut files: ResMut<PropertyFiles>) {
    for name in ["turret", "machine", "fountain"] {
        files.add(assets.load(format!("properties/{name}.xml")));
    }
}

/// The game only asks. The rules fire the gun, and answer its hits.
fn shoot(
    time: Res<Time>,
    turret: Single<(Entity, &mut Transform), With<Turret>>,
    mut commands: Commands,
) {
    let (turret, mut place) = turret.into_inner();
    let (_, machine, _) = MACHINES[(time.elapsed_secs() / TURN) as usize % MACHINES.len()];
    let aim = place.looking_at(machine + Vec3::Y * 0.7, Vec3::Y).rotation;
    place.rotation.smooth_nudge(&aim, 12.0, time.delta_secs());
    if comes_round(&time, RELOAD, 0.0) {
        commands.interact("fire", turret, turret);
    }
}

fn heal(
    time: Res<Time>,
    machines: Query<(Entity, &Properties), With<Machine>>,
    fountain: Single<Entity, With<Fountain>>,
    mut commands: Commands,
) {
    if comes_round(&time, TURN, 0.4)
        && let Some((weakest, _)) = machines.iter().min_by_key(|(_, it)| it.int("health"))
    {
        commands.interact("heal", weakest, *fountain);
    }
}

/// Whether this frame passes `first` seconds, or a whole number of `periods` from then.
fn comes_round(time: &Time, period: f32, first: f32) -> bool {
    let round = |seconds: f32| ((seconds - first) / period).floor();
    round(time.elapsed_secs()) > round(time.elapsed_secs() - time.delta_secs())
}

fn show_properties(
    mut readouts: Query<(&Readout, &mut Text)>,
    instances: Query<&Properties, Changed<Properties>>,
) {
    for (Readout(entity, describe), mut text) in &mut readouts {
        if let Some(description) = instances.get(*entity).ok().and_then(describe) {
            text.0 = description;
        }
    }
}

fn build_yard(mut commands: Commands, mut props: Props) {
    let view = Transform::from_xyz(0.0, 6.5, 18.0).looking_at(Vec3::Y * 1.45, Vec3::Y);
    let lens = Projection::from(PerspectiveProjection { fov: 0.42, ..default() });
    commands.spawn((Camera3d::default(), view, lens, Bloom::NATURAL));
    commands.spawn(props::sun());
    let lamp = SpotLight {
        intensity: 6e6,
        range: 30.0,
        inner_angle: 0.3,
        outer_angle: 0.7,
        shadow_maps_enabled: true,
        color: Color::srgb(1.0, 0.9, 0.75),
        ..default()
    };
    commands.spawn((lamp, Transform::from_xyz(-4.0, 9.0, 6.0).looking_at(Vec3::ZERO, Vec3::Y)));
    let (iron, brass) = (Color::srgb(0.3, 0.32, 0.37), Color::srgb(0.75, 0.55, 0.22));
    let stone = Color::srgb(0.5, 0.5, 0.54);
    let at = Transform::from_xyz;
    commands.spawn(ColliderShape::new(InfinitePlane3d::default()));
    let yard = Cylinder::new(6.7, 0.01).mesh().resolution(96);
    commands.spawn(props.of(yard, Color::srgb(0.2, 0.21, 0.25)));

    let facing = |place: Transform| place.with_rotation(Quat::from_rotation_arc(Vec3::Y, Vec3::Z));
    for (set, place, health) in MACHINES {
        let paint = if set == "armoured" {
            Color::srgb(0.3, 0.42, 0.6)
        } else {
            Color::srgb(0.65, 0.3, 0.2)
        };
        let body = props.of(Cuboid::new(1.4, 1.05, 1.0), paint);
        let parts = children![
            (body, ParticleCollider::solid("metal"), at(0.0, 0.72, 0.0)),
            (props.of(Cuboid::new(1.6, 0.2, 1.2), iron), at(0.0, 0.1, 0.0)),
            (props.of(Cuboid::new(1.5, 0.08, 1.1), iron), at(0.0, 1.28, 0.0)),
            (props.of(Cylinder::new(0.14, 0.55), iron), at(0.3, 1.58, -0.1)),
            (props.of(Torus::new(0.11, 0.19), brass), at(0.3, 1.85, -0.1)),
            (props.of(Sphere::new(0.25), brass), at(-0.35, 1.32, 0.0)),
            (props.of(Torus::new(0.24, 0.33), brass), facing(at(-0.25, 0.72, 0.52))),
            (props.of(Cylinder::new(0.25, 0.04), iron), facing(at(-0.25, 0.72, 0.5))),
            (props.of(Cuboid::new(0.28, 0.55, 0.04), iron), at(0.42, 0.72, 0.5)),
        ];
        let instance = Properties::new(set).with("health", health);
        let machine = commands.spawn((Machine, instance, placed(place), parts)).id();
        let readout = Readout(machine, |it| {
            Some(format!("{} {} / {}", it.get("name")?, it.get("health")?, it.get("maxHealth")?))
        });
        commands.spawn((captions::under(place + Vec3::Y * 0.4, "", set), readout));
    }

    let parts = children![
        props.of(Sphere::new(0.36), iron),
        (props.of(Cylinder::new(0.09, 0.9), stone), facing(at(0.0, 0.0, -0.55))),
        (props.of(Torus::new(0.07, 0.15), brass), facing(at(0.0, 0.0, -0.95))),
    ];
    let turret = commands.spawn((Turret, Properties::new("turret"), placed(TURRET), parts)).id();
    let stand = ConicalFrustum { radius_top: 0.2, radius_bottom: 0.55, height: 0.55 };
    commands.spawn((props.of(stand, brass), placed(TURRET.with_y(0.275))));
    let readout = Readout(turret, |it| Some(format!("{} hits", it.get("hits")?)));
    commands.spawn((captions::under(TURRET.with_y(0.4), "", "turret"), readout));

    let parts = children![
        (props.of(Torus::new(0.95, 1.2), stone), at(0.0, 0.3, 0.0)),
        (props.of(Cylinder::new(1.12, 0.28), stone), at(0.0, 0.14, 0.0)),
        (props.of(Cylinder::new(1.0, 0.02), Color::srgb(0.03, 0.25, 0.4)), at(0.0, 0.29, 0.0)),
        (props.of(Cone::new(0.22, 0.8), brass), at(0.0, 0.65, 0.0)),
    ];
    let fountain =
        commands.spawn((Fountain, Properties::new("fountain"), placed(FOUNTAIN), parts)).id();
    let readout = Readout(fountain, |it| Some(format!("{} health given", it.get("given")?)));
    commands.spawn((captions::under(FOUNTAIN + Vec3::Y * 0.1, "", "fountain"), readout));
}

fn placed(place: Vec3) -> impl Bundle {
    (Transform::from_translation(place), Visibility::default())
}
