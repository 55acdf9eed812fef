//! Searches for targets.

use bevy::prelude::*;
use cinder_effect::{Among, Seek, ramp};

use crate::{
    game::Candidates,
    lanes::Mask,
    run::Run,
    ties::{Sighting, Who},
};

/// Keeps a seeker from wavering between two candidates.
const LOYALTY: f32 = 0.9;

impl Run<'_> {
    /// Gives each particle of `mask` the best target that it can find, or none.
    pub fn find_targets(&mut self, mask: &Mask) {
        if self.class.seek.as_ref().is_some_and(|seek| seek.among.is_searched()) {
            for row in mask.rows() {
                self.batch.targets[row].0 = self.best_targets(row, 1).first().copied();
            }
        }
    }

    /// Up to `most` of them, best first.
    pub fn best_targets(&self, row: usize, most: usize) -> Vec<Sighting> {
        let present = self.batch.target(row);
        let Some(seek) = self.class.seek.as_ref().filter(|seek| seek.among.is_searched()) else {
            return present.into_iter().collect();
        };
        let Some(candidates) = self.candidates(&seek.among) else { return Vec::new() };
        let (place, heading) = (self.batch.positions[row].0, self.batch.heading(row));
        let range = seek.range * self.context.slots.scale(self.batch.particles[row].slot);
        let admits = self.admits(&seek.among, row);
        let scored = candidates.near(place, range).filter(|it| admits(it.who)).filter_map(|it| {
            let is_present = present.is_some_and(|present| present.who == it.who);
            let score = score(seek, it.position - place, heading)?;
            Some((if is_present { score * LOYALTY } else { score }, it))
        });
        // Candidates come in no set order, so ties are settled by where they are.
        let order = |a: &(f32, &Sighting), b: &(f32, &Sighting)| {
            let bits = |it: &Sighting| it.position.to_array().map(f32::to_bits);
            a.0.total_cmp(&b.0).then_with(|| bits(a.1).cmp(&bits(b.1)))
        };
        if most == 1 && !seek.needs_sight {
            return scored.min_by(order).map(|(_, best)| *best).into_iter().collect();
        }
        let mut scored: Vec<_> = scored.collect();
        scored.sort_unstable_by(order);
        let aim = self.aim_at_walls(row);
        let is_seen = |it: &Sighting| {
            let wall = self.context.obstacles.first(aim, place, it.position);
            wall.is_none_or(|wall| wall.hit.entity.map(Who::Entity) == Some(it.who))
        };
        let best = scored.into_iter().map(|(_, it)| *it);
        best.filter(|it| !seek.needs_sight || is_seen(it)).take(most).collect()
    }

    fn candidates(&self, among: &Among) -> Option<&Candidates> {
        let roster = self.context.roster;
        match among {
            Among::Tag(name) => roster.tagged.get(name),
            Among::Class(name) => roster.by_class.get(name),
            _ => Some(&roster.characters),
        }
    }

    fn admits(&self, among: &Among, row: usize) -> impl Fn(Who) -> bool {
        let (context, particle) = (self.context, self.batch.particles[row]);
        let owner = (context.slots.owner(&particle))
            .filter(|_| matches!(among, Among::Enemies | Among::Others))
            .and_then(|owner| context.anatomy.character_of(owner));
        let team =
            owner.filter(|_| *among == Among::Enemies).and_then(|it| context.roster.team(it));
        let player = context.slots.player(particle.slot).filter(|_| matches!(among, Among::Tag(_)));
        move |who| match who {
            Who::Particle(other) => other != particle.identity(),
            Who::Entity(other) => {
                let is_friend = team.is_some() && context.roster.team(other) == team;
                !is_friend && ![owner, player].contains(&Some(other))
            }
        }
    }
}

/// Lower is better. `None` if it is too far off the heading.
fn score(seek: &Seek, offset: Vec3, heading: Vec3) -> Option<f32> {
    let distance = offset.length();
    if (seek.degrees >= 180.0 && seek.prefer_ahead.is_none()) || distance == 0.0 {
        return Some(distance);
    }
    let degrees = offset.angle_between(heading).to_degrees();
    let weight =
        seek.prefer_ahead.map_or(1.0, |it| 1.0.lerp(it.times, ramp(it.from, it.to, degrees)));
    (degrees <= seek.degrees).then_some(distance * weight)
}
