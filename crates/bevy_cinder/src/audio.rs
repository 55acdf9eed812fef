//! Plays particles' sounds in space, through bevy_audio.

mod cast;
mod ears;
mod recordings;
mod stream;
mod voice;

use bevy::{
    audio::{AddAudioSource, AudioPlugin},
    prelude::*,
};
use cinder_sim::{Effect, ParticleListener, RunParticleTicks};

use crate::ImpactTable;
pub use stream::VoiceStream;
pub use voice::ParticleVoice;

/// Plays each [`ParticleSound`](cinder_sim::ParticleSound) and
/// [`LoopingSound`](cinder_sim::components::LoopingSound). Needs the
/// [`EffectLoaderPlugin`](crate::EffectLoaderPlugin), and is silent without Bevy's `AudioPlugin`.
#[derive(Default)]
pub struct ParticleAudioPlugin;

impl Plugin for ParticleAudioPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<ParticleAudio>()
            .register_required_components::<SpatialListener, ParticleListener>();
        if !app.world().contains_resource::<Assets<AudioSource>>() {
            return;
        }
        if app.is_plugin_added::<AudioPlugin>() {
            app.add_audio_source::<VoiceStream>();
        } else {
            app.init_asset::<VoiceStream>();
        }
        let systems = (
            (recordings::preload::<Effect>, recordings::preload::<ImpactTable>),
            recordings::forgive_changed,
            voice::follow,
            cast::cast,
            voice::perform,
        );
        app.init_resource::<recordings::Unplayable>()
            .add_systems(PostUpdate, systems.chain().after(RunParticleTicks));
    }
}

/// The game's settings for particles' sounds. They may change at any time.
#[derive(Resource, Clone, Debug, Reflect)]
#[reflect(Resource, Default)]
pub struct ParticleAudio {
    /// The most clips that play at once. The highest `priority` wins, and then the loudest.
    /// Default: 32.
    pub max_voices: usize,
    /// A linear gain on them all, beside Bevy's `GlobalVolume`. Default: 1.
    pub volume: f32,
    /// Beyond this many metres from the listener, a sound's gain halves as its distance doubles.
    /// Default: 5.
    pub full_volume_within: f32,
}

impl Default for ParticleAudio {
    fn default() -> Self {
        Self { max_voices: 32, volume: 1.0, full_volume_within: 5.0 }
    }
}
