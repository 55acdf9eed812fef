//! Holds each class of decals to its limit.

use std::cmp::Reverse;

use bevy::math::FloatOrd;

use super::pass::Pass;
use crate::storage::Batch;

/// Gives the oldest decals beyond their class's limit only the time to fade.
pub fn limit_decals(mut pass: Pass) {
    let classes = &*pass.workers.classes;
    let decal_of = |batch: &Batch| classes[batch.particles[0].class()].look()?.decal;
    let mut tables: Vec<_> =
        pass.tables.batches(classes).filter(|batch| decal_of(batch).is_some()).collect();
    tables.sort_by_key(|batch| batch.particles[0].class());

    for tables in tables.chunk_by_mut(|a, b| a.particles[0].class() == b.particles[0].class()) {
        let Some(decal) = decal_of(&tables[0]) else { continue };
        let stands = |age: f32, lifetime: f32| lifetime > age + decal.fade;
        let standing = |batch: &Batch| {
            let times = batch.ages.iter().zip(batch.lifetimes.iter());
            times.filter(|(age, lifetime)| stands(age.0, lifetime.0)).count()
        };
        let excess =
            tables.iter().map(standing).sum::<usize>().saturating_sub(decal.limit as usize);
        if excess == 0 {
            continue;
        }
        let rows = tables.iter_mut().flat_map(|batch| {
            batch.particles.iter().zip(batch.ages.iter()).zip(batch.lifetimes.iter_mut())
        });
        let mut rows: Vec<_> = rows.filter(|((_, age), life)| stands(age.0, life.0)).collect();
        rows.select_nth_unstable_by_key(excess - 1, |((particle, age), _)| {
            (Reverse(FloatOrd(age.0)), particle.seed)
        });
        for ((_, age), lifetime) in &mut rows[..excess] {
            lifetime.0 = age.0 + decal.fade;
        }
    }
}
