//! Plain lit meshes to dress a scene with.

use bevy::{ecs::system::SystemParam, prelude::*};

#[derive(SystemParam)]
pub struct Props<'w> {
    meshes: ResMut<'w, Assets<Mesh>>,
    materials: ResMut<'w, Assets<StandardMaterial>>,
}

impl Props<'_> {
    pub fn of(
        &mut self,
        mesh: impl Into<Mesh>,
        color: Color,
    ) -> (Mesh3d, MeshMaterial3d<StandardMaterial>) {
        (Mesh3d(self.meshes.add(mesh)), MeshMaterial3d(self.materials.add(color)))
    }
}

pub fn sun() -> impl Bundle {
    let light = DirectionalLight { illuminance: 1500.0, ..default() };
    (light, Transform::default().looking_to(vec3(0.5, -1.0, -0.7), Vec3::Y))
}
