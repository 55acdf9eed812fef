use bevy::prelude::*;
use bevy_cinder::{
    effect::{Class, ColorValue, Direction, EffectDef, Emitter, Look, Modifier, Rate, Rgba},
    prelude::*,
    render::DrawStats,
};

use crate::scene::{CONE_DEGREES, DRAG, GRAVITY, LIFETIME, SIZE, Scene};

pub fn add_to(app: &mut App, scene: &Scene, sorted: bool, decorative: bool) -> Result {
    let world = app.add_plugins(CinderPlugins).world_mut();
    let mut effects = Vec::new();
    for variant in scene.variants() {
        let keys = variant.colors.map(|(place, color)| (place, Rgba(color.to_f32_array())));
        let class = Class {
            lifetime: LIFETIME.into(),
            decorative,
            modifiers: vec![Modifier::Gravity(GRAVITY.into()), Modifier::Drag(DRAG.into())],
            look: Some(Look {
                size: SIZE.into(),
                color: ColorValue::OverLife(keys.into()),
                sorted,
                ..default()
            }),
            ..default()
        };
        let emitter = Emitter {
            rate: Rate::PerSecond((scene.particles_each as f32).into()),
            direction: Direction::Cone { degrees: CONE_DEGREES.into() },
            speed: variant.speed.into(),
            ..Emitter::of("drop")
        };
        let effect =
            Effect::new(EffectDef::default().with_emitter(emitter).with_class("drop", class))?;
        effects.push(world.resource_mut::<Assets<Effect>>().add(effect));
    }
    for (effect, transform) in scene.placements() {
        world.spawn((EffectPlayer::new(effects[effect].clone()), transform));
    }
    Ok(())
}

/// Also checks that they were drawn, all but the few that have faded to nothing.
pub fn alive(world: &mut World) -> Result<usize> {
    let alive = world.query::<&Particle>().iter(world).len();
    let drawn = world.resource::<DrawStats>().particles();
    if drawn * 100 < alive * 99 {
        Err(format!("Cinder drew only {drawn} of {alive} particles").into())
    } else {
        Ok(alive)
    }
}
