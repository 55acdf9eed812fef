//! Bevy's primitives as shapes.

use bevy::{
    math::bounding::{Aabb3d, Bounded3d, BoundingVolume},
    prelude::*,
};

use super::{Crossing, Segment, Shape};

/// Solid below its surface.
impl Shape for InfinitePlane3d {
    fn bounds(&self) -> Option<Aabb3d> {
        None
    }

    fn cast(&self, segment: &Segment) -> Option<Crossing> {
        let normal = *self.normal;
        segment.cross_plane(normal, normal.dot(segment.from), normal.dot(segment.to))
    }

    fn triangles(&self, region: Aabb3d) -> Vec<[Vec3; 3]> {
        let middle = Vec3::from(region.center()).reject_from_normalized(*self.normal);
        let patch =
            Plane3d { normal: self.normal, half_size: Vec2::splat(region.half_size().length()) };
        triangles_of(Mesh::from(patch).translated_by(middle))
    }
}

/// Turned as Bevy's mesh of it is.
impl Shape for Plane3d {
    fn bounds(&self) -> Option<Aabb3d> {
        let turn = Quat::from_rotation_arc(Vec3::Y, *self.normal);
        Some(Cuboid { half_size: self.half_size.extend(0.0).xzy() }.aabb_3d(turn))
    }

    fn cast(&self, segment: &Segment) -> Option<Crossing> {
        let crossing = InfinitePlane3d { normal: self.normal }.cast(segment)?;
        let point = Quat::from_rotation_arc(*self.normal, Vec3::Y) * segment.at(crossing.fraction);
        let reach = self.half_size + segment.slack.min_element() / 2.0;
        point.xz().abs().cmple(reach).all().then_some(crossing)
    }

    fn is_hollow(&self) -> bool {
        true
    }

    fn triangles(&self, _: Aabb3d) -> Vec<[Vec3; 3]> {
        triangles_of(*self)
    }
}

impl Shape for Cuboid {
    fn bounds(&self) -> Option<Aabb3d> {
        Some(Aabb3d::new(Vec3::ZERO, self.half_size.abs()))
    }

    fn cast(&self, segment: &Segment) -> Option<Crossing> {
        let half = self.half_size.abs();
        let (low, high) = (segment.from.min(segment.to), segment.from.max(segment.to));
        let core = half - 2.0 * segment.slack;
        if (low.cmpgt(half) | high.cmplt(-half)).any()
            || (low.cmpgt(-core) & high.cmplt(core)).all()
        {
            return None;
        }
        let on_face = |normal: Vec3| {
            let height = |point: Vec3| normal.dot(point) - normal.abs().dot(half);
            let crossing = segment.cross_plane(normal, height(segment.from), height(segment.to))?;
            let point = segment.at(crossing.fraction).reject_from_normalized(normal);
            point.abs().cmple(half + segment.slack / 2.0).all().then_some(crossing)
        };
        let faces = Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
        faces.filter_map(on_face).min_by(|a, b| a.fraction.total_cmp(&b.fraction))
    }

    fn triangles(&self, _: Aabb3d) -> Vec<[Vec3; 3]> {
        triangles_of(Cuboid { half_size: self.half_size.abs() })
    }
}

impl Shape for Sphere {
    fn bounds(&self) -> Option<Aabb3d> {
        Some(Aabb3d::new(Vec3::ZERO, Vec3::splat(self.radius.abs())))
    }

    fn cast(&self, segment: &Segment) -> Option<Crossing> {
        Capsule3d { radius: self.radius, half_length: 0.0 }.cast(segment)
    }

    fn triangles(&self, _: Aabb3d) -> Vec<[Vec3; 3]> {
        triangles_of(Sphere::new(self.radius.abs()))
    }
}

impl Shape for Capsule3d {
    fn bounds(&self) -> Option<Aabb3d> {
        Some(Aabb3d::new(Vec3::ZERO, Vec3::Y * self.half_length.abs() + self.radius.abs()))
    }

    fn cast(&self, segment: &Segment) -> Option<Crossing> {
        let (half, slack) = (self.half_length.abs(), segment.slack.min_element());
        let outward = |point: Vec3| point - Vec3::Y * point.y.max(-half).min(half);
        let (from, way) = (segment.from, segment.to - segment.from);
        // As with a plane, the skin is twice the slack thick.
        let distance = outward(from).length();
        let from_inside = distance < self.radius - slack;
        if from_inside && !segment.both_sides {
            return None;
        }
        let radius = if from_inside { self.radius - 2.0 * slack } else { self.radius };
        // Most steps are far shorter than the way to the skin.
        if (distance - radius).powi(2) > way.length_squared() && (distance > radius) != from_inside
        {
            return None;
        }
        let fraction = match (capsule_span(from, way, radius, half), from_inside) {
            (Some((enters, leaves)), false) if leaves > 0.0 => enters.max(0.0),
            (_, false) => return None,
            (span, true) => span.map_or(0.0, |(_, leaves)| leaves.max(0.0)),
        };
        let normal = outward(segment.at(fraction));
        let crosses = if from_inside { way != Vec3::ZERO } else { normal.dot(way) < 0.0 };
        (crosses && fraction < 1.0).then_some(Crossing { fraction, normal, from_inside })
    }

    fn triangles(&self, _: Aabb3d) -> Vec<[Vec3; 3]> {
        triangles_of(Capsule3d { radius: self.radius.abs(), half_length: self.half_length.abs() })
    }
}

fn triangles_of(mesh: impl Into<Mesh>) -> Vec<[Vec3; 3]> {
    mesh.into().triangles().into_iter().flatten().map(|triangle| triangle.vertices).collect()
}

/// The stretch of the line `from + t * way` that is within `radius` of the origin.
fn ball_span(from: Vec3, way: Vec3, radius: f32) -> Option<(f32, f32)> {
    // Going by the nearest point stays exact for a long segment, as the quadratic does not.
    let nearest = -from.dot(way) / way.length_squared();
    let reach = (radius * radius - (from + way * nearest).length_squared()) / way.length_squared();
    (reach >= 0.0).then(|| (nearest - reach.sqrt(), nearest + reach.sqrt()))
}

fn capsule_span(from: Vec3, way: Vec3, radius: f32, half: f32) -> Option<(f32, f32)> {
    if half == 0.0 {
        return ball_span(from, way, radius);
    }
    let side = ball_span(from.with_y(0.0), way.with_y(0.0), radius).and_then(|(enters, leaves)| {
        let (a, b) = ((-half - from.y) / way.y, (half - from.y) / way.y);
        Some((enters.max(a.min(b)), leaves.min(a.max(b))))
            .filter(|(enters, leaves)| enters <= leaves)
    });
    let caps = [half, -half].map(|end| ball_span(from - Vec3::Y * end, way, radius));
    caps.into_iter().chain([side]).flatten().reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}
