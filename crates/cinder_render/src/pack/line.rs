//! Lines, which are as thick on the screen at both ends.

use bevy::prelude::*;

use super::{Brush, Sink};
use crate::seen::Seen;

/// Four corners of two texels.
pub(super) const TEXELS: usize = 8;

#[inline(always)]
pub(super) fn pack(brush: &Brush, mut seen: Seen, pixels: f32, sink: &mut Sink) {
    let (eye, along) = (brush.eye, seen.heading());
    brush.fit(&mut seen);
    brush.fade_length(&mut seen, along);
    let ends = [seen.position - along * brush.streak(&seen), seen.position + along * seen.size.x];
    let centre = brush.point(ends[0].midpoint(ends[1]));
    if seen.tint.w <= 0.0 || !brush.sees(centre, ends[0].distance(ends[1]) / 2.0) {
        return;
    }
    // Across the line as it lies on the screen.
    let normal = eye.way_from(seen.position).cross(along);
    let Some(across) = normal.reject_from_normalized(eye.back).try_normalize() else { return };
    // Behind the camera the thickness is negative, which keeps it even in front.
    let lens = eye.clip_from_view;
    let per_pixel =
        |end| (lens.z_axis.w * eye.depth(end) + lens.w_axis.w) / (lens.y_axis.y * eye.pixels);
    let mut first = None;
    for v in [0.0, 1.0] {
        for (u, end) in [0.0, 1.0].into_iter().zip(ends) {
            let side = across * (per_pixel(end) * pixels * (1.0 - 2.0 * v) / brush.zoom());
            first = first.or(Some(sink.add_extras(brush.corner(
                &seen,
                end + side,
                vec2(u, v),
                seen.tint,
            ))));
        }
    }
    brush.push_patch(&seen, centre, (first.unwrap_or(0), TEXELS / 2), sink);
}
