//! Finds a view that holds an effect.

use bevy::prelude::*;
use bevy_cinder::{
    effect::{Look, View},
    prelude::*,
};

/// A little from above, so that flat effects have some height.
const PITCH: f32 = -0.2;
const FIELD_OF_VIEW: f32 = 0.6;
const MARGIN: f32 = 1.08;

/// A box around the particles seen so far, on the camera's axes.
#[derive(Clone, Copy)]
pub struct Framing {
    min: Vec3,
    max: Vec3,
}

impl Framing {
    /// `None` if nothing can be seen.
    pub fn of(world: &mut World) -> Option<Self> {
        let to_camera = Quat::from_rotation_x(PITCH).inverse();
        let mut particles =
            world.query::<(&Particle, &Position, &Size, &Tint, Option<&Velocity>)>();
        let seen =
            particles.iter(world).filter(|(it, _, _, tint, _)| !it.is_hidden() && tint.w > 0.0);
        seen.filter_map(|(particle, position, size, _, velocity)| {
            let look = world.resource::<ParticleClasses>().get(particle.class())?.look()?;
            let speed = velocity.map_or(0.0, |velocity| velocity.length());
            let (centre, reach) = (to_camera * position.0, reach(look, size.0, speed));
            let reach = Vec2::splat(reach).extend(if look.mesh.is_some() { reach } else { 0.0 });
            Some(Self { min: centre - reach, max: centre + reach })
        })
        .filter(|framing| framing.min.is_finite() && framing.max.is_finite())
        .reduce(Self::union)
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn camera(self, aspect_ratio: f32) -> (Transform, Projection) {
        let half = (self.max - self.min) / 2.0;
        let half_height = half.y.max(half.x / aspect_ratio).max(1e-3) * MARGIN;
        let gap = half_height / (FIELD_OF_VIEW / 2.0).tan();
        let eye =
            Quat::from_rotation_x(PITCH) * (self.min.midpoint(self.max) + Vec3::Z * (half.z + gap));
        let lens = PerspectiveProjection { fov: FIELD_OF_VIEW, near: gap / 10.0, ..default() };
        (Transform::from_translation(eye).with_rotation(Quat::from_rotation_x(PITCH)), lens.into())
    }
}

/// About how many metres a particle's picture reaches from its position.
fn reach(look: &Look, size: Vec2, speed: f32) -> f32 {
    if look.size_in_pixels || look.view == View::Screen {
        return 0.0;
    }
    let shares = Vec2::from(look.pivot).abs() + if look.line.is_some() { 1.0 } else { 0.5 };
    let raised = look.raise.0.abs() + (look.raise.1 * size.y).abs();
    (size.abs() * shares + Vec2::from(look.offset).abs()).max_element()
        + raised
        + speed * look.stretch
}

impl Default for Framing {
    fn default() -> Self {
        Self { min: Vec3::NEG_ONE, max: Vec3::ONE }
    }
}
