use bevy::math::Vec3;
use bytemuck::{must_cast_slice, must_cast_slice_mut};

use super::pass::Pass;
use crate::{ParticleClass, components::Flag, run::Run, vectors};

/// Moves particles by their velocity, unless their class leaves that to an action.
pub fn integrate(mut pass: Pass) {
    pass.run(ParticleClass::is_integrated, |run| run.integrate());
}

impl Run<'_> {
    pub(super) fn note_start_velocities(&mut self) {
        let pairs = self.batch.start_velocities.iter_mut().zip(self.batch.velocities.iter());
        pairs.for_each(|(start, velocity)| start.0 = velocity.0);
    }

    /// How far [`Run::integrate`] moves a particle.
    pub(super) fn displacement(&self, row: usize) -> Vec3 {
        let velocity = self.batch.velocity(row);
        let mean = self
            .batch
            .start_velocities
            .get(row)
            .map_or(velocity, |start| start.0.midpoint(velocity));
        mean * self.batch.steps[row].0
    }

    /// Moves these points as [`Run::integrate`] moves the particles.
    pub(super) fn displace(&self, points: &mut [Vec3]) {
        if self.batch.start_velocities.is_empty() {
            return vectors::add_scaled(
                points,
                must_cast_slice(self.batch.velocities),
                &self.steps(),
            );
        }
        (0..).zip(points).for_each(|(row, point)| *point += self.displacement(row));
    }

    pub(super) fn integrate(&mut self) {
        self.face_velocities();
        if self.batch.start_velocities.is_empty() {
            return self.travel(&self.steps());
        }
        self.hold_stuck();
        for row in 0..self.batch.len() {
            let displacement = self.displacement(row);
            self.batch.positions[row].0 += displacement;
        }
    }

    /// Moves each particle at its present velocity.
    pub fn travel(&mut self, seconds: &[f32]) {
        self.hold_stuck();
        if !self.batch.velocities.is_empty() {
            let positions = must_cast_slice_mut(self.batch.positions);
            vectors::add_scaled(positions, must_cast_slice(self.batch.velocities), seconds);
        }
    }

    /// Undoes whatever forces have done to stuck particles.
    pub(super) fn hold_stuck(&mut self) {
        if !self.class.columns.perches {
            return;
        }
        for (row, velocity) in self.batch.velocities.iter_mut().enumerate() {
            if self.batch.particles[row].has(Flag::Stuck) {
                velocity.0 = Vec3::ZERO;
                if let Some(start) = self.batch.start_velocities.get_mut(row) {
                    start.0 = Vec3::ZERO;
                }
            }
        }
    }
}
