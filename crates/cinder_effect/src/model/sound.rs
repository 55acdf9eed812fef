//! Sounds, which the game or Cinder's `audio` feature plays.

use bevy_reflect::Reflect;
use serde::{Deserialize, Serialize};

use super::is_default;

/// Those of the sound files that Bevy can be built to play.
const EXTENSIONS: [&str; 6] = ["wav", "ogg", "oga", "spx", "flac", "mp3"];

/// A sound: `"boom.wav"`, `"a name of the game's"`, or `(name: "boom", clips: [(file: "a.wav")])`.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(remote = "Self", default, deny_unknown_fields)]
pub struct Sound {
    /// What the game is told. In a file, a path with no `clips` is also its one clip.
    pub name: String,
    /// What is played, all together. Default: nothing.
    #[serde(skip_serializing_if = "is_default")]
    pub clips: Vec<Clip>,
}

impl Sound {
    /// Makes a name that is the path of a sound file into its one clip, if it has none.
    pub fn imply_clip(&mut self) {
        let extension = self.name.rsplit_once('.').map_or("", |(_, extension)| extension);
        if self.clips.is_empty() && EXTENSIONS.iter().any(|it| it.eq_ignore_ascii_case(extension)) {
            self.clips.push(Clip::of(&self.name));
        }
    }

    /// The paths of its clips.
    pub fn files_mut(&mut self) -> impl Iterator<Item = &mut String> {
        self.clips.iter_mut().map(|clip| &mut clip.file)
    }
}

impl From<&str> for Sound {
    fn from(name: &str) -> Self {
        Self { name: name.to_owned(), clips: Vec::new() }
    }
}

/// One recording of a [`Sound`].
#[derive(Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Clip {
    /// The path of a WAV file, or of any other that the game's Bevy can play.
    pub file: String,
    /// A linear gain. Default: 1.
    #[serde(skip_serializing_if = "is_unit")]
    pub volume: f32,
    /// Multiplies its speed. Default: 1.
    #[serde(skip_serializing_if = "is_unit")]
    pub pitch: f32,
    /// Seconds since it began, each with a multiplier of `volume`; linear between. Default: none.
    #[serde(skip_serializing_if = "is_default")]
    pub volume_keys: Vec<(f32, f32)>,
    /// The same for `pitch`.
    #[serde(skip_serializing_if = "is_default")]
    pub pitch_keys: Vec<(f32, f32)>,
    /// Seconds before it begins. Default: 0.
    #[serde(skip_serializing_if = "is_default")]
    pub delay: f32,
    /// The chance, from 0 to 1, that it plays. Default: 1.
    #[serde(skip_serializing_if = "is_unit")]
    pub chance: f32,
    /// When too many are playing, the highest are kept. Default: 0.
    #[serde(skip_serializing_if = "is_default")]
    pub priority: i32,
    /// It does not begin while its particle is still playing it. Default: `false`.
    #[serde(skip_serializing_if = "is_default")]
    pub no_overlap: bool,
    /// It is as loud everywhere, and comes from no direction. Default: `false`.
    #[serde(skip_serializing_if = "is_default")]
    pub everywhere: bool,
    /// It is silent behind anything solid. Default: `false`.
    #[serde(skip_serializing_if = "is_default")]
    pub needs_sight: bool,
}

impl Clip {
    /// A file, played as it is.
    pub fn of(file: impl Into<String>) -> Self {
        Self { file: file.into(), ..Self::default() }
    }
}

impl Default for Clip {
    fn default() -> Self {
        Self {
            file: String::new(),
            volume: 1.0,
            pitch: 1.0,
            volume_keys: Vec::new(),
            pitch_keys: Vec::new(),
            delay: 0.0,
            chance: 1.0,
            priority: 0,
            no_overlap: false,
            everywhere: false,
            needs_sight: false,
        }
    }
}

fn is_unit(number: &f32) -> bool {
    *number == 1.0
}

/// A sound that a particle makes where it comes nearest to a listener.
#[derive(Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FlyBy {
    /// What is played.
    pub sound: Sound,
    /// It must come within this many metres. Default: 3.
    pub within: f32,
}

impl Default for FlyBy {
    fn default() -> Self {
        Self { sound: Sound::default(), within: 3.0 }
    }
}
