//! Random points on the body of a host's owner.

use bevy::{
    math::{Affine3A, bounding::BoundingVolume},
    prelude::*,
};
use cinder_effect::BodyPart;

use super::{Birth, mesh::pick};
use crate::{
    random::{derive, uniform},
    run::Run,
};

/// A point on a body, in the world.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub point: Vec3,
    pub outward: Vec3,
    pub part: Entity,
}

/// A face or a bone of a part's box: its centre, and the half sides of the box. The first of those
/// leads to the face, or lies along the bone.
struct Piece {
    part: Entity,
    centre: Vec3,
    halves: [Vec3; 3],
}

/// One for each birth whose host has an owner with a body.
pub(super) fn spots(on: BodyPart, salt: u32, births: &[Birth], run: &Run) -> Vec<Option<Spot>> {
    let (mut weighed, mut pieces, mut running) = (None, Vec::new(), Vec::new());
    let spot = |birth: &Birth| {
        let host = &run.batch.particles[birth.host];
        run.context.slots.owner(host)?;
        if weighed.replace(host.slot) != Some(host.slot) {
            let parts = run.context.slots[host.slot].body.iter();
            let boxes =
                parts.filter_map(|&it| Some((it, run.context.obstacles.colliders.box_of(it)?)));
            pieces.clear();
            for (part, (placed, own)) in boxes {
                let unit = Affine3A::from_scale_rotation_translation(
                    own.half_size().into(),
                    Quat::IDENTITY,
                    own.center().into(),
                );
                cut(on, part, placed * unit, &mut pieces);
            }
            running.clear();
            running.extend(pieces.iter().scan(0.0, |sum, piece| {
                *sum += f64::from(piece.weight(on));
                Some(*sum)
            }));
        }
        let seed = birth.seed ^ salt;
        let draws = [1, 2].map(|nth| uniform(derive(seed, nth), 0) * 2.0 - 1.0);
        (*running.last()? > 0.0).then(|| pieces[pick(&running, derive(seed, 0))].spot(on, draws))
    };
    births.iter().map(spot).collect()
}

/// `placed` carries a box from -1 to 1 into the world.
fn cut(on: BodyPart, part: Entity, placed: Affine3A, pieces: &mut Vec<Piece>) {
    let (Mat3 { x_axis: x, y_axis: y, z_axis: z }, centre) =
        (placed.matrix3.into(), placed.translation.into());
    let turns = [[x, y, z], [y, z, x], [z, x, y]].into_iter();
    let piece = |halves| Piece { part, centre, halves };
    match on {
        BodyPart::Surface => {
            pieces.extend(turns.flat_map(|[a, b, c]| [[a, b, c], [-a, b, c]]).map(piece))
        }
        BodyPart::Bones => {
            pieces.extend(turns.max_by(|a, b| a[0].length().total_cmp(&b[0].length())).map(piece))
        }
    }
}

impl Piece {
    fn weight(&self, on: BodyPart) -> f32 {
        let [first, second, third] = self.halves;
        if on == BodyPart::Surface { second.cross(third) } else { first }.length()
    }

    /// Each draw is from -1 to 1.
    fn spot(&self, on: BodyPart, [u, v]: [f32; 2]) -> Spot {
        let [first, second, third] = self.halves;
        let along = first.normalize_or(Vec3::Y);
        let (offset, outward) = match on {
            BodyPart::Surface => (first + second * u + third * v, along),
            BodyPart::Bones => {
                let turn = Quat::from_axis_angle(along, v * std::f32::consts::PI);
                (first * u, turn * along.any_orthonormal_vector())
            }
        };
        Spot { point: self.centre + offset, outward, part: self.part }
    }
}
