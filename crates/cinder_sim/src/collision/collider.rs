//! The components that make an entity something to hit.

use std::sync::Arc;

use bevy::{
    math::bounding::{Aabb3d, IntersectsVolume},
    prelude::*,
};
use cinder_effect::Layers;

use super::{Shape, Surface, Triangles, boxes::around};

/// Lets particles hit this entity: its [`ColliderShape`], or else its `Mesh3d`. It may move, turn
/// and scale. A skinned mesh collides in its rest pose.
///
/// To cover every mesh of a glTF scene, put it on the root inside Bevy's `Propagate`.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Default)]
#[require(Transform)]
pub struct ParticleCollider {
    /// Which event a hit raises. Default: [`Matter::Solid`].
    pub matter: Matter,
    /// What it is made of. Default: [`Surface::DEFAULT`].
    pub surface: Surface,
    /// A particle hits it if it hits any of these layers. Default: layer 0.
    pub layers: Layers,
    /// Blasts and `Shatter` reach it, and formulas read this as `hit.breakable`. Breaking it is left to
    /// the game. Default: `false`.
    pub breakable: bool,
    /// Formulas read this as `hit.bloodless`. Default: `false`.
    pub bloodless: bool,
}

impl ParticleCollider {
    /// A wall, a floor or a prop.
    pub fn solid(surface: impl Into<Surface>) -> Self {
        Self { surface: surface.into(), ..default() }
    }

    /// A character, or a part of one.
    pub fn character(surface: impl Into<Surface>) -> Self {
        Self { matter: Matter::Character, ..Self::solid(surface) }
    }

    /// A breakable solid, of the surface `glass`.
    pub fn glass() -> Self {
        Self { breakable: true, ..Self::solid("glass") }
    }

    /// A body of water, of the surface `water`.
    pub fn water() -> Self {
        Self { matter: Matter::Water, ..Self::solid("water") }
    }

    /// Sets [`layers`](Self::layers).
    pub fn on(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }
}

/// What sort of thing a [`ParticleCollider`] is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
pub enum Matter {
    /// Raises `HitWall`: from outside, and on a mesh or a rectangle from either side.
    #[default]
    Solid,
    /// Raises `HitCharacter`, from outside only, so a shot that goes through hits once.
    Character,
    /// Raises `EnterWater` and `LeaveWater`.
    Water,
}

/// The shape of a [`ParticleCollider`], in place of the entity's `Mesh3d`.
#[derive(Component, Clone)]
#[require(ParticleCollider)]
pub struct ColliderShape(pub(super) Form);

#[derive(Clone)]
pub(super) enum Form {
    Ready(Figure),
    Asset(Handle<Mesh>),
}

/// What a collider is cast against.
#[derive(Clone)]
pub(super) enum Figure {
    Shape(Arc<dyn Shape>),
    Mesh(Arc<Triangles>),
}

impl Figure {
    pub fn bounds(&self) -> Option<Aabb3d> {
        match self {
            Self::Shape(shape) => shape.bounds(),
            Self::Mesh(mesh) => Some(mesh.bounds),
        }
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Mesh(mesh) if mesh.is_empty())
    }

    /// The triangles that may touch `region`, all on its own axes.
    pub fn triangles(&self, region: Aabb3d) -> Vec<[Vec3; 3]> {
        match self {
            Self::Shape(shape) => {
                let mut triangles = shape.triangles(region);
                triangles.retain(|corners| around(corners).intersects(&region));
                triangles
            }
            Self::Mesh(mesh) => mesh.within(&region),
        }
    }

    #[inline]
    pub fn is_hollow(&self) -> bool {
        match self {
            Self::Shape(shape) => shape.is_hollow(),
            Self::Mesh(_) => true,
        }
    }
}

impl ColliderShape {
    /// One of Bevy's `Cuboid`, `Sphere`, `Capsule3d`, `Plane3d` and `InfinitePlane3d`, or a
    /// [`Shape`] of your own.
    pub fn new(shape: impl Shape) -> Self {
        Self(Form::Ready(Figure::Shape(Arc::new(shape))))
    }

    /// Triangles that face the side from which their corners run anticlockwise.
    pub fn triangles(corners: impl IntoIterator<Item = [Vec3; 3]>) -> Self {
        Self(Form::Ready(Figure::Mesh(Arc::new(Triangles::new(corners.into_iter())))))
    }

    /// A mesh other than the one that is drawn, such as a simpler one.
    pub fn mesh(mesh: Handle<Mesh>) -> Self {
        Self(Form::Asset(mesh))
    }
}
