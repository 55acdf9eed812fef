//! Event lists, and the indices by which actions switch those of `Update`.

use std::collections::{BTreeMap, BTreeSet};

use cinder_effect::{Action, Event, Scalar};

use super::{Translator, end_list_if, when};
use crate::oni::{
    document,
    grammar::{EventKind, Flag, Keyword},
};

/// For each Oni action of a list, the actions that it became.
type Lists = BTreeMap<EventKind, Vec<Vec<Action>>>;

impl Translator<'_> {
    pub(super) fn events(&mut self) {
        let source = self.source;
        let mut lists = Lists::new();
        for &event in EventKind::ALL {
            let first = match event {
                EventKind::HitWall if !source.has(Flag::CollideWithWalls) => continue,
                EventKind::HitCharacter if !source.has(Flag::CollideWithChars) => continue,
                EventKind::HitWall | EventKind::HitCharacter => Some(self.before_hit(event)),
                EventKind::Create if source.has(Flag::InitiallyHidden) => Some(vec![Action::Hide]),
                // Any action at all in this list keeps the particle from dying, unless it is chopped.
                EventKind::Lifetime if source.events.contains_key(&event) => Some(
                    [end_list_if(self.chop_time()), vec![Action::LiveFor(Scalar::FOREVER)]]
                        .concat(),
                ),
                _ => None,
            };
            let calls = source.events.get(&event).map_or(&[][..], Vec::as_slice);
            let own = (0..calls.len()).map(|index| self.in_list(event, calls, index));
            lists.insert(event, first.into_iter().chain(own).collect());
        }
        self.notice_lost_link();

        let kept = renumber_update(&mut lists);
        let is_disabled =
            |index: usize| source.disabled.checked_shr(index as u32).unwrap_or(0) & 1 == 1;
        self.class.switched_off =
            (0..kept.len()).filter(|&place| is_disabled(kept[place])).collect();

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

    fn in_list(
        &mut self,
        event: EventKind,
        calls: &[Option<document::Action>],
        index: usize,
    ) -> Vec<Action> {
        let Some(call) = &calls[index] else { return Vec::new() };
        let runs = self.runs(event, call.kind, &calls[..index]);
        when(runs, self.action(event, call).unwrap_or_default())
    }
}

pub(super) fn event(kind: EventKind) -> Event {
    match kind {
        EventKind::Lifetime => Event::Expire,
        EventKind::NewAttractor => Event::TargetFound,
        _ => kind.name().into(),
    }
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
