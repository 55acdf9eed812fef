//! One particle definition to one class and its emitter.

use std::collections::HashMap;

use cinder_effect::{
    Action, Axes, Class, Diagnostic, EffectDef, Emitter, Event, Flare, Motion, Rate, Scalar,
    Source, Start, Variable,
};

use super::{
    children::{Children, class_name},
    document::{Definition, Dialect, Trigger, Written},
    frames::Frames,
    keys::Key,
    quantity::{FRAMES_PER_SECOND, Span, formula},
    trail::Trail,
};

/// The most copies of one definition that an effect spawns.
const MAX_INSTANCES: f32 = 65536.0;

/// What a definition takes from other files.
pub(super) struct Parts<'a> {
    pub frames: Option<Frames>,
    pub flare: Option<Flare>,
    pub trails: &'a HashMap<String, Trail>,
}

/// A class under construction. The sibling modules each add their part to it.
pub(super) struct Translation<'a> {
    source: &'a Source,
    children: &'a Children,
    pub dialect: Dialect,
    pub definition: &'a Definition<'a>,
    pub class: Class,
    warnings: Vec<Diagnostic>,
}

impl<'a> Translation<'a> {
    pub fn new(
        source: &'a Source,
        dialect: Dialect,
        definition: &'a Definition<'a>,
        children: &'a Children,
    ) -> Self {
        let class = Class {
            decorative: !definition.flag(Key::CollideActor)
                && definition.blocks.values().all(|block| block.damage.is_none()),
            attached: definition.flag(Key::AttachSource),
            ..Class::default()
        };
        Self { source, children, dialect, definition, class, warnings: Vec::new() }
    }

    /// Adds the class and its emitter to `effect`, and returns the warnings.
    pub fn add_to(
        mut self,
        effect: &mut EffectDef,
        name: String,
        parts: Parts,
        chance: Scalar,
    ) -> Vec<Diagnostic> {
        self.class.lifetime = self.lifetime();
        self.spawn_at(Trigger::Tick, Event::Update);
        self.spawn_at(Trigger::Expire, Event::Expire);
        self.add_look(parts.frames.as_ref());
        self.add_forces();
        self.add_collision();
        self.warn_of_the_rest();
        self.add_flare(parts.flare);
        effect.classes.extend(self.add_trails(&name, parts.trails));

        let mut emitter = self.launcher(&name);
        if self.definition.number(Key::Restart) >= 1.0 {
            let waiting = format!("{name} delay");
            let first = Emitter {
                inherit_velocity: emitter.inherit_velocity,
                ..Emitter::one(waiting.clone())
            };
            effect.classes.insert(waiting, self.delay(emitter));
            emitter = first;
        }
        effect.emitters.push(Emitter { chance, count: self.count(), ..emitter });
        effect.classes.insert(name, self.class);
        self.warnings
    }

    fn lifetime(&self) -> Scalar {
        let frames = self.definition.span(Key::LifeTime, Key::LifeTimeRandom);
        match frames.constant() {
            Some(_) => self.longest_life().into(),
            None => formula(format!("(4 * {} + 1) / 60", frames.whole_draw())),
        }
    }

    /// In seconds.
    pub fn longest_life(&self) -> f32 {
        let frames = self.definition.span(Key::LifeTime, Key::LifeTimeRandom);
        (4.0 * frames.high.max(0.0) + 1.0) / 60.0
    }

    fn count(&mut self) -> Scalar {
        let total = self.definition.span(Key::Instances, Key::InstancesRandom);
        if total.high > MAX_INSTANCES {
            let key = self.first_on(&[Key::Instances, Key::InstancesRandom]);
            self.warn(key, &format!(" beyond {MAX_INSTANCES}"), "that many are spawned");
        }
        let total = total.map(|count| count.min(MAX_INSTANCES));
        // In the early engine, the draw only decides whether to spawn.
        let copies = self.definition.number(Key::Instances).clamp(1.0, MAX_INSTANCES);
        match (self.dialect, total.constant()) {
            (_, Some(count)) => count.max(0.0).into(),
            (Dialect::Released, None) => formula(total.whole_draw()),
            (Dialect::Early, None) if total.low > 0.0 => copies.into(),
            (Dialect::Early, None) => formula(format!("If({}, {copies}, 0)", total.whole_draw())),
        }
    }

