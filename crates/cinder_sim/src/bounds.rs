//! How far the particles of a player reach.

use bevy::{
    ecs::entity_disabling::Disabled,
    math::bounding::{Aabb3d, BoundingSphere, BoundingVolume},
    prelude::*,
};

use crate::{
    ParticleClock, Playback, Slots,
    components::{Particle, Position, Size},
};

/// Add this to a player to have the space that its particles take up measured.
#[derive(Component, Clone, Debug, Default, Reflect)]
#[reflect(Component)]
pub struct EffectBounds {
    /// Ticks to skip between measurements, each of which looks at every particle. Default: 0.
    pub skip: u32,
    wait: u32,
    measured: Option<(Aabb3d, BoundingSphere)>,
}

impl EffectBounds {
    /// Bounds that skip this many ticks between measurements.
    pub fn skipping(skip: u32) -> Self {
        Self { skip, ..default() }
    }

    /// The box of the particles' positions, in the world; `None` if there are none.
    pub fn aabb(&self) -> Option<Aabb3d> {
        self.measured.map(|(aabb, _)| aabb)
    }

    /// A sphere about the centre of that box, which reaches half a particle's size beyond each.
    pub fn sphere(&self) -> Option<BoundingSphere> {
        self.measured.map(|(_, sphere)| sphere)
    }
}

/// Updates each [`EffectBounds`] that is due.
pub fn measure_bounds(
    mut players: Query<(&Playback, &mut EffectBounds)>,
    particles: Query<(&Particle, &Position, Option<&Size>), Allow<Disabled>>,
    (slots, clock): (Res<Slots>, Res<ParticleClock>),
) {
    if clock.is_catching_up() {
        return;
    }
    let mut due = Vec::new();
    for (playback, mut bounds) in &mut players {
        match bounds.wait.min(bounds.skip) {
            0 => due.extend(playback.slot.map(|slot| (slot, bounds))),
            wait => bounds.bypass_change_detection().wait = wait - 1,
        }
    }
    if due.is_empty() {
        return;
    }
    // Every slot is measured, which is cheaper than asking of each particle whether it is wanted.
    let mut boxes = vec![Aabb3d { min: Vec3A::INFINITY, max: Vec3A::NEG_INFINITY }; slots.len()];
    particles.iter().for_each(|(particle, position, _)| {
        let (aabb, position) = (&mut boxes[particle.slot.index()], Vec3A::from(position.0));
        *aabb = Aabb3d { min: position.min(aabb.min), max: position.max(aabb.max) };
    });
    let mut radii = vec![0f32; slots.len()];
    particles.iter().for_each(|(particle, position, size)| {
        let (slot, half) = (particle.slot, size.map_or(0.0, |size| size.abs().max_element() / 2.0));
        let distance = boxes[slot.index()].center().distance(position.0.into());
        radii[slot.index()] = radii[slot.index()].max(distance + half * slots.scale(slot));
    });
    for (slot, mut bounds) in due {
        let (aabb, radius) = (boxes[slot.index()], radii[slot.index()]);
        bounds.wait = bounds.skip;
        bounds.measured =
            (aabb.min.x <= aabb.max.x).then(|| (aabb, BoundingSphere::new(aabb.center(), radius)));
    }
}
