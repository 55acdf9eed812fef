//! Follows each particle's step through its hits.

mod sweep;

use bevy::math::Vec3;

use super::pass::Pass;
use crate::{
    ParticleClass,
    collision::{Contact, HitKind, Source, clearance},
    components::Flag,
    lanes::{Lanes, Mask},
    news::News,
    random,
    run::{Moment, Run},
};

/// The most times that a particle is turned aside in one step. After that it waits where it is.
const MAX_BOUNCES: f32 = 4.0;
/// The most surfaces that it meets in one step, counting those that it passes through.
const MAX_HITS: u32 = 16;

/// Runs the lists of particles that hit something on the step that they are about to take.
pub fn collide(mut pass: Pass) {
    let has_world = pass.workers.has_obstacles();
    pass.run(|class| class.is_integrated() && class.collides(has_world), |run| run.collide_ahead());
}

impl ParticleClass {
    fn collides(&self, has_world: bool) -> bool {
        !self.collision.own.is_empty() || (has_world && self.collision.looks_for_hits())
    }
}

/// For each particle of a chunk, the straight move that is left of its step.
struct Legs<'a> {
    starts: Lanes<Vec3>,
    ends: &'a mut Lanes<Vec3>,
    seconds: Lanes<f32>,
    bounces: Lanes<f32>,
    /// Those whose legs have yet to be swept.
    moving: Mask,
    /// See [`Path::passed`](crate::collision::Path::passed). In order of rows.
    passed: Vec<(usize, Source, f32)>,
}

impl Legs<'_> {
    /// Lets a leg go on, without meeting the same surface again.
    fn pass_through(&mut self, row: usize, contact: &Contact) {
        let (closing, clearance) = (contact.closing, clearance(contact.point));
        let lacking = clearance - closing * (1.0 - contact.hit.fraction);
        self.ends[row] -= contact.hit.normal * lacking.max(0.0);
        self.passed.push((row, contact.source, contact.hit.fraction + clearance / closing));
    }
}

impl Run<'_> {
    pub(super) fn collides(&self) -> bool {
        self.class.collides(!self.context.obstacles.is_empty())
    }

    pub(super) fn collide_ahead(&mut self) {
        let (starts, steps) = (self.positions(), self.steps());
        let mut ends = starts.clone();
        self.displace(&mut ends);
        let step = Moment { dt: &steps, ..Moment::END };
        let hit = self.resolve_hits(starts, &mut ends, &step, self.advancing());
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
        starts: Lanes<Vec3>,
        ends: &mut Lanes<Vec3>,
        step: &Moment,
        moving: Mask,
    ) -> Mask {
        let len = moving.len();
        let moving = moving.zip(self.batch.particles, |on, particle| {
            on && !particle.has(Flag::Stuck) && !particle.has(Flag::Intangible)
        });
        let (seconds, bounces) = (moving.select(step.dt), Lanes::splat(len, 0.0));
        let mut legs = Legs { starts, ends, seconds, bounces, moving, passed: Vec::new() };
        let mut touched = Mask::splat(len, false);
        for round in 1..=MAX_HITS {
            let Some(contacts) = self.sweep(&mut legs, step) else { break };
            let mut spare = Lanes::of(step.spare[..len].iter().copied());
            for row in legs.moving.rows() {
                let (fraction, point) = contacts[row].short;
                self.batch.positions[row].0 = point;
                spare[row] += legs.seconds[row] * (1.0 - fraction);
                touched[row] = true;
            }
            let nonce = random::derive(step.nonce, round);
            if self.class.is_integrated() {
                self.cut_steps(&legs.moving, &spare, nonce);
            }
            self.answer(
                &Moment { spare: &spare, hits: &contacts, nonce, ..Moment::END },
                &legs.moving,
            );
            self.redirect(&mut legs, &contacts, round == MAX_HITS);
        }
        touched
    }

    /// Spends each `Step` up to a hit, and leaves in it the seconds that are `left`. So a trail
    /// reaches the surface, and what is emitted or drawn later is traced back no further than that.
    fn cut_steps(&mut self, hit: &Mask, left: &[f32], nonce: u32) {
        if self.class.acts() {
            let dt = self.steps().zip(left, |step, left| (step - left).max(0.0));
            let span = Moment { dt: &dt, spare: left, nonce, ..Moment::END };
            self.spend(&hit.clone().zip(&dt, |hit, dt| hit && dt > 0.0), &span);
        }
        for row in hit.rows() {
            // A step of zero would mean that it is paused or dead.
            self.batch.steps[row].0 = self.batch.steps[row].0.min(left[row].max(f32::EPSILON));
        }
    }

    /// Reports each hit, and runs its list.
    fn answer(&mut self, moment: &Moment, hit: &Mask) {
        let hit =
            &hit.clone().zip(self.batch.particles, |hit, particle| hit && !particle.is_dead());
        let collision = &self.class.collision;
        let those = |is: &dyn Fn(&Contact) -> bool| {
            let mut chosen = Mask::splat(hit.len(), false);
            hit.rows().for_each(|row| chosen[row] = is(&moment.hits[row]));
            Some(chosen).filter(Mask::any)
        };
        for kind in HitKind::ALL.into_iter().filter(|&kind| collision.kinds[kind as usize]) {
            let is_kind = |contact: &Contact| {
                contact.hit.kind == kind && !matches!(contact.source, Source::Own(_))
            };
            let Some(chosen) = those(&is_kind) else { continue };
            if matches!(kind, HitKind::EnterWater | HitKind::LeaveWater) {
                let enters = kind == HitKind::EnterWater;
                chosen
                    .rows()
                    .for_each(|row| self.batch.particles[row].set(Flag::Underwater, enters));
            }
            if collision.reports && self.class.has(&kind.event()) {
                chosen.rows().for_each(|row| self.tell(row, News::Hit(moment.hits[row])));
            }
            self.raise(&kind.event(), moment, &chosen);
        }
        for (index, own) in collision.own.iter().enumerate() {
            if let Some(mut chosen) = those(&|contact| contact.source == Source::Own(index)) {
                own.actions.run(self, moment, &mut chosen);
            }
        }
    }

    /// Gives each particle that has hit something the leg that its list has left it with.
    fn redirect(&mut self, legs: &mut Legs, contacts: &[Contact], is_last: bool) {
        let mut turned = Mask::splat(contacts.len(), false);
        for row in legs.moving.clone().rows() {
            let (contact, particle) = (&contacts[row], &mut self.batch.particles[row]);
            let stops = is_last || particle.is_dead() || particle.has(Flag::Stuck);
            turned[row] = stops || particle.has(Flag::Deflected);
            particle.set(Flag::Deflected, false);
            let is_tangible = !particle.has(Flag::Intangible);
            if !turned[row] {
                legs.moving[row] = is_tangible;
                legs.pass_through(row, contact);
                continue;
            }
            legs.seconds[row] *= 1.0 - contact.short.0;
            legs.bounces[row] += 1.0;
            legs.moving[row] = !stops && legs.bounces[row] < MAX_BOUNCES;
            // One that goes no further rides on the surface, which may be moving.
            let velocity =
                if legs.moving[row] { self.batch.velocity(row) } else { contact.hit.velocity };
            legs.moving[row] &= is_tangible;
            legs.starts[row] = self.batch.positions[row].0;
            legs.ends[row] = legs.starts[row] + velocity * legs.seconds[row];
        }
        legs.passed.retain(|&(row, ..)| !turned[row]);
        legs.passed.sort_by_key(|&(row, ..)| row);
    }
}
