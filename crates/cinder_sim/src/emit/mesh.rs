//! Random points on the meshes that a player emits from.

use std::sync::Arc;

use bevy::{math::Affine3A, prelude::*};
use cinder_effect::MeshPart;

use crate::{
    lanes::Lanes,
    meshes::MeshData,
    random::{derive, mix, uniform},
    value::Scope,
};

/// A mesh as it stands in this frame, on its player's axes.
pub(crate) struct PosedMesh {
    data: Arc<MeshData>,
    pose: Pose,
    /// At rest, at about the scale that it is shown at.
    area: f64,
}

pub(crate) enum Pose {
    Rigid(Affine3A),
    /// A matrix for each joint.
    Skinned(Vec<Affine3A>),
}

impl PosedMesh {
    pub fn new(data: Arc<MeshData>, pose: Pose) -> Self {
        let matrix = match &pose {
            Pose::Rigid(matrix) => matrix,
            Pose::Skinned(joints) => joints.first().unwrap_or(&Affine3A::IDENTITY),
        };
        let spread = cofactors(matrix.matrix3);
        let scale =
            (spread.x_axis.length() + spread.y_axis.length() + spread.z_axis.length()) / 3.0;
        let area = data.running_areas().last().map_or(0.0, |area| area * f64::from(scale));
        Self { data, pose, area: if area.is_finite() { area } else { 0.0 } }
    }

    /// The position and normal at a blend of vertices.
    fn point(&self, blend: [(u32, f32); 3]) -> (Vec3A, Vec3A) {
        let at_rest =
            |index: usize| (self.data.positions[index].into(), self.data.normals[index].into());
        let sum = |vertex: &dyn Fn(usize) -> (Vec3A, Vec3A)| {
            let parts = blend.into_iter().filter(|&(_, share)| share > 0.0);
            parts.fold((Vec3A::ZERO, Vec3A::ZERO), |sum, (index, share)| {
                let (position, normal) = vertex(index as usize);
                (sum.0 + position * share, sum.1 + normal * share)
            })
        };
        match &self.pose {
            Pose::Rigid(matrix) => transform(matrix, sum(&at_rest)),
            Pose::Skinned(matrices) => sum(&|index| {
                let (joints, weights) = self.data.influences[index];
                let parts = joints.into_iter().zip(weights).filter_map(|(joint, weight)| {
                    Some(Mat4::from(*matrices.get(usize::from(joint))?) * weight)
                });
                transform(&Affine3A::from_mat4(parts.sum()), at_rest(index))
            }),
        }
    }
}

fn transform(matrix: &Affine3A, (position, normal): (Vec3A, Vec3A)) -> (Vec3A, Vec3A) {
    let normal = (cofactors(matrix.matrix3) * normal).normalize_or_zero();
    (matrix.transform_point3a(position), normal * matrix.matrix3.determinant().signum())
}

/// What a matrix does to areas, and so to normals.
fn cofactors(Mat3A { x_axis: x, y_axis: y, z_axis: z }: Mat3A) -> Mat3A {
    Mat3A::from_cols(y.cross(z), z.cross(x), x.cross(y))
}

pub(super) struct Sampler {
    pub part: MeshPart,
    pub salt: u32,
}

impl Sampler {
    /// How likely a mesh is to be picked.
    fn weight(&self, mesh: &PosedMesh) -> f64 {
        let data = &mesh.data;
        let is_empty = match self.part {
            MeshPart::Surface => return mesh.area,
            MeshPart::Vertices => data.positions.is_empty(),
            MeshPart::Edges | MeshPart::EdgeCentres => data.edges().is_empty(),
            MeshPart::Faces | MeshPart::FaceCentres => data.triangles.is_empty(),
        };
        f64::from(!is_empty)
    }

    pub fn can_use(&self, meshes: &[PosedMesh]) -> bool {
        meshes.iter().any(|mesh| self.weight(mesh) > 0.0)
    }

    /// A point and a normal for each birth.
    pub fn sample(&self, scope: &Scope) -> (Lanes<Vec3>, Lanes<Vec3>) {
        let mut normals = Lanes::splat(scope.len(), Vec3::ZERO);
        let mut points = normals.clone();
        let (mut weighed, mut running_weights) = (None, Vec::new());
        for (row, birth) in scope.births.unwrap_or_default().iter().enumerate() {
            let slot = scope.batch.particles[birth.host].slot;
            let meshes = &scope.slots[slot].meshes;
            if weighed.replace(slot) != Some(slot) {
                running_weights.clear();
                running_weights.extend(meshes.iter().scan(0.0, |sum, mesh| {
                    *sum += self.weight(mesh);
                    Some(*sum)
                }));
            }
            let seed = birth.seed ^ self.salt;
            let mesh = &meshes[pick(&running_weights, derive(seed, 0))];
            let (point, normal) = mesh.point(self.blend(&mesh.data, seed));
            (points[row], normals[row]) = (point.into(), normal.into());
        }
        (points, normals)
    }

    /// Three vertices, and the share that each has in the point.
    fn blend(&self, data: &MeshData, seed: u32) -> [(u32, f32); 3] {
        let any = |count: usize| ((u64::from(mix(seed)) * count as u64) >> 32) as usize;
        let [u, v] = [1, 2].map(|index| uniform(derive(seed, index), 0));
        let on_edge = |share: f32| {
            let [a, b] = data.edges()[any(data.edges().len())];
            [(a, 1.0 - share), (b, share), (b, 0.0)]
        };
        let on_face = |index: usize, u: f32, v: f32| {
            // The far half of the parallelogram folds back onto the triangle.
            let (u, v) = if u + v > 1.0 { (1.0 - u, 1.0 - v) } else { (u, v) };
            let [a, b, c] = data.triangles[index];
            [(a, 1.0 - u - v), (b, u), (c, v)]
        };
        match self.part {
            MeshPart::Vertices => {
                [1.0, 0.0, 0.0].map(|share| (any(data.positions.len()) as u32, share))
            }
            MeshPart::Edges => on_edge(u),
            MeshPart::EdgeCentres => on_edge(0.5),
            MeshPart::Faces => on_face(any(data.triangles.len()), u, v),
            MeshPart::FaceCentres => on_face(any(data.triangles.len()), 1.0 / 3.0, 1.0 / 3.0),
            MeshPart::Surface => on_face(pick(data.running_areas(), mix(seed)), u, v),
        }
    }
}

/// An index, as likely as its share of the running total. That total is above 0.
pub(super) fn pick(running: &[f64], bits: u32) -> usize {
    let drawn = running.last().unwrap_or(&0.0) * (f64::from(bits) / (1u64 << 32) as f64);
    running.partition_point(|&sum| sum <= drawn).min(running.len() - 1)
}
