//! The voices that sounds get, in an app that opens no sound device.

mod loops;
mod one_shots;

use bevy::{audio::AudioLoader, prelude::*};
use bevy_cinder::{
    audio::{ParticleAudioPlugin, ParticleVoice, VoiceStream},
    prelude::*,
};
use tempfile::TempDir;

use crate::harness::{Game, single, write};

/// Frames a second in each recording.
const RATE: u32 = 100;

/// Half a second of 16-bit stereo, with the left at 0.75 and the right at 0.25.
fn wav() -> Vec<u8> {
    let samples = [0x6000_u16, 0x2000].map(u16::to_le_bytes).concat().repeat(RATE as usize / 2);
    let format = [16, 0x2_0001, RATE, RATE * 4, 0x10_0004].map(u32::to_le_bytes).concat();
    let [whole, data] = [36, 0].map(|more| (samples.len() as u32 + more).to_le_bytes());
    [b"RIFF", &whole[..], b"WAVEfmt ", &format, b"data", &data, &samples].concat()
}

#[derive(Deref, DerefMut)]
struct Hall {
    #[deref]
    game: Game,
    folder: TempDir,
    effect: Handle<Effect>,
}

struct Heard {
    name: String,
    place: Vec3,
    playback: PlaybackSettings,
    stream: VoiceStream,
}

impl Heard {
    fn gain(&self) -> f32 {
        self.playback.volume.to_linear()
    }

    fn first_frame(&self) -> Vec<f32> {
        self.stream.decoder().take(2).collect()
    }
}

impl Hall {
    /// With a listener at the origin, and the recordings `a.wav` and `b.WAV`.
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        ["a.wav", "b.WAV"].into_iter().for_each(|name| write(folder.path(), name, wav()));
        let mut game = Game::in_folder(folder.path(), false);
        game.init_asset::<AudioSource>().init_asset_loader::<AudioLoader>();
        game.add_plugins(ParticleAudioPlugin);
        game.spawn(SpatialListener::default());
        Self { game, folder, effect: default() }
    }

    /// Ready to play one particle of this class, which is at rest unless an action moves it.
    fn of(class: &str) -> Self {
        Self::new().loading(&single("speed: 0", class, ""))
    }

    fn of_clips(clips: &str) -> Self {
        Self::of(&format!(r#"on: {{ Create: [Sound((name: "s", clips: [{clips}]))] }}"#))
    }

    /// Waits for the effect and its `a.wav`, which nothing has asked to play.
    fn loading(mut self, ron: &str) -> Self {
        write(self.folder.path(), "it.fx.ron", ron);
        self.effect = self.load("it.fx.ron");
        self.until("the clips", |game| {
            let server = game.world().resource::<AssetServer>();
            let state =
                |path| server.get_handle::<AudioSource>(path).map(|it| server.is_loaded(&it));
            (state("a.wav")? && state("b.WAV") != Some(false)).then_some(())
        });
        self
    }

    fn play_at(&mut self, x: f32) -> Entity {
        self.game.spawn((EffectPlayer::new(self.effect.clone()), Transform::from_xyz(x, 0.0, 0.0)))
    }

    fn with_voices(mut self, voices: usize) -> Self {
        self.world_mut().resource_mut::<ParticleAudio>().max_voices = voices;
        self
    }

    /// What has begun after this many frames, from left to right.
    fn after(&mut self, frames: u32) -> Vec<Heard> {
        self.frames(frames, 60.0);
        let world = self.world_mut();
        let mut voices = world.query::<(
            &ParticleVoice,
            &GlobalTransform,
            &PlaybackSettings,
            &AudioPlayer<VoiceStream>,
        )>();
        let mut heard: Vec<_> = (voices.iter(world))
            .map(|(voice, place, playback, player)| Heard {
                name: voice.clip().file.clone(),
                place: place.translation(),
                playback: *playback,
                stream: world.resource::<Assets<VoiceStream>>().get(&player.0).unwrap().clone(),
            })
            .collect();
        heard.sort_by(|a, b| a.place.x.total_cmp(&b.place.x).then(a.name.cmp(&b.name)));
        heard
    }

    fn places_after(&mut self, frames: u32) -> Vec<f32> {
        self.after(frames).iter().map(|heard| heard.place.x).collect()
    }

    fn voices(&mut self) -> usize {
        self.all::<ParticleVoice>().len()
    }
}
