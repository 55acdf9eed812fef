use bevy::prelude::*;

use super::pass::Pass;
use crate::{
    components::{Age, Orientation, Position, Step, Velocity},
    sync::PlayerRows,
};

/// Delivers events to the players, and runs their emitters.
pub fn emit_from_players(mut pass: Pass, mut players: ResMut<PlayerRows>) {
    let slots = &mut *pass.workers.slots;
    players.0.retain(|_, rows| {
        for row in (0..rows.len()).rev() {
            let id = rows.particles[row].slot;
            let slot = &slots[id];
            if slot.player.is_none() {
                rows.swap_remove(row);
                continue;
            }
            rows.steps[row] = Step(slots.paces[id.index()].step);
            rows.ages[row] = Age(slot.time as f32);
            rows.positions[row] = Position(slot.pose.translation.into());
            rows.velocities[row] = Velocity(slot.velocity());
            rows.orientations[row] = Orientation(slot.pose.rotation);
        }
        rows.len() > 0
    });

    pass.workers.run(players.0.iter_mut().map(|(_, rows)| rows.batch(0)).collect(), |run| {
        run.deliver_events();
        run.step(&run.advancing());
    });

    let slots = &mut *pass.workers.slots;
    for (_, rows) in players.0.iter_mut() {
        for (player, timers) in rows.particles.iter().zip(&rows.timers) {
            let slot = &mut slots[player.slot];
            slot.emitting = timers.0.iter().any(|timer| timer.on);
            let firings = timers.0.iter().fold(0, |sum, timer| timer.serial.wrapping_add(sum));
            slot.playing |=
                slot.emitting | (std::mem::replace(&mut slot.firings, firings) != firings);
        }
    }
}
