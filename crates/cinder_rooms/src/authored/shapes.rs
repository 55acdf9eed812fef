//! Works out rooms and portals from triangles.

use bevy::{
    mesh::{Indices, MeshTrianglesError},
    prelude::*,
};

use crate::{
    Flaw, MAX_WALLS, Portal, Room, Wall,
    hull::{SLACK, aabb_of},
};

type Triangle = [Vec3; 3];

pub(super) fn triangles(mesh: &Mesh) -> Result<Vec<Triangle3d>, MeshTrianglesError> {
    if mesh.try_indices_option()?.is_some() {
        return Ok(mesh.triangles()?.collect());
    }
    let in_order = Indices::U32((0..mesh.count_vertices() as u32).collect());
    Ok(mesh.clone().with_inserted_indices(in_order).triangles()?.collect())
}

fn area_vector([a, b, c]: Triangle) -> Vec3 {
    (b - a).cross(c - a)
}

/// Puts the largest first, since its plane is the surest.
fn sort(triangles: &mut [Triangle]) {
    triangles.sort_by(|a, b| area_vector(*b).length().total_cmp(&area_vector(*a).length()));
}

fn plane_of(triangle: Triangle) -> Option<Wall> {
    Some(Wall::through(triangle[0], Dir3::new(area_vector(triangle)).ok()?))
}

fn lies_in(plane: &Wall, triangle: &Triangle, slack: f32) -> bool {
    triangle.iter().all(|&corner| plane.height(corner).abs() <= slack)
}

/// A share of the shape's size, since the node may be scaled to any units.
fn slack_for(triangles: &[Triangle]) -> f32 {
    let aabb = aabb_of(triangles.iter().flatten().map(|&at| at.into()));
    (aabb.max - aabb.min).length() * SLACK / 10.0
}

/// The triangles may face either way, and reach past each other. A side that they leave open, such
/// as the top, is closed at their bounds.
pub(super) fn room(mut triangles: Vec<Triangle>) -> Result<Room, Flaw> {
    sort(&mut triangles);
    let (slack, corners) = (slack_for(&triangles), triangles.as_flattened());
    let middle = corners.iter().sum::<Vec3>() / corners.len() as f32;
    let aabb = aabb_of(corners.iter().map(|&at| at.into()));

    let mut walls = Vec::new();
    for triangle in &triangles {
        if !walls.iter().any(|wall| lies_in(wall, triangle, slack)) {
            let inward = |it: Wall| {
                Wall::through(
                    triangle[0],
                    if it.height(middle) < 0.0 { -it.normal } else { it.normal },
                )
            };
            walls.extend(plane_of(*triangle).map(inward));
        }
        if walls.len() > MAX_WALLS {
            return Err(Flaw::TooManyWalls);
        }
    }
    // At a dent, each face's middle is outside the other's plane.
    let is_inside =
        |&[a, b, c]: &Triangle| walls.iter().all(|it| it.height((a + b + c) / 3.0) >= -slack);
    if !triangles.iter().all(is_inside) {
        return Err(Flaw::NotConvex);
    }
    let mut room = Room::new(walls.iter().copied());
    if room.flaw().is_some() {
        let caps = Dir3::AXES.map(|axis| [(aabb.min, axis), (aabb.max, -axis)]);
        walls.extend(caps.as_flattened().iter().map(|&(at, way)| Wall::through(at.into(), way)));
        room = Room::new(walls);
    }
    room.flaw().map_or(Ok(room), Err)
}

/// It is two-way if the triangles face both ways.
pub(super) fn portal(mut triangles: Vec<Triangle>) -> Result<Portal, Flaw> {
    sort(&mut triangles);
    let (plane, slack) = (plane_of(triangles[0]).ok_or(Flaw::NotFlat)?, slack_for(&triangles));
    if !triangles.iter().all(|triangle| lies_in(&plane, triangle, 5.0 * slack)) {
        return Err(Flaw::NotFlat);
    }
    let two_way = triangles.iter().any(|&it| area_vector(it).dot(*plane.normal) < -slack * slack);
    Ok(Portal { two_way, ..Portal::new(outline(triangles.as_flattened(), *plane.normal)) })
}

/// The convex polygon around points of a plane, anticlockwise about its normal.
fn outline(points: &[Vec3], normal: Vec3) -> Vec<Vec3> {
    let (x, y) = normal.any_orthonormal_pair();
    let mut points = points.to_vec();
    points.sort_by(|a, b| a.dot(x).total_cmp(&b.dot(x)).then(a.dot(y).total_cmp(&b.dot(y))));
    let mut outline = Vec::new();
    // One side from left to right, and then the other back.
    for _ in 0..2 {
        let start = outline.len();
        for &point in &points {
            while let [.., a, b] = outline[start..]
                && area_vector([a, b, point]).dot(normal) <= 0.0
            {
                outline.pop();
            }
            outline.push(point);
        }
        outline.pop();
        points.reverse();
    }
    outline
}
