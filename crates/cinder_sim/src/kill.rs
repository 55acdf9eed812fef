//! Spaces in which particles die: a class's own, and the game's.

use bevy::{math::Affine3A, prelude::*};
use cinder_effect::{KillVolume, Layers, Solid};

use crate::{
    collision::Mount,
    lanes::Mask,
    reach::Reach,
    run::{Moment, Run},
    schedule::Gather,
    track::Places,
    value::{Compiler, Value},
};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<PlacedVolumes>().add_systems(Gather, gather);
}

/// Kills the particles of any effect whose step ends in this shape, at this entity's transform.
/// Their `Die` lists run.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component)]
#[require(Transform)]
pub struct ParticleKillVolume {
    /// Its shape, before the entity's scale.
    pub shape: Solid,
    /// Kills those outside the shape instead. Default: `false`.
    pub outside: bool,
    /// It reaches particles that are on any of these. Default: all.
    pub layers: Layers,
}

impl ParticleKillVolume {
    /// Kills what is inside the shape.
    pub fn inside(shape: Solid) -> Self {
        Self { shape, outside: false, layers: Layers::ALL }
    }

    /// Kills what is outside the shape.
    pub fn outside(shape: Solid) -> Self {
        Self { outside: true, ..Self::inside(shape) }
    }

    /// Sets [`layers`](Self::layers).
    pub fn on(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    /// The radius beyond which it kills nothing.
    fn reach(&self, transform: &GlobalTransform) -> f32 {
        let half = match self.shape {
            Solid::Sphere(radius) if !self.outside => Vec3::splat(radius),
            Solid::Box(x, y, z) if !self.outside => Vec3::new(x, y, z) / 2.0,
            _ => return f32::INFINITY,
        };
        (transform.affine().matrix3.abs() * half.abs()).length()
    }
}

#[inline]
fn holds(shape: Solid, point: Vec3) -> bool {
    match shape {
        Solid::Plane => point.y < 0.0,
        Solid::Rectangle(x, z) => point.y < 0.0 && (point.xz().abs() * 2.0).cmple(vec2(x, z)).all(),
        Solid::Sphere(radius) => point.length_squared() <= radius * radius,
        Solid::Box(x, y, z) => (point.abs() * 2.0).cmple(vec3(x, y, z)).all(),
    }
}

/// The game's kill volumes, each with the way from the world to its axes.
#[derive(Resource, Default)]
pub(crate) struct PlacedVolumes {
    volumes: Vec<(ParticleKillVolume, Affine3A)>,
    reach: Reach,
}

impl PlacedVolumes {
    pub fn is_empty(&self) -> bool {
        self.volumes.is_empty()
    }
}

fn gather(
    volumes: Query<(Entity, &ParticleKillVolume)>,
    places: Places,
    mut placed: ResMut<PlacedVolumes>,
) {
    let located = volumes.iter().filter_map(|(entity, volume)| {
        let transform = places.of(entity)?;
        let sphere = (transform.translation_vec3a(), volume.reach(&transform));
        Some(((*volume, transform.affine().inverse()), sphere))
    });
    let (volumes, spheres) = located.unzip();
    placed.volumes = volumes;
    placed.reach.set(spheres);
}

/// A compiled [`KillVolume`].
pub(crate) struct OwnVolume {
    shape: Solid,
    outside: bool,
    mount: Mount,
    active: Option<Value>,
}

impl OwnVolume {
    pub fn compile(volume: &KillVolume, compiler: &mut Compiler) -> Self {
        Self {
            shape: volume.shape,
            outside: volume.outside,
            mount: Mount::new(volume.position, volume.axis, volume.twist),
            active: compiler.switch(&volume.active),
        }
    }
}

impl Run<'_> {
    pub fn enforce_kill_volumes(&mut self) {
        let (class, slots, placed) = (self.class, self.context.slots, self.context.kill_volumes);
        if class.kill_volumes.is_empty() && placed.is_empty() {
            return;
        }
        let (batch, steps) = (&self.batch, self.steps());
        let mut doomed = Mask::splat(batch.len(), false);
        for own in &class.kill_volumes {
            let steps =
                self.steps_while(own.active.as_ref(), &Moment { dt: &steps, ..Moment::END });
            let mut to_local = Affine3A::IDENTITY;
            for (row, particle) in batch.particles.iter().enumerate() {
                if row == 0 || !batch.share_origin(row - 1, row) {
                    to_local =
                        own.mount.to_local(batch.origin(row, slots), slots.scale(particle.slot));
                }
                let point = to_local.transform_point3(batch.positions[row].0);
                doomed[row] |= (steps[row] > 0.0) & (holds(own.shape, point) != own.outside);
            }
        }
        placed.reach.visit(
            batch.positions,
            |index, row| {
                steps[row] > 0.0
                    && class.is_on(placed.volumes[index].0.layers, batch.particles[row].slot, slots)
            },
            |index, rows| {
                let (volume, to_local) = &placed.volumes[index];
                for row in rows.iter().copied().map(usize::from) {
                    let point = to_local.transform_point3(batch.positions[row].0);
                    doomed[row] |= holds(volume.shape, point) != volume.outside;
                }
            },
        );
        if doomed.any() {
            self.kill(&Moment::END, &doomed);
        }
    }
}
