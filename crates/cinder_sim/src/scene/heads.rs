//! Finds the hosts that are drawing ribbons.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{ParticleClasses, ParticleClock, SlotId, Slots, components::*, sync::PlayerRows};

/// Where the emitter of a ribbon is drawn in this frame.
#[derive(Clone, Copy, Debug)]
pub struct RibbonHead {
    /// Its player.
    pub slot: SlotId,
    /// The [`Strand::band`] that it is adding to.
    pub band: u32,
    /// In the world.
    pub pose: Isometry3d,
    /// Seconds by which that is behind the tick. Younger particles lie ahead of it.
    pub lag: f32,
}

/// Finds each [`RibbonHead`].
#[derive(SystemParam)]
pub struct RibbonHeads<'w, 's> {
    hosts: Query<
        'w,
        's,
        (
            (&'static Particle, &'static Timers, &'static Position, &'static Step),
            (Option<&'static Velocity>, Option<&'static Orientation>),
        ),
        Without<Asleep>,
    >,
    players: Res<'w, PlayerRows>,
    classes: Res<'w, ParticleClasses>,
    slots: Res<'w, Slots>,
    clock: Res<'w, ParticleClock>,
}

impl RibbonHeads<'_, '_> {
    /// One for each emitter of a ribbon that is on, in no set order.
    pub fn all(&self) -> Vec<RibbonHead> {
        let mut heads = Vec::new();
        for (_, rows) in self.players.0.iter() {
            self.add(&mut heads, &rows.particles, &rows.timers, |row| {
                (self.slots[rows.particles[row].slot].track.target, 0.0)
            });
        }
        let tables = self.hosts.contiguous_iter().into_iter().flatten();
        for ((particles, timers, positions, steps), (velocities, orientations)) in tables {
            self.add(&mut heads, particles, timers, |row| {
                let host = particles[row];
                let lag = steps[row].0 * self.clock.lead();
                let velocity = velocities.filter(|_| self.classes[host.class()].moves());
                let pose = Isometry3d::new(
                    positions[row].0 - velocity.map_or(Vec3::ZERO, |all| all[row].0) * lag,
                    orientations.map_or(Quat::IDENTITY, |all| all[row].0),
                );
                match host.is_attached() {
                    true => (self.slots.motion_since_tick(host.slot) * pose, lag),
                    false => (pose, lag),
                }
            });
        }
        heads
    }

    fn add(
        &self,
        heads: &mut Vec<RibbonHead>,
        hosts: &[Particle],
        timers: &[Timers],
        place: impl Fn(usize) -> (Isometry3d, f32),
    ) {
        let Some(class) = hosts.first().and_then(|host| self.classes.get(host.class())) else {
            return;
        };
        for (index, emitter) in class.emitters.iter().enumerate() {
            let Some(ribbons) = emitter.class(&self.classes).filter(|it| it.columns.strands) else {
                continue;
            };
            for (row, (host, timers)) in hosts.iter().zip(timers).enumerate() {
                let timer = timers.0[index];
                if timer.on && (!class.is_root || self.slots.player(host.slot).is_some()) {
                    let band = emitter.band(host, timer.spell, ribbons, &self.slots);
                    let (pose, lag) = place(row);
                    heads.push(RibbonHead { slot: host.slot, band, pose, lag });
                }
            }
        }
    }
}
