//! Lays a cross-section along each band, and joins it into patches that are sorted one by one.

use bevy::prelude::*;
use cinder_effect::{Edge, Look, Repeat, Ribbon, RibbonAxes};

use super::{Brush, Sink};
use crate::{
    ribbons::{Band, Skein},
    seen::Seen,
};

/// Every edge in order, with the first again if it is closed.
fn edges(ribbon: &Ribbon) -> Vec<Edge> {
    match ribbon.edges.first() {
        Some(&first) => {
            ribbon.edges.iter().copied().chain(ribbon.closed.then_some(first)).collect()
        }
        None => [-0.5, 0.5].map(|x| Edge { at: Vec3::X * x, ..default() }).into(),
    }
}

pub(super) fn room(look: &Look, skein: &Skein) -> (usize, usize) {
    let edges = look.ribbon.as_ref().map_or(1, |ribbon| edges(ribbon).len());
    let points = skein.points.len();
    (points * (edges - 1), points * edges * 2)
}

pub(super) fn pack(brush: &Brush, skein: &Skein, sink: &mut Sink) {
    let Some(ribbon) = &brush.look.ribbon else { return };
    let edges = edges(ribbon);
    let reach = (edges.iter().flat_map(|edge| edge.end_at.into_iter().chain([edge.at])))
        .fold(0.0, |most, at| at.length().max(most));
    for band in skein.bands().filter(|band| brush.eye.shows(band.slot(), brush.look.view)) {
        let (mut across, mut earlier) = (Vec3A::ZERO, None::<(Seen, u32)>);
        for (nth, mut seen) in band.points.iter().copied().enumerate() {
            let neighbour =
                |nth: usize| band.points.get(nth).map_or(seen.position, |it| it.position);
            let way = neighbour(nth.wrapping_sub(1)) - neighbour(nth + 1);
            brush.fit(&mut seen);
            brush.fade_length(&mut seen, way.normalize_or_zero());
            let axes = axes(ribbon.axes, brush, &seen, way, &mut across) * seen.size.x;
            let first =
                add_section(brush, &seen, &edges, axes, place_along(ribbon, &band, nth), sink);

            let Some((older, first_corner)) = earlier.replace((seen, first)) else { continue };
            let centre = brush.point(seen.position.midpoint(older.position));
            let width = seen.size.x.abs().max(older.size.x.abs());
            let radius = seen.position.distance(older.position) / 2.0 + reach * width;
            if seen.tint.w.max(older.tint.w) > 0.0 && brush.sees(&seen, centre, radius) {
                for (first, [a, b]) in (first_corner..).step_by(2).zip(edges.array_windows()) {
                    let middle = centre + axes * Vec3A::from(a.at.midpoint(b.at));
                    brush.push_patch(&seen, middle, (first, 2 * edges.len()), sink);
                }
            }
        }
    }
}

/// `across` is the X of the point before.
#[inline(always)]
fn axes(kind: RibbonAxes, brush: &Brush, seen: &Seen, way: Vec3A, across: &mut Vec3A) -> Mat3A {
    let eye = brush.eye;
    match kind {
        RibbonAxes::Camera => Mat3A::from_cols(eye.right, eye.up, eye.back),
        RibbonAxes::Particle => Mat3A::from_quat(seen.axes.unwrap_or_default()),
        RibbonAxes::Path => {
            let (along, side) = (way.normalize_or_zero(), way.cross(eye.way_from(seen.position)));
            // Where the path turns back on the screen, the band would cross itself.
            *across = (if side.dot(*across) < 0.0 { -side } else { side }).normalize_or(*across);
            Mat3A::from_cols(*across, along, across.cross(along))
        }
    }
}

/// Returns the place of its first corner among the extras.
#[inline(always)]
fn add_section(
    brush: &Brush,
    seen: &Seen,
    edges: &[Edge],
    axes: Mat3A,
    v: f32,
    sink: &mut Sink,
) -> u32 {
    let life = seen.life();
    let firsts = edges.iter().enumerate().map(|(nth, edge)| {
        let at = edge.end_at.map_or(edge.at, |end| edge.at.lerp(end, life));
        let color = Vec4::from(edge.color.0);
        let color = edge.end_color.map_or(color, |end| color.lerp(end.0.into(), life));
        let uv = vec2(nth as f32 / (edges.len() - 1) as f32, v);
        sink.add_extras(brush.corner(
            seen,
            seen.position + axes * Vec3A::from(at),
            uv,
            seen.tint * color,
        ))
    });
    firsts.min().unwrap_or(0)
}

/// How far down the picture a point is.
#[inline(always)]
fn place_along(ribbon: &Ribbon, band: &Band, nth: usize) -> f32 {
    let (points, last) = (band.points, band.points.len() - 1);
    match ribbon.repeat {
        Repeat::Every(firings) => {
            (f64::from(band.first_firing) % f64::from(firings) + nth as f64) as f32 / firings
        }
        // Going by age keeps the picture from jumping at each birth.
        Repeat::Once if points[0].age > points[last].age => {
            (points[0].age - points[nth].age) / (points[0].age - points[last].age)
        }
        Repeat::Once => nth as f32 / last as f32,
    }
}
