//! The names of what things are made of.

use bevy::{ecs::intern::Interner, prelude::*};

/// What something is made of, by a name of the game's choosing. Formulas test it with
/// `hit.surface == 'metal'`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Reflect)]
#[reflect(opaque, Clone, Debug, Default, PartialEq, Hash)]
pub struct Surface(&'static str);

impl Surface {
    /// The surface of whatever has not been given one: `default`.
    pub const DEFAULT: Self = Self("default");

    /// A surface that the program names.
    pub const fn new(name: &'static str) -> Self {
        Self(name)
    }

    /// A surface that is named at run time. Each name is kept until the program ends.
    pub fn named(name: &str) -> Self {
        static NAMES: Interner<str> = Interner::new();
        Self(NAMES.intern(name).0)
    }

    /// Its name.
    pub const fn name(self) -> &'static str {
        self.0
    }
}

impl Default for Surface {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl From<&'static str> for Surface {
    fn from(name: &'static str) -> Self {
        Self(name)
    }
}
