//! WarBirds III files, played.

mod cases;
mod files;
mod gunfire;
mod keywords;
mod labels;

use std::{fs, io::Cursor};

use bevy::prelude::*;
use bevy_cinder::prelude::*;
use image::{ImageFormat, Rgba, RgbaImage};
use tempfile::TempDir;

use crate::harness::{Game, assert_near, write};

const FOOT: f32 = 0.3048;

fn folder_with(files: &[(&str, &[u8])]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, content)| write(folder.path(), name, content));
    folder
}

/// A game that plays `path` among these files.
fn playing(path: &str, files: &[(&str, &[u8])]) -> Game {
    let folder = folder_with(files);
    let mut game = Game::in_folder(&folder, false);
    game.start(path);
    game
}

/// A game that runs the system `it` in this mode.
fn running(systems: &str, mode: &str) -> Game {
    let groups = format!("GROUP hit {{ PSYS it {{ {mode} }} }}");
    playing(
        "EFFECTS.EF3#hit",
        &[("EFFECTS.EF3", groups.as_bytes()), ("EF3.WWM", systems.as_bytes())],
    )
}

fn targa(color: [u8; 4]) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    RgbaImage::from_pixel(2, 2, Rgba(color)).write_to(&mut bytes, ImageFormat::Tga).unwrap();
    bytes.into_inner()
}

/// A point or a velocity in the game's own feet and axes.
fn in_feet(metres: Vec3) -> Vec3 {
    vec3(metres.x, -metres.z, metres.y) / FOOT
}

#[track_caller]
fn assert_close(actual: f32, expected: f32) {
    assert!((actual - expected).abs() < 0.01, "{actual} is not {expected}");
}

impl Game {
    fn start(&mut self, path: &str) -> Entity {
        let effect = self.load(path);
        self.spawn(EffectPlayer::new(effect).with_seed(1))
    }

    /// A component of the only particle that has one.
    #[track_caller]
    fn sole<C: Component + Clone>(&mut self) -> C {
        let mut all = self.all::<C>();
        assert_eq!(all.len(), 1);
        all.remove(0)
    }

    /// The effect of the only player.
    fn playing_effect(&mut self) -> Effect {
        let handle = self.sole::<EffectPlayer>().effect;
        self.world().resource::<Assets<Effect>>().get(&handle).unwrap().clone()
    }
}
