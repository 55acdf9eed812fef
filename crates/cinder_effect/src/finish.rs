//! Whether an effect comes to an end by itself.

use std::collections::BTreeMap;

use crate::{Action, Class, EffectDef, Event, Scalar, Start};

impl EffectDef {
    /// Whether the effect, once started, is sure to end with no further event from the game.
    ///
    /// `false` if a player's emitter never stops, a particle may live for ever, or a class is its
    /// own descendant.
    pub fn finishes(&self) -> bool {
        let running = || self.emitters.iter().filter(|emitter| emitter.start != Start::Manual);
        let mut left: BTreeMap<_, _> =
            self.reachable(running().map(|emitter| emitter.class.as_str())).into_iter().collect();
        // Strike off mortal classes whose children are all struck off; a cycle never is.
        while let Some(name) = left
            .iter()
            .find(|(_, class)| {
                is_mortal(class) && class.children().all(|child| !left.contains_key(child))
            })
            .map(|(name, _)| *name)
        {
            left.remove(name);
        }
        left.is_empty() && running().all(|emitter| emitter.ends())
    }
}

fn is_mortal(class: &Class) -> bool {
    let ends_at = |event: Event| is_fatal(class, &event, &mut Vec::new());
    let gains_time = class.actions().any(|action| matches!(action, Action::LiveFor(_)));
    let expires = class.lifetime != Scalar::FOREVER && (!gains_time || ends_at(Event::Expire));
    let emitters_end = class.emitters.iter().all(|emitter| emitter.ends());
    expires || ends_at(Event::Create) || (emitters_end && ends_at(Event::EmittersOff))
}

/// Whether the list for `event` is sure to end the particle.
fn is_fatal<'a>(class: &'a Class, event: &Event, visited: &mut Vec<&'a Event>) -> bool {
    let list = class.on.get(event).map_or(&[][..], Vec::as_slice);
    let may_end_early = |action| {
        Action::flatten(std::slice::from_ref(action)).any(|nested| *nested == Action::EndList)
    };
    list.iter().take_while(|action| !may_end_early(*action)).any(|action| match action {
        Action::Die | Action::FadeOut(_) => true,
        Action::Raise(next) if !visited.contains(&next) => {
            visited.push(next);
            is_fatal(class, next, visited)
        }
        _ => false,
    })
}
