//! Turns births into rows.

use bevy::prelude::*;
use cinder_effect::Axis;
use smallvec::SmallVec;

use super::{Birth, Emission, launch::Launched};
use crate::{
    ParticleClass, Slots,
    components::{Anchor, Flag, Particle},
    random,
    run::{Moment, Run},
    storage::Batch,
    value::{Computed, Scope},
};

impl Emission {
    /// Queues a chunk of births at most.
    pub(super) fn bear(
        &self,
        class: &ParticleClass,
        births: &[Birth],
        run: &mut Run,
        moment: &Moment,
    ) {
        let (hosts, slots) = (&run.batch, run.context.slots);
        let scope = Scope { births: Some(births), ..Scope::new(hosts, slots, moment) };
        let mut locals = SmallVec::<[_; 8]>::new();
        for local in &self.locals {
            locals.push(local.eval(&Scope { locals: &locals, ..scope }));
        }
        let scope = Scope { locals: &locals, ..scope };
        let Launched { offsets, directions, velocities } = self.launch.eval(&scope);

        let mut born = run.outbox.births.touch(class.id).grow(&class.columns, births.len());
        for (row, birth) in births.iter().enumerate() {
            let host = hosts.particles[birth.host];
            let attached = class.columns.anchors && host.is_attached();
            // A seed of its own, or its draws would repeat those that launched it.
            let mut particle = Particle::new(class.id, host.slot, random::derive(birth.seed, 0));
            particle.set(Flag::Attached, attached);
            particle.set(Flag::FromPlayer, run.class.is_root);
            born.particles[row] = particle;

            let spare = moment.spare[birth.host];
            born.steps[row].0 = birth.early + spare;
            born.ages[row].0 = birth.early + spare;

            // The host has moved on since the firing. A player takes its attached particles with it.
            let since = match run.class.moves() && !(attached && run.class.is_root) {
                true => birth.early + if moment.moved_ahead { spare } else { 0.0 },
                false => 0.0,
            };
            let host_velocity = hosts.velocity(birth.host);
            let origin = hosts.positions[birth.host].0 - host_velocity * since;
            let axes =
                if self.launch.world_axes { Quat::IDENTITY } else { hosts.orientation(birth.host) };
            let position = origin + axes * offsets[row];
            born.positions[row].0 = position;
            if let Some(velocity) = born.velocities.get_mut(row) {
                velocity.0 = axes * velocities[row] + host_velocity * self.launch.inherit_velocity;
            }
            if let Some(orientation) = born.orientations.get_mut(row) {
                let own = self
                    .launch
                    .orientation
                    .map(|pair| orient(pair, axes, directions[row], offsets[row]));
                orientation.0 = own.unwrap_or(axes);
            }
            if let Some(link) = born.links.get_mut(row).filter(|_| self.links) {
                link.0 = Some((hosts.entities[birth.host], origin));
            }
            if attached {
                let local = slots[host.slot].pose.inverse_transform_point(position).into();
                born.anchors[row] = Anchor { local, placed: position };
            }
        }
        initialise(class, &mut born, slots, |name| {
            self.set
                .iter()
                .find(|(own, _)| own == name)
                .map(|(_, value)| (value.width(), value.eval(&scope)))
        });
    }
}

/// Gives newborns the rest of their state. `given` may replace a variable's starting value, if it
/// has one of the same width.
pub(crate) fn initialise(
    class: &ParticleClass,
    born: &mut Batch,
    slots: &Slots,
    given: impl Fn(&str) -> Option<(usize, Computed)>,
) {
    let width = class.variables.iter().map(|(_, _, initial)| initial.width()).sum();
    born.variables.iter_mut().for_each(|variables| variables.0.resize(width, 0.0));
    // Until the lifetime is drawn, `life` reads as 0.
    born.lifetimes.iter_mut().for_each(|lifetime| lifetime.0 = f32::INFINITY);
    for (name, place, initial) in &class.variables {
        let values = match given(name) {
            Some((width, values)) if width == initial.width() => values,
            _ => initial.eval(&Scope::new(born, slots, &Moment::END)),
        };
        let rows = 0..born.len();
        values.store(born.variables, *place, rows);
    }
    let lifetimes = class.lifetime.eval(&Scope::new(born, slots, &Moment::END));
    born.lifetimes
        .iter_mut()
        .zip(lifetimes.iter())
        .for_each(|(lifetime, seconds)| lifetime.0 = seconds.max(0.0));
    for timers in born.timers.iter_mut() {
        timers.0.extend(class.emitters.iter().map(|emitter| emitter.schedule.timer()));
    }
    born.switches.iter_mut().for_each(|off| off.0 = class.switched_off);
    if let Some(look) = &class.look_values {
        look.write(born, slots, |_| true);
    }
}

/// Axes whose +Y is exactly `forward`, and whose +Z is as near to `up` as it can be.
fn orient((forward, up): (Axis, Axis), host: Quat, direction: Vec3, offset: Vec3) -> Quat {
    let in_world = |axis| match axis {
        Axis::Host(vector) => host * vector,
        Axis::World(vector) => vector,
        Axis::Forward => host * direction.normalize_or(Vec3::Y),
        Axis::Backward => host * (-direction).normalize_or(Vec3::Y),
        Axis::Outward => host * offset.normalize_or(Vec3::Z),
        Axis::Inward => host * (-offset).normalize_or(Vec3::Z),
    };
    let y = in_world(forward).normalize_or(Vec3::Y);
    let z = in_world(up).normalize_or_zero().reject_from_normalized(y);
    let z = if z.length_squared() > 1e-8 { z.normalize() } else { y.any_orthonormal_vector() };
    Quat::from_mat3(&Mat3::from_cols(y.cross(z), y, z))
}
