use bevy::prelude::*;
use bevy_firework::{
    core::{
        EmissionPacing, EmissionSettings, ParticleSettings, ParticleSpawner, ParticleSpawnerData,
    },
    curve::FireworkGradient,
    plugin::ParticleSystemPlugin,
};
use bevy_utilitarian::prelude::{RandF32, RandVec3};

use crate::scene::{CONE_DEGREES, DRAG, GRAVITY, LIFETIME, SIZE, Scene};

pub fn add_to(app: &mut App, scene: &Scene) {
    let world = app.add_plugins(ParticleSystemPlugin::default()).world_mut();
    let spawners: Vec<_> = (scene.variants())
        .map(|variant| ParticleSpawner {
            particle_settings: vec![ParticleSettings {
                lifetime: RandF32 { min: LIFETIME.start, max: LIFETIME.end },
                initial_scale: RandF32 { min: SIZE, max: SIZE },
                acceleration: Vec3::NEG_Y * GRAVITY,
                linear_drag: DRAG,
                base_color: FireworkGradient::uneven_samples(
                    variant.colors.map(|(place, color)| (place, color.into())),
                ),
                ..default()
            }],
            emission_settings: vec![EmissionSettings {
                emission_pacing: EmissionPacing::rate(scene.particles_each as f32),
                initial_velocity: RandVec3 {
                    magnitude: RandF32 { min: variant.speed.start, max: variant.speed.end },
                    direction: Vec3::Y,
                    spread: CONE_DEGREES.to_radians(),
                },
                ..default()
            }],
            ..default()
        })
        .collect();
    for (effect, transform) in scene.placements() {
        world.spawn((spawners[effect].clone(), transform));
    }
}

pub fn alive(world: &mut World) -> usize {
    world
        .query::<&ParticleSpawnerData>()
        .iter(world)
        .flat_map(|spawner| &spawner.particles)
        .map(Vec::len)
        .sum()
}
