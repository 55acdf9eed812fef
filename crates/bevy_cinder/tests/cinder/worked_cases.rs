//! Files of Turok and WarBirds, from the loader to the particles.

use bevy::prelude::*;
use bevy_cinder::prelude::*;

use crate::harness::{Game, assert_near, write};

/// Plays the first file, with the label that follows its `#`.
fn playing(files: &[(&str, &str)]) -> Game {
    let folder = tempfile::tempdir().unwrap();
    files
        .iter()
        .for_each(|(name, text)| write(folder.path(), name.split('#').next().unwrap(), text));
    let mut game = Game::in_folder(folder.path(), false);
    let effect = game.load(files[0].0);
    game.spawn(EffectPlayer::new(effect).with_seed(0));
    game
}

#[test]
fn a_warbirds_burst_follows_an_exact_arc_and_repeats() {
    let script = "PSYS spray {
        EMITTER drops { ON TYPE BURST PARTICLES 11 RATE 1 LIFE 4 POSITION (0,0,-1) VELOCITY (0,0,150) }
        ATTRACTOR down { ON TYPE PLANE DIRECTION (0,0,1) STRENGTH 200 } }";
    let mut game = playing(&[("EF3.WWM#spray", script)]);
    assert_near(game.ticks(45).particles("drops")[0].position / 0.3048, Vec3::Y * 55.25, 0.01);
    assert_eq!((game.ticks(165).alive(), game.ticks(420).alive()), (44, 44));
}
