//! A particle as this frame shows it: between two ticks, and with its player's scale and tint.

use bevy::{ecs::system::SystemParam, prelude::*};
use cinder_sim::{
    ParticleClock, Slots,
    components::Particle,
    scene::{ParticleScene, Perches, Slices},
};

/// All particles, to be read as [`Seen`].
#[derive(SystemParam)]
pub(crate) struct Scene<'w, 's> {
    particles: ParticleScene<'w, 's>,
    slots: Res<'w, Slots>,
    perches: Perches<'w>,
    clock: Res<'w, ParticleClock>,
}

impl Scene<'_, '_> {
    pub fn sources(&self) -> impl Iterator<Item = Source<'_>> {
        self.particles.slices().map(|slices| {
            let lead = if slices.class.moves() { self.clock.lead() } else { 0.0 };
            Source { slices, slots: &self.slots, carriers: &self.perches, lead }
        })
    }
}

/// Some particles of one class.
#[derive(Clone, Copy, Deref)]
pub(crate) struct Source<'a> {
    #[deref]
    pub slices: Slices<'a>,
    pub slots: &'a Slots,
    carriers: &'a Perches<'a>,
    /// The share of their last step to take back.
    pub lead: f32,
}

#[derive(Clone, Copy)]
pub(crate) struct Seen {
    pub position: Vec3A,
    pub velocity: Vec3A,
    pub axes: Option<Quat>,
    pub tint: Vec4,
    pub size: Vec2,
    /// Its player's.
    pub scale: f32,
    pub roll: f32,
    pub frame: f32,
    pub age: f32,
    pub lifetime: f32,
    pub particle: Particle,
}

impl<'a> Source<'a> {
    pub fn len(&self) -> usize {
        self.particles.len()
    }

    pub fn chunks(self, size: usize) -> impl Iterator<Item = Self> {
        self.slices.chunks(size).map(move |slices| Self { slices, ..self })
    }

    /// Its place, without what its player has done since the last tick.
    #[inline(always)]
    pub fn between_ticks(position: Vec3, velocity: Vec3, step: f32, lead: f32) -> Vec3A {
        Vec3A::from(position) - Vec3A::from(velocity) * (step * lead)
    }

    /// How what it is attached to has moved since the last tick.
    #[inline(always)]
    fn carried(&self, row: usize) -> Option<Isometry3d> {
        if self.particles[row].is_attached() {
            return Some(self.slots.motion_since_tick(self.particles[row].slot()));
        }
        // A decal is placed with its surface.
        let perch = self.perches.get(row).filter(|_| !self.class.is_decal())?;
        self.carriers.motion_since_tick(*perch)
    }

    #[inline(always)]
    pub fn read(&self, row: usize) -> Seen {
        let particle = self.particles[row];
        let velocity = self.velocities.get(row).map_or(Vec3::ZERO, |velocity| velocity.0);
        let mut seen = Seen {
            position: Self::between_ticks(
                self.positions[row].0,
                velocity,
                self.steps[row].0,
                self.lead,
            ),
            velocity: velocity.into(),
            axes: self.orientations.get(row).map(|axes| axes.0),
            tint: self.tints.get(row).map_or(Vec4::ONE, |tint| tint.0),
            size: self.sizes.get(row).map_or(Vec2::ZERO, |size| size.0),
            scale: 1.0,
            roll: self.rolls.get(row).map_or(0.0, |roll| roll.0),
            frame: self.frames.get(row).map_or(0.0, |frame| frame.0),
            age: self.ages[row].0,
            lifetime: self.lifetimes[row].0,
            particle,
        };
        if let Some(motion) = self.carried(row) {
            (seen.position, seen.velocity) =
                (motion * seen.position, motion.rotation * seen.velocity);
            seen.axes = seen.axes.map(|axes| motion.rotation * axes);
        }
        if let Some(style) = self.slots.styles().get(particle.slot().index()) {
            (seen.size, seen.tint, seen.scale) =
                (seen.size * style.scale, seen.tint * style.tint, style.scale);
        }
        if particle.is_hidden() {
            seen.tint.w = 0.0;
        }
        seen
    }
}

impl Seen {
    /// From 0 at birth to 1 at death.
    #[inline]
    pub fn life(&self) -> f32 {
        (self.age / self.lifetime.max(f32::MIN_POSITIVE)).min(1.0)
    }

    /// A unit vector, or zero if it has neither axes nor speed.
    #[inline]
    pub fn heading(&self) -> Vec3A {
        self.axes.map_or_else(|| self.velocity.normalize_or_zero(), |axes| axes * Vec3A::Y)
    }

    /// Its +Z, or else the unit vector along its velocity.
    #[inline]
    pub fn front(&self) -> Vec3A {
        self.axes.map_or_else(|| self.velocity.normalize_or_zero(), |axes| axes * Vec3A::Z)
    }

    /// A draw of 16 bits, for shaders.
    #[inline]
    pub fn random(&self) -> u16 {
        (self.particle.seed() >> 16) as u16
    }
}
