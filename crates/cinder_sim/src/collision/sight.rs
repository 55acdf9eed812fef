//! Casts that are not a particle's own step.

use bevy::{ecs::system::SystemParam, prelude::*};
use cinder_effect::{Layers, TICK};

use super::{Aim, Colliders, Contact, GameWorld, HitKind, Obstacles, Path};
use crate::{game::Anatomy, run::Run};

/// Metres above a particle within which the surface of water is looked for.
const DEEPEST_WATER: f32 = 1000.0;

/// Looks through the world as particles know it, as of the last tick.
#[derive(SystemParam)]
pub struct Sight<'w, 's> {
    colliders: Res<'w, Colliders>,
    game_world: Option<Res<'w, GameWorld>>,
    anatomy: Anatomy<'w, 's>,
}

impl Sight<'_, '_> {
    /// Whether nothing solid lies between two points of the world.
    pub fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        let geometry = self.game_world.as_ref().map(|world| &*world.0);
        let obstacles = Obstacles {
            colliders: &self.colliders,
            geometry,
            anatomy: &self.anatomy,
            frozen: true,
        };
        obstacles.first(Aim::at(&[HitKind::Wall], Layers::ALL, None), from, to).is_none()
    }
}

impl Obstacles<'_> {
    /// The first thing on a straight way, with all as it stands at the end of the tick.
    pub fn first(&self, aim: Aim, from: Vec3, to: Vec3) -> Option<Contact> {
        if self.is_empty() || !(to - from).is_finite() {
            return None;
        }
        let path =
            Path { from: from.into(), to: to.into(), left: (0.0, 0.0), tick: TICK, passed: &[] };
        let mut first: Option<Contact> = None;
        self.cast(&[(aim, path)], |_, contact| {
            if first.is_none_or(|first| contact.hit.fraction < first.hit.fraction) {
                first = Some(contact);
            }
        });
        first
    }
}

impl Run<'_> {
    /// What a particle's step can hit.
    #[inline]
    pub fn aim(&self, row: usize) -> Aim {
        let (collision, slots) = (&self.class.collision, self.context.slots);
        let particle = &self.batch.particles[row];
        Aim {
            layers: slots[particle.slot].controls.hits_layers.unwrap_or(collision.layers),
            shooter: slots.owner(particle).filter(|_| !collision.hits_shooter),
            kinds: collision.kinds,
            radius: collision.radius * slots.scale(particle.slot),
        }
    }

    pub fn aim_at_walls(&self, row: usize) -> Aim {
        let own = self.aim(row);
        Aim::at(&[HitKind::Wall], own.layers, own.shooter)
    }

    pub fn is_in_water(&self, row: usize) -> bool {
        let aim = Aim::at(&[HitKind::EnterWater, HitKind::LeaveWater], self.aim(row).layers, None);
        let from = self.batch.positions[row].0;
        let above = self.context.obstacles.first(aim, from, from + Vec3::Y * DEEPEST_WATER);
        above.is_some_and(|contact| contact.hit.kind == HitKind::LeaveWater)
    }
}
