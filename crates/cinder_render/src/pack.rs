//! Turns slices of components into instances.

use std::ops::Range;

use bevy::prelude::*;
use cinder_effect::{Facing, Look};
use cinder_sim::{Slots, components::*};

use crate::{
    instance::{Instance, pack_heading, pack_roll, pack_tint},
    sort,
};

/// Some particles of one class. A component that they lack is an empty slice.
pub(crate) struct Source<'a> {
    pub look: &'a Look,
    pub sprites: (u16, u16),
    /// The share of their last step to take back.
    pub lead: f32,
    pub particles: &'a [Particle],
    pub positions: &'a [Position],
    pub steps: &'a [Step],
    pub ages: &'a [Age],
    pub sizes: &'a [Size],
    pub tints: &'a [Tint],
    pub velocities: &'a [Velocity],
    pub orientations: &'a [Orientation],
    pub rolls: &'a [Roll],
    pub frames: &'a [Frame],
}

pub(crate) struct View<'a> {
    /// By slot.
    pub shown: &'a [bool],
    pub slots: &'a Slots,
    /// Gives a point's Z in view space.
    pub depth_row: Vec4,
}

pub(crate) struct Job<'a> {
    pub source: &'a Source<'a>,
    pub rows: Range<usize>,
    pub instances: &'a mut [Instance],
    pub depths: &'a mut [f32],
    pub ties: &'a mut [u64],
    pub packed: usize,
}

impl Job<'_> {
    pub fn pack(&mut self, view: &View) {
        let source = self.source;
        let (first_sprite, last_sprite) = source.sprites;
        let follows_heading = source.look.facing == Facing::Heading;
        let mut packed = 0;
        for row in self.rows.clone() {
            let (particle, tint) = (source.particles[row], source.tints[row].0);
            let shown = view.shown.get(particle.slot().index()).is_none_or(|&shown| shown);
            if !shown || particle.is_hidden() || tint.w <= 0.0 {
                continue;
            }
            let velocity = source.velocities.get(row).map_or(Vec3::ZERO, |velocity| velocity.0);
            let mut position =
                source.positions[row].0 - velocity * (source.steps[row].0 * source.lead);
            let mut heading = Vec3::ZERO;
            if follows_heading {
                heading = source.orientations.get(row).map_or(velocity, |axes| axes.0 * Vec3::Y);
            }
            if particle.is_attached() {
                let motion = view.slots.motion_since_tick(particle.slot());
                (position, heading) = (motion * position, motion.rotation * heading);
            }
            self.instances[packed] = Instance {
                position: position.into(),
                size: source.sizes[row].0.into(),
                tint: pack_tint(tint),
                heading: if follows_heading { pack_heading(heading) } else { [0; 4] },
                roll: source.rolls.get(row).map_or(0, |roll| pack_roll(roll.0)),
                sprite: first_sprite
                    .saturating_add(source.frames.get(row).map_or(0, |frame| frame.0))
                    .min(last_sprite),
            };
            if source.look.sorted {
                // `max` also turns NaN, which has no place in an order, into a number.
                self.depths[packed] = (view.depth_row.dot(position.extend(1.0))
                    + source.look.sort_bias)
                    .max(f32::MIN);
                self.ties[packed] = sort::tie_break(source.ages[row].0, particle.seed());
            }
            packed += 1;
        }
        self.packed = packed;
    }
}
