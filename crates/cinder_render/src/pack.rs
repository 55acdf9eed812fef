//! Turns slices of components into instances.

use bevy::{ecs::system::SystemParam, prelude::*};
use cinder_effect::{Facing, Look};
use cinder_sim::{ParticleClasses, ParticleClock, Slots, components::*, parallel::JOB_SIZE};

use crate::{
    instance::{Instance, pack_heading, pack_roll, pack_size, pack_tint},
    sort::{self, Depth},
    sprites::Sprites,
};

/// Every particle that has a look.
#[derive(SystemParam)]
pub(crate) struct Sources<'w, 's> {
    particles: Query<
        'w,
        's,
        (
            (
                &'static Particle,
                &'static Position,
                &'static Step,
                &'static Age,
                &'static Size,
                &'static Tint,
            ),
            (
                Option<&'static Velocity>,
                Option<&'static Orientation>,
                Option<&'static Roll>,
                Option<&'static Frame>,
            ),
        ),
    >,
    classes: Res<'w, ParticleClasses>,
    clock: Res<'w, ParticleClock>,
    sprites: Res<'w, Sprites>,
}

impl Sources<'_, '_> {
    pub fn jobs(&self) -> impl Iterator<Item = Source<'_>> {
        fn job<T>(column: &[T], index: usize) -> &[T] {
            column.chunks(JOB_SIZE).nth(index).unwrap_or_default()
        }
        let tables = self.particles.contiguous_iter().into_iter().flatten();
        tables.flat_map(
            move |(
                (particles, positions, steps, ages, sizes, tints),
                (velocities, orientations, rolls, frames),
            )| {
                (0..particles.len().div_ceil(JOB_SIZE)).filter_map(move |index| {
                    let class = self.classes.get(particles[0].class())?;
                    Some(Source {
                        look: class.look()?,
                        sprites: *self.sprites.ranges.get(&class.id())?,
                        lead: if class.moves() { self.clock.lead() } else { 0.0 },
                        may_be_attached: class.is_attached(),
                        particles: job(particles, index),
                        positions: job(positions, index),
                        steps: job(steps, index),
                        ages: job(ages, index),
                        sizes: job(sizes, index),
                        tints: job(tints, index),
                        velocities: job(velocities.unwrap_or_default(), index),
                        orientations: job(orientations.unwrap_or_default(), index),
                        rolls: job(rolls.unwrap_or_default(), index),
                        frames: job(frames.unwrap_or_default(), index),
                    })
                })
            },
        )
    }
}

/// One job's particles, all of one class. A component that they lack is an empty slice.
pub(crate) struct Source<'a> {
    pub look: &'a Look,
    /// The first and the last.
    sprites: (u16, u16),
    /// The share of their last step to take back.
    lead: f32,
    may_be_attached: bool,
    particles: &'a [Particle],
    positions: &'a [Position],
    steps: &'a [Step],
    ages: &'a [Age],
    sizes: &'a [Size],
    tints: &'a [Tint],
    velocities: &'a [Velocity],
    orientations: &'a [Orientation],
    rolls: &'a [Roll],
    frames: &'a [Frame],
}

pub(crate) struct View<'a> {
    /// By slot.
    pub shown: &'a [bool],
    pub slots: &'a Slots,
    /// Gives a point's Z in view space.
    pub depth_row: Vec4,
}

/// What sorting needs, beside each instance.
#[derive(Default)]
pub(crate) struct Keys<'a> {
    pub depths: &'a mut [Depth],
    pub ties: &'a mut [u64],
}

impl Source<'_> {
    pub fn len(&self) -> usize {
        self.particles.len()
    }

    /// Returns how many were not culled.
    pub fn pack(&self, view: &View, instances: &mut [Instance], keys: Option<Keys>) -> usize {
        // Most particles are plain, and get a loop with none of the other branches in it.
        let is_plain = self.look.facing == Facing::Camera
            && self.rolls.is_empty()
            && self.frames.is_empty()
            && !self.velocities.is_empty()
            && !self.may_be_attached;
        match (is_plain, keys) {
            (true, None) => self.pack_as::<true, false>(view, instances, Keys::default()),
            (true, Some(keys)) => self.pack_as::<true, true>(view, instances, keys),
            (false, None) => self.pack_as::<false, false>(view, instances, Keys::default()),
            (false, Some(keys)) => self.pack_as::<false, true>(view, instances, keys),
        }
    }

    #[inline(never)]
    fn pack_as<const PLAIN: bool, const SORTED: bool>(
        &self,
        view: &View,
        instances: &mut [Instance],
        keys: Keys,
    ) -> usize {
        let (len, shown, lead, (first_sprite, last_sprite)) =
            (self.len(), view.shown, self.lead, self.sprites);
        // Slices of one known length need no bounds checks.
        let (positions, steps, ages) =
            (&self.positions[..len], &self.steps[..len], &self.ages[..len]);
        let (sizes, tints) = (&self.sizes[..len], &self.tints[..len]);
        let velocities = if PLAIN { &self.velocities[..len] } else { self.velocities };
        let styles = view.slots.styles();
        let mut packed = 0;
        for (row, particle) in self.particles.iter().enumerate() {
            if shown.get(particle.slot().index()) == Some(&false)
                || particle.is_hidden()
                || tints[row].w <= 0.0
            {
                continue;
            }
            let velocity =
                if PLAIN || row < velocities.len() { velocities[row].0 } else { Vec3::ZERO };
            let mut position = positions[row].0 - velocity * (steps[row].0 * lead);
            let (mut heading, mut roll, mut sprite) = (0, 0, first_sprite);
            if !PLAIN {
                let carried =
                    particle.is_attached().then(|| view.slots.motion_since_tick(particle.slot()));
                position = carried.map_or(position, |motion| motion * position);
                if self.look.facing == Facing::Heading {
                    let own = self.orientations.get(row).map_or(velocity, |axes| axes.0 * Vec3::Y);
                    heading = pack_heading(carried.map_or(own, |motion| motion.rotation * own));
                }
                roll = self.rolls.get(row).map_or(0, |roll| pack_roll(roll.0));
                sprite +=
                    self.frames.get(row).map_or(0, |frame| frame.0).min(last_sprite - first_sprite);
            }
            let (mut size, mut tint) = (sizes[row].0, tints[row].0);
            if let Some(style) = styles.get(particle.slot().index()) {
                (size, tint) = (size * style.scale, tint * style.tint);
            }
            let (size, tint) = (pack_size(size), pack_tint(tint));
            instances[packed] =
                Instance { position: position.into(), size, tint, heading, roll, sprite };
            if SORTED {
                keys.depths[packed] =
                    Depth::new(view.depth_row.dot(position.extend(1.0)) + self.look.sort_bias);
                keys.ties[packed] = sort::tie_break(ages[row].0, particle.seed());
            }
            packed += 1;
        }
        packed
    }
}
