//! Applies queued births and deaths to the world.

use std::sync::Arc;

use bevy::{
    ecs::{archetype::Archetypes, entity::Entities},
    prelude::*,
};

use super::Commit;
use crate::{
    ParticleClasses, ParticleSettings,
    custom::Prototype,
    parallel,
    storage::{PerClass, Rows, Spawner, Tables},
};

#[derive(Resource, Default)]
pub(super) struct Staged(pub PerClass<Queue>);

/// The births and deaths of one class in this tick.
#[derive(Default)]
pub(super) struct Queue {
    pub births: Rows,
    /// How many of the births the nursery has dealt with.
    pub raised: usize,
    pub deaths: Vec<Entity>,
    /// The game's own components, for the births.
    pub extras: Arc<[Prototype]>,
    /// Whether deaths wait for the tick's last commit, in the hope of a birth to pair with.
    recycles: bool,
}

impl Queue {
    /// Those that died in the nursery need no row.
    fn drop_stillborn(&mut self) {
        for row in (0..self.births.len()).rev() {
            if self.births.particles[row].is_dead() {
                self.births.swap_remove(row);
            }
        }
    }
}

/// Lets births of decorative classes take over the rows of the dead.
pub(super) fn recycle(
    mut tables: Tables,
    mut staged: ResMut<Staged>,
    classes: Res<ParticleClasses>,
    settings: Res<ParticleSettings>,
    entities: &Entities,
    archetypes: &Archetypes,
) {
    let markers = 1 + usize::from(tables.clock.is_catching_up());
    let mut pairings = Vec::new();
    for (class, queue) in staged.0.iter_mut() {
        queue.recycles = classes[class].recycles;
        queue.drop_stillborn();
        if queue.recycles && queue.births.len() > 0 {
            // A component beyond the class's own and its markers is a user's.
            let plain_count = classes[class].columns.count() + markers;
            let mut located = queue
                .deaths
                .iter()
                .filter_map(|&entity| Some((entity, entities.get_spawned(entity).ok()?)));
            let plain = located
                .find(|(_, at)| archetypes[at.archetype_id].component_count() == plain_count);
            pairings.extend(plain.map(|plain| (class, Some((queue, plain)))));
        }
    }
    if pairings.is_empty() {
        return;
    }

    let mut jobs = Vec::new();
    for table in tables.batches(&classes) {
        let Ok(index) =
            pairings.binary_search_by_key(&table.particles[0].class(), |(class, _)| *class)
        else {
            continue;
        };
        let pairing = pairings[index]
            .1
            .take_if(|(_, (entity, at))| table.entities.get(at.table_row.index()) == Some(entity));
        jobs.extend(pairing.map(|(queue, (_, at))| (table, queue, at.archetype_id)));
    }
    let threads = settings.threads_for(jobs.iter().map(|(_, queue, _)| queue.deaths.len()).sum());
    parallel::share(
        jobs.into_iter(),
        &mut vec![Vec::new(); threads],
        |(mut table, queue, plain), rows| {
            rows.clear();
            queue.deaths.retain(|&entity| match entities.get_spawned(entity) {
                Ok(at) if at.archetype_id == plain && rows.len() < queue.births.len() => {
                    rows.push(at.table_row.index_u32());
                    false
                }
                _ => true,
            });
            queue.births.move_into(&mut table, rows);
        },
    );
}

/// Spawns and despawns whatever was not recycled.
pub(super) fn spawn_and_despawn(commit: Commit) -> impl FnMut(&mut World) {
    move |world| {
        let mut staged = std::mem::take(&mut *world.resource_mut::<Staged>());
        world.resource_scope(|world, mut spawner: Mut<Spawner>| {
            staged.0.retain(|class, queue| {
                spawner.spawn(world, class, &mut queue.births, &queue.extras);
                queue.raised = 0;
                if commit == Commit::Late || !queue.recycles {
                    // A user may have been first.
                    queue.deaths.drain(..).for_each(|entity| _ = world.try_despawn(entity));
                }
                !queue.deaths.is_empty()
            });
        });
        *world.resource_mut::<Staged>() = staged;
    }
}
