//! Sounds that play once.

use bevy::prelude::*;
use bevy_cinder::{
    audio::{ParticleAudioPlugin, ParticleVoice, VoiceStream},
    prelude::*,
};

use super::{Hall, RATE, wav};
use crate::harness::{Game, single, write};

const PLAIN: &str = r#"on: { Create: [Sound("a.wav")] }"#;

#[test]
fn a_sound_comes_from_its_side_fades_with_distance_and_leaves_nothing() {
    let mut hall = Hall::of(PLAIN);
    for x in [-20.0, 0.0, 4.0] {
        hall.play_at(x);
    }
    let heard: Vec<_> = hall.after(1).iter().map(|it| (it.gain(), it.first_frame())).collect();
    assert_eq!(heard, [(0.25, vec![0.5, 0.125]), (1.0, vec![0.5, 0.5]), (1.0, vec![0.125, 0.5])]);
    assert_eq!(hall.after(29)[0].stream.decoder().count(), RATE as usize);
    hall.after(20);
    assert_eq!((hall.voices(), hall.world().resource::<Assets<VoiceStream>>().len()), (0, 0));
}

#[test]
fn a_clip_that_is_everywhere_keeps_its_volume_and_its_stereo() {
    let mut hall = Hall::of_clips(r#"(file: "a.wav", volume: 0.5, everywhere: true)"#);
    hall.world_mut().resource_mut::<ParticleAudio>().volume = 0.5;
    hall.play_at(100.0);
    let heard = hall.after(1).remove(0);
    assert_eq!((heard.gain(), heard.first_frame()), (0.25, vec![0.75, 0.25]));
}

#[test]
fn keys_count_from_the_end_of_the_delay() {
    let keys = "volume_keys: [(0.1, 1), (0.3, 0)], pitch_keys: [(0, 1), (0.4, 3)]";
    let mut hall = Hall::of_clips(&format!(r#"(file: "a.wav", delay: 0.49, pitch: 0.5, {keys})"#));
    hall.play_at(0.0);
    assert!(hall.after(30).is_empty());
    for (frames, gain, speed) in [(1, 1.0, 0.5), (12, 0.5, 1.0), (18, 0.0, 1.5)] {
        let heard = hall.after(frames).remove(0);
        assert!((heard.gain() - gain).abs() < 1e-3 && (heard.playback.speed - speed).abs() < 1e-3);
    }
}

#[test]
fn a_clip_plays_by_its_chance() {
    let clips = r#"(file: "a.wav", chance: 0.25), (file: "b.WAV", chance: 0)"#;
    let mut hall = Hall::of_clips(clips).with_voices(1000);
    (0..200).for_each(|_| _ = hall.play_at(0.0));
    let heard = hall.after(1);
    assert!((30..70).contains(&heard.len()) && heard.iter().all(|it| it.name == "a.wav"));
}

#[test]
fn a_clip_with_no_overlap_plays_once_at_a_time_for_each_particle() {
    let sound = r#"Sound((clips: [(file: "a.wav", no_overlap: true)]))"#;
    let mut hall = Hall::of(&format!("lifetime: 9, on: {{ Update: [{sound}, {sound}] }}"));
    hall.play_at(1.0);
    hall.play_at(2.0);
    assert_eq!(hall.places_after(20), [1.0, 2.0]);
    assert_eq!(hall.places_after(60), [1.0, 2.0]);
}

#[test]
fn a_wall_silences_a_clip_that_needs_sight_unless_it_is_on_this_side() {
    let mut hall = Hall::of_clips(r#"(file: "a.wav", needs_sight: true), (file: "b.WAV")"#);
    let wall = (ColliderShape::new(Cuboid::new(1.0, 9.0, 9.0)), Transform::from_xyz(2.5, 0.0, 0.0));
    let wall = hall.spawn(wall);
    hall.play_at(2.0);
    hall.play_at(4.0);
    let gains = |hall: &mut Hall| hall.after(1).iter().map(|it| it.gain()).collect::<Vec<_>>();
    assert_eq!(gains(&mut hall), [1.0, 1.0, 0.0, 1.0]);
    hall.world_mut().despawn(wall);
    assert_eq!(gains(&mut hall), [1.0; 4]);
}

#[test]
fn with_too_few_voices_priority_wins_and_then_loudness() {
    let mut hall =
        Hall::of_clips(r#"(file: "a.wav"), (file: "b.WAV", priority: 1)"#).with_voices(3);
    let mut heard_with = |x| {
        hall.play_at(x);
        hall.after(1).iter().map(|it| format!("{} {}", it.name, it.place.x)).collect::<Vec<_>>()
    };
    heard_with(50.0);
    assert_eq!(heard_with(1.0), ["a.wav 1", "b.WAV 1", "b.WAV 50"]);
    assert_eq!(heard_with(90.0), ["b.WAV 1", "b.WAV 50", "b.WAV 90"]);
}

#[test]
fn corrupt_and_missing_files_are_passed_over() {
    let mut no_rate = wav();
    no_rate[24..32].fill(0);
    for bytes in [Vec::new(), b"not a sound".to_vec(), wav()[..30].to_vec(), no_rate] {
        let hall = Hall::new();
        write(hall.folder.path(), "b.WAV", bytes);
        let class = r#"on: { Create: [LoopSound("b.WAV"), Sound("gone.wav"), Sound("a.wav")] }"#;
        let mut hall = hall.loading(&single("", class, ""));
        hall.play_at(0.0);
        assert_eq!(hall.after(3)[0].name, "a.wav");
        assert_eq!(hall.voices(), 1);
    }
}

#[test]
fn a_spatial_listener_hears_what_flies_by() {
    let emitter = "offset: (0, 1, 5), direction: Vector(0, 0, -60)";
    let mut hall = Hall::new().loading(&single(emitter, r#"fly_by: (sound: "a.wav")"#, ""));
    hall.play_at(0.0);
    let [heard] = &hall.after(10)[..] else { panic!("not one voice") };
    assert!(heard.place.abs_diff_eq(Vec3::Y, 1e-3));
}

#[test]
fn the_clips_of_a_table_load_with_it_and_unload_with_it() {
    let hall = Hall::new();
    write(hall.folder.path(), "impacts.ron", r#"(kinds: { "k": [(sounds: ["a.wav"])] })"#);
    let effect = single("", r#"on: { Create: [Impact(kind: "k")] }"#, "");
    let mut hall = hall.loading(&effect.replacen('(', r#"(impacts: "impacts.ron", "#, 1));
    let player = hall.play_at(3.0);
    assert_eq!(hall.places_after(1), [3.0]);
    hall.world_mut().despawn(player);
    hall.effect = default();
    hall.until("the clip to unload", |game| {
        game.frames(5, 60.0).world().resource::<Assets<AudioSource>>().is_empty().then_some(())
    });
}

#[test]
fn without_bevys_audio_there_are_no_voices() {
    let mut game = Game::new();
    game.add_plugins(ParticleAudioPlugin);
    game.play(&single("", r#"on: { Create: [Sound((clips: [(file: "a.wav")]))] }"#, ""));
    assert_eq!(game.frames(1, 60.0).messages::<ParticleSound>().len(), 1);
    assert!(game.all::<ParticleVoice>().is_empty());
}
