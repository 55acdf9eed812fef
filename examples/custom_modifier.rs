//! A modifier is an ordinary system. This one makes a whirlwind of an effect built in Rust.

mod common;

use bevy::prelude::*;
use bevy_cinder::{
    effect::{
        Blend, Class, ColorValue, EffectDef, Emitter, Facing, Look, Modifier, Rate, Rgba, Shape,
    },
    prelude::*,
};

fn main() -> AppExit {
    common::run(
        App::new()
            .add_plugins((common::default_plugins(), CinderPlugins))
            .add_systems(Startup, setup)
            .add_systems(ParticleUpdate, whirl.in_set(ParticleSystems::Forces)),
    )
}

/// Swings particles around the Y axis, in a funnel that widens with height.
fn whirl(mut particles: Query<(&Step, &Position, &mut Velocity), With<Particle>>) {
    for (step, position, mut velocity) in &mut particles {
        let outward = position.with_y(0.0).normalize_or_zero();
        let stray = position.xz().length() - (0.1 + 0.12 * position.y * position.y);
        // `Step`, not `Time`: it is shorter for a newborn, and zero when the player is paused.
        velocity.0 +=
            (Vec3::Y.cross(outward) * 9.0 - outward * stray * 40.0 + Vec3::Y * 4.5) * step.0;
    }
}

fn setup(mut commands: Commands, mut effects: ResMut<Assets<Effect>>) -> Result {
    let look = Look {
        blend: Blend::Add,
        facing: Facing::Heading,
        size: (0.08..0.2).into(),
        height: Some(0.02.into()),
        color: ColorValue::OverLife(vec![
            (0.0, Rgba([0.3, 0.6, 1.0, 0.0])),
            (0.2, Rgba([0.4, 0.9, 1.0, 0.8])),
            (1.0, Rgba([0.8, 0.3, 1.0, 0.0])),
        ]),
        ..default()
    };
    let mote = Class {
        lifetime: (1.5..2.5).into(),
        modifiers: vec![Modifier::Drag(3.0.into())],
        look: Some(look),
        ..default()
    };
    let source = Emitter {
        rate: Rate::PerSecond(1500.0.into()),
        shape: Shape::Disc(0.8.into()),
        ..Emitter::of("mote")
    };
    let effect = Effect::new(EffectDef::default().with_emitter(source).with_class("mote", mote))?;

    commands.spawn((
        Camera3d::default(),
        Transform::from_xyz(0.0, 2.4, 5.5).looking_at(Vec3::Y * 1.5, Vec3::Y),
    ));
    commands.spawn(EffectPlayer::new(effects.add(effect)));
    Ok(())
}
