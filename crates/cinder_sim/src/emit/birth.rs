//! Turns births into rows.

use bevy::prelude::*;
use cinder_effect::{Axes, Axis, Look};
use smallvec::SmallVec;

use super::{Birth, Emission};
use crate::{
    ParticleClass, Slots,
    components::{Anchor, Flag, OwnOrigin, Particle, Strand},
    lanes::Lanes,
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
        let launched = self.launch.eval(&scope);
        let motions = scope.per_host(|host| run.own_velocity(host));

        let follows_normal = class.look().is_some_and(Look::follows_normal);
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
            let lived = birth.early + spare;
            (born.steps[row].0, born.ages[row].0) = (lived, lived);

            // The host has moved on since the firing, by itself and with its player. A player
            // takes its attached particles with it.
            let since = birth.early + moment.moved_ahead[birth.host];
            let mut origin = hosts.positions[birth.host].0;
            let mut inherited = hosts.velocity(birth.host);
            if !(attached && run.class.is_root) {
                origin -= motions[row] * since;
            }
            if !attached && !run.class.is_root && host.is_attached() {
                let player = slots.path_velocity(host.slot);
                (origin, inherited) = (origin - player * lived, inherited + player);
            }

            let scale = slots.scale(host.slot);
            let host_axes = hosts.orientation(birth.host);
            let mesh_normal = launched.normals.as_ref().map(|normals| host_axes * normals[row]);
            let hit = moment.hits.get(birth.host).map(|contact| contact.hit);
            let axes = match self.launch.axes {
                Axes::Host => host_axes,
                Axes::World => Quat::IDENTITY,
                Axes::Velocity => tip(host_axes, Some(hosts.velocity(birth.host))),
                Axes::Normal => tip(host_axes, mesh_normal.or(hit.map(|hit| hit.normal))),
            };
            let offset = launched.offsets[row];
            let position = origin
                + match mesh_normal {
                    // A mesh is where the game has put it, at its own scale.
                    Some(_) => host_axes * offset,
                    None if run.class.is_root => axes * (offset * slots[host.slot].stretch * scale),
                    None => axes * (offset * scale),
                };
            born.positions[row].0 = position;
            if let Some(velocity) = born.velocities.get_mut(row) {
                let unit =
                    if self.split.is_some() { hosts.velocity(birth.host).length() } else { scale };
                velocity.0 = axes * (launched.velocities[row] * unit)
                    + inherited * self.launch.inherit_velocity;
            }
            if let Some(orientation) = born.orientations.get_mut(row) {
                let own = self.launch.orientation;
                orientation.0 =
                    own.map_or(axes, |pair| orient(pair, axes, launched.directions[row], offset));
                if follows_normal {
                    orientation.0 = tip(orientation.0, hit.map(|hit| hit.normal));
                }
            }
            if let Some(hit) = hit.filter(|_| class.is_decal()) {
                // It rides on the surface, from the hit to the end of the tick and on.
                born.positions[row].0 += hit.velocity * lived;
                born.perches[row].0 = hit.entity;
                born.particles[row].set(Flag::Attached, false);
            }
            if let Some(strand) = born.strands.get_mut(row) {
                let band = self.band(&host, birth.spell, class, slots);
                let offset = host_axes.inverse() * (position - origin);
                *strand = Strand { band, firing: birth.firing, index: birth.index, offset };
            }
            if let Some(link) = born.links.get_mut(row).filter(|_| self.links) {
                link.0 = Some((hosts.entities[birth.host], origin));
            }
            if let Some(seed) = born.look_seeds.get_mut(row) {
                seed.0 = particle.seed;
            }
            if !born.origins.is_empty() {
                let poses = (
                    Isometry3d::new(position, born.orientation(row)),
                    Isometry3d::new(origin, host_axes),
                );
                born.origins[row] =
                    OwnOrigin::at_birth((class, run.class), poses, lived, birth, hosts, slots);
            }
            if attached {
                let local = slots.pose(host.slot).inverse_transform_point(position) / scale;
                born.anchors[row] = Anchor { local: local.into(), placed: position };
            }
        }
        let lifetimes = self.split.as_ref().and_then(|split| split.hand_down(&scope, &mut born));
        let given = |name: &str| {
            let (_, value) = self.set.iter().find(|(own, _)| own == name)?;
            Some((value.width(), value.eval(&scope)))
        };
        initialise(class, &mut born, slots, given, lifetimes);
    }
}

impl Run<'_> {
    /// How a host has moved in this tick by itself, in m/s.
    fn own_velocity(&self, row: usize) -> Vec3 {
        match self.class.is_root {
            true => self.context.slots.path_velocity(self.batch.particles[row].slot),
            false if self.class.moves() => self.batch.velocity(row),
            false => Vec3::ZERO,
        }
    }

    /// The same, with its player's motion if that carries it.
    pub(super) fn path_velocity(&self, row: usize) -> Vec3 {
        let host = self.batch.particles[row];
        match host.is_attached() && !self.class.is_root {
            true => self.own_velocity(row) + self.context.slots.path_velocity(host.slot),
            false => self.own_velocity(row),
        }
    }
}

/// Gives newborns the rest of their state. `given` may replace a variable's starting value, if it
/// has one of the same width, and `lifetimes` the class's.
pub(crate) fn initialise(
    class: &ParticleClass,
    born: &mut Batch,
    slots: &Slots,
    given: impl Fn(&str) -> Option<(usize, Computed)>,
    lifetimes: Option<Lanes<f32>>,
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
    let lifetimes =
        lifetimes.unwrap_or_else(|| class.lifetime.eval(&Scope::new(born, slots, &Moment::END)));
    born.lifetimes
        .iter_mut()
        .zip(lifetimes.iter())
        .for_each(|(lifetime, seconds)| lifetime.0 = seconds.max(0.0));
    for timers in born.timers.iter_mut() {
        timers.0.extend(class.emitters.iter().map(|emitter| emitter.schedule.timer()));
    }
    born.switches.iter_mut().for_each(|off| off.0 = class.switched_off);
    if let Some(tumbling) = &class.tumble {
        tumbling.begin(born, slots);
    }
    if let Some(look) = &class.look_values {
        look.write(born, slots, |_| true);
    }
    if let Some(light) = &class.light {
        light.write(born, slots);
    }
}

/// `axes`, turned as little as will bring their +Y along `up`.
fn tip(axes: Quat, up: Option<Vec3>) -> Quat {
    let turn = |up| (Quat::from_rotation_arc(axes * Vec3::Y, up) * axes).normalize();
    up.and_then(Vec3::try_normalize).map_or(axes, turn)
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
