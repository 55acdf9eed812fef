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

#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub key: Written<'a>,
    pub value: Value<'a>,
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
#[derive(Clone, Copy)]
pub(super) struct Block<'a> {
    pub key: Written<'a>,
    pub fx: Option<Written<'a>>,
    pub sound: Option<Setting<'a>>,
    pub damage: Option<Setting<'a>>,
}

impl Block<'_> {
    pub fn is_empty(&self) -> bool {
        self.fx.is_none() && self.sound.is_none() && self.damage.is_none()
    }
}

/// One kind of particle. A key that is left out reads as zero.
#[derive(Default)]
pub(super) struct Definition<'a> {
    pub settings: BTreeMap<Key, Setting<'a>>,
    pub blocks: BTreeMap<Trigger, Block<'a>>,
    /// The early dialect's pictures, one file each.
    pub textures: Vec<Written<'a>>,
    /// The values of the `trailDefinition_N` keys, by N.
    pub trails: BTreeMap<u32, Written<'a>>,
}

impl Setting<'_> {
    pub fn is_on(&self) -> bool {
        match self.value {
            Value::Number(number) => number != 0.0,
            Value::Vector(vector) => vector != Vec3::ZERO,
            Value::Text(written) => !written.text.is_empty(),
        }
    }
}

impl<'a> Definition<'a> {
    /// Whether the key is set to anything but zero or an empty string.
    pub fn flag(&self, key: Key) -> bool {
        self.settings.get(&key).is_some_and(Setting::is_on)
    }

    pub fn number(&self, key: Key) -> f32 {
        match self.settings.get(&key) {
            Some(Setting { value: Value::Number(number), .. }) => *number,
            _ => 0.0,
        }
    }

    pub fn choice(&self, key: Key) -> u8 {
        self.number(key) as u8
    }

    pub fn vector(&self, key: Key) -> Vec3 {
        match self.settings.get(&key) {
            Some(Setting { value: Value::Vector(vector), .. }) => *vector,
            _ => Vec3::ZERO,
        }
    }

    pub fn text(&self, key: Key) -> Option<Written<'a>> {
        match self.settings.get(&key)?.value {
            Value::Text(written) if !written.text.is_empty() => Some(written),
            _ => None,
        }
    }

    pub fn trail_names(&self) -> impl Iterator<Item = Written<'a>> {
        self.trails.values().copied().filter(|name| !name.text.is_empty())
    }

    /// The values of a key with its random companion, which is one-sided.
    pub fn span(&self, base: Key, companion: Key) -> Span {
        let base = self.number(base);
        Span::between(base, base + self.number(companion))
    }

    /// Whether it is sent off in some direction at some speed.
    pub fn is_launched(&self) -> bool {
        (self.flag(Key::ForwardSpeed) || self.flag(Key::ForwardSpeedRandom))
            && (self.flag(Key::Translation) || self.flag(Key::TranslationRandom))
    }

    /// Whether it ever has a velocity.
    pub fn moves(&self) -> bool {
        self.is_launched()
            || [Key::Gravity, Key::GravityRandom, Key::AddOffset].iter().any(|&key| self.flag(key))
    }
}
