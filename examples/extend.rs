//! A component and a modifier of the game's own, which `effects/atom.fx.ron` names.

mod common;

use std::f32::consts::TAU;

use bevy::prelude::*;
use bevy_cinder::{prelude::*, sim::Slots};
use serde::Deserialize;

/// Holds a particle on a circle about its player. The file gives each class its values.
#[derive(Component, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct Orbit {
    /// Metres.
    radius: f32,
    /// Turns a second.
    speed: f32,
    axis: (f32, f32, f32),
    /// Each particle's own progress, which the file need not give.
    #[serde(default)]
    turns: f32,
}

fn main() -> AppExit {
    common::run(
        App::new()
            .add_plugins((common::default_plugins(), CinderPlugins))
            .add_particle_component::<Orbit>("Orbit")
            .add_systems(Startup, setup)
            .add_systems(ParticleUpdate, orbit.in_set(ParticleSystems::Forces)),
    )
}

/// Steers by velocity, so that particles are drawn smoothly and could still collide.
fn orbit(
    mut particles: Query<(&Particle, &Step, &Position, &mut Orbit, &mut Velocity)>,
    slots: Res<Slots>,
) {
    for (particle, step, position, mut orbit, mut velocity) in &mut particles {
        // `Step`, not `Time`: it is shorter for a newborn, and zero when the player is paused.
        if step.0 == 0.0 {
            continue;
        }
        orbit.turns += orbit.speed * step.0;
        let axis = Vec3::from(orbit.axis).normalize_or(Vec3::Y);
        let turn = Quat::from_axis_angle(axis, TAU * (orbit.turns + particle.random(0)));
        let radius = orbit.radius * (0.95 + 0.1 * particle.random(1));
        let place = slots.pose(particle.slot()) * (turn * axis.any_orthonormal_vector() * radius);
        velocity.0 = (place - position.0) * 20.0;
    }
}

fn setup(mut commands: Commands, assets: Res<AssetServer>) {
    let view = Transform::from_xyz(0.0, 2.4, 5.0).looking_at(Vec3::Y * 1.7, Vec3::Y);
    commands.spawn((Camera3d::default(), view));
    let atom = EffectPlayer::new(assets.load("effects/atom.fx.ron"));
    commands.spawn((atom, Transform::from_xyz(0.0, 1.7, 0.0)));
}
