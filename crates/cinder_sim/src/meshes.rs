//! Bevy's meshes, read once each into the form that emitters and colliders use.

use std::{
    collections::{HashMap, HashSet},
    sync::{Arc, OnceLock},
};

use bevy::{
    ecs::system::SystemParam,
    mesh::{PrimitiveTopology, VertexAttributeValues},
    prelude::*,
};

use crate::{collision::Triangles, schedule::Gather};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<MeshCache>().add_systems(Gather, watch);
}

/// A mesh whose indices are all in range.
#[derive(Default)]
pub(crate) struct MeshData {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    /// For each vertex, its joints and their weights; empty if it has no skin.
    pub influences: Vec<([u16; 4], [f32; 4])>,
    pub triangles: Vec<[u32; 3]>,
    lines: Vec<[u32; 2]>,
    // Each of these is worked out when it is first needed.
    edges: OnceLock<Vec<[u32; 2]>>,
    areas: OnceLock<Vec<f64>>,
    shape: OnceLock<Arc<Triangles>>,
}

impl MeshData {
    fn read(mesh: &Mesh) -> Result<Self> {
        let vectors = |values: &VertexAttributeValues| -> Option<Vec<Vec3>> {
            Some(values.as_float3()?.iter().copied().map(Vec3::from).collect())
        };
        let positions = vectors(mesh.try_attribute(Mesh::ATTRIBUTE_POSITION)?)
            .ok_or("its positions are not three floats each")?;
        let count = positions.len();
        let indices: Vec<u32> = match mesh.try_indices_option()? {
            Some(indices) => indices.iter().map(|index| index as u32).collect(),
            None => (0..count as u32).collect(),
        };
        let mut data = Self { positions, ..default() };
        match mesh.primitive_topology() {
            PrimitiveTopology::PointList => {}
            PrimitiveTopology::LineList => data.lines.extend(indices.as_chunks::<2>().0),
            PrimitiveTopology::LineStrip => data.lines.extend(indices.array_windows::<2>()),
            PrimitiveTopology::TriangleList => data.triangles.extend(indices.as_chunks::<3>().0),
            PrimitiveTopology::TriangleStrip => data.triangles.extend(
                (indices.array_windows().enumerate())
                    .map(|(nth, &[a, b, c])| if nth % 2 == 0 { [a, b, c] } else { [b, a, c] }),
            ),
        }
        let is_sound =
            |&index: &u32| data.positions.get(index as usize).is_some_and(|at| at.is_finite());
        data.lines.retain(|ends| ends.iter().all(is_sound));
        data.triangles.retain(|corners| corners.iter().all(is_sound));

        let normals = mesh.try_attribute_option(Mesh::ATTRIBUTE_NORMAL)?.and_then(vectors);
        data.normals = normals
            .filter(|normals| normals.len() >= count)
            .unwrap_or_else(|| data.smooth_normals());
        if let Some(VertexAttributeValues::Uint16x4(joints)) =
            mesh.try_attribute_option(Mesh::ATTRIBUTE_JOINT_INDEX)?
            && let Some(VertexAttributeValues::Float32x4(weights)) =
                mesh.try_attribute_option(Mesh::ATTRIBUTE_JOINT_WEIGHT)?
            && joints.len().min(weights.len()) >= count
        {
            data.influences = joints.iter().copied().zip(weights.iter().copied()).collect();
        }
        Ok(data)
    }

    fn corners(&self, triangle: &[u32; 3]) -> [Vec3; 3] {
        triangle.map(|index| self.positions[index as usize])
    }

    fn smooth_normals(&self) -> Vec<Vec3> {
        let mut normals = vec![Vec3::ZERO; self.positions.len()];
        for triangle in &self.triangles {
            let [a, b, c] = self.corners(triangle);
            triangle.iter().for_each(|&index| normals[index as usize] += (b - a).cross(c - a));
        }
        normals.into_iter().map(Vec3::normalize_or_zero).collect()
    }

    pub fn is_skinned(&self) -> bool {
        !self.influences.is_empty()
    }

    /// Its lines and the sides of its triangles, each once.
    pub fn edges(&self) -> &[[u32; 2]] {
        self.edges.get_or_init(|| {
            let sides = self.triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
            let mut edges: Vec<_> = sides
                .chain(self.lines.iter().copied())
                .map(|[a, b]| [a.min(b), a.max(b)])
                .collect();
            edges.sort_unstable();
            edges.dedup();
            edges
        })
    }

    /// For each triangle, its area and that of all before it.
    pub fn running_areas(&self) -> &[f64] {
        self.areas.get_or_init(|| {
            let running = self.triangles.iter().scan(0.0, |sum, triangle| {
                let [a, b, c] = self.corners(triangle);
                *sum += f64::from(Triangle3d::new(a, b, c).area());
                Some(*sum)
            });
            running.collect()
        })
    }

    pub fn shape(&self) -> Arc<Triangles> {
        let build = || Triangles::new(self.triangles.iter().map(|indices| self.corners(indices)));
        self.shape.get_or_init(|| Arc::new(build())).clone()
    }
}

#[derive(Resource, Default)]
pub(crate) struct MeshCache {
    /// `None` for a mesh that cannot be read.
    read: HashMap<AssetId<Mesh>, Option<Arc<MeshData>>>,
    /// The meshes that have come, changed or gone since the last frame.
    changed: HashSet<AssetId<Mesh>>,
}

#[derive(SystemParam)]
pub(crate) struct Meshes<'w> {
    assets: Option<Res<'w, Assets<Mesh>>>,
    cache: ResMut<'w, MeshCache>,
}

impl Meshes<'_> {
    /// `None` until the mesh has loaded.
    pub fn get(&mut self, id: AssetId<Mesh>) -> Option<Arc<MeshData>> {
        let mesh = self.assets.as_ref()?.get(id)?;
        let read = || {
            let data = MeshData::read(mesh).inspect_err(|error| {
                warn!(
                    "particles cannot use the mesh {id}; keep its data in the main world: {error}"
                )
            });
            data.ok().map(Arc::new)
        };
        self.cache.read.entry(id).or_insert_with(read).clone()
    }

    /// The same, but with no warning for a mesh whose data has gone to the render world.
    pub fn get_if_kept(&mut self, id: AssetId<Mesh>) -> Option<Arc<MeshData>> {
        let is_kept =
            self.assets.as_ref()?.get(id)?.try_attribute(Mesh::ATTRIBUTE_POSITION).is_ok();
        if is_kept { self.get(id) } else { self.cache.read.get(&id)?.clone() }
    }

    pub fn changed(&self) -> &HashSet<AssetId<Mesh>> {
        &self.cache.changed
    }
}

pub(crate) fn watch(events: Option<MessageReader<AssetEvent<Mesh>>>, mut cache: ResMut<MeshCache>) {
    cache.changed.clear();
    let Some(mut events) = events else { return };
    for event in events.read() {
        match *event {
            AssetEvent::Added { id } => _ = cache.changed.insert(id),
            AssetEvent::Modified { id } | AssetEvent::Removed { id } => {
                cache.read.remove(&id);
                cache.changed.insert(id);
            }
            AssetEvent::Unused { .. } | AssetEvent::LoadedWithDependencies { .. } => {}
        }
    }
}
