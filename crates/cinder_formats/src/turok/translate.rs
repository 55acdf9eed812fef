//! One particle definition to one class, its emitter, and the classes that serve it.

use cinder_effect::{Action, Class, EffectDef, Event, Scalar, Variable};

use super::{
    companions::Companions,
    document::{Definition, Dialect},
    keys::Key,
    quantity::{Span, formula},
};

/// A class under construction. The sibling modules each add their part to it.
pub(super) struct Translation<'a> {
    /// Holds what the file's earlier definitions have become.
    pub effect: &'a mut EffectDef,
    pub name: String,
    pub dialect: Dialect,
    pub definition: &'a Definition<'a>,
    pub companions: &'a Companions<'a>,
    pub class: Class,
}

impl<'a> Translation<'a> {
    pub fn new(
        effect: &'a mut EffectDef,
        name: String,
        dialect: Dialect,
        definition: &'a Definition<'a>,
        companions: &'a Companions<'a>,
    ) -> Self {
        let frames = definition.life_in_frames();
        let id = definition.flag(Key::UserId).then(|| definition.number(Key::UserId));
        let class = Class {
            lifetime: match frames.constant() {
                Some(_) => definition.longest_life().into(),
                None => formula(format!("(4 * {} + 1) / 60", frames.whole_draw())),
            },
            priority: definition.number(Key::Priority) as i32,
            one_per_owner: definition.flag(Key::ActorInstance),
            attached: definition.flag(Key::AttachSource) || definition.flag(Key::MuzzleEffect),
            hints: id.map(|id| ("userID".to_owned(), id)).into_iter().collect(),
            ..Class::default()
        };
        Self { effect, name, dialect, definition, companions, class }
    }

    /// The order here is that of the class's lists.
    pub fn add(mut self) {
        self.add_trails();
        self.add_tick();
        self.add_expiry();
        self.add_look();
        self.add_forces();
        self.add_collision();
        self.add_water();
        let matters = |action| matches!(action, &Action::Damage { .. } | &Action::LoopSound(_));
        self.class.decorative = !self.class.on.contains_key(&Event::HitCharacter)
            && self.class.hints.is_empty()
            && !self.class.actions().any(matters);
        self.add_emitters();
    }

    pub fn on(&mut self, event: Event, actions: impl IntoIterator<Item = Action>) {
        let mut actions = actions.into_iter().peekable();
        if actions.peek().is_some() {
            self.class.on.entry(event).or_default().extend(actions);
        }
    }

    /// Declares a number variable, and returns its name for use in formulas.
    pub fn variable(&mut self, name: &str, value: Scalar) -> String {
        if !self.has_variable(name) {
            self.class.variables.push(Variable::Number(name.to_owned(), value));
        }
        name.to_owned()
    }

    pub fn has_variable(&self, name: &str) -> bool {
        self.class.variables.iter().any(|variable| variable.name() == name)
    }

    /// A term for formulas: the number itself, or else a variable drawn at birth.
    pub fn term(&mut self, name: &str, span: Span) -> String {
        match span.constant() {
            Some(number) => number.to_string(),
            None => self.variable(name, span.scalar()),
        }
    }
}

/// `actions` under a condition, or nothing if there are none.
pub(super) fn when(condition: impl AsRef<str>, actions: Vec<Action>) -> Option<Action> {
    (!actions.is_empty()).then(|| Action::If(formula(condition), actions))
}

/// One list if a condition holds, and another if not. Neither may change whether it does.
pub(super) fn either(
    condition: &str,
    then: Vec<Action>,
    opposite: &str,
    otherwise: Vec<Action>,
) -> Vec<Action> {
    if then == otherwise {
        return then;
    }
    when(condition, then).into_iter().chain(when(opposite, otherwise)).collect()
}
