use bevy::prelude::*;

use super::pass::Pass;
use crate::{
    Slots,
    components::{Age, Orientation, Position, Step, Velocity},
    run::{Moment, Run},
    storage::Rows,
    sync::PlayerRows,
};

/// Delivers events to the players, and runs their emitters.
pub fn emit_from_players(mut pass: Pass, mut players: ResMut<PlayerRows>) {
    players.0.retain(|_, rows| {
        follow_slots(rows, &mut pass.workers.slots);
        rows.len() > 0
    });

    pass.workers.run(players.0.iter_mut().map(|(_, rows)| rows.batch(0)).collect(), |run| {
        run.deliver_events();
        run.step(&run.advancing());
        run.emit_bursts();
    });

    let slots = &mut *pass.workers.slots;
    for (_, rows) in players.0.iter_mut() {
        for (player, timers) in rows.particles.iter().zip(&rows.timers) {
            let slot = &mut slots[player.slot];
            slot.emitting = timers.0.iter().any(|timer| timer.on);
            let firings = timers.0.iter().fold(0, |sum, timer| timer.serial.wrapping_add(sum));
            slot.playing |=
                slot.emitting | (std::mem::replace(&mut slot.firings, firings) != firings);
            slot.bursts.drain(..std::mem::take(&mut slot.bursts_due));
        }
    }
}

/// Brings each row up to date with its slot, and drops those whose players are gone.
fn follow_slots(rows: &mut Rows, slots: &mut Slots) {
    for row in (0..rows.len()).rev() {
        let id = rows.particles[row].slot;
        if slots[id].player.is_none() {
            slots[id].has_row = false;
            rows.swap_remove(row);
            continue;
        }
        rows.steps[row] = Step(slots.step(id));
        rows.velocities[row] = Velocity(slots.per_second(id, slots[id].track.velocity));
        let slot = &mut slots[id];
        rows.ages[row] = Age(slot.age as f32);
        rows.positions[row] = Position(slot.track.pose.translation.into());
        rows.orientations[row] = Orientation(slot.track.pose.rotation);
        if !slot.bursts.is_empty() && rows.steps[row].0 > 0.0 && !slot.prewarming {
            slot.bursts_due = slot.bursts.len();
        }
    }
}

impl Run<'_> {
    fn emit_bursts(&mut self) {
        let (slots, steps) = (self.context.slots, self.steps());
        for row in 0..self.batch.len() {
            let slot = &slots[self.batch.particles[row].slot];
            for &(index, count) in &slot.bursts[..slot.bursts_due] {
                let moment = Moment { spare: &steps, ..Moment::END };
                self.class.emitters[index].burst(index, row, count, self, &moment);
            }
        }
    }
}
