//! Sweeps a ball against a shape that can only be asked where a segment crosses it.

use bevy::{
    math::bounding::{Aabb3d, BoundingVolume},
    prelude::*,
};

use super::{Crossing, collider::Figure, frame::Stride, triangles::MeshCasts};

const ROUNDS: usize = 16;

/// Where a ball that starts clear of a figure first touches it, all on the figure's axes.
///
/// The gap is measured toward the core of the figure's box, which is exact for a sphere or a capsule.
pub(super) fn sweep(figure: &Figure, stride: Stride, radius: f32) -> Option<Crossing> {
    let bounds = figure.bounds()?;
    let thickness = bounds.half_size().min_element();
    let core = Aabb3d::new(bounds.center(), bounds.half_size() - thickness);
    let way = stride.to - stride.from;
    let at = |fraction: f32| stride.from + way * fraction;
    let touch = |fraction: f32| {
        let from = at(fraction);
        let inward = core.closest_point(from) - from;
        let reach = inward.length() + thickness + radius;
        let inward = inward.normalize_or(way.normalize_or_zero());
        match cast(figure, stride.between(from, from + inward * reach)) {
            Some(crossing) => (crossing.fraction * reach <= radius).then_some(crossing.normal),
            None => (bounds.closest_point(from) == from).then_some(Vec3::from(-inward)),
        }
    };
    let nearest = (0..ROUNDS).fold(0.5, |fraction, _| {
        let along = (core.closest_point(at(fraction)) - stride.from).dot(way);
        (along / way.length_squared().max(f32::MIN_POSITIVE)).clamp(0.0, 1.0)
    });
    let normal = touch(nearest).filter(|_| touch(0.0).is_none())?;
    let (mut clear, mut first) = (0.0, Crossing { fraction: nearest, normal, from_inside: false });
    for _ in 0..ROUNDS {
        let fraction = f32::midpoint(clear, first.fraction);
        match touch(fraction) {
            Some(normal) => first = Crossing { fraction, normal, ..first },
            None => clear = fraction,
        }
    }
    Some(first)
}

fn cast(figure: &Figure, stride: Stride) -> Option<Crossing> {
    match figure {
        Figure::Shape(shape) => shape.cast(&stride.segment()),
        Figure::Mesh(mesh) => {
            let (mut casts, mut crossings) = (MeshCasts::new(), Vec::new());
            casts.push(mesh, stride, ());
            casts.finish(|(), crossing| crossings.push(crossing));
            crossings.into_iter().min_by(|a, b| a.fraction.total_cmp(&b.fraction))
        }
    }
}
