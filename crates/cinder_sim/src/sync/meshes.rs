//! Poses the meshes that players emit from.

use bevy::{
    ecs::{entity::EntityHashSet, entity_disabling::Disabled},
    math::Affine3A,
    mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes},
    prelude::*,
};

use crate::{
    EffectPlayer, Playback, Slots,
    emit::{Pose, PosedMesh},
    meshes::Meshes,
    track::Places,
};

/// Frames that a player waits for a mesh before that is reported.
const PATIENCE: u32 = 600;

/// The players whose effects have a `Mesh` emitter.
#[derive(Resource, Default)]
pub(crate) struct MeshPlayers(pub EntityHashSet);

pub(super) fn pose_meshes(
    mut listed: ResMut<MeshPlayers>,
    players: Query<(&EffectPlayer, &Playback), Allow<Disabled>>,
    children: Query<&Children>,
    parts: Query<(&Mesh3d, Option<&SkinnedMesh>)>,
    bind_poses: Option<Res<Assets<SkinnedMeshInverseBindposes>>>,
    places: Places,
    mut meshes: Meshes,
    mut slots: ResMut<Slots>,
) {
    listed.0.retain(|&entity| {
        let Ok((player, &Playback { slot: Some(id), .. })) = players.get(entity) else {
            return false;
        };
        let slot = &mut slots[id];
        let to_player = Affine3A::from(slot.track.target.inverse());
        let place = |entity| Some(to_player * places.of(entity)?.affine());
        let pose = |entity| {
            let (mesh, skin) = parts.get(entity).ok()?;
            let data = meshes.get(mesh.id())?;
            let Some(skin) = skin.filter(|_| data.is_skinned()) else {
                return Some(PosedMesh::new(data, Pose::Rigid(place(entity)?)));
            };
            let bind_poses = bind_poses.as_ref()?.get(&skin.inverse_bindposes)?;
            let joints = (skin.joints.iter().zip(bind_poses.iter()))
                .map(|(&joint, &unbind)| Some(place(joint)? * Affine3A::from_mat4(unbind)));
            Some(PosedMesh::new(data, Pose::Skinned(joints.collect::<Option<_>>()?)))
        };
        let root = player.mesh.unwrap_or(entity);
        slot.meshes.clear();
        slot.meshes
            .extend([root].into_iter().chain(children.iter_descendants(root)).filter_map(pose));

        slot.mesh_wait = slot
            .mesh_wait
            .filter(|_| slot.meshes.is_empty())
            .map(|frames| frames.saturating_add(1));
        if slot.mesh_wait == Some(PATIENCE) {
            warn!(
                "player {entity} is waiting for a mesh to emit from, on {root} or its descendants"
            );
        }
        slot.program.as_ref().is_some_and(|program| program.needs_mesh)
    });
}
