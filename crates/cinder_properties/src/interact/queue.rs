//! Takes requests, and holds each interaction until it is due.

use std::{collections::BTreeMap, time::Duration};

use bevy::{ecs::entity::EntityHashSet, platform::collections::HashSet, prelude::*};
use smallvec::SmallVec;

use super::{
    CancelInteraction, Interact, InteractionId, Outcome,
    run::Start,
    stage::{BATCH, Stage},
};
use crate::{Properties, effects::EffectCue};

#[derive(Resource, Default)]
pub(super) struct Queue {
    /// By the millisecond in which they are due, and then in the order that they started.
    pending: BTreeMap<u64, Vec<Pending>>,
    /// Requests for what the files that are loading may bring.
    early: Vec<Interact>,
    /// Those whose instances have gone since the last frame.
    removed: EntityHashSet,
}

/// It is looked up again when it is due, so that it follows the rules of that time.
struct Pending {
    request: Interact,
    due: Duration,
    if_cancelled: Box<[EffectCue]>,
}

pub(super) fn note_removal(discarded: On<Discard, Properties>, mut queue: ResMut<Queue>) {
    if !queue.pending.is_empty() {
        queue.removed.insert(discarded.entity);
    }
}

pub(super) fn interact(
    mut queue: ResMut<Queue>,
    mut requests: MessageReader<Interact>,
    mut cancellations: MessageReader<CancelInteraction>,
    time: Res<Time<Virtual>>,
    mut stage: Stage,
) {
    let (queue, now) = (&mut *queue, time.elapsed());
    let cancelled: HashSet<_> = cancellations.read().map(|cancel| cancel.0).collect();
    queue.cancel(&cancelled, &mut stage);
    queue.complete(now, &mut stage);

    let early = std::mem::take(&mut queue.early);
    let mut requests = early.iter().chain(requests.read());
    loop {
        let batch: SmallVec<[_; BATCH]> = requests.by_ref().take(BATCH).collect();
        if batch.is_empty() {
            return;
        }
        stage.fetch(batch.iter().copied());
        for request in batch {
            match cancelled.contains(&request.id) {
                true => stage.report(request, Outcome::Cancelled),
                false => queue.start(request, now, &mut stage),
            }
        }
    }
}

impl Queue {
    fn start(&mut self, request: &Interact, now: Duration, stage: &mut Stage) {
        let outcome = match stage.step(request, |run| run.start()) {
            Some(Ok(Start::Applied)) => Outcome::Applied,
            Some(Ok(Start::Refused(requirement))) => Outcome::Refused { requirement },
            Some(Ok(Start::After(delay, cues))) => {
                let pending = Pending {
                    request: request.clone(),
                    due: now + delay,
                    if_cancelled: cues.into(),
                };
                self.pending.entry(pending.due.as_millis() as u64).or_default().push(pending);
                Outcome::Pending
            }
            Some(Err(error)) => stage.failure(error),
            None if stage.files.is_loading() => return self.early.push(request.clone()),
            None => Outcome::NotFound,
        };
        stage.report(request, outcome);
    }

    fn complete(&mut self, now: Duration, stage: &mut Stage) {
        let reached = self.pending.extract_if(..=now.as_millis() as u64, |_, soon| {
            soon.sort_by_key(|pending| pending.due);
            let due = soon.partition_point(|pending| pending.due <= now);
            for batch in soon[..due].chunks(BATCH) {
                stage.fetch(batch.iter().map(|pending| &pending.request));
                batch.iter().for_each(|pending| pending.complete(stage));
            }
            soon.drain(..due);
            soon.is_empty()
        });
        reached.for_each(drop);
    }

    /// One pass serves all of a frame's cancellations, which spares each start an index.
    fn cancel(&mut self, ids: &HashSet<InteractionId>, stage: &mut Stage) {
        if ids.is_empty() && self.removed.is_empty() {
            return;
        }
        let removed = std::mem::take(&mut self.removed);
        let is_off = |Pending { request, .. }: &mut Pending| {
            ids.contains(&request.id)
                || removed.contains(&request.actor)
                || removed.contains(&request.target)
        };
        self.pending.retain(|_, due| {
            due.extract_if(.., is_off).for_each(|it| it.abandon(Outcome::Cancelled, stage));
            !due.is_empty()
        });
    }
}

impl Pending {
    fn complete(&self, stage: &mut Stage) {
        match stage.step(&self.request, |run| run.apply()) {
            Some(Ok(())) => stage.report(&self.request, Outcome::Applied),
            Some(Err(error)) => self.abandon(stage.failure(error), stage),
            None => self.abandon(Outcome::Cancelled, stage),
        }
    }

    fn abandon(&self, outcome: Outcome, stage: &mut Stage) {
        stage.cues.write_batch(self.if_cancelled.iter().cloned());
        stage.report(&self.request, outcome);
    }
}