    /// An unseen particle that waits out `restart`, so that the real one starts with no age.
    fn delay(&self, launcher: Emitter) -> Class {
        let frames = Span::between(0.0, self.definition.number(Key::Restart).trunc());
        // The small addition keeps the rate finite, and the firing just inside its tick.
        let rate = formula(format!("{FRAMES_PER_SECOND} / (frames + 0.001)"));
        Class {
            lifetime: Scalar::FOREVER,
            decorative: true,
            motion: Motion::Manual,
            attached: self.class.attached,
            oriented: true,
            variables: vec![Variable::Number("frames".into(), formula(frames.whole_draw()))],
            look: None,
            emitters: vec![Emitter { rate: Rate::PerSecond(rate), firings: Some(1), ..launcher }],
            on: [(Event::EmittersOff, vec![Action::Die])].into(),
            ..Class::default()
        }
    }

    /// Spawns the effect of the block for `trigger`, if there is one, at `event`.
    pub fn spawn_at(&mut self, trigger: Trigger, event: Event) {
        let Some(block) = self.definition.blocks.get(&trigger) else { return };
        self.warn(block.sound.map(|sound| sound.key), "", "nothing is heard");
        self.warn(block.damage.map(|damage| damage.key), "", "nothing is hurt");
        let Some(fx) = block.fx else { return };
        let name = class_name(fx);
        let marks = event == Event::HitWall && self.children.marking.contains(&name);
        if self.definition.moves() {
            if self.children.aimed.contains(&name) && (marks || !self.flies_straight_ahead()) {
                let instead =
                    if marks { "it stands on the surface" } else { "it faces as this effect does" };
                self.warn(Some(fx), " facing along its parent's velocity", instead);
            }
            if self.children.inheriting.contains(&name) {
                self.warn(Some(fx), " with `bAddOffset`", "its parent's velocity is not added");
            }
        }
        if self.first_on(&[Key::RotationPivotX, Key::RotationPivotY]).is_some() {
            self.warn(Some(fx), " starting at a shifted picture", "it starts at the particle");
        }
        // Only an oriented particle passes the effect's axes on.
        self.class.oriented = true;
        if marks {
            // The child's particles are not born at the hit, so its axes must bring the normal.
            self.on(event, Action::Fire(self.class.emitters.len(), 1));
            let emitter =
                Emitter { start: Start::Manual, axes: Axes::Normal, ..Emitter::one(name) };
            self.class.emitters.push(emitter);
        } else {
            self.on(event, Action::Spawn(name));
        }
    }

    pub fn on(&mut self, event: Event, action: Action) {
        self.class.on.entry(event).or_default().push(action);
    }

    /// Declares a number variable, and returns its name for use in formulas.
    pub fn variable(&mut self, name: &str, value: Scalar) -> String {
        self.class.variables.push(Variable::Number(name.to_owned(), value));
        name.to_owned()
    }

    /// A term for formulas: the number itself, or else a variable drawn at birth.
    pub fn term(&mut self, name: &str, span: Span) -> String {
        match span.constant() {
            Some(number) => number.to_string(),
            None => self.variable(name, span.scalar()),
        }
    }

    /// Where the first of `keys` that is switched on is written.
    pub fn first_on(&self, keys: &[Key]) -> Option<Written<'a>> {
        let mut settings = keys.iter().filter_map(|key| self.definition.settings.get(key));
        settings.find(|setting| setting.is_on()).map(|setting| setting.key)
    }

    /// Warns that `what`, if it is there, cannot be played in the given `case`.
    pub fn warn(&mut self, what: Option<Written>, case: &str, instead: &str) {
        let Some(Written { text, at }) = what else { return };
        let cause = format!("`{text}`{case} is not supported yet: {instead}");
        self.warnings.push(self.source.warning(at, cause));
    }
}
