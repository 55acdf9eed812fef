//! Cuts a decal's triangles from the world's.
//!
//! Each face is unfolded into the decal's plane, about the line where the two meet. So a picture
//! goes round an edge as a sticker does, and is not smeared.

use bevy::{
    math::{Affine3A, bounding::Aabb3d},
    prelude::*,
};
use cinder_sim::{
    ParticleClass,
    collision::{Faces, WorldFaces},
};

use crate::seen::Seen;

/// The most faces under one decal. Those nearest to its middle are kept.
const MAX_FACES: usize = 8192;
/// Metres that a surface may lie in front of a decal's particle, as when its collider is smaller.
const SUNK: f32 = 0.25;
/// A face whose plane passes the middle by more than folding explains is some other surface, such
/// as the floor under a table. This share of the decal's radius allows for bumps.
const BUMPS: f32 = 0.25;

/// The rectangle that is cut.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    half: Vec2,
    /// `None` for a square that holds the picture however it is rolled.
    roll: Option<f32>,
}

impl Extent {
    pub fn exact(seen: &Seen) -> Self {
        Self { half: seen.size.abs() / 2.0, roll: Some(seen.roll) }
    }

    /// For one that has grown or turned, and may well go on.
    pub fn roomy(seen: &Seen) -> Self {
        Self { half: Vec2::splat(seen.size.length() * 0.75), roll: None }
    }

    #[inline(always)]
    pub fn holds(&self, seen: &Seen) -> bool {
        match self.roll {
            Some(roll) => {
                roll.to_bits() == seen.roll.to_bits()
                    && !seen.size.abs().cmpgt(self.half * 2.0).any()
            }
            None => !Vec2::splat(seen.size.length()).cmpgt(self.half * 2.0).any(),
        }
    }
}

/// A point in the world, and in metres right and up from the decal's middle, unrolled.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub world: Vec3,
    pub flat: Vec2,
}

/// The part of a decal that lies on one face.
pub(super) struct Piece {
    pub entity: Option<Entity>,
    pub placed: Affine3A,
    pub normal: Vec3,
    /// A convex polygon, anticlockwise.
    pub corners: Vec<Corner>,
}

pub(super) fn pieces(
    class: &ParticleClass,
    seen: &Seen,
    extent: Extent,
    world: &mut WorldFaces,
) -> Vec<Piece> {
    let Some(decal) = class.look().and_then(|look| look.decal) else { return Vec::new() };
    let (axes, radius) = (seen.axes.unwrap_or_default(), extent.half.length());
    let (start, up, reach) = (Vec3::from(seen.position), axes * Vec3::Y, decal.reach * seen.scale);
    let (high, low) = (start + up * SUNK, start - up * reach);
    let path = Aabb3d { min: (high.min(low) - 1e-3).into(), max: (high.max(low) + 1e-3).into() };
    let Some(footing) = footing(&world.within(path, class.hits_layers()), start, up, reach) else {
        return Vec::new();
    };
    let axes = Quat::from_rotation_arc(up, footing.normal) * axes;
    let (wrap, middle) = (decal.wrap.to_radians() + 1e-3, footing.point);
    let sides =
        [Vec2::X, Vec2::Y].map(|side| Vec2::from_angle(extent.roll.unwrap_or(0.0)).rotate(side));

    let mut pieces = Vec::new();
    for faces in world.within(Aabb3d::new(middle, Vec3::splat(radius)), class.hits_layers()) {
        let is_flipped = footing.behind == Some(faces.entity);
        for mut corners in faces.triangles {
            if is_flipped {
                corners.reverse();
            }
            let Some(normal) = normal_of(corners) else { continue };
            let own = axes.inverse() * normal;
            let passes_by = normal.dot(corners[0] - middle).abs();
            if own.y < wrap.cos() || passes_by > radius * (own.xz().length() + BUMPS) {
                continue;
            }
            let unfold = |world: Vec3| {
                let at = axes.inverse() * (world - middle);
                let flat = at.xz() - own.xz() * (at.y / (1.0 + own.y));
                Corner { world, flat: vec2(flat.x, -flat.y) }
            };
            let mut corners = corners.map(unfold).to_vec();
            for (side, half) in sides.into_iter().zip(extent.half.to_array()) {
                corners = clip(&clip(&corners, side, half), -side, half);
            }
            if corners.len() >= 3 {
                pieces.push(Piece { entity: faces.entity, placed: faces.placed, normal, corners });
            }
        }
    }
    if pieces.len() > MAX_FACES {
        let distance = |piece: &Piece| piece.corners[0].flat.length_squared();
        pieces.select_nth_unstable_by(MAX_FACES, |a, b| distance(a).total_cmp(&distance(b)));
        pieces.truncate(MAX_FACES);
    }
    pieces
}

fn normal_of([a, b, c]: [Vec3; 3]) -> Option<Vec3> {
    (b - a).cross(c - a).try_normalize()
}

/// Where a decal's middle lies.
struct Footing {
    point: Vec3,
    /// On the decal's side.
    normal: Vec3,
    /// The surface, if this is its back.
    behind: Option<Option<Entity>>,
}

/// The surface nearest to `start`, along `up`.
fn footing(world: &[Faces], start: Vec3, up: Vec3, reach: f32) -> Option<Footing> {
    let crossing = |entity, corners @ [a, b, c]: [Vec3; 3]| {
        let normal = normal_of(corners)?;
        let drop = normal.dot(start - a) / normal.dot(up);
        let point = start - up * drop;
        let is_inside = |(tail, head): (Vec3, Vec3)| {
            (head - tail).cross(point - tail).dot(normal) >= -1e-3 * head.distance(tail)
        };
        let is_front = normal.dot(up) > 0.0;
        let lowest = if is_front { -SUNK } else { -1e-3 };
        let footing = Footing {
            point,
            normal: if is_front { normal } else { -normal },
            behind: (!is_front).then_some(entity),
        };
        let is_met = (lowest..=reach + 1e-3).contains(&drop)
            && [(a, b), (b, c), (c, a)].into_iter().all(is_inside);
        // At an edge, or where a crate stands on a floor, the one that faces it best wins.
        is_met.then(|| (drop.abs() - 0.01 * normal.dot(up), footing))
    };
    let all = world.iter().flat_map(|faces| faces.triangles.iter().map(|it| (faces.entity, *it)));
    let nearest = all.filter_map(|(entity, corners)| crossing(entity, corners));
    nearest.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, footing)| footing)
}

/// What is left of a polygon within `limit` along `side`.
fn clip(corners: &[Corner], side: Vec2, limit: f32) -> Vec<Corner> {
    let beyond = |corner: &Corner| corner.flat.dot(side) - limit;
    let mut kept = Vec::with_capacity(corners.len() + 1);
    for (tail, head) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let is_in = beyond(tail) < 0.0;
        kept.extend(is_in.then_some(*tail));
        if is_in != (beyond(head) < 0.0) {
            // Going from the inner end rounds alike for both faces of an edge.
            let (inner, outer) = if is_in { (tail, head) } else { (head, tail) };
            let share = beyond(inner) / (beyond(inner) - beyond(outer));
            kept.push(Corner {
                world: inner.world + (outer.world - inner.world) * share,
                flat: inner.flat + (outer.flat - inner.flat) * share,
            });
        }
    }
    kept
}
