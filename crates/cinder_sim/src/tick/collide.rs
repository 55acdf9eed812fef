use bevy::math::Vec3;
use cinder_effect::Event;

use super::pass::Pass;
use crate::{
    components::Flag,
    lanes::{Lanes, Mask},
    random,
    run::{Moment, Run},
};

/// The most hits in one step. After that the particle waits where it is.
const MAX_HITS: u32 = 4;
/// Metres off the surface at which a hit leaves a particle.
const CLEARANCE: f32 = 1e-3;

/// Runs the `HitWall` list of particles that meet the [`GameWorld`](crate::GameWorld) on the step
/// that they are about to take.
pub fn collide(mut pass: Pass) {
    if pass.workers.game_world.is_some() {
        pass.run(
            |class| class.is_integrated() && class.has(&Event::HitWall),
            |run| run.collide_ahead(),
        );
    }
}

impl Run<'_> {
    pub(super) fn collides(&self) -> bool {
        self.context.geometry.is_some() && self.class.has(&Event::HitWall)
    }

    pub(super) fn positions(&self) -> Lanes<Vec3> {
        Lanes::of(self.batch.positions.iter().map(|position| position.0))
    }

    pub(super) fn collide_ahead(&mut self) {
        let (starts, steps) = (self.positions(), self.steps());
        let mut ends = Lanes::from_fn(starts.len(), |row| starts[row] + self.displacement(row));
        let hit = self.resolve_hits(
            starts,
            &mut ends,
            &Moment { dt: &steps, ..Moment::END },
            self.advancing(),
        );
        // Set each back by the move that is still to come, which then ends in the right place.
        for row in hit.rows() {
            if let Some(start) = self.batch.start_velocities.get_mut(row) {
                start.0 = self.batch.velocities[row].0;
            }
            self.batch.positions[row].0 = ends[row] - self.displacement(row);
        }
    }

    /// Follows each path through its hits, and corrects its end. Returns who hit anything.
    pub(super) fn resolve_hits(
        &mut self,
        mut starts: Lanes<Vec3>,
        ends: &mut Lanes<Vec3>,
        step: &Moment,
        mut moving: Mask,
    ) -> Mask {
        let len = moving.len();
        let mut touched = Mask::splat(len, false);
        let Some(geometry) = self.context.geometry else { return touched };
        let mut seconds_left = moving.select(step.dt);
        for round in 1..=MAX_HITS {
            let mut normals = Lanes::splat(len, Vec3::ZERO);
            for row in 0..len {
                let sweeps = moving[row] && !self.batch.particles[row].has(Flag::Stuck);
                let hit = sweeps.then(|| geometry.cast(starts[row], ends[row])).flatten();
                moving[row] = hit.is_some();
                if let Some(hit) = hit {
                    self.batch.positions[row].0 =
                        starts[row].lerp(ends[row], hit.fraction) + hit.normal * CLEARANCE;
                    seconds_left[row] *= 1.0 - hit.fraction;
                    (normals[row], touched[row]) = (hit.normal, true);
                }
            }
            if !moving.any() {
                break;
            }
            let incoming = Lanes::from_fn(len, |row| self.batch.velocity(row));
            let spare = seconds_left.clone().zip(step.spare, |left, spare| left + spare);
            let nonce = random::derive(step.nonce, round);
            self.raise(
                &Event::HitWall,
                &Moment { spare: &spare, normals: &normals, nonce, ..Moment::END },
                &moving,
            );
            for row in moving.clone().rows() {
                let (velocity, is_dead) =
                    (self.batch.velocity(row), self.batch.particles[row].is_dead());
                let passes_through = velocity == incoming[row] && !is_dead;
                moving[row] = !passes_through && !is_dead && round < MAX_HITS;
                if !passes_through {
                    starts[row] = self.batch.positions[row].0;
                    ends[row] =
                        starts[row] + velocity * if moving[row] { seconds_left[row] } else { 0.0 };
                }
            }
        }
        touched
    }
}
