//! Whether a definition spawns, how many times, and after what delay.

use cinder_effect::{Action, Axis, Class, Emitter, Event, Layers, Look, Motion, Scalar};
use glam::Vec3;

use super::{
    document::Dialect,
    keys::Key,
    quantity::{FRAMES_PER_SECOND, Span, UNIT, formula},
    translate::Translation,
};

/// The parameter for the game's blood option: 0 for none, 1 for red and 2 for green.
const BLOOD: &str = "blood";
/// The parameter that chooses the other reading of the scatter keys.
const ADDITIVE_SCATTER: &str = "additive_scatter";
/// The most copies of one definition that an effect spawns.
pub(super) const MAX_INSTANCES: f32 = 65536.0;
/// The game's units at which near becomes far, unless the definition says.
const NEAR_FAR: f32 = 512.0;

impl Translation<'_> {
    /// Adds the finished class to the effect, with an emitter for each way that it may be spawned.
    pub fn add_emitters(mut self) {
        let conditions = self.conditions();
        let launchers = match self.additive_launcher() {
            Some(additive) => {
                self.effect.parameters.insert(ADDITIVE_SCATTER.to_owned(), 0.0);
                let off = format!("!{ADDITIVE_SCATTER}");
                vec![(Some(off), self.launcher()), (Some(ADDITIVE_SCATTER.to_owned()), additive)]
            }
            None => vec![(None, self.launcher())],
        };
        let count = self.count();
        for (blood, name, class) in self.colorings() {
            let first = self.add_delay(&name);
            for (scatter, launcher) in &launchers {
                let all: Vec<_> = blood.iter().chain(scatter).chain(&conditions).cloned().collect();
                let is_delayed_mark = first != name && class.look.iter().any(Look::follows_normal);
                self.effect.emitters.push(Emitter {
                    class: first.clone(),
                    chance: if all.is_empty() { Scalar::ONE } else { formula(all.join(" and ")) },
                    count: count.clone(),
                    orientation: is_delayed_mark.then_some((Axis::Normal, Axis::Host(Vec3::Z))),
                    ..launcher.clone()
                });
            }
            self.effect.classes.insert(name, class);
        }
    }

    fn conditions(&mut self) -> Vec<String> {
        let definition = self.definition;
        let mut all = Vec::new();
        if definition.flag(Key::Blood) {
            self.effect.parameters.insert(BLOOD.to_owned(), 1.0);
            all.push("!hit.bloodless".to_owned());
        } else if self.effect.parameters.contains_key(BLOOD) {
            // It follows a definition with `bBlood`, and stands in for that.
            all.push(format!("({BLOOD} == 0 or hit.bloodless)"));
        }
        let metres = definition.positive_or(Key::NoSpawnNearFarDist, NEAR_FAR) * UNIT;
        for (key, test) in [(Key::NoSpawnNear, ">="), (Key::NoSpawnFar, "<=")] {
            if definition.flag(key) {
                all.push(format!("(!hero.found or hero.distance {test} {metres})"));
            }
        }
        all
    }

    /// The class for each setting of the blood option, with its condition and name. Green blood is a
    /// class of its own, since a `dark_color` is the same for a whole class.
    fn colorings(&self) -> Vec<(Option<String>, String, Class)> {
        let (name, class) = (self.name.clone(), self.paint(self.class.clone(), false));
        if !self.definition.flag(Key::Blood) {
            return vec![(None, name, class)];
        }
        let green = self.paint(self.class.clone(), true);
        if green == class {
            return vec![(Some(format!("{BLOOD} > 0")), name, class)];
        }
        vec![
            (Some(format!("{BLOOD} >= 2")), format!("{name} green"), green),
            (Some(format!("{BLOOD} > 0 and {BLOOD} < 2")), name, class),
        ]
    }

    fn count(&self) -> Scalar {
        let definition = self.definition;
        let most = definition.positive_or(Key::MaxInstances, MAX_INSTANCES).min(MAX_INSTANCES);
        let total = definition.span(Key::Instances, Key::InstancesRandom);
        // In the early engine, the draw only decides whether to spawn.
        let copies = definition.number(Key::Instances).clamp(1.0, most);
        let draw = total.whole_draw();
        match (self.dialect, total.constant()) {
            (_, Some(count)) => count.clamp(0.0, most).into(),
            (Dialect::Released, None) if total.high > most => {
                formula(format!("Min({draw}, {most})"))
            }
            (Dialect::Released, None) => formula(draw),
            (Dialect::Early, None) if total.low > 0.0 => copies.into(),
            (Dialect::Early, None) => formula(format!("If({draw}, {copies}, 0)")),
        }
    }

    /// With a `restart`, adds an unseen particle that is launched in place of `class`, and holds still
    /// until it hands over. Returns the class to launch.
    fn add_delay(&mut self, class: &str) -> String {
        let most = self.definition.number(Key::Restart).trunc();
        if most < 1.0 {
            return class.to_owned();
        }
        let frames = Span::between(0.0, most).whole_draw();
        let launch = Action::Emit(vec![Emitter { inherit_velocity: 1.0, ..Emitter::one(class) }]);
        let at_once = vec![Action::Raise(Event::Expire), Action::Die];
        let waiting = Class {
            lifetime: formula(format!("{frames} / {FRAMES_PER_SECOND}")),
            decorative: true,
            priority: self.class.priority,
            motion: Motion::Manual,
            attached: self.class.attached,
            oriented: true,
            layers: Layers::NONE,
            look: None,
            on: [
                (Event::Create, vec![Action::If(formula("lifetime == 0"), at_once)]),
                (Event::Expire, vec![launch]),
            ]
            .into(),
            ..Class::default()
        };
        let name = format!("{class} delay");
        self.effect.classes.insert(name.clone(), waiting);
        name
    }
}
