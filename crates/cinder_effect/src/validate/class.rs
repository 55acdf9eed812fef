//! Checks classes.

use super::{
    Checked,
    action::{check_event, check_switchable},
    at, check_amount, check_direction, check_finite, check_name, each, require,
    scope::{Kind, Scope},
    sound::check_sound,
};
use crate::{Class, FlyBy, Seek, Tumble, Variable};

impl<'a> Scope<'a> {
    pub fn class(&mut self, class: &'a Class) -> Checked {
        self.host = Some(class);
        at("variables", each(&class.variables, |variable| self.declare(variable)))?;
        at("lifetime", self.time(&class.lifetime))?;
        at("modifiers", each(&class.modifiers, |modifier| self.modifier(modifier)))?;
        at("seek", class.seek.iter().try_for_each(check_seek))?;
        at("hit_radius", check_amount(class.hit_radius))?;
        for (name, &hint) in &class.hints {
            at("hints", at(name.as_str(), check_finite(hint)))?;
        }
        at("fly_by", class.fly_by.iter().try_for_each(check_fly_by))?;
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
}

fn check_seek(seek: &Seek) -> Checked {
    at("range", require(seek.range >= 0.0, || "this must be 0 or more".into()))?;
    at("degrees", check_amount(seek.degrees))?;
    let Some(ahead) = seek.prefer_ahead else { return Ok(()) };
    at("prefer_ahead", at("from", check_finite(ahead.from)))?;
    at("prefer_ahead", at("to", check_finite(ahead.to)))?;
    at("prefer_ahead", at("times", check_amount(ahead.times)))
}

fn check_fly_by(fly_by: &FlyBy) -> Checked {
    at("sound", check_sound(&fly_by.sound))?;
    at("within", check_amount(fly_by.within))
}
