//! A `.kfx` file as written: in the game's units, on the released game's axes.

use std::collections::BTreeMap;

use glam::Vec3;

use super::{keys::Key, quantity::Span};

pub(super) struct Kfx<'a> {
    pub dialect: Dialect,
    pub definitions: Vec<Definition<'a>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    Released,
    Early,
}

/// A piece of the file, and the bytes from the start of the text to it.
#[derive(Clone, Copy)]
pub(super) struct Written<'a> {
    pub text: &'a str,
    pub at: usize,
}

#[derive(Clone, Copy)]
pub(super) enum Value<'a> {
    Number(f32),
    Vector(Vec3),
    Text(Written<'a>),
}

/// When an event block fires.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Trigger {
    /// A hit on the surface of this index.
    Impact(u8),
    Tick,
    Expire,
    WaterImpact,
    WaterTick,
    WaterExpire,
}

/// What happens at a [`Trigger`].
#[derive(Clone, Copy, Default)]
pub(super) struct Block<'a> {
    pub fx: Option<Written<'a>>,
    pub sound: Option<Written<'a>>,
    pub damage: Option<Written<'a>>,
}

/// One kind of particle. A key that is left out reads as zero.
#[derive(Default)]
pub(super) struct Definition<'a> {
    /// Bytes from the start of the text to it.
    pub at: usize,
    pub settings: BTreeMap<Key, Value<'a>>,
    pub blocks: BTreeMap<Trigger, Block<'a>>,
    /// The early dialect's pictures, one file each.
    pub textures: Vec<Written<'a>>,
    /// The values of the `trailDefinition_N` keys, by N.
    pub trails: BTreeMap<u32, Written<'a>>,
}

impl<'a> Definition<'a> {
    /// Whether the key is set to anything but zero or an empty string.
    pub fn flag(&self, key: Key) -> bool {
        self.settings.get(&key).is_some_and(|value| match *value {
            Value::Number(number) => number != 0.0,
            Value::Vector(vector) => vector != Vec3::ZERO,
            Value::Text(written) => !written.text.is_empty(),
        })
    }

    pub fn any(&self, keys: &[Key]) -> bool {
        keys.iter().any(|&key| self.flag(key))
    }

    pub fn positive_or(&self, key: Key, otherwise: f32) -> f32 {
        Some(self.number(key)).filter(|number| *number > 0.0).unwrap_or(otherwise)
    }

    pub fn number(&self, key: Key) -> f32 {
        match self.settings.get(&key) {
            Some(Value::Number(number)) => *number,
            _ => 0.0,
        }
    }

    pub fn choice(&self, key: Key) -> u8 {
        self.number(key) as u8
    }

    pub fn vector(&self, key: Key) -> Vec3 {
        match self.settings.get(&key) {
            Some(Value::Vector(vector)) => *vector,
            _ => Vec3::ZERO,
        }
    }

    pub fn text(&self, key: Key) -> Option<Written<'a>> {
        match *self.settings.get(&key)? {
            Value::Text(written) if !written.text.is_empty() => Some(written),
            _ => None,
        }
    }

    pub fn flare_name(&self) -> Option<Written<'a>> {
        self.text(Key::LensFlareFile).filter(|_| self.flag(Key::LensFlares))
    }

    pub fn trail_names(&self) -> impl Iterator<Item = Written<'a>> {
        self.trails.values().copied().filter(|name| !name.text.is_empty())
    }

    /// The values of a key with its random companion, which is one-sided.
    pub fn span(&self, base: Key, companion: Key) -> Span {
        let base = self.number(base);
        Span::between(base, base + self.number(companion))
    }

    pub fn life_in_frames(&self) -> Span {
        match self.flag(Key::MuzzleEffect) {
            true => Span::between(0.0, 0.0),
            false => self.span(Key::LifeTime, Key::LifeTimeRandom),
        }
    }

    /// In seconds.
    pub fn longest_life(&self) -> f32 {
        (4.0 * self.life_in_frames().high.max(0.0) + 1.0) / 60.0
    }

    /// Whether it is sent off in some direction at some speed.
    pub fn is_launched(&self) -> bool {
        self.any(&[Key::ForwardSpeed, Key::ForwardSpeedRandom])
            && self.any(&[Key::Translation, Key::TranslationRandom])
    }

    /// Whether it ever has a velocity.
    pub fn moves(&self) -> bool {
        self.is_launched() || self.any(&[Key::Gravity, Key::GravityRandom, Key::AddOffset])
    }
}
