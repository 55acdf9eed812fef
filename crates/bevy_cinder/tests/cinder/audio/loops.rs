//! Sounds that last as long as their particles.

use bevy::{ecs::entity_disabling::Disabled, prelude::*};
use bevy_cinder::{audio::ParticleVoice, prelude::*};

use super::{Hall, RATE};
use crate::harness::{assert_near, parse};

const HUM: &str = r#"lifetime: inf, on: {
    Create: [LoopSound("a.wav")], Named("swap"): [LoopSound("b.WAV")],
    Named("hush"): [StopSound], Named("die"): [Die] }"#;

#[test]
fn a_loop_follows_its_particle_and_goes_on_past_its_length() {
    let mut hall =
        Hall::of(r#"lifetime: 9, on: { Update: [SetVelocity(6, 0, 0), LoopSound("a.wav")] }"#);
    hall.play_at(-20.0);
    let [heard] = &hall.after(5)[..] else { panic!("not one voice") };
    let mut samples = heard.stream.decoder().skip(10 * RATE as usize);
    assert_eq!([samples.next(), samples.next()], [Some(0.5), Some(0.125)]);
    assert_near(hall.after(295)[0].place, hall.only("it").position, 1e-5);
    assert_eq!([samples.next(), samples.next()], [Some(0.125), Some(0.5)]);
    assert!(hall.all::<ParticleVoice>()[0].age() > 4.9);
}

#[test]
fn a_loop_ends_however_its_particle_does() {
    let endings: [fn(&mut Hall, Entity); 6] = [
        |hall, player| hall.player(player).send("hush"),
        |hall, player| hall.player(player).send("die"),
        |hall, player| hall.player(player).clear(),
        |hall, player| _ = hall.world_mut().despawn(player),
        |hall, _| hall.entities().into_iter().for_each(|it| _ = hall.world_mut().despawn(it)),
        |hall, _| {
            let (id, other) = (hall.effect.id(), Effect::new(parse("()")).unwrap());
            hall.world_mut().resource_mut::<Assets<Effect>>().insert(id, other).unwrap();
        },
    ];
    for ending in endings {
        let mut hall = Hall::of(HUM);
        let player = hall.play_at(0.0);
        assert_eq!(hall.after(2).len(), 1);
        ending(&mut hall, player);
        hall.after(1);
        assert_eq!(hall.voices(), 0);
    }
}

#[test]
fn a_new_loop_takes_the_place_of_the_old() {
    let mut hall = Hall::of(HUM);
    let player = hall.play_at(0.0);
    hall.after(2);
    hall.player(player).send("swap");
    assert_eq!(hall.after(1).iter().map(|it| &*it.name).collect::<Vec<_>>(), ["b.WAV"]);
}

#[test]
fn a_particle_that_takes_over_an_entity_begins_its_own_loop() {
    let mut hall = Hall::new().loading(
        r#"(emitters: [(class: "it", rate: PerSecond(60))], classes: {
            "it": (lifetime: 0.1, decorative: true, on: { Create: [LoopSound("a.wav")] }) })"#,
    );
    hall.play_at(0.0);
    hall.after(20);
    let entities = hall.entities();
    assert_eq!(hall.after(20).len(), entities.len());
    assert_eq!(hall.entities(), entities);
    assert!(hall.all::<ParticleVoice>().iter().all(|voice| voice.age() < 0.11));
}

#[test]
fn a_loop_pauses_with_its_player_and_with_time() {
    let mut hall = Hall::of(HUM);
    let player = hall.play_at(0.0);
    let is_paused = |hall: &mut Hall| hall.after(2)[0].playback.paused;
    for paused in [false, true, false] {
        hall.player(player).paused = paused;
        assert_eq!(is_paused(&mut hall), paused);
    }
    hall.world_mut().entity_mut(player).insert(Disabled);
    assert!(is_paused(&mut hall));
    hall.world_mut().entity_mut(player).remove::<Disabled>();
    assert!(!is_paused(&mut hall));
    hall.world_mut().resource_mut::<Time<Virtual>>().pause();
    assert!(is_paused(&mut hall));
}

#[test]
fn a_loop_gives_way_to_a_much_louder_one_and_comes_back() {
    let mut hall = Hall::of(HUM).with_voices(1);
    hall.play_at(30.0);
    assert_eq!(hall.places_after(2), [30.0]);
    hall.play_at(25.0);
    assert_eq!(hall.places_after(2), [30.0]);
    let near = hall.play_at(1.0);
    assert_eq!(hall.places_after(2), [1.0]);
    hall.player(near).send("die");
    assert_eq!(hall.places_after(2), [25.0]);
}
