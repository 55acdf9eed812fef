//! Lines, which are as thick on the screen at both ends.

use bevy::prelude::*;

use super::{Brush, Sink};
use crate::seen::Seen;

#[inline(always)]
pub(super) fn pack(brush: &Brush, mut seen: Seen, pixels: f32, sink: &mut Sink) {
    let (eye, along) = (brush.eye, seen.heading());
    brush.fit(&mut seen);
    brush.fade_length(&mut seen, along);
    let ends = [seen.position - along * brush.streak(&seen), seen.position + along * seen.size.x];
    let centre = brush.point(ends[0].midpoint(ends[1]));
    let thickness = pixels * eye.height_at(eye.depth(centre)) / eye.pixels;
    if seen.tint.w <= 0.0 || !brush.sees(&seen, centre, ends[0].distance(ends[1]) / 2.0 + thickness)
    {
        return;
    }
    // Across the line as it lies on the screen.
    let normal = eye.way_from(seen.position).cross(along);
    let Some(across) = normal.reject_from_normalized(eye.back).try_normalize() else { return };
    // Behind the camera the thickness is negative, which keeps it even in front.
    let lens = eye.clip_from_view;
    let per_pixel =
        |end| (lens.z_axis.w * eye.depth(end) + lens.w_axis.w) / (lens.y_axis.y * eye.pixels);
    let place = |uv: Vec2| {
        let end = ends[uv.x as usize];
        end + across * (per_pixel(end) * pixels * (1.0 - 2.0 * uv.y) / brush.zoom())
    };
    brush.push_corners(&seen, centre, [0.0, 1.0], place, sink);
}
