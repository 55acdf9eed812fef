//! The sound of a particle that passes a listener.

use cinder_effect::TICK;

use crate::{
    components::Flag,
    lanes::Mask,
    news::News,
    run::{Moment, Run},
};

/// A pass counts for this many ticks, since the particle's speed may have changed meanwhile.
const RECENT_TICKS: f32 = 2.0;

impl Run<'_> {
    /// Sounds each particle that has just been at its nearest to a listener, once in its life.
    pub fn sound_fly_bys(&mut self, moment: &Moment, mask: &Mask) {
        let Some((sound, within)) = &self.class.fly_by else { return };
        for row in mask.rows() {
            let (particle, velocity) = (self.batch.particles[row], self.batch.velocity(row));
            let Some(way) = velocity.try_normalize().filter(|_| !particle.has(Flag::FlewBy)) else {
                continue;
            };
            let step = self.context.slots.step(particle.slot).max(TICK);
            let lived = self.batch.ages[row].0 - moment.spare[row];
            let come = velocity.length() * lived.min(step * RECENT_TICKS);
            for &(listener, place) in &self.context.roster.listeners {
                let past = (self.batch.positions[row].0 - place).dot(way);
                let position = self.batch.positions[row].0 - way * past;
                let reach = within * self.context.slots.scale(particle.slot);
                if (0.0..=come).contains(&past) && position.distance(place) <= reach {
                    self.batch.particles[row].set(Flag::FlewBy, true);
                    self.tell(row, News::Sound(sound.clone(), position, Some(listener)));
                }
            }
        }
    }
}
