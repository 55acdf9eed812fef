//! Chooses the clips that get a voice.

use std::{cmp::Reverse, collections::HashSet, sync::Arc};

use bevy::{math::FloatOrd, prelude::*};
use cinder_effect::Sound;
use cinder_sim::{
    ParticleSound,
    components::{LoopingSound, Particle, Position},
};

use super::{ParticleVoice, ears::Ears, recordings::Recordings, voice::Maker};
use crate::draw;

/// How much louder a rival must be to take the place of a loop, so that the two do not take turns.
const LOOP_TENURE: f32 = 2.0;

/// A clip that asks to be played.
struct Cue<'a> {
    sound: &'a Arc<Sound>,
    clip: usize,
    maker: Maker,
    place: Vec3,
}

enum Claim<'a> {
    Playing(Entity),
    New(Cue<'a>),
}

/// `draw` gives the random bits for each clip's chance.
fn cues(
    sound: &Arc<Sound>,
    maker: Maker,
    place: Vec3,
    draw: impl Fn(usize) -> u64,
) -> impl Iterator<Item = Cue<'_>> {
    (0..sound.clips.len())
        .filter(move |&clip| draw::share(draw(clip)) < sound.clips[clip].chance)
        .map(move |clip| Cue { sound, clip, maker, place })
}

/// A loop that gets no voice asks again in every frame. Any other clip is lost.
pub(super) fn cast(
    mut messages: MessageReader<ParticleSound>,
    particles: Query<(Entity, &Particle, &Position, &LoopingSound)>,
    voices: Query<(Entity, &ParticleVoice, &Transform)>,
    (ears, recordings): (Ears, Recordings),
    mut commands: Commands,
) {
    let once = messages.read().flat_map(|ParticleSound { sound, position, source, .. }| {
        let maker = Maker::Once { player: source.player, seed: source.seed };
        cues(sound, maker, *position, |clip| draw::bits(source.seed, *position, clip))
    });
    let looping: HashSet<_> = voices.iter().map(|(_, it, _)| (it.maker, it.clip)).collect();
    let loops = particles.iter().flat_map(|(entity, particle, position, sound)| {
        let seed = particle.seed();
        let maker = Maker::Loop { particle: entity, seed };
        let draw = move |clip| draw::bits(seed, Vec3::ZERO, clip);
        sound.0.iter().flat_map(move |sound| cues(sound, maker, position.0, draw))
    });
    let mut sounding: HashSet<_> =
        voices.iter().map(|(_, it, _)| (it.maker, &it.clip().file)).collect();
    let once = once.filter(|cue| {
        let clip = &cue.sound.clips[cue.clip];
        !clip.no_overlap || sounding.insert((cue.maker, &clip.file))
    });
    let new = once.chain(loops.filter(|cue| !looping.contains(&(cue.maker, cue.clip))));

    let playing = voices.iter().map(|(entity, voice, place)| {
        let tenure = if voice.loops() { LOOP_TENURE } else { 1.0 / (1.0 + voice.age().max(0.0)) };
        let loudness = ears.gain(voice.clip(), place.translation) * tenure;
        (voice.clip().priority, loudness, Claim::Playing(entity))
    });
    let new = new.map(|cue| {
        let clip = &cue.sound.clips[cue.clip];
        (clip.priority, ears.gain(clip, cue.place), Claim::New(cue))
    });
    let mut claims: Vec<_> = playing.chain(new).collect();
    claims.sort_by_key(|&(priority, loudness, _)| Reverse((priority, FloatOrd(loudness))));

    let mut room = ears.settings.max_voices;
    for (.., claim) in claims {
        match claim {
            Claim::Playing(entity) if room == 0 => commands.entity(entity).try_despawn(),
            Claim::Playing(_) => room -= 1,
            Claim::New(_) if room == 0 => {}
            Claim::New(Cue { sound, clip, maker, place }) => {
                let Some(recording) = recordings.of(&sound.clips[clip]) else { continue };
                let voice = ParticleVoice::new(sound.clone(), clip, maker, recording);
                let place = Transform::from_translation(place);
                commands.spawn((voice, place, GlobalTransform::from(place)));
                room -= 1;
            }
        }
    }
}
