//! Turok's `.kfx` effects, from their files to their particles and messages.
//!
//! Lengths here are in the game's units, on its axes: right, forward and up.

mod cases;
mod children;
mod damage;
mod hits;
mod keys;

use std::{fs, path::Path};

use bevy::prelude::*;
use bevy_cinder::{
    effect::{Layers, Look},
    prelude::*,
};

use crate::harness::{ASSETS, Game, write};

/// Metres in one of the game's units.
const UNIT: f32 = 0.3048 / 10.24;

/// A file of one steady, visible particle, changed by `keys`.
fn single(keys: &str) -> String {
    let base = r#"instances = 1 lifeTime = 30 scale = 10 scaleDest = 1 sprite = "art/one""#;
    format!("fx[1] = {{ {{ {base} whiteColor = {{ 1 1 1 }}\n{keys} }} }}")
}

/// The keys that launch a particle at 600 units a second, which is 10 a tick.
fn flying(way: &str) -> String {
    format!("translation = {{ {way} }} forwardSpeed = 600")
}

/// Writes a mod with the sprites `one` and `five` and the effect `puff`, and then `files`.
fn write_mod(folder: &Path, files: &[(&str, &str)]) {
    let five: String = (0..5).map(|n| format!("sprite {n} {} 0 8 8\n", 8 * n)).collect();
    write(folder, "art/sheet.png", fs::read(format!("{ASSETS}/turok/sprites/ember.png")).unwrap());
    write(folder, "art/one_sprite.txt", r#"texture "art/sheet.png" sprite 0 0 0 512 128"#);
    write(folder, "art/five_sprite.txt", format!("texture \"art/sheet.png\"\n{five}"));
    write(folder, "fx/puff.kfx", single(""));
    files.iter().for_each(|(name, text)| write(folder, name, text));
}

/// A game that has loaded `fx/it.kfx`, and plays it from its first tick.
#[derive(Deref, DerefMut)]
struct Level {
    #[deref]
    game: Game,
    player: Entity,
}

impl Level {
    fn of(keys: &str) -> Self {
        Self::with(keys, &[])
    }

    fn with(keys: &str, files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        write_mod(folder.path(), &[&[("fx/it.kfx", &*single(keys))], files].concat());
        let mut game = Game::in_folder(folder.path(), false);
        let effect = game.load("fx/it.kfx");
        let player = game.spawn(EffectPlayer::new(effect).with_seed(1));
        Self { game, player }
    }

    fn after(&mut self, ticks: u32) -> &mut Self {
        self.ticks(ticks);
        self
    }

    fn own_player(&mut self) -> Mut<'_, EffectPlayer> {
        self.game.player(self.player)
    }

    /// Adds players of the same effect, each with its own seed.
    fn replicate(&mut self, more: u64) -> &mut Self {
        let player = self.own_player().clone();
        self.world_mut().spawn_batch((0..more).map(move |seed| player.clone().with_seed(seed + 2)));
        self
    }

    /// A cube of 100 units a side, whose near face is 95 units away along `way`.
    fn block(&mut self, way: Vec3, collider: ParticleCollider) -> Entity {
        let shape = ColliderShape::new(Cuboid::from_length(100.0 * UNIT));
        self.spawn((collider, shape, Transform::from_translation(in_world(way * 145.0))))
    }

    /// A stone floor below, a metal wall ahead, an enemy on the right, water on the left, the shooter
    /// above, and behind some fine detail and then the hero.
    fn furnished(mut self) -> Self {
        self.block(Vec3::NEG_Z, ParticleCollider::solid("stone"));
        self.block(Vec3::Y, ParticleCollider::solid("metal"));
        self.block(Vec3::X, ParticleCollider::character("flesh_human"));
        self.block(Vec3::NEG_X, ParticleCollider::water());
        self.block(Vec3::NEG_Y, ParticleCollider::default().on(Layers::only(31)));
        let shooter = self.block(Vec3::Z, ParticleCollider::character("flesh_human"));
        self.own_player().shooter = Some(shooter);
        self.spawn((ParticleHero, Transform::from_translation(in_world(Vec3::NEG_Y * 400.0))));
        self
    }

    fn position(&mut self, class: &str) -> Vec3 {
        in_game(self.only(class).position)
    }

    fn velocity(&mut self, class: &str) -> Vec3 {
        in_game(self.only(class).velocity)
    }

    fn look(&self) -> Option<Look> {
        let mut classes = self.world().resource::<ParticleClasses>().iter();
        classes.find(|class| class.name() == "it")?.look().cloned()
    }

    /// A component of the only particle that has one.
    #[track_caller]
    fn the<C: Component + Clone>(&mut self) -> C {
        let mut all = self.all::<C>();
        assert_eq!(all.len(), 1);
        all.remove(0)
    }

    /// How many of the next 200 ticks end with a particle alive.
    fn ticks_lived(&mut self) -> usize {
        (0..200).filter(|_| self.ticks(1).alive() > 0).count()
    }
}

fn in_world(vector: Vec3) -> Vec3 {
    vec3(vector.x, vector.z, -vector.y) * UNIT
}

fn in_game(vector: Vec3) -> Vec3 {
    vec3(vector.x, -vector.z, vector.y) / UNIT
}

#[track_caller]
fn assert_close(actual: f32, expected: f32) {
    assert!((actual - expected).abs() <= 1e-3 * expected.abs().max(1.0), "{actual} != {expected}");
}
