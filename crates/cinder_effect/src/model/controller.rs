use bevy_reflect::Reflect;
use serde::{Deserialize, Serialize};

use super::is_default;

/// A number that follows keys in time: `Keyed(keys: [(0, 0), (2, 50)], cycle: PingPong)`.
///
/// The keys are read at `seconds * frequency + phase`, in the middle of each step.
#[derive(Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Keyed")]
pub struct Controller {
    /// Seconds and values, in order.
    pub keys: Vec<(f32, f32)>,
    /// What happens outside the first and last keys. Default: [`Cycle::Clamp`].
    #[serde(skip_serializing_if = "is_default")]
    pub cycle: Cycle,
    /// Holds each value until the next key. Default: `false`, for straight lines, except in an
    /// `active` field, which always steps.
    #[serde(skip_serializing_if = "is_default")]
    pub stepped: bool,
    /// How fast it runs through the keys. Default: 1.
    #[serde(skip_serializing_if = "is_unit")]
    pub frequency: f32,
    /// Seconds into the keys at which it begins. Default: 0.
    #[serde(skip_serializing_if = "is_default")]
    pub phase: f32,
    /// Runs on the particle's age. Default: `false`, for `time`, except in a
    /// particle's emitters, which always run on its age.
    #[serde(skip_serializing_if = "is_default")]
    pub by_age: bool,
}

fn is_unit(number: &f32) -> bool {
    *number == 1.0
}

impl Default for Controller {
    fn default() -> Self {
        Self::new([], Cycle::Clamp)
    }
}

impl Controller {
    /// Straight lines between `keys`, which are seconds and values.
    pub fn new(keys: impl Into<Vec<(f32, f32)>>, cycle: Cycle) -> Self {
        Self { keys: keys.into(), cycle, stepped: false, frequency: 1.0, phase: 0.0, by_age: false }
    }

    /// Its value after `seconds`; 0 if it has no keys.
    pub fn at(&self, seconds: f32) -> f32 {
        let Some((&(start, first), &(stop, _))) = self.keys.first().zip(self.keys.last()) else {
            return 0.0;
        };
        let (time, span) = (seconds * self.frequency + self.phase, stop - start);
        let time = match self.cycle {
            Cycle::Loop if span > 0.0 => start + (time - start).rem_euclid(span),
            Cycle::PingPong if span > 0.0 => {
                stop - ((time - start).rem_euclid(2.0 * span) - span).abs()
            }
            _ => time,
        };
        let (passed, ahead) = self.keys.split_at(self.keys.partition_point(|key| key.0 <= time));
        match (passed.last(), ahead.first()) {
            (Some(&(before, from)), Some(&(after, to))) if !self.stepped => {
                from + (to - from) * (time - before) / (after - before)
            }
            (Some(&(_, value)), _) => value,
            (None, _) => first,
        }
    }

    /// The seconds from which it is 0 for good, if it ever is.
    pub fn zero_from(&self) -> Option<f32> {
        let (time, _) = self.keys.iter().rev().take_while(|(_, value)| *value == 0.0).last()?;
        (self.cycle == Cycle::Clamp && self.frequency > 0.0)
            .then(|| (time - self.phase) / self.frequency)
    }
}

/// What a [`Controller`] does outside its keys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect, Serialize, Deserialize)]
pub enum Cycle {
    /// Holds the first and last values.
    #[default]
    Clamp,
    /// Begins again at the first key.
    Loop,
    /// Runs back and forth.
    PingPong,
}
