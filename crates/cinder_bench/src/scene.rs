//! The work that every contender is given.

use std::ops::Range;

use bevy::prelude::*;
use clap::ValueEnum;

/// Seconds. The mean is 1, so as many particles are alive as are born each second.
pub const LIFETIME: Range<f32> = 0.5..1.5;
pub const CONE_DEGREES: f32 = 25.0;
pub const GRAVITY: f32 = 9.8;
pub const DRAG: f32 = 0.4;
/// Metres across.
pub const SIZE: f32 = 0.1;
pub const VIEWPORT: UVec2 = UVec2::new(640, 360);

#[derive(Clone, Copy, ValueEnum)]
pub enum SceneName {
    /// 1 player of 500,000 particles
    Fountain,
    /// 2,000 players of 20 effects, 250 particles each
    Battle,
    /// 10,000 players of 200 effects, 20 particles each
    Swarm,
    /// 1,000 players of 100 particles, drawn on a real or software device
    Drawn,
}

pub struct Scene {
    pub players: usize,
    pub effects: usize,
    pub particles_each: u32,
    /// Without a device, a frame has all of its CPU cost and none of the GPU's.
    pub draws: bool,
}

impl SceneName {
    pub fn scene(self) -> Scene {
        let (players, effects, particles_each, draws) = match self {
            Self::Fountain => (1, 1, 500_000, false),
            Self::Battle => (2_000, 20, 250, false),
            Self::Swarm => (10_000, 200, 20, false),
            Self::Drawn => (1_000, 1, 100, true),
        };
        Scene { players, effects, particles_each, draws }
    }
}

/// What tells one of a scene's effects from the others.
pub struct Variant {
    pub speed: Range<f32>,
    pub colors: [(f32, Srgba); 3],
}

impl Scene {
    pub fn variants(&self) -> impl Iterator<Item = Variant> {
        (0..self.effects).map(|index| {
            let share = index as f32 / self.effects as f32;
            let middle = Srgba::from(Hsla::new(360.0 * share, 0.9, 0.6, 0.8));
            Variant {
                speed: 4.0 + share..7.0 + share,
                colors: [(0.0, Srgba::WHITE), (0.5, middle), (1.0, middle.with_alpha(0.0))],
            }
        })
    }

    /// Each player's effect and place, on a square 30 m across that is wholly in view.
    pub fn placements(&self) -> impl Iterator<Item = (usize, Transform)> {
        let side = (self.players as f32).sqrt().ceil() as usize;
        let along = move |index: usize| ((index as f32 + 0.5) / side as f32 - 0.5) * 30.0;
        (0..self.players).map(move |index| {
            (
                index % self.effects,
                Transform::from_xyz(along(index % side), 0.0, along(index / side)),
            )
        })
    }

    pub fn camera() -> Transform {
        Transform::from_xyz(0.0, 25.0, 45.0).looking_at(Vec3::ZERO, Vec3::Y)
    }
}
