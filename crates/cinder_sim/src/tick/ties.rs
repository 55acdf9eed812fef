//! Renews what particles know of each other, and moves those that ride on their links.

use bevy::{platform::collections::HashMap, prelude::*};

use crate::{
    ParticleClasses,
    components::Flag,
    game::{Candidates, Roster},
    storage::{Batch, Tables},
    ties::{Identity, Sighting, Who},
};

/// The living particles that others may know of, each with whether it has cut its links.
#[derive(Default)]
pub(super) struct Directory(HashMap<Identity, (Sighting, bool)>);

impl Directory {
    fn add(&mut self, batch: &Batch, classes: &ParticleClasses, mut all: Option<&mut Candidates>) {
        let class = &classes[batch.particles[0].class()];
        if all.is_none() && !class.may_have(Flag::Watched) {
            return;
        }
        for (row, particle) in batch.particles.iter().enumerate() {
            if !particle.is_dead() && (all.is_some() || particle.has(Flag::Watched)) {
                let seen = batch.sighting(row, class.moves());
                self.0.insert(particle.identity(), (seen, particle.has(Flag::CutsLinks)));
                all.iter_mut().for_each(|all| all.0.push(seen));
            }
        }
    }

    fn find(&self, seen: Option<Sighting>) -> Option<(Sighting, bool)> {
        let Who::Particle(identity) = seen?.who else { return None };
        self.0.get(&identity).copied()
    }
}

pub(super) fn follow_ties(
    mut tables: Tables,
    classes: Res<ParticleClasses>,
    mut roster: ResMut<Roster>,
    mut directory: Local<Directory>,
) {
    if !classes.needs.ties {
        return;
    }
    let mut batches: Vec<_> = tables.batches(&classes).collect();
    directory.0.clear();
    roster.by_class.clear();
    for batch in &batches {
        let name = classes[batch.particles[0].class()].name();
        let is_sought = classes.needs.classes.contains(name);
        let all = is_sought.then(|| roster.by_class.entry(name.to_owned()).or_default());
        directory.add(batch, &classes, all);
    }
    roster.by_class.values_mut().for_each(Candidates::sort);

    let alive = |seen| directory.find(seen).map(|(seen, _)| seen);
    for batch in &mut batches {
        for (link, particle) in batch.links.iter_mut().zip(batch.particles.iter_mut()) {
            if link.0.is_some() {
                link.0 = directory.find(link.0).filter(|(_, cut)| !cut).map(|(seen, _)| seen);
                particle.set(Flag::LostLink, link.0.is_none());
            }
        }
        for target in batch.targets.iter_mut() {
            target.0 = match target.0.map(|seen| seen.who) {
                Some(Who::Entity(entity)) => roster.find(entity),
                _ => alive(target.0),
            };
        }
        for child in batch.newest.iter_mut().flat_map(|newest| &mut newest.0) {
            child.seen = alive(child.seen);
        }
        if classes[batch.particles[0].class()].rides_link {
            // Where the link is about to be, so that what the rider emits is not left behind.
            ride(batch, |link, step| {
                Some(Sighting { position: link.position + link.velocity * step, ..link })
            });
        }
    }
}

/// Puts riders exactly where their links have come to.
pub(super) fn settle_riders(
    mut tables: Tables,
    classes: Res<ParticleClasses>,
    mut directory: Local<Directory>,
) {
    if !classes.needs.riders {
        return;
    }
    let rides = |batch: &Batch| classes[batch.particles[0].class()].rides_link;
    let mut batches: Vec<_> = tables.batches(&classes).collect();
    if batches.iter().any(rides) {
        directory.0.clear();
        batches.iter().for_each(|batch| directory.add(batch, &classes, None));
        for batch in batches.iter_mut().filter(|batch| rides(batch)) {
            ride(batch, |link, _| directory.find(Some(link)).map(|(seen, _)| seen));
        }
    }
}

/// A rider takes its link's velocity too, by which both are drawn between ticks.
fn ride(batch: &mut Batch, place: impl Fn(Sighting, f32) -> Option<Sighting>) {
    for row in 0..batch.len() {
        let seen = batch.link(row).and_then(|link| place(link, batch.steps[row].0));
        batch.velocities[row].0 = seen.map_or(Vec3::ZERO, |seen| seen.velocity);
        if let Some(seen) = seen {
            let off_path = batch.off_path.get(row).map_or(Vec3::ZERO, |off| off.0);
            batch.positions[row].0 = seen.position + off_path;
        }
    }
}
