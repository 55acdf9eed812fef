//! Turns births into rows.

use bevy::prelude::*;
use cinder_effect::{Axes, Look};
use smallvec::SmallVec;

use super::{Birth, Emission, bearings::Bearings, body, shape::Place};
use crate::{
    ParticleClass, Slots,
    axes::tip,
    components::{Anchor, Flag, OwnOrigin, Particle, Strand},
    lanes::{CHUNK, Lanes},
    random,
    run::{Moment, Run},
    storage::Batch,
    ties::{Child, Sighting},
    value::{Computed, Scope},
};

impl Emission {
    /// Queues a chunk of births at most.
    pub(super) fn bear(
        &self,
        class: &ParticleClass,
        births: &[Birth],
        target: Option<&Sighting>,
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
        let rides_hit = class.is_decal() || (self.launch.attaches_to_hit && class.columns.anchors);
        let lifts = (!moment.hits.is_empty()).then(|| self.launch.lift.eval(&scope));
        let spots = match self.launch.shape {
            Place::Body { part, salt, .. } => body::spots(part, salt, births, run),
            _ => Vec::new(),
        };
        let aimed = if self.launch.aims_at_target { births } else { &[] };
        let aims: Vec<_> = aimed.iter().map(|birth| self.given(target, birth.host, run)).collect();
        let mut born = run.outbox.births.touch(class.id).grow(&class.columns, births.len());
        for (row, birth) in births.iter().enumerate() {
            let host = hosts.particles[birth.host];
            let attached = class.columns.anchors && host.is_attached();
            // A seed of its own, or its draws would repeat those that launched it.
            let mut particle = Particle::new(class.id, host.slot, random::derive(birth.seed, 0));
            particle.set(Flag::Attached, attached);
            particle.set(Flag::FromPlayer, run.class.is_root);
            particle.set(Flag::Ownerless, !class.owned || host.has(Flag::Ownerless));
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
            let spot = spots.get(row).copied().flatten();
            let mut offset = launched.offsets[row];
            let axes = match spot {
                Some(spot) => {
                    origin = spot.point;
                    tip(host_axes, Some(spot.outward))
                }
                None if mesh_normal.is_some() && self.launch.axes == Axes::Normal => {
                    tip(host_axes, mesh_normal)
                }
                None => hosts.axes(self.launch.axes, birth.host, moment, slots),
            };
            if spot.is_none() && !spots.is_empty() {
                offset = Vec3::ZERO;
            }
            if let Some((hit, lifts)) = hit.zip(lifts.as_ref()) {
                origin += hit.normal * lifts[row] * scale;
            }
            let position = origin
                + match mesh_normal {
                    // A mesh is where the game has put it, at its own scale.
                    Some(_) => host_axes * offset,
                    None if run.class.is_root => axes * (offset * slots[host.slot].stretch * scale),
                    None => axes * (offset * scale),
                };
            born.positions[row].0 = position;
            let (mut direction, mut launch) = (launched.directions[row], launched.velocities[row]);
            if let Some(target) = aims.get(row).copied().flatten() {
                let turn = tip(Quat::IDENTITY, Some(axes.inverse() * (target.position - position)));
                (direction, launch) = (turn * direction, turn * launch);
            }
            if let Some(velocity) = born.velocities.get_mut(row) {
                let unit =
                    if self.split.is_some() { hosts.velocity(birth.host).length() } else { scale };
                velocity.0 = axes * (launch * unit) + inherited * self.launch.inherit_velocity;
            }
            if let Some(orientation) = born.orientations.get_mut(row) {
                let normal = hit.map(|hit| hit.normal);
                orientation.0 = self.launch.orientation.map_or(axes, |pair| {
                    let heading = hosts.heading(birth.host);
                    Bearings { axes, direction, offset, heading, normal }.orient(pair)
                });
                if follows_normal {
                    orientation.0 = tip(orientation.0, normal);
                }
                if self.launch.faces_velocity {
                    class.mark(&mut born.particles[row], Flag::FacesVelocity);
                }
            }
            if let Some(hit) = hit.filter(|_| rides_hit) {
                // It rides on the surface, from the hit to the end of the tick and on.
                born.positions[row].0 += hit.velocity * lived;
                born.perches[row].0 = hit.entity;
                born.particles[row].set(Flag::Attached, false);
            } else if class.columns.anchors {
                let shared = hosts.perches.get(birth.host).filter(|_| run.class.columns.anchors);
                born.perches[row].0 = spot.map(|spot| spot.part).or_else(|| shared?.0);
                born.particles[row].set(Flag::Attached, attached && spot.is_none());
            }
            if let Some(off_path) = born.off_path.get_mut(row) {
                off_path.0 = position - origin;
            }
            if let Some(strand) = born.strands.get_mut(row) {
                let band = self.band(&host, birth.spell, class, slots);
                let offset = host_axes.inverse() * (position - origin);
                *strand = Strand { band, firing: birth.firing, index: birth.index, offset };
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
        self.tie(class, births, target, run);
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
    born.newest.iter_mut().for_each(|newest| newest.0.resize(class.emitters.len(), Child::NONE));
    born.more_variables.iter_mut().for_each(|more| more.0.resize(class.more_places, 0.0));
    // Until the lifetime is drawn, `life` reads as 0.
    born.lifetimes.iter_mut().for_each(|lifetime| lifetime.0 = f32::INFINITY);
    for (name, place, initial) in &class.variables {
        let values = match given(name) {
            Some((width, values)) if width == initial.width() => values,
            _ => initial.eval(&Scope::new(born, slots, &Moment::END)),
        };
        born.store(*place, &values, &[true; CHUNK]);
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
