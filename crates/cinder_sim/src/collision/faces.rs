//! The surfaces of the world as triangles, for what has to lie on them.

use bevy::{
    ecs::system::SystemParam,
    math::{Affine3A, bounding::Aabb3d},
    prelude::*,
};
use cinder_effect::Layers;

use super::{
    Colliders, GameWorld, Matter,
    boxes::{carried, padded},
    collider::Figure,
};
use crate::meshes::Meshes;

/// Finds the solid surfaces in a part of the world, to lay a decal on, for example.
#[derive(SystemParam)]
pub struct WorldFaces<'w, 's> {
    colliders: Res<'w, Colliders>,
    game_world: Option<Res<'w, GameWorld>>,
    drawn: Query<'w, 's, &'static Mesh3d>,
    meshes: Meshes<'w>,
}

/// Some triangles of one collider, or of the [`Geometry`](super::Geometry).
#[derive(Clone, Debug, PartialEq)]
pub struct Faces {
    /// The entity with the collider; `None` for the geometry.
    pub entity: Option<Entity>,
    /// The collider's transform as of the last tick; the identity for the geometry.
    pub placed: Affine3A,
    /// In the world, and anticlockwise from outside even under a mirroring scale. Never empty.
    pub triangles: Vec<[Vec3; 3]>,
}

impl WorldFaces<'_, '_> {
    /// The whole triangles that may touch a `region` of the world: of each [`Matter::Solid`]
    /// collider on any of the `layers`, oldest first, and then of the geometry.
    ///
    /// A collider is found by its shape, but gives the triangles of its entity's `Mesh3d`, which is
    /// what is seen. If that is missing, unreadable or skinned, it gives those of its shape.
    pub fn within(&mut self, region: Aabb3d, layers: Layers) -> Vec<Faces> {
        if !(region.max - region.min).is_finite() {
            return Vec::new();
        }
        let mut found = Vec::new();
        for body in self.colliders.near(&region) {
            if body.collider.matter != Matter::Solid || !layers.meets(body.collider.layers) {
                continue;
            }
            let drawn = (self.drawn.get(body.entity).ok())
                .and_then(|mesh| self.meshes.get_if_kept(mesh.id()))
                .filter(|data| !data.is_skinned() && !data.triangles.is_empty())
                .map(|data| Figure::Mesh(data.shape()));
            let own_region = padded(carried(region, body.placed.inverse()));
            let own = drawn.as_ref().unwrap_or(&body.shape).triangles(own_region);
            found.push(Faces::place(body.entity, body.placed, own));
        }
        found.extend(self.game_world.as_ref().map(|world| Faces {
            entity: None,
            placed: Affine3A::IDENTITY,
            triangles: world.0.triangles(region),
        }));
        found.retain(|faces| !faces.triangles.is_empty());
        found
    }

    /// A collider's transform as of the last tick.
    pub fn placed(&self, collider: Entity) -> Option<Affine3A> {
        self.colliders.get(collider).map(|body| body.placed)
    }
}

impl Faces {
    fn place(entity: Entity, placed: Affine3A, mut triangles: Vec<[Vec3; 3]>) -> Self {
        let mirrors = placed.matrix3.determinant() < 0.0;
        for corners in &mut triangles {
            *corners = corners.map(|corner| placed.transform_point3(corner));
            if mirrors {
                corners.swap(1, 2);
            }
        }
        Self { entity: Some(entity), placed, triangles }
    }
}
