//! Event lists, and the indices by which actions switch those of `Update`.

use std::collections::{BTreeMap, BTreeSet};

use cinder_effect::{Action, Event, Scalar};

use super::Translator;
use crate::oni::grammar::{EventKind, Flag, Keyword};

/// For each Oni action of a list, the actions that it became.
type Lists = BTreeMap<EventKind, Vec<Vec<Action>>>;

impl Translator<'_> {
    pub(super) fn events(&mut self) {
        let source = self.source;
        let mut lists = Lists::new();
        for (&event, actions) in &source.events {
            if event == EventKind::HitWall && !source.has(Flag::CollideWithWalls) {
                continue;
            }
            let translated = actions.iter().map(|action| {
                action.as_ref().and_then(|action| self.action(event, action)).unwrap_or_default()
            });
            lists.insert(event, translated.collect());
        }

        let kept = renumber_update(&mut lists);
        let is_disabled =
            |index: usize| source.disabled.checked_shr(index as u32).unwrap_or(0) & 1 == 1;
        self.class.switched_off =
            (0..kept.len()).filter(|&place| is_disabled(kept[place])).collect();

        if source.has(Flag::InitiallyHidden) {
            lists.entry(EventKind::Create).or_default().insert(0, vec![Action::Hide]);
        }
        // Any action at all in this list keeps the particle from dying.
        if let Some(list) = lists.get_mut(&EventKind::Lifetime) {
            list.insert(0, vec![Action::LiveFor(Scalar::FOREVER)]);
        }
        for (kind, list) in lists {
            let actions = match kind {
                EventKind::Update => list.into_iter().map(as_one).collect(),
                _ => list.concat(),
            };
            if !actions.is_empty() {
                self.class.on.insert(event(kind), actions);
            }
        }
    }
}

pub(super) fn event(kind: EventKind) -> Event {
    if kind == EventKind::Lifetime { Event::Expire } else { kind.name().into() }
}

fn as_one(actions: Vec<Action>) -> Action {
    <[Action; 1]>::try_from(actions).map_or_else(Action::Group, |[action]| action)
}

/// Drops the `Update` actions that became nothing and that nothing switches. Returns the Oni index
/// of each that is left.
fn renumber_update(lists: &mut Lists) -> Vec<usize> {
    let switched: BTreeSet<usize> = switches(lists).map(|index| *index).collect();
    let update = lists.remove(&EventKind::Update).unwrap_or_default();
    let (kept, update): (Vec<_>, _) = (update.into_iter().enumerate())
        .filter(|(index, actions)| !actions.is_empty() || switched.contains(index))
        .unzip();
    lists.insert(EventKind::Update, update);
    for index in switches(lists) {
        *index = kept.partition_point(|earlier| *earlier < *index);
    }
    kept
}

fn switches(lists: &mut Lists) -> impl Iterator<Item = &mut usize> {
    lists.values_mut().flatten().flatten().filter_map(|action| match action {
        Action::Switch(index, _) => Some(index),
        _ => None,
    })
}
