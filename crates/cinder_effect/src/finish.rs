//! Whether an effect comes to an end by itself.

use std::collections::{HashMap, HashSet};

use crate::{Action, Class, EffectDef, Emitter, Event, Scalar, Start};

impl EffectDef {
    /// Whether the effect, once started, is sure to end with no further event from the game.
    ///
    /// `false` if a player's emitter never stops, a particle may live for ever, or a class is its
    /// own descendant.
    pub fn finishes(&self) -> bool {
        let running = || self.emitters.iter().filter(|emitter| emitter.start != Start::Manual);
        let classes = self.reachable(running().map(|emitter| emitter.class.as_str()));
        running().all(is_sure_to_end)
            && classes.iter().all(|(_, class)| is_mortal(class))
            && !has_cycle(&classes)
    }
}

/// An emitter's time stands still while it is not active, which may be for ever.
fn is_sure_to_end(emitter: &Emitter) -> bool {
    let keeps_time = match &emitter.active {
        Scalar::Constant(active) => *active != 0.0,
        Scalar::Keyed(controller) => controller.keys.iter().any(|(_, active)| *active != 0.0),
        _ => false,
    };
    (keeps_time && emitter.ends()) || emitter.last_keys().next().is_some()
}

/// Strikes off classes whose parents are all struck off; those in a cycle never are.
fn has_cycle(classes: &[(&str, &Class)]) -> bool {
    let mut left: HashMap<_, _> = classes.iter().map(|&(name, class)| (name, (class, 0))).collect();
    for child in classes.iter().flat_map(|(_, class)| class.children()) {
        left.entry(child).and_modify(|(_, parents)| *parents += 1);
    }
    let mut pending: Vec<_> = left.keys().copied().collect();
    while let Some(name) = pending.pop() {
        if let Some(&(class, 0_usize)) = left.get(name) {
            left.remove(name);
            for child in class.children() {
                left.entry(child).and_modify(|(_, parents)| *parents -= 1);
                pending.push(child);
            }
        }
    }
    !left.is_empty()
}

fn is_mortal(class: &Class) -> bool {
    let once = may_run(class, &[Event::Create, Event::Start]);
    let at_colliders: Vec<_> =
        class.colliders.iter().flat_map(|collider| Action::flatten(&collider.actions)).collect();
    let raised = at_colliders.iter().filter_map(|action| match action {
        Action::Raise(event) => Some(event.clone()),
        _ => None,
    });
    let recurring: Vec<_> = raised
        .chain([Event::Update, Event::EmittersOff, Event::LinkLost, Event::TargetFound])
        .chain(Event::HITS)
        .collect();
    let repeated = [may_run(class, &recurring), at_colliders].concat();
    let at_expiry = may_run(class, &[Event::Expire]);
    let ends_at = |event| will_run(class, &event).into_iter().any(is_fatal);
    let gains_time = |list: &[&Action]| list.iter().any(|own| matches!(own, Action::LiveFor(_)));

    let mut lifetimes = class.actions().filter_map(|action| match action {
        Action::Split { lifetime, .. } => lifetime.as_ref(),
        _ => None,
    });
    let is_born_timed =
        class.lifetime != Scalar::FOREVER && lifetimes.all(|seconds| *seconds != Scalar::FOREVER);
    let is_timed = is_born_timed || gains_time(&will_run(class, &Event::Create));
    let expires = is_timed
        && !once.contains(&&Action::LiveFor(Scalar::FOREVER))
        && !gains_time(&repeated)
        && (!gains_time(&at_expiry) || ends_at(Event::Expire));

    let (early, late) = (started(&once), started(&[repeated, at_expiry].concat()));
    let emitters_end = late.is_empty()
        && class.emitters.iter().enumerate().all(|(index, emitter)| {
            is_sure_to_end(emitter) || (emitter.start == Start::Manual && !early.contains(&index))
        });
    expires || ends_at(Event::Create) || (emitters_end && ends_at(Event::EmittersOff))
}

fn is_fatal(action: &Action) -> bool {
    match action {
        Action::FadeOut(seconds) => *seconds != Scalar::FOREVER,
        _ => matches!(action, Action::Die | Action::Raise(Event::Die)),
    }
}

fn started(actions: &[&Action]) -> HashSet<usize> {
    let index = |action: &&Action| match action {
        Action::StartEmitter(index) => Some(*index),
        _ => None,
    };
    actions.iter().filter_map(index).collect()
}

/// The actions that `events` can lead to.
fn may_run<'a>(class: &'a Class, events: &[Event]) -> Vec<&'a Action> {
    follow_raises(class, events, |list| Action::flatten(list).collect())
}

/// The actions that `event` leads to whatever the conditions.
fn will_run<'a>(class: &'a Class, event: &Event) -> Vec<&'a Action> {
    follow_raises(class, std::slice::from_ref(event), |list| {
        let mut sure = Vec::new();
        let mut pending: Vec<_> = list.iter().rev().collect();
        while let Some(action) = pending.pop() {
            match action {
                Action::Group(nested) => pending.extend(nested.iter().rev()),
                Action::EndList => break,
                Action::If(_, nested) | Action::Probe(_, nested)
                    if Action::flatten(nested).any(|a| *a == Action::EndList) =>
                {
                    break;
                }
                _ => sure.push(action),
            }
        }
        sure
    })
}

/// What `pick` takes from the lists of `events`, and from those that the picked actions raise.
fn follow_raises<'a>(
    class: &'a Class,
    events: &[Event],
    pick: impl Fn(&'a [Action]) -> Vec<&'a Action>,
) -> Vec<&'a Action> {
    let mut actions = Vec::new();
    let mut seen = HashSet::new();
    let mut pending: Vec<_> = events.iter().collect();
    while let Some(event) = pending.pop() {
        let Some(list) = class.on.get(event).filter(|_| seen.insert(event)) else { continue };
        for action in pick(list) {
            if let Action::Raise(next) = action {
                pending.push(next);
            }
            actions.push(action);
        }
    }
    actions
}
