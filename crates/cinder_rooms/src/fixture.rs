//! Hides the meshes that a camera's walk did not reach.

use std::any::TypeId;

use bevy::{math::bounding::Aabb3d, prelude::*};
use bevy_camera::{
    primitives::Aabb,
    visibility::{NoFrustumCulling, VisibleEntities},
};

use crate::{RoomHint, Rooms, hull::Block};

/// Meshes share this many hints, by their entities' indices.
const HINTS: usize = 1 << 16;

/// Says which rooms a mesh is in. Without one, it is in all that its bounds touch, in every frame.
///
/// To cover a scene or a model, put it on the root inside Bevy's `Propagate`.
#[derive(Component, Clone, Debug, PartialEq, Eq, Reflect)]
#[reflect(Component)]
pub enum Fixture {
    /// It is seen only within these rooms.
    Of(#[entities] Vec<Entity>),
    /// It is a building's look from outside, and is seen only from outdoors or through a portal to
    /// there.
    Shell,
    /// Rooms never hide it. That suits what shows through walls.
    Everywhere,
}

pub(crate) fn hide_meshes(
    rooms: Res<Rooms>,
    mut cameras: Query<(Entity, &mut VisibleEntities)>,
    meshes: Query<(&GlobalTransform, Option<&Aabb>, Has<NoFrustumCulling>, Option<&Fixture>)>,
    mut hints: Local<Vec<RoomHint>>,
) {
    hints.resize_with(HINTS, default);
    for (camera, mut visible) in &mut cameras {
        let Some(view) = rooms.view(camera) else { continue };
        // Lights are in classes of their own, and each has its own list of shadow casters.
        visible.get_mut(TypeId::of::<Mesh3d>()).retain(|&mesh| {
            let Ok((place, aabb, has_no_bounds, fixture)) = meshes.get(mesh) else { return true };
            let aabb =
                aabb.filter(|_| !has_no_bounds).map(|it| Aabb3d { min: it.min(), max: it.max() });
            let body = aabb.map(|aabb| Block::new(aabb, &place.affine()));
            match fixture {
                None => {
                    body.is_none_or(|it| view.sees(&it, &hints[mesh.index_u32() as usize % HINTS]))
                }
                Some(Fixture::Of(own)) => {
                    own.iter().any(|&it| view.sees_in(Some(it), body.as_ref()))
                }
                Some(Fixture::Shell) => view.sees_in(None, body.as_ref()),
                Some(Fixture::Everywhere) => true,
            }
        });
    }
}
