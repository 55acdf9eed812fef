//! Mesh particles.

use bevy::prelude::*;
use cinder_effect::Facing;

use super::{Brush, Sink};
use crate::seen::Seen;

#[inline(always)]
pub(super) fn pack(brush: &Brush, mut seen: Seen, radius: f32, sink: &mut Sink) {
    brush.fit(&mut seen);
    brush.fade_face(&mut seen, Seen::front);
    let (centre, size) = (brush.point(seen.position), seen.size.abs());
    if seen.tint.w <= 0.0 || !brush.sees(&seen, centre, radius * size.max_element()) {
        return;
    }
    let mut axes = match (seen.axes, brush.look.facing) {
        (Some(axes), _) => axes,
        (None, Facing::Heading) => {
            Quat::from_rotation_arc(Vec3::Y, seen.velocity.normalize_or(Vec3A::Y).into())
        }
        (None, _) => Quat::IDENTITY,
    };
    if seen.roll != 0.0 {
        axes *= Quat::from_rotation_y(seen.roll);
    }
    let Mat3A { x_axis, y_axis, z_axis } = Mat3A::from_quat(axes);
    brush.push_sheet(&seen, centre, [x_axis * size.x, y_axis * size.y, z_axis * size.x], sink);
}
