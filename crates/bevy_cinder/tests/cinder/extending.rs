//! A game's own components and modifiers, named in files.

use bevy::prelude::*;
use bevy_cinder::{
    effect::{Class, EffectDef, Emitter, RonValue},
    prelude::*,
};
use serde::{Deserialize, Serialize};

use crate::harness::{Game, assert_near, single, write};

#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[require(Fuel)]
struct Thrust {
    push: (f32, f32, f32),
    limit: Option<f32>,
}

#[derive(Component, Clone, Debug, Default)]
struct Fuel {
    burnt: f32,
}

fn thrust(mut particles: Query<(&Thrust, &Step, &mut Fuel, &mut Velocity)>) {
    for (thrust, step, mut fuel, mut velocity) in &mut particles {
        if thrust.limit.is_none_or(|limit| fuel.burnt < limit) {
            fuel.burnt += step.0;
            velocity.0 += Vec3::from(thrust.push) * step.0;
        }
    }
}

fn extend(mut game: Game) -> Game {
    game.add_particle_component::<Thrust>("Thrust")
        .add_systems(ParticleUpdate, thrust.in_set(ParticleSystems::Forces));
    game
}

fn load(component: &str) -> Result<Game, String> {
    let folder = tempfile::tempdir().unwrap();
    let class = format!("lifetime: 9, components: {{\n{component}\n}}");
    write(folder.path(), "it.fx.ron", single("speed: 0", &class, ""));
    let mut game = extend(Game::in_folder(folder.path(), false));
    let effect = game.request("it.fx.ron");
    game.wait_for(&effect)?;
    game.spawn(EffectPlayer::new(effect));
    Ok(game)
}

#[test]
fn a_file_gives_a_games_component_to_one_class_and_its_system_moves_only_those() {
    let mut game = load(r#""Thrust": (push: (6, 0, 0), limit: 0.49)"#).unwrap();
    game.play(&single("speed: 0", "lifetime: 9", "").replace("\"it\"", "\"plain\""));
    assert_near(game.ticks(60).only("it").velocity, Vec3::X * 3.0, 1e-4);
    assert_eq!(game.only("plain").velocity, Vec3::ZERO);
}

#[test]
fn a_bad_value_fails_the_load_at_its_place_and_an_unknown_name_does_not() {
    let error = load(r#""Thrust": (push: (6, 0, 0), limt: 1)"#).err().unwrap();
    assert!(error.contains("it.fx.ron:2:29") && error.contains("`limit`"), "{error}");
    assert_eq!(
        load(r#""Thrst": (push: (6, 0, 0))"#).unwrap().ticks(5).only("it").velocity,
        Vec3::ZERO
    );
}

#[test]
fn every_birth_gets_a_fresh_copy_even_in_a_decorative_class_built_in_rust() {
    let value = RonValue::of(&Thrust::default()).unwrap();
    let class = Class {
        lifetime: 0.1.into(),
        decorative: true,
        components: [("Thrust".into(), value)].into(),
        ..default()
    };
    let emitter =
        Emitter { rate: bevy_cinder::effect::Rate::PerSecond(600.0.into()), ..Emitter::of("it") };
    let mut game = extend(Game::new());
    let effect = game.add(EffectDef::default().with_emitter(emitter).with_class("it", class));
    game.spawn(EffectPlayer::new(effect).with_prewarm(0.5));
    let (fuels, ages) = (game.ticks(30).all::<Fuel>(), game.all::<Age>());
    assert!(fuels.len() == ages.len() && ages.len() > 50);
    assert!(fuels.iter().zip(ages).all(|(fuel, age)| (fuel.burnt - age.0).abs() < 1e-5));
}

#[test]
fn a_particle_gives_steady_and_independent_draws() {
    let particles = Game::playing(&single("count: 2000", "", "")).0.ticks(1).all::<Particle>();
    let low = particles.iter().filter(|it| it.random(0) < 0.5 && it.random(1) < 0.5).count();
    assert!((440..560).contains(&low), "{low}");
}
