//! Turns an Oni class into a class of the model.

mod action;
mod animate;
mod emitter;
mod events;
mod frames;
mod look;
mod motion;
mod quad;
mod term;
mod values;

use std::collections::{BTreeMap, HashMap};

use cinder_effect::{Class, Expiry, Motion, Scalar};

pub(super) use look::needs_texture;

use super::{
    document::{ParticleClass, Value},
    grammar::{AttractorTarget, DisplayType, EventKind, Flag, Keyword, Setting},
    note::Note,
    texture::Texture,
};
use term::Term;

/// The parameter that stands for the owner's Daodan power level.
const POWER: &str = "power";

/// The name of the colour variable that a class uses as its `Tint`, so that a parent can set it.
const TINT: &str = "tint";

const TICKS_PER_SECOND: f32 = 60.0;

/// A class that another one makes.
pub(super) struct Child {
    /// The model's name for it.
    pub written: String,
    pub role: Role,
}

/// As much of a child's look as decides whether its parent's settings play.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Decal,
    /// Its ribbon stands in for its link, unless it also uses that for something else.
    Contrail {
        needs_link: bool,
    },
    Other,
}

impl Role {
    pub fn of(source: &ParticleClass) -> Self {
        match source.display().0 {
            DisplayType::Decal => Self::Decal,
            DisplayType::Contrail | DisplayType::OrientedContrail if look::is_drawn(source) => {
                let needs_link = source.attractor() == AttractorTarget::Link
                    || source.events.contains_key(&EventKind::BrokenLink);
                Self::Contrail { needs_link }
            }
            _ => Self::Other,
        }
    }
}

/// Returns the class and the parameters that it reads. `children` has each class that `source`
/// names.
pub(super) fn class(
    source: &ParticleClass,
    children: &HashMap<&str, Child>,
    texture: &Texture,
    warnings: &mut Vec<Note>,
) -> (Class, BTreeMap<String, f32>) {
    let is_decal = source.display().0 == DisplayType::Decal;
    let moves = source.has(Flag::HasVelocity) && !is_decal;
    let class = Class {
        lifetime: Scalar::ZERO,
        expiry: Expiry::AfterLastStep,
        decorative: source.has(Flag::Decorative) || is_decal,
        motion: if moves { Motion::Manual } else { Motion::Still },
        attached: source.has(Flag::HasAttachmentMatrix) && !is_decal,
        oriented: source.has(Flag::HasOrientation),
        look: None,
        ..Class::default()
    };
    let mut translator = Translator {
        source,
        children,
        texture,
        warnings,
        class,
        parameters: BTreeMap::new(),
        declared: Vec::new(),
    };
    // A decal only ages. One that is not drawn dies at once, or they would pile up with no limit.
    if !is_decal || look::is_drawn(source) {
        translator.options();
        translator.variables();
        if !is_decal {
            translator.emitters();
            translator.events();
        }
        translator.look();
    }
    (translator.class, translator.parameters)
}

struct Translator<'a> {
    source: &'a ParticleClass,
    children: &'a HashMap<&'a str, Child>,
    texture: &'a Texture,
    warnings: &'a mut Vec<Note>,
    class: Class,
    parameters: BTreeMap<String, f32>,
    /// Oni's names for the first of the class's variables. The rest are the translation's own.
    declared: Vec<&'a str>,
}

impl Translator<'_> {
    fn warn(&mut self, at: usize, cause: impl ToString) {
        self.warnings.push(Note::new(at, cause));
    }

    fn unsupported(&mut self, at: usize, name: &str) {
        self.warn(at, format!("`{name}` is not supported yet"));
    }

    fn replaced(&mut self, at: usize, name: &str, instead: &str) {
        self.warn(at, format!("`{name}` is not supported yet: {instead}"));
    }

    fn replaced_when(&mut self, at: usize, name: &str, case: &str, instead: &str) {
        self.warn(at, format!("`{name}` {case} is not supported yet: {instead}"));
    }

    /// Warns of each of these that is in use.
    fn unsupported_settings(&mut self, flags: &[Flag], settings: &[Setting]) {
        for flag in flags {
            if let Some(&at) = self.source.flags.get(flag) {
                self.unsupported(at, flag.name());
            }
        }
        for &setting in settings {
            let field = self.source.setting(setting);
            if field.value.is_set() {
                self.unsupported(field.at, setting.name());
            }
        }
    }

    fn child(&self, name: &Value) -> String {
        let child = name.name().and_then(|name| self.children.get(name));
        child.map(|child| child.written.clone()).unwrap_or_default()
    }

    fn role(&self, name: &Value) -> Role {
        name.name().and_then(|name| self.children.get(name)).map_or(Role::Other, |child| child.role)
    }

    /// Comes before the variables are declared, since options cannot read them.
    fn options(&mut self) {
        self.class.lifetime = lifetime(self.number(self.source.setting(Setting::Lifetime)));
        self.unsupported_settings(
            &[
                Flag::CollideWithChars,
                Flag::ExpireOnCutscene,
                Flag::DieOnCutscene,
                Flag::LockPositionToLink,
            ],
            &[Setting::AIDodgeRadius, Setting::AIAlertRadius, Setting::FlyBySoundName],
        );
    }
}

/// In Oni a life of 0 has no end.
fn lifetime(seconds: Term) -> Scalar {
    if seconds.is(0.0) { Scalar::FOREVER } else { seconds.amount() }
}
