//! The way for a game to answer for its own world.

use bevy::{math::bounding::Aabb3d, prelude::*};
use cinder_effect::Layers;

use super::{Contact, Hit, HitKind, Path, Source};

/// A world that answers casts itself, such as one of voxels. Put it in a [`GameWorld`].
///
/// It is called from several threads, for every step of every particle that looks for hits.
pub trait Geometry: Send + Sync + 'static {
    /// The first surface on the way.
    fn cast(&self, sweep: &Sweep) -> Option<Hit>;

    /// The triangles of its solid surfaces that may touch `region`, anticlockwise from outside, for
    /// [`WorldFaces`](super::WorldFaces). Both are in the world. Default: none.
    fn triangles(&self, _region: Aabb3d) -> Vec<[Vec3; 3]> {
        Vec::new()
    }
}

/// A [`Geometry`] that particles hit, as well as every
/// [`ParticleCollider`](super::ParticleCollider).
#[derive(Resource)]
pub struct GameWorld(pub Box<dyn Geometry>);

/// One straight move of one particle.
#[derive(Clone, Copy, Debug)]
pub struct Sweep {
    /// Where it starts, in the world.
    pub from: Vec3,
    /// Where it ends.
    pub to: Vec3,
    /// It hits only what is on one of these.
    pub layers: Layers,
    /// It passes through this entity and its descendants.
    pub shooter: Option<Entity>,
    /// The metres within which it hits a character; it meets all else as a point.
    pub radius: f32,
    /// By [`HitKind`].
    kinds: [bool; 4],
}

impl Sweep {
    /// Whether the particle looks for hits of this kind. It passes through any others.
    #[inline]
    pub fn wants(&self, kind: HitKind) -> bool {
        self.kinds[kind as usize]
    }
}

/// What a [`Path`] can hit: the rest of a [`Sweep`].
#[derive(Clone, Copy)]
pub(crate) struct Aim {
    pub layers: Layers,
    pub shooter: Option<Entity>,
    pub kinds: [bool; 4],
    pub radius: f32,
}

impl Aim {
    pub fn at(kinds: &[HitKind], layers: Layers, shooter: Option<Entity>) -> Self {
        Self { layers, shooter, kinds: HitKind::ALL.map(|kind| kinds.contains(&kind)), radius: 0.0 }
    }

    #[inline]
    pub fn is_ball(&self) -> bool {
        self.radius > 0.0 && self.kinds[HitKind::Character as usize]
    }
}

pub(super) fn cast(geometry: &dyn Geometry, aim: &Aim, path: &Path) -> Option<Contact> {
    let skipped = path.left_for(Source::Geometry)?.0;
    let Aim { layers, shooter, kinds, radius } = *aim;
    let hit = geometry.cast(&Sweep {
        from: path.at(skipped),
        to: path.to.into(),
        layers,
        shooter,
        radius,
        kinds,
    })?;
    let fraction = skipped.lerp(1.0, hit.fraction.max(0.0));
    let normal = hit.normal.try_normalize().filter(|_| hit.fraction <= 1.0)?;
    let (closing, at) = (normal.dot((path.from - path.to).into()), |share| path.at(share));
    Some(Contact::new(Hit { fraction, normal, ..hit }, Source::Geometry, closing, at))
}
