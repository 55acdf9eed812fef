//! Parry's shapes as triangles.

use avian3d::parry::{
    bounding_volume::Aabb,
    shape::{Cuboid, SharedShape, TypedShape, Voxels},
};
use bevy::{math::bounding::Aabb3d, prelude::*};
use cinder_sim::collision::Shape;

/// The sides that stand for a circle.
const SIDES: u32 = 32;

/// At least the triangles that touch `region`. Lines and custom shapes have none.
pub(super) fn triangles(shape: &SharedShape, region: &Aabb) -> Vec<[Vec3; 3]> {
    match shape.as_typed_shape() {
        TypedShape::Ball(ball) => corners(ball.to_trimesh(SIDES, SIDES / 2)),
        TypedShape::Capsule(capsule) => corners(capsule.to_trimesh(SIDES, SIDES / 2)),
        TypedShape::Cone(cone) => corners(cone.to_trimesh(SIDES)),
        TypedShape::ConvexPolyhedron(hull) => corners(hull.to_trimesh()),
        TypedShape::Cuboid(cuboid) => corners(cuboid.to_trimesh()),
        TypedShape::Cylinder(cylinder) => corners(cylinder.to_trimesh(SIDES)),
        TypedShape::Triangle(face) => vec![[face.a, face.b, face.c]],
        TypedShape::RoundCuboid(round) => {
            // Its flat sides are right, and its edges are left sharp.
            corners(Cuboid::new(round.inner_shape.half_extents + round.border_radius).to_trimesh())
        }
        TypedShape::HalfSpace(half) => {
            let region = Aabb3d { min: region.mins.into(), max: region.maxs.into() };
            Dir3::new(half.normal)
                .map_or(Vec::new(), |normal| InfinitePlane3d { normal }.triangles(region))
        }
        TypedShape::HeightField(field) => {
            let mut found = Vec::new();
            field.map_elements_in_local_aabb(region, &mut |_, face| {
                found.push([face.a, face.b, face.c]);
            });
            found
        }
        TypedShape::TriMesh(mesh) => {
            let faces = mesh.bvh().intersect_aabb(region).map(|index| mesh.triangle(index));
            faces.map(|face| [face.a, face.b, face.c]).collect()
        }
        TypedShape::Voxels(voxels) => open_sides(voxels, region),
        TypedShape::Compound(compound) => {
            let of_part = |index: u32| {
                let (pose, part) = &compound.shapes()[index as usize];
                let own = triangles(part, &region.transform_by(&pose.inverse()));
                own.into_iter().map(move |three| three.map(|corner| pose * corner))
            };
            compound.bvh().intersect_aabb(region).flat_map(of_part).collect()
        }
        _ => Vec::new(),
    }
}

fn corners((points, indices): (Vec<Vec3>, Vec<[u32; 3]>)) -> Vec<[Vec3; 3]> {
    indices.into_iter().map(|three| three.map(|index| points[index as usize])).collect()
}

/// The sides of the voxels in `region` that no neighbour covers.
fn open_sides(voxels: &Voxels, region: &Aabb) -> Vec<[Vec3; 3]> {
    let cube = corners(Cuboid::new(voxels.voxel_size() / 2.0).to_trimesh());
    let is_filled = |key| voxels.voxel_state(key).is_some_and(|state| !state.is_empty());
    let mut found = Vec::new();
    for voxel in voxels.voxels_intersecting_local_aabb(region).filter(|it| !it.state.is_empty()) {
        for &[a, b, c] in &cube {
            let outward = (b - a).cross(c - a).normalize_or_zero().round().as_ivec3();
            if !is_filled(voxel.grid_coords + outward) {
                found.push([a, b, c].map(|corner| voxel.center + corner));
            }
        }
    }
    found
}
