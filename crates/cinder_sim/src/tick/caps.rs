//! Keeps the numbers of particles within their limits.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap},
    sync::atomic::Ordering::Relaxed,
};

use bevy::{math::FloatOrd, prelude::*};

use super::pass::Pass;
use crate::storage::Batch;

/// The most living particles, over all players, of a class that is its own descendant.
pub const MAX_SELF_DESCENDED: usize = 50_000;

impl Pass<'_, '_> {
    /// Works out how many births this tick has room for.
    pub(super) fn count_room(&mut self) {
        let classes = &*self.workers.classes;
        let room = self.workers.settings.max_particles.saturating_sub(self.tables.count());
        self.workers.outboxes.set_room(room.try_into().unwrap_or(isize::MAX / 2));
        if classes.needs.self_descended.is_empty() && classes.needs.outranking.is_empty() {
            return;
        }
        for &class in &classes.needs.self_descended {
            classes[class].own_room.store(MAX_SELF_DESCENDED, Relaxed);
        }
        let mut by_priority = BTreeMap::<_, usize>::new();
        for batch in self.tables.batches(classes) {
            let class = &classes[batch.particles[0].class()];
            class.take_own_room(batch.len());
            *by_priority.entry(class.priority).or_default() += batch.len();
        }
        for class in classes.needs.outranking.iter().map(|&class| &classes[class]) {
            let below = by_priority.range(..class.priority).map(|(_, count)| count);
            class.outranked.store(below.sum(), Relaxed);
        }
    }
}

/// Removes the particles whose places have gone to births of a higher priority.
pub(super) fn make_way(mut pass: Pass, mut commands: Commands) {
    let owed = pass.workers.outboxes.room.min(0).unsigned_abs();
    if owed == 0 {
        return;
    }
    let excess = owed.min(pass.tables.count().saturating_sub(pass.workers.settings.max_particles));
    let classes = &*pass.workers.classes;
    let priority = |batch: &Batch| classes[batch.particles[0].class()].priority;
    let mut batches: Vec<_> = pass.tables.batches(classes).collect();
    batches.sort_by_key(priority);
    let mut ranks = Vec::new();
    for alike in batches.chunk_by(|a, b| priority(a) == priority(b)) {
        if ranks.len() >= excess {
            break;
        }
        ranks.extend(alike.iter().flat_map(|batch| {
            (0..batch.len())
                .map(|row| (priority(batch), seniority(batch, row), batch.entities[row]))
        }));
    }
    if excess < ranks.len() {
        ranks.select_nth_unstable(excess);
    }
    ranks.iter().take(excess).for_each(|&(.., entity)| commands.entity(entity).try_despawn());
}

/// The oldest comes first.
fn seniority(batch: &Batch, row: usize) -> (Reverse<FloatOrd>, u32) {
    (Reverse(FloatOrd(batch.ages[row].0)), batch.particles[row].seed)
}

/// Leaves each owner the oldest of a `one_per_owner` class, at the age of the youngest.
pub(super) fn keep_one_per_owner(mut pass: Pass, mut commands: Commands) {
    let (classes, slots) = (&*pass.workers.classes, &*pass.workers.slots);
    if !classes.needs.one_per_owner {
        return;
    }
    let is_single = |batch: &Batch| classes[batch.particles[0].class()].one_per_owner;
    let mut batches: Vec<_> = pass.tables.batches(classes).filter(is_single).collect();
    let mut by_owner = HashMap::<_, Vec<_>>::new();
    for (table, batch) in batches.iter().enumerate() {
        for (row, particle) in batch.particles.iter().enumerate() {
            if let Some(owner) = slots.owner(particle) {
                let rivals = by_owner.entry((particle.class(), owner)).or_default();
                rivals.push((seniority(batch, row), table, row));
            }
        }
    }
    for mut rivals in by_owner.into_values() {
        rivals.sort_unstable();
        if let [(_, table, row), .., ((Reverse(youngest), _), ..)] = rivals[..] {
            batches[table].ages[row].0 = youngest.0;
            for &(_, table, row) in &rivals[1..] {
                commands.entity(batches[table].entities[row]).try_despawn();
            }
        }
    }
}
