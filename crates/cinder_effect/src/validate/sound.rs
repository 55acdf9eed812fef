//! Checks sounds.

use super::{Checked, Invalid, MAX_CLIPS, at, check_amount, check_positive, each, require};
use crate::{Clip, Sound};

impl Sound {
    /// Checks a sound that is not part of an effect.
    pub fn validate(&self) -> Result<(), Invalid> {
        check_sound(self)
    }
}

pub(super) fn check_sound(sound: &Sound) -> Checked {
    require(sound.clips.len() <= MAX_CLIPS, || format!("more than {MAX_CLIPS} clips"))?;
    at("clips", each(&sound.clips, check_clip))
}

fn check_clip(clip: &Clip) -> Checked {
    at("file", require(!clip.file.is_empty(), || "a clip needs a `file`".into()))?;
    at("volume", check_amount(clip.volume))?;
    at("pitch", check_positive(clip.pitch))?;
    at("volume_keys", check_keys(&clip.volume_keys, check_amount))?;
    at("pitch_keys", check_keys(&clip.pitch_keys, check_positive))?;
    at("delay", check_amount(clip.delay))?;
    at("chance", check_amount(clip.chance))
}

fn check_keys(keys: &[(f32, f32)], check: fn(f32) -> Checked) -> Checked {
    let mut previous = 0.0;
    each(keys, |&(seconds, value)| {
        at(0, check_amount(seconds))?;
        require(std::mem::replace(&mut previous, seconds) <= seconds, || {
            "keys must be in order".into()
        })?;
        at(1, check(value))
    })
}
