//! Cuts a decal's triangles from the world's.
//!
//! Each face is unfolded into the decal's plane, about the line where the two meet. So a picture
//! goes round an edge as a sticker does, and is not smeared.

use bevy::{
    math::{Affine3A, bounding::Aabb3d},
    prelude::*,
};
use cinder_sim::{ParticleClass, collision::WorldFaces};

use super::anchor::Anchor;
use crate::seen::Seen;

/// The most faces under one decal. Those nearest to its middle are kept.
const MAX_FACES: usize = 8192;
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

    /// One that has grown or turned may well go on, and so is given room.
    pub fn grown_to(self, seen: &Seen) -> Self {
        if self.holds(seen) {
            self
        } else {
            Self { half: Vec2::splat(seen.size.length() * 0.75), roll: None }
        }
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
    anchor: &Anchor,
    extent: Extent,
    world: &mut WorldFaces,
) -> Vec<Piece> {
    let (Some(decal), Some((middle, axes))) =
        (class.look().and_then(|look| look.decal), anchor.pose(world))
    else {
        return Vec::new();
    };
    let (wrap, radius) = (decal.wrap.to_radians() + 1e-3, extent.half.length());
    let sides =
        [Vec2::X, Vec2::Y].map(|side| Vec2::from_angle(extent.roll.unwrap_or(0.0)).rotate(side));

    let mut pieces = Vec::new();
    for faces in world.within(Aabb3d::new(middle, Vec3::splat(radius)), class.hits_layers()) {
        let is_flipped = anchor.is_behind && anchor.entity == faces.entity;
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

pub(super) fn normal_of([a, b, c]: [Vec3; 3]) -> Option<Vec3> {
    (b - a).cross(c - a).try_normalize()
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
