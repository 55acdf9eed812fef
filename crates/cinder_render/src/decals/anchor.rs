//! Finds the place on a surface where a decal's middle lies.

use bevy::{
    math::{Affine3A, bounding::Aabb3d},
    prelude::*,
};
use cinder_sim::{ParticleClass, collision::WorldFaces};

use super::cut::normal_of;
use crate::seen::Seen;

/// Metres that a surface may lie in front of a decal's particle, as when its collider is smaller.
const SUNK: f32 = 0.25;
/// Metres allowed for rounding.
const SLACK: f32 = 1e-3;

/// It is on its surface's axes, so that a decal that grows is cut again in the same place.
#[derive(Clone, Copy)]
pub(super) struct Anchor {
    pub entity: Option<Entity>,
    /// It is on the back of the surface.
    pub is_behind: bool,
    middle: Vec3,
    /// Two vectors in the surface: the picture's right, and its top.
    sides: [Vec3; 2],
}

impl Anchor {
    /// On the surface that is nearest to a particle, along its Y.
    pub fn find(class: &ParticleClass, seen: &Seen, world: &mut WorldFaces) -> Option<Self> {
        let decal = class.look()?.decal?;
        let (axes, reach) = (seen.axes?, decal.reach * seen.scale);
        let least_square = decal.slant.min(90.0).to_radians().cos() - 1e-6;
        let (start, up) = (Vec3::from(seen.position), axes * Vec3::Y);
        let (high, low) = (start + up * SUNK, start - up * reach);
        let path =
            Aabb3d { min: (high.min(low) - SLACK).into(), max: (high.max(low) + SLACK).into() };
        let near = world.within(path, class.hits_layers());
        let triangles =
            near.iter().flat_map(|faces| faces.triangles.iter().map(move |it| (faces, *it)));
        let met = triangles
            .filter_map(|(faces, corners)| Some((faces, meet(corners, start, up, reach)?)))
            .filter(|(_, (_, normal))| normal.dot(up).abs() >= least_square);
        // At an edge, or where a crate stands on a floor, the one that faces it best wins.
        let rank = |&(drop, normal): &(f32, Vec3)| drop.abs() - 0.01 * normal.dot(up);
        let (faces, (drop, normal)) = met.min_by(|a, b| rank(&a.1).total_cmp(&rank(&b.1)))?;

        let (is_behind, to_surface) = (normal.dot(up) < 0.0, faces.placed.inverse());
        let axes = Quat::from_rotation_arc(up, if is_behind { -normal } else { normal }) * axes;
        let sides = [Vec3::X, Vec3::NEG_Z].map(|side| to_surface.transform_vector3(axes * side));
        Some(Self {
            entity: faces.entity,
            is_behind,
            middle: to_surface.transform_point3(start - up * drop),
            sides,
        })
    }

    /// Its middle and its axes in the world, with +Y off the surface, unless that is gone.
    pub fn pose(&self, world: &WorldFaces) -> Option<(Vec3, Quat)> {
        let placed = self.entity.map_or(Some(Affine3A::IDENTITY), |entity| world.placed(entity))?;
        let [right, top] = self.sides.map(|side| placed.transform_vector3(side));
        let (x, y) = (right.try_normalize()?, right.cross(top).try_normalize()?);
        Some((
            placed.transform_point3(self.middle),
            Quat::from_mat3(&Mat3::from_cols(x, y, x.cross(y))),
        ))
    }
}

/// How far below `start` a triangle is, and its normal, if that is within reach.
fn meet(corners @ [a, b, c]: [Vec3; 3], start: Vec3, up: Vec3, reach: f32) -> Option<(f32, Vec3)> {
    let normal = normal_of(corners)?;
    let drop = normal.dot(start - a) / normal.dot(up);
    let point = start - up * drop;
    let is_inside = |(tail, head): (Vec3, Vec3)| {
        (head - tail).cross(point - tail).dot(normal) >= -SLACK * head.distance(tail)
    };
    let least = if normal.dot(up) > 0.0 { -SUNK } else { -SLACK };
    let is_met = (least..=reach + SLACK).contains(&drop)
        && [(a, b), (b, c), (c, a)].into_iter().all(is_inside);
    is_met.then_some((drop, normal))
}
