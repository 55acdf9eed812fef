//! Files of the three games, from the loader to the particles.

use bevy::prelude::*;
use bevy_cinder::prelude::*;

use crate::harness::{Game, assert_near, write};

/// Plays the first file, with the label that follows its `#`.
fn playing(files: &[(&str, &str)], players: u64) -> Game {
    let folder = tempfile::tempdir().unwrap();
    files
        .iter()
        .for_each(|(name, text)| write(folder.path(), name.split('#').next().unwrap(), text));
    let mut game = Game::in_folder(folder.path(), false);
    let effect = game.load(files[0].0);
    game.world_mut()
        .spawn_batch((0..players).map(|seed| EffectPlayer::new(effect.clone()).with_seed(seed)));
    game
}

/// An Oni class with one emitter of `child`. It has an `Update` list, so firings cut its ticks.
fn oni_emitter(fields: &str, players: u64) -> Game {
    let root = format!(
        "<Oni><Particle><Appearance><Invisible>true</Invisible></Appearance>
        <Emitters><Emitter><Class>child</Class>{fields}</Emitter></Emitters>
        <Events><Update><Show /></Update></Events></Particle></Oni>"
    );
    let child = "<Oni><Particle><Properties><HasVelocity>true</HasVelocity></Properties>
        <Appearance><Invisible>true</Invisible></Appearance></Particle></Oni>";
    playing(&[("BINA3RAProot.xml", &root), ("BINA3RAPchild.xml", child)], players)
}

fn oni_burst(firings: u32, copies: u32, probability: f32) -> String {
    format!(
        "<Flags>InitiallyOn IncreaseParticleCount TurnOffAtTreshold</Flags><TurnOffTreshold>{firings}</TurnOffTreshold>
        <Probability>{probability}</Probability><Copies>{copies}</Copies><Rate><Instant /></Rate>"
    )
}

#[test]
fn an_instant_oni_emitter_makes_its_whole_burst_in_the_first_tick() {
    let mut game = oni_emitter(&oni_burst(10, 3, 1.0), 1);
    assert_eq!((game.ticks(1).born("child"), game.ticks(60).born("child")), (30, 30));
    let mean = oni_emitter(&oni_burst(10, 3, 0.5), 1000).ticks(2).born("child") as f32 / 1000.0;
    assert!((mean - 15.0).abs() < 0.5, "{mean}");
}

#[test]
fn a_continuous_oni_emitter_fires_at_once_and_then_at_each_interval() {
    let fields = "<Flags>InitiallyOn</Flags><Probability>1</Probability><Copies>1</Copies>
        <Rate><Continous><Interval>0.25</Interval></Continous></Rate>";
    let children = oni_emitter(fields, 1).ticks(54).particles("child");
    assert_eq!(children.len(), 4);
    for (child, birth) in children.iter().zip([0.0, 0.25, 0.5, 0.75]) {
        assert!((0.9 - child.age - birth).abs() < 1e-4, "{}", child.age);
    }
}

#[test]
fn an_oni_ring_spaces_its_copies_evenly() {
    let ring = "<Direction><Ring><Angle>90</Angle><Offset>0</Offset></Ring></Direction><Speed><Uniform><Speed>5</Speed></Uniform></Speed>";
    let velocities = oni_emitter(&(oni_burst(1, 4, 1.0) + ring), 1).ticks(1).all::<Velocity>();
    assert_eq!(velocities.len(), 4);
    for (velocity, way) in velocities.iter().zip([Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z]) {
        assert_near(velocity.0, way * 0.5, 1e-5);
    }
}

fn turok(keys: &str) -> Game {
    playing(
        &[(
            "fx/it.kfx",
            &format!("fx[1] = {{ {{ instances = 1 scale = 1 scaleDest = 1 {keys} }} }}"),
        )],
        1,
    )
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
    let mut game = playing(&[("EF3.WWM#spray", script)], 1);
    assert_near(game.ticks(45).particles("drops")[0].position / 0.3048, Vec3::Y * 55.25, 0.01);
    assert_eq!((game.ticks(165).alive(), game.ticks(420).alive()), (44, 44));
}
