//! Checks classes, with their actions.

use super::{
    Checked, MAX_SWITCHABLE_ACTIONS, at, check_direction, check_name, each, require,
    scope::{Kind, Scope},
};
use crate::{Action, Class, Event, Tumble, Variable};

/// The deepest that `If` and `Group` may lie within each other.
const MAX_ACTION_DEPTH: usize = 16;

impl<'a> Scope<'a> {
    pub fn class(&mut self, class: &'a Class) -> Checked {
        at("variables", each(&class.variables, |variable| self.declare(variable)))?;
        at("lifetime", self.time(&class.lifetime))?;
        at("modifiers", each(&class.modifiers, |modifier| self.modifier(modifier)))?;
        at("tumble", class.tumble.iter().try_for_each(|tumble| self.tumble(tumble)))?;
        at("fields", each(&class.fields, |field| self.field(field)))?;
        at(
            "colliders",
            each(&class.colliders, |collider| {
                self.collider(collider)?;
                at("actions", self.actions(class, &collider.actions, 0))
            }),
        )?;
        at("kill_volumes", each(&class.kill_volumes, |volume| self.kill_volume(volume)))?;
        at("look", class.look.iter().try_for_each(|look| self.look(look)))?;
        at("light", class.light.iter().try_for_each(|light| self.light(light)))?;
        at("switched_off", each(&class.switched_off, |&index| check_switchable(class, index)))?;
        at("emitters", self.emitters(&class.emitters))?;
        class.on.iter().try_for_each(|(event, list)| {
            let checked = check_event(event).and_then(|()| self.actions(class, list, 0));
            at("on", at(event.to_string().as_str(), checked))
        })
    }

    fn declare(&mut self, variable: &'a Variable) -> Checked {
        let name = variable.name();
        let is_new = !self.variables.contains_key(name);
        at(0, check_name(name).and(require(is_new, || format!("`{name}` is declared twice"))))?;
        self.variable(variable)?;
        let kind = if matches!(variable, Variable::Color(..)) { Kind::Color } else { Kind::Number };
        self.variables.insert(name, kind);
        Ok(())
    }

    fn tumble(&self, tumble: &Tumble) -> Checked {
        at("speed", self.scalar(&tumble.speed))?;
        at("angle", self.scalar(&tumble.angle))?;
        at("axis", tumble.axis.map_or(Ok(()), check_direction))
    }

    fn actions(&self, class: &Class, list: &[Action], depth: usize) -> Checked {
        require(depth <= MAX_ACTION_DEPTH, || {
            format!("actions nest more than {MAX_ACTION_DEPTH} levels deep")
        })?;
        each(list, |action| self.action(class, action, depth))
    }

    fn action(&self, class: &Class, action: &Action, depth: usize) -> Checked {
        match action {
            Action::Set(name, value) => {
                at(0, self.declared(name, Kind::Number))?;
                at(1, self.scalar(value))
            }
            Action::SetColor(name, value) => {
                at(0, self.declared(name, Kind::Color))?;
                at(1, self.color(value))
            }
            Action::Apply(modifier) => at(0, self.modifier(modifier)),
            Action::Bounce(value) => at(0, self.scalar(value)),
            Action::LiveFor(seconds) | Action::FadeOut(seconds) => at(0, self.time(seconds)),
            Action::Damage { amount, kind: _ } => at("amount", self.scalar(amount)),
            Action::Split { generations: _, chance, count, speed, tilt, lifetime } => {
                at("chance", self.amount(chance))?;
                at("count", self.amount(count))?;
                at("speed", self.scalar(speed))?;
                at("tilt", self.scalar(tilt))?;
                at("lifetime", lifetime.iter().try_for_each(|seconds| self.time(seconds)))
            }
            Action::Spawn(name) => at(0, self.class_name(name)),
            Action::StartEmitter(index) | Action::StopEmitter(index) | Action::Fire(index, _) => {
                let cause = || format!("there is no emitter {index}; they count from 0");
                at(0, require(*index < class.emitters.len(), cause))
            }
            Action::Switch(index, condition) => {
                at(0, check_switchable(class, *index))?;
                at(1, self.scalar(condition))
            }
            Action::If(condition, list) => {
                at(0, self.scalar(condition))?;
                at(1, self.actions(class, list, depth + 1))
            }
            Action::Group(list) => at(0, self.actions(class, list, depth + 1)),
            Action::Raise(event) => at(0, check_event(event)),
            Action::Move | Action::Stick | Action::Die | Action::Show | Action::Hide => Ok(()),
            Action::EndList => Ok(()),
        }
    }
}

/// Events are sent by name, so a `Named` twin of a built-in one could not be told from it.
fn check_event(event: &Event) -> Checked {
    let Event::Named(name) = event else { return Ok(()) };
    require(Event::from(name.as_str()) == *event, || {
        format!("`{name}` is a built-in event: write `{name}`, not `Named(\"{name}\")`")
    })
}

fn check_switchable(class: &Class, index: usize) -> Checked {
    let switchable = class.on.get(&Event::Update).map_or(0, Vec::len).min(MAX_SWITCHABLE_ACTIONS);
    require(index < switchable, || {
        format!(
            "`Update` has no action {index} to switch; they count from 0, and the first {MAX_SWITCHABLE_ACTIONS} can be switched"
        )
    })
}
