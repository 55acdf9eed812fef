use bevy::prelude::*;

use super::pass::Pass;
use crate::{EffectFinished, storage::Batch};

/// Reports players that have nothing left to play, and frees the slots of those that are gone.
pub fn find_finished(
    mut pass: Pass,
    mut finished: MessageWriter<EffectFinished>,
    mut commands: Commands,
    mut has_particles: Local<Vec<bool>>,
) {
    let slots = &mut *pass.workers.slots;
    if pass.tables.clock.is_catching_up() {
        return;
    }
    let mut spent: Vec<_> =
        slots.in_use().filter(|(_, slot)| slot.is_spent()).map(|(id, _)| id).collect();
    if spent.is_empty() {
        return;
    }
    // Looked for afresh, since users may despawn particles at any time.
    has_particles.clear();
    has_particles.resize(slots.len(), false);
    let mut batches: Vec<_> = pass.tables.batches(&pass.workers.classes).collect();
    // Most often one host keeps an effect going, which spares a look at all its children.
    batches.sort_by_cached_key(Batch::len);
    for batch in batches {
        if batch.len() > spent.len() {
            spent.retain(|id| !has_particles[id.index()]);
        }
        if spent.is_empty() {
            return;
        }
        batch.particles.iter().for_each(|particle| has_particles[particle.slot.index()] = true);
    }
    let mut unused = Vec::new();
    for id in spent.into_iter().filter(|id| !has_particles[id.index()]) {
        let slot = &mut slots[id];
        slot.playing = false;
        let Some(player) = slot.player else {
            unused.push(id);
            continue;
        };
        finished.write(EffectFinished { player });
        commands.trigger(EffectFinished { player });
        if slot.controls.despawn_when_finished {
            commands.entity(player).try_despawn();
        }
    }
    // A flash that is yet to be drawn still needs its player's scale and tint.
    let unseen = pass.workers.unseen.rows.iter().flat_map(|(_, rows)| &rows.particles);
    unseen.for_each(|particle| has_particles[particle.slot.index()] = true);
    unused.into_iter().filter(|id| !has_particles[id.index()]).for_each(|id| slots.release(id));
}
