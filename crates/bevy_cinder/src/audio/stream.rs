//! The samples of one voice.
//!
//! Bevy's own spatial sinks are not used. They fade with the square of the distance, and beyond a few
//! times the gap between the ears they are louder in the wrong one.

use std::{
    io::Cursor,
    panic::catch_unwind,
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering::Relaxed},
    },
    time::Duration,
};

use bevy::{
    audio::{ChannelCount, Sample, SampleRate, Source},
    prelude::*,
};

type Decoder = <AudioSource as Decodable>::Decoder;

/// The share of a sound that the far ear hears, when it is straight to one side.
const FAR_EAR: f32 = 0.25;
/// Samples after which the mixer looks again at the speed.
const SPAN: usize = 2048;

/// What a [`ParticleVoice`](super::ParticleVoice)'s `AudioPlayer` plays: a recording in stereo, from
/// the side that its particle is on.
#[derive(Asset, TypePath, Clone)]
pub struct VoiceStream {
    recording: AudioSource,
    rate: SampleRate,
    length: Duration,
    loops: bool,
    /// `None` if it keeps its own channels.
    side: Option<Side>,
}

/// From -1 on the left to 1 on the right, shared with the thread that plays it.
#[derive(Clone, Default)]
pub(super) struct Side(Arc<AtomicU32>);

impl Side {
    pub fn set(&self, side: f32) {
        self.0.store(side.to_bits(), Relaxed);
    }

    fn gains(&self) -> [f32; 2] {
        let side = f32::from_bits(self.0.load(Relaxed));
        [side, -side].map(|away| 1.0.lerp(FAR_EAR, away.max(0.0)))
    }
}

impl VoiceStream {
    pub(super) fn new(
        recording: &AudioSource,
        loops: bool,
        side: Option<Side>,
    ) -> Result<Self, String> {
        let decoder = open(recording)?;
        let (rate, length) = (decoder.sample_rate(), decoder.total_duration().unwrap_or_default());
        Ok(Self { recording: recording.clone(), rate, length, loops, side })
    }

    /// Zero if the file does not say.
    pub(super) fn length(&self) -> Duration {
        self.length
    }
}

/// `AudioSource::decoder` panics on any bad file, and the decoder itself on a rate of zero.
fn open(recording: &AudioSource) -> Result<Decoder, String> {
    let opened = catch_unwind(|| Decoder::new(Cursor::new(recording.clone())));
    opened.map_err(|_| "Its header is corrupt.")?.map_err(|error| error.to_string())
}

impl Decodable for VoiceStream {
    type Decoder = Samples;

    fn decoder(&self) -> Samples {
        Samples { decoder: open(&self.recording).ok(), stream: self.clone(), right: None }
    }
}

/// The samples of a [`VoiceStream`], left and right in turn.
pub struct Samples {
    stream: VoiceStream,
    decoder: Option<Decoder>,
    right: Option<Sample>,
}

impl Samples {
    /// The first two channels, or the only one twice.
    fn next_frame(&mut self) -> Option<[Sample; 2]> {
        let decoder = self.decoder.as_mut()?;
        let channels = decoder.channels().get().into();
        let mut frame = decoder.take(channels);
        let left = frame.next()?;
        let right = frame.next().unwrap_or(left);
        frame.for_each(drop);
        Some([left, right])
    }
}

impl Iterator for Samples {
    type Item = Sample;

    fn next(&mut self) -> Option<Sample> {
        if self.right.is_some() {
            return self.right.take();
        }
        let mut frame = self.next_frame();
        if frame.is_none() && self.stream.loops {
            self.decoder = open(&self.stream.recording).ok();
            frame = self.next_frame();
        }
        let [left, right] = match (frame?, &self.stream.side) {
            ([left, right], Some(side)) => side.gains().map(|gain| gain * left.midpoint(right)),
            (own, None) => own,
        };
        self.right = Some(right);
        Some(left)
    }
}

impl Source for Samples {
    fn current_span_len(&self) -> Option<usize> {
        Some(SPAN)
    }

    fn channels(&self) -> ChannelCount {
        ChannelCount::MIN.saturating_add(1)
    }

    fn sample_rate(&self) -> SampleRate {
        self.stream.rate
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
