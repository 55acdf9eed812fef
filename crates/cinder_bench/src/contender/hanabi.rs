use std::f32::consts::TAU;

use bevy::prelude::*;
use bevy_hanabi::{Gradient, prelude::*};

use crate::scene::{CONE_DEGREES, DRAG, GRAVITY, LIFETIME, SIZE, Scene, Variant};

pub fn add_to(app: &mut App, scene: &Scene) {
    let world = app.add_plugins(HanabiPlugin).world_mut();
    let mut assets = world.resource_mut::<Assets<EffectAsset>>();
    let effects: Vec<_> =
        scene.variants().map(|variant| assets.add(effect(variant, scene.particles_each))).collect();
    for (effect, transform) in scene.placements() {
        world.spawn((ParticleEffect::new(effects[effect].clone()), transform));
    }
}

fn effect(variant: Variant, particles: u32) -> EffectAsset {
    let writer = ExprWriter::new();
    let between = |low: f32, high: f32| writer.lit(low).uniform(writer.lit(high));
    let (tilt, azimuth) = (between(0.0, CONE_DEGREES.to_radians()), between(0.0, TAU));
    let radius = tilt.clone().sin();
    let direction =
        (radius.clone() * azimuth.clone().cos()).vec3(tilt.cos(), radius * azimuth.sin());
    let set = |attribute, value: WriterExpr| SetAttributeModifier::new(attribute, value.expr());
    let position = set(Attribute::POSITION, writer.lit(Vec3::ZERO));
    let velocity =
        set(Attribute::VELOCITY, direction * between(variant.speed.start, variant.speed.end));
    let age = set(Attribute::AGE, writer.lit(0.0));
    let lifetime = set(Attribute::LIFETIME, between(LIFETIME.start, LIFETIME.end));
    let gravity = AccelModifier::new(writer.lit(Vec3::NEG_Y * GRAVITY).expr());
    let drag = LinearDragModifier::new(writer.lit(DRAG).expr());
    let colors = Gradient::from_keys(
        variant.colors.map(|(place, color)| (place, LinearRgba::from(color).to_vec4())),
    );

    let capacity = (particles as f32 * LIFETIME.end) as u32;
    EffectAsset::new(capacity, SpawnerSettings::rate((particles as f32).into()), writer.finish())
        .init(position)
        .init(velocity)
        .init(age)
        .init(lifetime)
        .update(gravity)
        .update(drag)
        .render(ColorOverLifetimeModifier::new(colors))
        .render(SetSizeModifier { size: Vec3::splat(SIZE).into() })
        .render(OrientModifier::new(OrientMode::ParallelCameraDepthPlane))
}
