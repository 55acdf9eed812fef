//! One clip, from its cue to its end.

use std::sync::Arc;

use bevy::{audio::Volume, prelude::*};
use cinder_effect::{Clip, Sound};
use cinder_sim::{
    EffectPlayer, Slots,
    components::{LoopingSound, Particle, Position},
};

use super::{
    VoiceStream,
    ears::Ears,
    recordings::{Recordings, Unplayable},
    stream::Side,
};

/// Seconds past its length for which a clip waits for a sink, which never comes with no sound device.
const SINK_GRACE: f32 = 0.25;
/// The most that a clip is sped up or slowed down by.
const MAX_PITCH: f32 = 16.0;

/// One [`Clip`] that is playing or about to, at its entity's `Transform`. It despawns by itself.
#[derive(Component, Clone)]
pub struct ParticleVoice {
    pub(super) sound: Arc<Sound>,
    pub(super) clip: usize,
    pub(super) maker: Maker,
    recording: Handle<AudioSource>,
    side: Side,
    is_paused: bool,
    /// Seconds since it began; negative during its delay.
    age: f32,
    /// Seconds of the recording that are left, once it has begun.
    left: Option<f32>,
}

/// The particle that a voice is of. A decorative class gives a dead particle's entity to a new one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Maker {
    /// By its player, since a newborn has no entity yet.
    Once {
        player: Option<Entity>,
        seed: u32,
    },
    Loop {
        particle: Entity,
        seed: u32,
    },
}

impl ParticleVoice {
    pub(super) fn new(
        sound: Arc<Sound>,
        clip: usize,
        maker: Maker,
        recording: Handle<AudioSource>,
    ) -> Self {
        let age = -sound.clips[clip].delay;
        Self { sound, clip, maker, recording, side: default(), is_paused: false, age, left: None }
    }

    /// The sound that it is a part of.
    pub fn sound(&self) -> &Sound {
        &self.sound
    }

    /// What it plays.
    pub fn clip(&self) -> &Clip {
        &self.sound.clips[self.clip]
    }

    /// Whether it loops for as long as its particle wants.
    pub fn loops(&self) -> bool {
        matches!(self.maker, Maker::Loop { .. })
    }

    /// Seconds since it began; negative during its delay.
    pub fn age(&self) -> f32 {
        self.age
    }

    fn playback(&self, gain: f32) -> PlaybackSettings {
        let clip = self.clip();
        PlaybackSettings {
            volume: Volume::Linear(gain * keyed(&clip.volume_keys, self.age)),
            speed: (clip.pitch * keyed(&clip.pitch_keys, self.age))
                .clamp(1.0 / MAX_PITCH, MAX_PITCH),
            paused: self.is_paused,
            ..PlaybackSettings::ONCE
        }
    }
}

fn keyed(keys: &[(f32, f32)], seconds: f32) -> f32 {
    let (before, after) = keys.split_at(keys.partition_point(|key| key.0 <= seconds));
    match (before.last(), after.first()) {
        (Some(from), Some(to)) => seconds.remap(from.0, to.0, from.1, to.1),
        (Some(only), None) | (None, Some(only)) => only.1,
        (None, None) => 1.0,
    }
}

/// Moves loops with their particles, lets time pass, and despawns the voices that are over.
pub(super) fn follow(
    mut voices: Query<(
        Entity,
        &mut ParticleVoice,
        (&mut Transform, &mut GlobalTransform),
        Option<&PlaybackSettings>,
        Option<&AudioSink>,
    )>,
    particles: Query<(&Particle, &Position, &LoopingSound)>,
    (slots, players, recordings): (Res<Slots>, Query<&EffectPlayer>, Recordings),
    (real_time, game_time): (Res<Time<Real>>, Res<Time<Virtual>>),
    mut commands: Commands,
) {
    for (entity, mut voice, (mut place, mut global), playback, sink) in &mut voices {
        let passed = if voice.is_paused { 0.0 } else { real_time.delta_secs() };
        // One whose file is late waits at its beginning.
        voice.age = (voice.age + passed).min(if voice.left.is_some() { f32::MAX } else { 0.0 });
        voice.left = voice.left.zip(playback).map(|(left, it)| left - passed * it.speed);
        let is_over = match voice.maker {
            Maker::Once { .. } => {
                sink.map_or(voice.left.is_some_and(|left| left < -SINK_GRACE), AudioSink::empty)
            }
            Maker::Loop { particle, seed } => {
                let singer = particles.get(particle).ok().filter(|(particle, _, looping)| {
                    particle.seed() == seed
                        && looping.0.as_ref().is_some_and(|it| Arc::ptr_eq(it, &voice.sound))
                });
                if let Some((particle, position, _)) = singer {
                    place.translation = position.0;
                    *global = (*place).into();
                    // The query does not see a player that is disabled.
                    let is_still =
                        |it| players.get(it).map_or(true, |it| it.paused || it.speed <= 0.0);
                    voice.is_paused = game_time.is_paused()
                        || slots.player(particle.slot()).is_some_and(is_still);
                }
                singer.is_none()
            }
        };
        if is_over || recordings.has_failed(&voice.recording) {
            commands.entity(entity).try_despawn();
        }
    }
}

/// Begins the voices that are due, and sets how all sound.
pub(super) fn perform(
    mut voices: Query<(Entity, &mut ParticleVoice, &Transform, Option<&mut PlaybackSettings>)>,
    mut sinks: Query<&mut AudioSink>,
    (ears, global_volume): (Ears, Option<Res<GlobalVolume>>),
    (recordings, mut streams): (Res<Assets<AudioSource>>, ResMut<Assets<VoiceStream>>),
    mut unplayable: ResMut<Unplayable>,
    mut commands: Commands,
) {
    for (entity, mut voice, place, playback) in &mut voices {
        let wanted =
            voice.playback(ears.gain(voice.clip(), place.translation) * ears.settings.volume);
        voice.side.set(ears.side(place.translation));
        if let Some(mut playback) = playback {
            *playback = wanted;
        } else if let Some(recording) =
            recordings.get(&voice.recording).filter(|_| voice.age >= 0.0)
        {
            let side = (!voice.clip().everywhere).then(|| voice.side.clone());
            match VoiceStream::new(recording, voice.loops(), side) {
                Ok(stream) => {
                    voice.left = Some(stream.length().as_secs_f32());
                    commands.entity(entity).try_insert((AudioPlayer(streams.add(stream)), wanted));
                }
                Err(cause) if unplayable.0.insert(voice.recording.id()) => {
                    warn!("{}: this sound cannot be played. {cause}", voice.clip().file);
                }
                Err(_) => {}
            }
        }
        // Bevy reads the settings only when it makes the sink.
        if let Ok(mut sink) = sinks.get_mut(entity) {
            sink.set_volume(
                wanted.volume * global_volume.as_ref().map_or(default(), |it| it.volume),
            );
            sink.set_speed(wanted.speed);
            if wanted.paused { sink.pause() } else { sink.play() }
        }
    }
}
