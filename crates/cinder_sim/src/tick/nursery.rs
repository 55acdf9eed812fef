//! Runs the first moments of newborns, before they enter the world.

use std::sync::atomic::Ordering::Relaxed;

use bevy::prelude::*;
use cinder_effect::Event as ParticleEvent;

use super::{Commit, commit::Staged, pass::Workers};
use crate::{
    components::Flag,
    run::{Moment, Run},
};

/// The most generations that one commit makes.
const MAX_GENERATIONS: usize = 32;

/// Runs `Create` lists, and those of whatever they spawn, so that a chain appears in one tick.
pub(super) fn raise_newborns(commit: Commit) -> impl FnMut(Workers, ResMut<Staged>) {
    move |mut workers, mut staged| {
        for generation in 0.. {
            stage(&mut workers, &mut staged, generation < MAX_GENERATIONS);
            let fresh = staged.0.iter_mut().filter_map(|(_, queue)| {
                let start = std::mem::replace(&mut queue.raised, queue.births.len());
                (start < queue.raised).then(|| queue.births.batch(start))
            });
            let batches: Vec<_> = fresh.collect();
            if batches.is_empty() {
                break;
            }
            workers.run(batches, |run| run.begin_life(commit));
        }
    }
}

/// Empties the threads' outboxes into one queue for each class.
fn stage(workers: &mut Workers, staged: &mut Staged, allows_births: bool) {
    let mut budget = std::mem::take(&mut workers.outboxes.budget);
    for outbox in &mut workers.outboxes.boxes {
        outbox.deaths.drain(|class, deaths| staged.0.touch(class).deaths.append(deaths));
        outbox.unseen.drain(|class, rows| workers.unseen.rows.touch(class).append(rows));
        outbox.births.drain(|id, births| {
            let class = &workers.classes[id];
            if !allows_births {
                class.warn_of_limit(format_args!(
                    "spawns are chained more than {MAX_GENERATIONS} deep in one tick"
                ));
            }
            births.truncate(if allows_births { budget.fitting(class, births.len()) } else { 0 });
            budget.spend(class, births.len());
            class.born.fetch_add(births.len() as u64, Relaxed);
            let queue = staged.0.touch(id);
            queue.births.append(births);
            queue.extras = class.extras.clone();
        });
    }
    workers.outboxes.set_budget(budget);
}

impl Run<'_> {
    fn begin_life(&mut self, commit: Commit) {
        let class = self.class;
        if class.collision.tracks_water {
            for row in 0..self.batch.len() {
                let is_in_water = self.is_in_water(row);
                self.batch.particles[row].set(Flag::Underwater, is_in_water);
            }
        }
        if class.seek.is_some() {
            self.find_targets(&self.living());
        }
        if !class.lists.is_empty() {
            self.raise(
                &ParticleEvent::Create,
                &Moment { spare: &self.steps(), ..Moment::END },
                &self.living(),
            );
        }
        self.note_start_velocities();
        if commit == Commit::Early {
            return;
        }
        self.tumble();
        self.attract();
        self.apply(&class.forces);
        if class.is_integrated() {
            if self.collides() {
                self.collide_ahead();
            }
            self.integrate();
        }
        self.act(&self.living());
    }
}
