//! Turns an Oni class into a class of the model.

mod action;
mod animate;
mod attract;
mod emitter;
mod events;
mod frames;
mod harm;
mod hits;
mod launch;
mod links;
mod look;
mod motion;
mod options;
mod quad;
mod skips;
mod steer;
mod term;
mod values;

use std::collections::BTreeMap;

use cinder_effect::{
    Action, Class, EffectDef, Emitter, Expiry, Motion, Scalar, Sound, Start, Variable,
};

pub(super) use links::Role;
pub(super) use look::is_drawn;

use super::{
    companions::{Child, Companions},
    document::{Field, ParticleClass},
    grammar::{DisplayType, Flag},
    note::Note,
    texture::Texture,
};
use term::Term;

/// The parameters that stand for what only the game knows, with their defaults.
const PARAMETERS: [(&str, f32); 8] = [
    ("power", 1.0),
    ("inaccuracy", 0.0),
    ("scale_x", 1.0),
    ("scale_y", 1.0),
    ("special_tint", 0.0),
    ("special_red", 1.0),
    ("special_green", 1.0),
    ("special_blue", 1.0),
];

/// The name of the colour variable that a class uses as its `Tint`, so that a parent can set it.
const TINT: &str = "tint";

const TICKS_PER_SECOND: f32 = 60.0;

/// Seconds beyond which a time counts as endless, since formulas cannot spell infinity.
const ENDLESS: f32 = 1e9;

/// The effect that makes one particle of the class, which is called `name`.
pub(super) fn effect(
    name: String,
    source: &ParticleClass,
    companions: &Companions,
    warnings: &mut Vec<Note>,
) -> EffectDef {
    let is_decal = source.display().0 == DisplayType::Decal;
    let moves = source.has(Flag::HasVelocity) && !is_decal;
    let decorative = source.has(Flag::Decorative) || is_decal;
    let class = Class {
        lifetime: Scalar::ZERO,
        expiry: Expiry::AfterLastStep,
        decorative,
        priority: -i32::from(decorative),
        motion: if moves { Motion::Manual } else { Motion::Still },
        attached: source.has(Flag::HasAttachmentMatrix) && !is_decal,
        oriented: source.has(Flag::HasOrientation),
        look: None,
        ..Class::default()
    };
    let mut translator = Translator {
        source,
        companions,
        texture: &companions.texture,
        warnings,
        class,
        parameters: BTreeMap::new(),
        as_root: Vec::new(),
        declared: Vec::new(),
    };
    // A decal only ages. One that is not drawn dies at once, or they would pile up with no limit.
    if !is_decal {
        translator.options();
        translator.game_options();
        translator.seek();
        translator.variables();
        translator.emitters();
        translator.events();
    } else if is_drawn(source) {
        translator.options();
        translator.variables();
    }
    translator.look();
    let Translator { class, parameters, as_root: set, .. } = translator;
    EffectDef { parameters, impacts: companions.impacts.clone(), ..EffectDef::default() }
        .with_emitter(Emitter { start: Start::AtOnce, set, ..Emitter::one(&name) })
        .with_class(name, class)
}

struct Translator<'a> {
    source: &'a ParticleClass,
    companions: &'a Companions<'a>,
    texture: &'a Texture,
    warnings: &'a mut Vec<Note>,
    class: Class,
    parameters: BTreeMap<String, f32>,
    /// The variables that start otherwise in the particle that the player makes.
    as_root: Vec<Variable>,
    /// Oni's names for the first of the class's variables. The rest are the translation's own.
    declared: Vec<&'a str>,
}

impl<'a> Translator<'a> {
    fn warn(&mut self, at: usize, cause: impl ToString) {
        self.warnings.push(Note::new(at, cause));
    }

    fn unsupported(&mut self, at: usize, name: &str, case: &str, instead: &str) {
        self.warn(at, format!("`{name}` {case} is not supported: {instead}"));
    }

    fn child(&self, name: &Field) -> Option<&'a Child> {
        self.companions.children.get(name.value.name()?)
    }

    fn sound(&self, name: &Field) -> Option<Sound> {
        self.companions.sounds.get(name.value.name()?).cloned()
    }

    /// Declares one of [`PARAMETERS`].
    fn parameter(&mut self, name: &str) -> Term {
        let known = PARAMETERS.iter().filter(|(known, _)| *known == name);
        self.parameters.extend(known.map(|&(name, default)| (name.to_owned(), default)));
        Term::name(name)
    }
}

fn set(name: &str, value: impl Into<Term>) -> Action {
    Action::Set(name.to_owned(), value.into().into())
}

/// `actions`, under a condition unless that is a constant.
fn when(condition: Term, actions: Vec<Action>) -> Vec<Action> {
    match condition {
        _ if actions.is_empty() || condition.is(0.0) => Vec::new(),
        Term::Constant(_) => actions,
        condition => vec![Action::If(condition.into(), actions)],
    }
}

fn end_list_if(condition: Term) -> Vec<Action> {
    when(condition, vec![Action::EndList])
}

fn dt() -> Term {
    Term::name("dt")
}

/// In m/s.
fn speed() -> Term {
    Term::name("velocity.length")
}

/// In Oni a life of 0 has no end.
fn lifetime(seconds: Term) -> Scalar {
    match seconds {
        Term::Constant(0.0) => Scalar::FOREVER,
        _ if seconds.is_random() => seconds.into(),
        _ => seconds.clone().equals(0.0).choose(2.0 * ENDLESS, seconds).amount(),
    }
}
