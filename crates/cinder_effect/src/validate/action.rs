//! Checks lists of actions.

use super::{
    Checked, MAX_SWITCHABLE_ACTIONS, at, check_finite, each, require,
    scope::{Kind, Scope},
    sound::check_sound,
};
use crate::{Action, Class, Event, Recipient};

/// The deepest that lists may lie within each other.
const MAX_ACTION_DEPTH: usize = 16;

impl<'a> Scope<'a> {
    pub fn actions(&mut self, class: &Class, list: &'a [Action], depth: usize) -> Checked {
        require(depth <= MAX_ACTION_DEPTH, || {
            format!("actions nest more than {MAX_ACTION_DEPTH} levels deep")
        })?;
        each(list, |action| self.action(class, action, depth))
    }

    fn action(&mut self, class: &Class, action: &'a Action, depth: usize) -> Checked {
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
            Action::Bounce(value) | Action::SetSpeed(value) | Action::Collide(value) => {
                at(0, self.scalar(value))
            }
            Action::SetPosition(x, y, z) | Action::SetVelocity(x, y, z) => self.scalars([x, y, z]),
            Action::Push { by, axes: _ } => at("by", self.scalars(by)),
            Action::Turn { axis, degrees, axes: _, velocity: _ } => {
                at("axis", self.scalars(axis))?;
                at("degrees", self.scalar(degrees))
            }
            Action::Orbit { degrees, radius } => {
                at("degrees", self.scalar(degrees))?;
                at("radius", self.optional(radius))
            }
            Action::Rebound { across, along } => {
                at("across", self.scalar(across))?;
                at("along", self.scalar(along))
            }
            Action::LiveFor(seconds) | Action::FadeOut(seconds) => at(0, self.time(seconds)),
            Action::Damage { amount, stun, knockback, blast, .. } => {
                at("amount", self.scalar(amount))?;
                at("stun", self.scalar(stun))?;
                at("knockback", self.scalar(knockback))?;
                let Some(blast) = blast else { return Ok(()) };
                at("blast", at("radius", self.amount(&blast.radius)))?;
                at("blast", at("lift", check_finite(blast.lift)))
            }
            Action::Shatter { radius, speed } => {
                at("radius", self.amount(radius))?;
                at("speed", self.scalar(speed))
            }
            Action::Impact { kind: _, weight: _, lift } => at("lift", check_finite(*lift)),
            Action::Sound(sound) | Action::LoopSound(sound) => at(0, check_sound(sound)),
            Action::Split { generations: _, chance, count, speed, tilt, lifetime } => {
                at("chance", self.amount(chance))?;
                at("count", self.amount(count))?;
                at("speed", self.scalar(speed))?;
                at("tilt", self.scalar(tilt))?;
                at("lifetime", lifetime.iter().try_for_each(|seconds| self.time(seconds)))
            }
            Action::Spawn(name) => at(0, self.class_name(name)),
            Action::Emit(emitters) => at(0, self.emitters_fired_once(emitters)),
            Action::StartEmitter(index) | Action::StopEmitter(index) | Action::Fire(index, _) => {
                at(0, self.emitter_index(*index))
            }
            Action::Switch(index, condition) => {
                at(0, check_switchable(class, *index))?;
                at(1, self.scalar(condition))
            }
            Action::If(value, list) | Action::Probe(value, list) => {
                at(0, self.scalar(value))?;
                at(1, self.actions(class, list, depth + 1))
            }
            Action::Group(list) => at(0, self.actions(class, list, depth + 1)),
            Action::Raise(event) => at(0, check_event(event)),
            Action::Send(to, event) => {
                if let Recipient::Newest(index) = to {
                    at(0, self.emitter_index(*index))?;
                }
                at(1, check_event(event))
            }
            Action::FindTarget => {
                require(class.seek.is_some(), || "`FindTarget` needs a class with a `seek`".into())
            }
            Action::Move | Action::Stick | Action::Die | Action::Show | Action::Hide => Ok(()),
            Action::Unlink | Action::CutLinks | Action::StopSound | Action::EndList => Ok(()),
        }
    }
}

/// Events are sent by name, so a `Named` twin of a built-in one could not be told from it.
pub(super) fn check_event(event: &Event) -> Checked {
    let Event::Named(name) = event else { return Ok(()) };
    require(Event::from(name.as_str()) == *event, || {
        format!("`{name}` is a built-in event: write `{name}`, not `Named(\"{name}\")`")
    })
}

pub(super) fn check_switchable(class: &Class, index: usize) -> Checked {
    let switchable = class.on.get(&Event::Update).map_or(0, Vec::len).min(MAX_SWITCHABLE_ACTIONS);
    require(index < switchable, || {
        format!(
            "`Update` has no action {index} to switch; they count from 0, and the first {MAX_SWITCHABLE_ACTIONS} can be switched"
        )
    })
}
