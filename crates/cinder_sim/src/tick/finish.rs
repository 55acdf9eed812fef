use bevy::prelude::*;

use super::pass::Pass;
use crate::{EffectFinished, slots::Slot};

/// Reports players that have nothing left to play, and frees the slots of those that are gone.
pub fn find_finished(
    mut pass: Pass,
    mut finished: MessageWriter<EffectFinished>,
    mut has_particles: Local<Vec<bool>>,
) {
    let slots = &mut *pass.workers.slots;
    let may_end = |slot: &Slot| slot.player.is_none() || (slot.playing && !slot.emitting);
    if !slots.in_use().any(|(_, slot)| may_end(slot)) {
        return;
    }
    // Counted afresh, since users may despawn particles at any time.
    has_particles.clear();
    has_particles.resize(slots.len(), false);
    for batch in pass.tables.batches(&pass.workers.classes) {
        batch.particles.iter().for_each(|particle| has_particles[particle.slot.index()] = true);
    }
    let mut unused = Vec::new();
    for (id, slot) in
        slots.in_use().filter(|(id, slot)| may_end(slot) && !has_particles[id.index()])
    {
        slot.playing = false;
        match slot.player {
            Some(player) => _ = finished.write(EffectFinished { player }),
            None => unused.push(id),
        }
    }
    unused.into_iter().for_each(|id| slots.release(id));
}
