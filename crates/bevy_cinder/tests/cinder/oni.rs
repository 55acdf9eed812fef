//! Oni's classes, from their files to what their particles do. Lengths here are in Oni's units.

mod attractors;
mod control;
mod emitters;
mod harm;
mod hits;
mod links;
mod motion;
mod options;
mod runaways;
mod variables;
mod worked_cases;
pub mod xml;

use bevy::prelude::*;
use bevy_cinder::prelude::*;

use crate::harness::{Game, assert_near, write};
use xml::{Class, class};

/// The fields of an emitter that fires once, at its host's birth.
const ONCE: &str = "InitiallyOn IncreaseParticleCount TurnOffAtTreshold Rate=Instant()";

/// A game that has loaded the first of these classes. A name may begin with folders.
fn loaded(classes: &[(&str, Class)]) -> (Game, Handle<Effect>) {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| format!("{name}.xml");
    classes.iter().for_each(|(name, class)| write(folder.path(), &path(name), class.xml()));
    let mut game = Game::in_folder(folder.path(), false);
    let effect = game.load(&path(classes[0].0));
    (game, effect)
}

fn play(classes: &[(&str, Class)]) -> Game {
    let (mut game, effect) = loaded(classes);
    game.spawn(EffectPlayer::new(effect).with_seed(1));
    game
}

/// Plays one class, as `it`.
fn alone(it: Class) -> Game {
    play(&[("it", it)])
}

/// Launches one particle of `it` from the origin, on the world's axes.
fn shoot(velocity: Vec3, it: Class, others: &[(&str, Class)]) -> Game {
    let Vec3 { x, y, z } = velocity;
    let launch = format!("{ONCE} Direction=Offset({x},{y},{z}) Speed=Uniform(1)");
    let gun = class("Invisible HasDamageOwner").emitter("it", &launch);
    play(&[&[("gun", gun), ("it", it.and("HasVelocity"))], others].concat())
}

/// A class that only shows where it was put, and how.
fn mark() -> Class {
    class("HasVelocity HasOrientation")
}

#[track_caller]
fn assert_close(actual: f32, expected: f32) {
    assert!((actual - expected).abs() < 2e-3, "{actual} is not {expected}");
}

impl Game {
    fn oni_player(&mut self) -> Entity {
        let world = self.world_mut();
        world.query_filtered::<Entity, With<EffectPlayer>>().single(world).unwrap()
    }

    fn change_player(&mut self, change: impl FnOnce(&mut EffectPlayer)) -> &mut Self {
        let player = self.oni_player();
        change(&mut self.player(player));
        self
    }

    /// Sends every particle an event, and runs the tick in which it arrives.
    fn after(&mut self, event: &str) -> &mut Self {
        self.world_mut().write_message(EffectSignal::to_all(event));
        self.ticks(1)
    }

    /// One component of each particle of a class.
    fn each<C: Component + Clone>(&mut self, class: &str) -> Vec<C> {
        let world = self.world_mut();
        let mut particles = world.query::<(&Particle, &C)>();
        let classes = world.resource::<ParticleClasses>();
        let chosen = particles.iter(world).filter(|(it, _)| classes[it.class()].name() == class);
        chosen.map(|(_, component)| component.clone()).collect()
    }

    #[track_caller]
    fn one<C: Component + Clone>(&mut self, class: &str) -> C {
        let mut all = self.each(class);
        assert_eq!(all.len(), 1, "particles of `{class}`");
        all.remove(0)
    }

    fn count_of(&mut self, class: &str) -> usize {
        self.particles(class).len()
    }

    #[track_caller]
    fn place_of(&mut self, class: &str) -> Vec3 {
        self.only(class).position * 10.0
    }

    #[track_caller]
    fn velocity_of(&mut self, class: &str) -> Vec3 {
        self.only(class).velocity * 10.0
    }

    #[track_caller]
    fn heading_of(&mut self, class: &str) -> Vec3 {
        self.one::<Orientation>(class).0 * Vec3::Y
    }

    /// The `Scale` of `it`, by which a test reads a variable.
    #[track_caller]
    fn oni_scale(&mut self) -> f32 {
        self.one::<Size>("it").x * 5.0
    }

    #[track_caller]
    fn is_hidden(&mut self) -> bool {
        self.one::<Particle>("it").is_hidden()
    }

    /// A thin square sheet across X.
    fn sheet_at(&mut self, x: f32, collider: ParticleCollider) -> Entity {
        let shape = ColliderShape::new(Plane3d::new(Vec3::NEG_X, Vec2::splat(50.0)));
        self.spawn((shape, collider, Transform::from_xyz(x / 10.0, 0.0, 0.0)))
    }

    /// A cube of 2 units.
    fn character_at(&mut self, place: Vec3, team: u32) -> Entity {
        self.spawn((
            ParticleCharacter::on_team(team),
            ParticleCollider::character("flesh"),
            ColliderShape::new(Cuboid::from_length(0.2)),
            Transform::from_translation(place / 10.0),
        ))
    }

    /// A character of team 0, who is made the player's shooter.
    fn owner_at(&mut self, place: Vec3) -> Entity {
        let owner = self.character_at(place, 0);
        self.change_player(|player| player.shooter = Some(owner));
        owner
    }
}
