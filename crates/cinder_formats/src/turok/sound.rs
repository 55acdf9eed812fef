//! A `.ksnd` file: layers of recordings that play together.

use cinder_effect::{Clip, Diagnostic, MAX_CLIPS, Sound, Source, TICK};

use super::{
    companions::{find, with_extension},
    document::Written,
    tree::Node,
};
use crate::{Files, Importer};

const KEYS: [&str; 15] = [
    "wavefile",
    "delay",
    "random",
    "priority",
    "radioVolume",
    "bLoop",
    "bOneInstancePerSource",
    "bFullVolume",
    "bFadeIfObstructed",
    "bEnableVolumeEnvelope",
    "bEnablePitchEnvelope",
    "bUpdateNoEnvelope",
    "bLinkToEnvelope",
    "volume_envelope",
    "pitch_envelope",
];
const ENVELOPE_KEYS: [&str; 5] = ["max", "start", "end", "duration", "envStartTime"];
/// For each `radioVolume`.
const GAINS: [f32; 3] = [0.8, 1.0, 1.5];
/// The game drops a layer whose volume starts at or below this.
const SILENCE: f32 = 0.002;
const LOWEST_PITCH: f32 = 0.01;

/// At least one of the two is there.
pub(super) struct Layers {
    pub once: Option<Sound>,
    pub looping: Option<Sound>,
}

/// A missing file gives a sound with no clips, which the game may know by its name.
pub(super) async fn load(
    importer: &mut Importer<impl Files>,
    referrer: &Source,
    name: Written<'_>,
) -> Result<Layers, Diagnostic> {
    let file = with_extension(name.text, ".ksnd");
    let [mut once, mut looping] = [(); 2].map(|()| Sound::from(file.to_lowercase().as_str()));
    if let Some(path) = find(importer, (referrer, name.at), "sound", &file).await {
        let source = importer.read_text(&path).await?;
        let root = Node::parse(&source)?;
        let list = root.get("sounds").ok_or_else(|| root.error("expected `sounds[N] =`".into()))?;
        let mut warnings = list.unknown(&[], |node| node.is(""));
        for (index, layer) in list.children.iter().filter(|node| node.is("")).enumerate() {
            if index == MAX_CLIPS {
                return Err(layer.error(format!("more than {MAX_CLIPS} layers")));
            }
            warnings.extend(layer.unknown(&KEYS, |_| false));
            let clip = clip(layer, &mut warnings)?;
            let Some((clip, wave)) = clip.zip(layer.text("wavefile")) else { continue };
            let file = wave.text.replace('\\', "/");
            let found = find(importer, (&source, wave.at), "file", &file).await;
            if let Some(path) = &found {
                importer.asset(path).await?;
            }
            let sound = if layer.flag("bLoop")? { &mut looping } else { &mut once };
            sound.clips.push(Clip { file: found.unwrap_or(file), ..clip });
        }
        warnings.into_iter().for_each(|warning| importer.warn(warning));
    }
    let looping = (!looping.clips.is_empty()).then_some(looping);
    Ok(Layers { once: (looping.is_none() || !once.clips.is_empty()).then_some(once), looping })
}

/// All but its file. `None` if the game would not play it.
fn clip(layer: &Node, warnings: &mut Vec<Diagnostic>) -> Result<Option<Clip>, Diagnostic> {
    let volume = Envelope::read(layer, "volume_envelope", warnings)?;
    let pitch = Envelope::read(layer, "pitch_envelope", warnings)?;
    let ramps_volume = layer.flag("bEnableVolumeEnvelope")?;
    let gain = GAINS[(layer.number("radioVolume")? as usize).min(GAINS.len() - 1)];
    let mut clip = Clip {
        volume: gain,
        delay: layer.number("delay")?.max(0.0) * TICK,
        chance: layer.number("random")?.clamp(0.0, 1.0),
        priority: layer.number("priority")? as i32,
        no_overlap: layer.flag("bOneInstancePerSource")?,
        everywhere: layer.flag("bFullVolume")?,
        needs_sight: layer.flag("bFadeIfObstructed")?,
        ..Clip::default()
    };
    if ramps_volume {
        clip.volume_keys = volume.keys(|value| (value * volume.max).clamp(0.0, 1.0));
    } else {
        clip.volume *= volume.max.clamp(0.0, 1.0);
    }
    if layer.flag("bEnablePitchEnvelope")? {
        clip.pitch_keys = pitch.keys(|value| value.max(LOWEST_PITCH));
    } else if pitch.max > 0.0 {
        clip.pitch = pitch.max;
    }
    Ok((volume.start > SILENCE || (ramps_volume && volume.wait == 0.0)).then_some(clip))
}

#[derive(Default)]
struct Envelope {
    max: f32,
    start: f32,
    end: f32,
    /// In seconds, like `wait`.
    duration: f32,
    wait: f32,
}

impl Envelope {
    fn read(layer: &Node, key: &str, warnings: &mut Vec<Diagnostic>) -> Result<Self, Diagnostic> {
        let Some(node) = layer.get(key) else { return Ok(Self::default()) };
        warnings.extend(node.unknown(&ENVELOPE_KEYS, |_| false));
        let [max, start, end, duration, wait] = ENVELOPE_KEYS.map(|key| node.number(key));
        let (duration, wait) = (duration?.max(0.0) * TICK, wait?.max(0.0) * TICK);
        Ok(Self { max: max?, start: start?, end: end?, duration, wait })
    }

    fn keys(&self, value: impl Fn(f32) -> f32) -> Vec<(f32, f32)> {
        vec![(self.wait, value(self.start)), (self.wait + self.duration, value(self.end))]
    }
}
