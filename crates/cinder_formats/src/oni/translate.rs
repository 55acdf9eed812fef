//! Turns an Oni class into a class of the model.

mod action;
mod animate;
mod emitter;
mod events;
mod look;
mod motion;
mod term;
mod values;

use std::collections::{BTreeMap, HashMap};

use cinder_effect::{Class, Expiry, Motion, Scalar};

pub(super) use look::needs_texture;

use super::{
    document::{ParticleClass, Value},
    grammar::{DisplayType, Flag, Keyword, Setting},
    note::Note,
    texture::Texture,
};
use term::Term;

/// The parameter that stands for the owner's Daodan power level.
const POWER: &str = "power";

/// The name of the colour variable that a class uses as its `Tint`, so that a parent can set it.
const TINT: &str = "tint";

/// Returns the class and the parameters that it reads. `children` gives the model's name for each
/// class that `source` names.
pub(super) fn class(
    source: &ParticleClass,
    children: &HashMap<&str, String>,
    texture: &Texture,
    warnings: &mut Vec<Note>,
) -> (Class, BTreeMap<String, f32>) {
    let class = Class {
        lifetime: Scalar::ZERO,
        expiry: Expiry::AfterLastStep,
        decorative: source.has(Flag::Decorative),
        motion: if source.has(Flag::HasVelocity) { Motion::Manual } else { Motion::Still },
        attached: source.has(Flag::HasAttachmentMatrix),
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
    if let (DisplayType::Decal, at) = source.display() {
        // A decal only ages, so unseen ones would pile up to no purpose.
        translator.replaced(at, "Decal", "the particle dies at once");
    } else {
        translator.options();
        translator.variables();
        translator.emitters();
        translator.events();
        translator.look();
    }
    (translator.class, translator.parameters)
}

struct Translator<'a> {
    source: &'a ParticleClass,
    children: &'a HashMap<&'a str, String>,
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
        name.name().and_then(|name| self.children.get(name)).cloned().unwrap_or_default()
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
                Flag::IsContrailEmitter,
            ],
            &[Setting::AIDodgeRadius, Setting::AIAlertRadius, Setting::FlyBySoundName],
        );
    }
}

/// In Oni a life of 0 has no end.
fn lifetime(seconds: Term) -> Scalar {
    if seconds.is(0.0) { Scalar::FOREVER } else { seconds.amount() }
}
