//! Runs a function over chunks of particles, on every core.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    ParticleClass, ParticleClasses, ParticleClock, ParticleSettings, Slots, Viewers,
    budget::Budget,
    collision::{Colliders, GameWorld, Obstacles},
    emit::Thinning,
    field::PlacedFields,
    game::{Anatomy, Mail, Roster},
    kill::PlacedVolumes,
    lanes::CHUNK,
    parallel::{self, JOB_SIZE},
    run::{Context, Outbox, Run},
    scene::Unseen,
    storage::{Batch, Tables},
};

/// An outbox for each thread.
#[derive(Resource, Default)]
pub(super) struct Outboxes {
    pub boxes: Vec<Outbox>,
    pub budget: Budget,
}

impl Outboxes {
    /// Each thread may spend it all. What is too much is dropped at the commit.
    pub fn set_budget(&mut self, budget: Budget) {
        self.boxes.iter_mut().for_each(|outbox| outbox.budget.clone_from(&budget));
        self.budget = budget;
    }
}

#[derive(SystemParam)]
pub(super) struct Workers<'w, 's> {
    pub classes: Res<'w, ParticleClasses>,
    pub slots: ResMut<'w, Slots>,
    pub settings: Res<'w, ParticleSettings>,
    pub outboxes: ResMut<'w, Outboxes>,
    pub fields: Res<'w, PlacedFields>,
    pub kill_volumes: Res<'w, PlacedVolumes>,
    pub unseen: ResMut<'w, Unseen>,
    pub roster: Res<'w, Roster>,
    pub mail: ResMut<'w, Mail>,
    pub anatomy: Anatomy<'w, 's>,
    pub colliders: Res<'w, Colliders>,
    viewers: Res<'w, Viewers>,
    game_world: Option<Res<'w, GameWorld>>,
    clock: Res<'w, ParticleClock>,
}

impl Workers<'_, '_> {
    pub fn has_obstacles(&self) -> bool {
        !self.colliders.is_empty() || self.game_world.is_some()
    }

    /// No batch is empty.
    pub fn run(&mut self, batches: Vec<Batch>, work: impl Fn(&mut Run) + Sync) {
        let obstacles = Obstacles {
            colliders: &self.colliders,
            geometry: self.game_world.as_ref().map(|world| &*world.0),
            anatomy: &self.anatomy,
            frozen: self.clock.is_catching_up(),
        };
        let context = Context {
            classes: &self.classes,
            slots: &self.slots,
            obstacles,
            anatomy: &self.anatomy,
            roster: &self.roster,
            mail: &self.mail,
            thinning: Thinning { settings: &self.settings, viewers: &self.viewers },
            fields: &self.fields,
            kill_volumes: &self.kill_volumes,
            unseen_ticks: self.unseen.ticks.filter(|_| !self.clock.is_catching_up()).unwrap_or(0),
        };
        let threads = self.settings.threads_for(batches.iter().map(Batch::len).sum());
        let Outboxes { boxes, budget } = &mut *self.outboxes;
        boxes.resize_with(threads.max(boxes.len()), || Outbox {
            budget: budget.clone(),
            ..default()
        });
        let jobs = batches
            .into_iter()
            .flat_map(|mut batch| std::iter::from_fn(move || batch.take_front(JOB_SIZE)));
        parallel::share(jobs, &mut boxes[..threads], |mut job, outbox| {
            let class = &context.classes[job.particles[0].class()];
            while let Some(batch) = job.take_front(CHUNK) {
                work(&mut Run { class, batch, context, outbox });
            }
        });
    }
}

/// What Cinder's own systems work with. It gives them sole use of every particle.
#[derive(SystemParam)]
pub struct Pass<'w, 's> {
    pub(super) tables: Tables<'w, 's>,
    pub(super) workers: Workers<'w, 's>,
}

impl Pass<'_, '_> {
    /// Runs `work` on every particle of the `wanted` classes.
    pub(super) fn run(
        &mut self,
        wanted: impl Fn(&ParticleClass) -> bool,
        work: impl Fn(&mut Run) + Sync,
    ) {
        let classes = Res::clone(&self.workers.classes);
        let batches = self
            .tables
            .batches(&classes)
            .filter(|batch| wanted(&classes[batch.particles[0].class()]));
        self.workers.run(batches.collect(), work);
    }
}
