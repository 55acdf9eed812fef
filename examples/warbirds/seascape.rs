//! The scenery: sea and sky by day and by night, two ships and an aircraft.

use std::f32::consts::FRAC_PI_2;

use bevy::{
    core_pipeline::tonemapping::Tonemapping, input::common_conditions::input_just_pressed,
    post_process::bloom::Bloom, prelude::*,
};
use clap::Parser;

use crate::common::Arguments;

/// Where the burning ship's deck is.
pub const WRECK: Vec3 = vec3(-32.0, 2.0, 0.0);
const ESCORT: Vec3 = vec3(30.0, 1.0, 32.0);

#[derive(Component)]
pub struct Aircraft;

/// A barrel that reaches this many metres along +Y.
#[derive(Component)]
pub struct Gun {
    pub length: f32,
}

#[derive(Resource)]
struct Night(bool);

pub fn plugin(app: &mut App) {
    let toggle = |mut night: ResMut<Night>| night.0 ^= true;
    app.insert_resource(Night(Arguments::parse().night)).add_systems(Startup, setup).add_systems(
        Update,
        (
            fly,
            toggle.run_if(input_just_pressed(KeyCode::KeyN)),
            light.run_if(resource_changed::<Night>),
        ),
    );
}

fn setup(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let view = Transform::from_xyz(0.0, 11.0, 92.0).looking_at(Vec3::Y * 23.0, Vec3::Y);
    let haze = DistanceFog { falloff: FogFalloff::Exponential { density: 0.0012 }, ..default() };
    commands.spawn((Camera3d::default(), view, haze, Bloom::NATURAL, Tonemapping::AcesFitted));
    let sun = Transform::default().looking_to(vec3(-0.6, -0.8, -0.5), Vec3::Y);
    commands.spawn((DirectionalLight::default(), sun));
    let blaze =
        PointLight { color: Color::srgb(1.0, 0.5, 0.15), intensity: 3e7, range: 90.0, ..default() };
    commands.spawn((blaze, Transform::from_translation(WRECK + vec3(0.0, 6.0, 4.0))));
    commands.spawn((Text::new("N: day or night"), Node { margin: px(12).all(), ..default() }));

    let water = StandardMaterial {
        perceptual_roughness: 0.45,
        reflectance: 0.25,
        ..Color::srgb(0.07, 0.24, 0.36).into()
    };
    commands.spawn((
        Mesh3d(meshes.add(Plane3d::new(Vec3::Y, Vec2::splat(9000.0)))),
        MeshMaterial3d(materials.add(water)),
        Transform::from_xyz(0.0, 0.1, 0.0),
    ));

    let mut ship = |place: Transform, paint: Color| {
        commands.spawn((Mesh3d(meshes.add(ship())), MeshMaterial3d(materials.add(paint)), place));
    };
    let listing = Quat::from_euler(EulerRot::YXZ, 0.25, 0.2, 0.09);
    ship(
        Transform::from_translation(WRECK - Vec3::Y * 1.5).with_rotation(listing),
        Color::srgb(0.2, 0.18, 0.17),
    );
    ship(
        Transform::from_translation(ESCORT).with_scale(Vec3::splat(0.7)),
        Color::srgb(0.42, 0.45, 0.48),
    );

    let steel = MeshMaterial3d(materials.add(Color::srgb(0.25, 0.28, 0.25)));
    let barrel =
        Mesh3d(meshes.add(Mesh::from(Cylinder::new(0.2, 2.6)).translated_by(Vec3::Y * 1.3)));
    for along in [-7.5, 7.0] {
        let mount = Transform::from_translation(ESCORT + vec3(along, 1.2, 0.0));
        commands.spawn((Gun { length: 2.6 }, barrel.clone(), steel.clone(), mount));
    }
    commands.spawn((Aircraft, Mesh3d(meshes.add(aircraft())), steel));
}

fn block(size: [f32; 3], place: [f32; 3]) -> Mesh {
    Mesh::from(Cuboid::from_size(size.into())).translated_by(place.into())
}

fn joined(mut whole: Mesh, parts: impl IntoIterator<Item = Mesh>) -> Mesh {
    parts.into_iter().for_each(|part| whole.merge(&part).expect("all are Bevy's own shapes"));
    whole
}

fn ship() -> Mesh {
    let side = [(-15.0, -2.0), (17.0, -2.0), (18.0, 1.6), (-19.0, 2.2)].map(Vec2::from);
    let hull = Extrusion::new(ConvexPolygon::new_unchecked(side), 6.0);
    let funnel = Mesh::from(Cylinder::new(1.0, 5.0)).translated_by(vec3(3.0, 5.0, 0.0));
    let bridge = block([4.0, 2.4, 3.6], [-3.0, 5.0, 0.0]);
    let mast = block([0.25, 7.0, 0.25], [-2.0, 9.0, 0.0]);
    joined(hull.into(), [block([13.0, 2.4, 4.4], [0.0, 2.8, 0.0]), bridge, funnel, mast])
}

/// It points along -Z.
fn aircraft() -> Mesh {
    let body = Mesh::from(Capsule3d::new(0.65, 8.0)).rotated_by(Quat::from_rotation_x(FRAC_PI_2));
    let wing = block([13.0, 0.25, 2.2], [0.0, 0.0, -1.2]);
    let tail = block([4.4, 0.2, 1.1], [0.0, 0.2, 3.9]);
    joined(body, [wing, tail, block([0.2, 1.7, 1.1], [0.0, 1.1, 3.9])])
}

pub fn fly(time: Res<Time>, mut aircraft: Single<&mut Transform, With<Aircraft>>) {
    let (sin, cos) = (time.elapsed_secs() * 0.5 - 2.2).sin_cos();
    let (out, ahead) = (vec3(sin, 0.0, cos), vec3(cos, 0.0, -sin));
    let place = Transform::from_translation(vec3(12.0, 44.0, -30.0) + out * 38.0);
    **aircraft = place.looking_to(ahead, Vec3::Y - out * 0.7);
}

fn light(
    night: Res<Night>,
    mut sky: ResMut<ClearColor>,
    mut ambient: ResMut<GlobalAmbientLight>,
    mut sun: Single<&mut DirectionalLight>,
    mut haze: Single<&mut DistanceFog>,
) {
    (sky.0, sun.color, sun.illuminance, ambient.brightness) = match night.0 {
        true => (Color::srgb(0.08, 0.11, 0.2), Color::srgb(0.6, 0.72, 1.0), 330.0, 15.0),
        false => (Color::srgb(0.52, 0.72, 0.98), Color::srgb(1.0, 0.96, 0.9), 4200.0, 450.0),
    };
    haze.color = sky.0;
}
