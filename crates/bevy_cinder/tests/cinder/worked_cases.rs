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

fn turok(keys: &str) -> Game {
    playing(&[(
        "fx/it.kfx",
        &format!("fx[1] = {{ {{ instances = 1 scale = 1 scaleDest = 1 {keys} }} }}"),
    )])
}

#[test]
fn a_turok_particle_lasts_four_ticks_a_frame_and_one_more() {
    for (frames, ticks) in [(20, 81), (0, 1), (-1, 1)] {
        let mut game = turok(&format!("lifeTime = {frames}"));
        assert_eq!(
            (0..200).map(|_| game.ticks(1).alive()).sum::<usize>(),
            ticks,
            "lifeTime {frames}"
        );
    }
}

#[test]
fn a_turok_particle_flies_on_bevys_axes_in_metres() {
    const METRES: f32 = 0.3048 / 10.24;
    let particle = turok("lifeTime = 20 translation = { 0 3 4 } forwardSpeed = 100 gravity = -160")
        .ticks(30)
        .only("it");
    assert_near(particle.velocity / METRES, Vec3::new(0.0, 0.0, -60.0), 0.01);
    assert_near(particle.position / METRES, Vec3::new(0.0, 19.333, -30.0), 0.01);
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
