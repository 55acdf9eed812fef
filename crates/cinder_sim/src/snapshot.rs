//! A copy of the simulation's state, for tests and tools.

use std::{collections::BTreeMap, sync::Arc};

use bevy::{ecs::system::RunSystemOnce, prelude::*};

use crate::{
    ParticleClasses,
    effect::hash,
    storage::{Batch, Tables},
};

/// Every particle at one moment.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Snapshot {
    /// Covers the particles' state, and not row order, entities or file paths.
    pub hash: u64,
    /// Counts for each loaded class, by name.
    pub classes: BTreeMap<String, ClassCount>,
    /// By class, and then oldest first.
    pub particles: Vec<ParticleState>,
}

/// How many particles a class has had.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ClassCount {
    /// Now.
    pub alive: u64,
    /// Since it was loaded.
    pub born: u64,
}

/// One particle of a [`Snapshot`].
#[derive(Clone, Debug, PartialEq)]
pub struct ParticleState {
    /// The name of its class.
    pub class: Arc<str>,
    /// Metres, in the world.
    pub position: Vec3,
    /// Metres a second.
    pub velocity: Vec3,
    /// Seconds.
    pub age: f32,
    seed: u32,
}

impl Snapshot {
    /// Takes a snapshot. It is empty if the world has no simulation.
    pub fn of(world: &mut World) -> Self {
        world.run_system_once(take).unwrap_or_default()
    }
}

fn take(mut tables: Tables<()>, classes: Res<ParticleClasses>) -> Snapshot {
    let mut snapshot = Snapshot::default();
    for class in classes.iter() {
        snapshot.classes.entry(class.name().to_owned()).or_default().born += class.born();
    }
    let mut bits = Vec::new();
    for batch in tables.batches(&classes) {
        let class: Arc<str> = classes[batch.particles[0].class()].name().into();
        snapshot.classes.entry(class.to_string()).or_default().alive += batch.len() as u64;
        for (row, particle) in batch.particles.iter().enumerate() {
            bits.clear();
            // Adding zero makes -0 and 0 alike.
            bits.extend(
                numbers(&batch, row)
                    .map(|number| if number.is_nan() { 0 } else { (number + 0.0).to_bits() }),
            );
            snapshot.hash = snapshot.hash.wrapping_add(hash((
                &class,
                particle.seed,
                particle.is_hidden(),
                &bits,
            )));
            snapshot.particles.push(ParticleState {
                class: class.clone(),
                position: batch.positions[row].0,
                velocity: batch.velocity(row),
                age: batch.ages[row].0,
                seed: particle.seed,
            });
        }
    }
    snapshot.particles.sort_by(|a, b| {
        a.class.cmp(&b.class).then(b.age.total_cmp(&a.age)).then(a.seed.cmp(&b.seed))
    });
    snapshot
}

fn numbers<'a>(batch: &'a Batch, row: usize) -> impl Iterator<Item = f32> + 'a {
    [batch.ages[row].0, batch.lifetimes[row].0]
        .into_iter()
        .chain(batch.positions[row].to_array())
        .chain(batch.velocity(row).to_array())
        .chain(batch.orientation(row).to_array())
        .chain(batch.sizes.get(row).into_iter().flat_map(|size| size.to_array()))
        .chain(batch.tints.get(row).into_iter().flat_map(|tint| tint.to_array()))
        .chain(batch.rolls.get(row).map(|roll| roll.0))
        .chain(batch.frames.get(row).map(|frame| frame.0))
        .chain(batch.croppings.get(row).into_iter().flat_map(|it| [it.left, it.right, it.slide]))
        .chain(batch.glows.get(row).into_iter().flat_map(|glow| [glow.lumens, glow.range]))
        .chain(batch.variables.get(row).into_iter().flat_map(|variables| variables.0))
        .chain(batch.more_variables.get(row).into_iter().flat_map(|more| more.0.iter().copied()))
}
