//! Keeps the numbers of particles within their limits.

use std::{cmp::Reverse, collections::HashMap, sync::atomic::Ordering::Relaxed};

use bevy::{math::FloatOrd, prelude::*};

use super::pass::Pass;
use crate::{budget::Budget, storage::Batch};

/// The most living particles, over all players, of a class that is its own descendant.
pub const MAX_SELF_DESCENDED: usize = 50_000;

impl Pass<'_, '_> {
    /// Works out how many births this tick has room for.
    pub(super) fn count_room(&mut self) {
        let classes = &*self.workers.classes;
        for &class in &classes.needs.self_descended {
            classes[class].own_room.store(MAX_SELF_DESCENDED, Relaxed);
        }
        let alive = self.tables.sizes().filter_map(|(id, count)| Some((classes.get(id)?, count)));
        let alive = alive.inspect(|&(class, count)| _ = class.take_own_room(count));
        self.workers.outboxes.set_budget(Budget::new(&self.workers.settings, alive));
    }
}

/// Removes the particles whose places have gone to births of a higher rank.
pub(super) fn make_way(mut pass: Pass, mut commands: Commands) {
    let owed = pass.workers.outboxes.budget.owed();
    if owed == 0 {
        return;
    }
    let excess = owed.min(pass.tables.count().saturating_sub(pass.workers.settings.max_particles));
    let classes = &*pass.workers.classes;
    let class_of = |batch: &Batch| &classes[batch.particles[0].class()];
    let rank = |batch: &Batch| class_of(batch).rank();
    let mut batches: Vec<_> =
        pass.tables.batches(classes).filter(|batch| !class_of(batch).is_essential()).collect();
    batches.sort_by_key(rank);
    let mut ranks = Vec::new();
    for alike in batches.chunk_by(|a, b| rank(a) == rank(b)) {
        if ranks.len() >= excess {
            break;
        }
        ranks.extend(alike.iter().flat_map(|batch| {
            (0..batch.len()).map(|row| (rank(batch), seniority(batch, row), batch.entities[row]))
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
