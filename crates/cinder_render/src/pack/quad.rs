//! Quads, of every facing.

use bevy::prelude::*;
use cinder_effect::Facing;
use cinder_sim::components::Cropping;

use super::{Brush, Sink};
use crate::{
    eye::Eye,
    flares::Sight,
    instance::{Instance, ON_TOP, billboard, pack_roll, pack_size},
    material::is_billboard,
    seen::Seen,
};

#[inline(always)]
pub(super) fn pack(
    brush: &Brush,
    mut seen: Seen,
    (sight, cropping): (Option<&Sight>, Option<&Cropping>),
    sink: &mut Sink,
) {
    let (look, eye) = (brush.look, brush.eye);
    let mut flags = 0;
    match (look.flare.as_ref().filter(|flare| !flare.ghosts_only), sight) {
        (Some(_), Some(Sight(Some(opacity)))) => {
            (seen.tint.w, flags) = (seen.tint.w * opacity, ON_TOP)
        }
        // Until its probe has answered, solid things hide it as they do any quad.
        (Some(flare), _) => seen.position += eye.seen_from(seen.position) * flare.margin,
        (None, _) => {}
    }
    let unit = brush.fit(&mut seen);
    let Some((right, up, foreshortening)) = axes(look.facing, &seen, eye) else { return };
    match look.facing {
        Facing::Beam => brush.fade_length(&mut seen, right),
        Facing::Camera | Facing::Heading => brush.fade_face(&mut seen, Seen::front),
        _ => brush.fade_face(&mut seen, |_| right.cross(up)),
    }
    if seen.tint.w <= 0.0 {
        return;
    }

    let rolled = || {
        let turn = if seen.roll == 0.0 { Vec2::X } else { Vec2::from_angle(seen.roll) };
        (right * turn.x + up * turn.y, up * turn.x - right * turn.y)
    };
    let streak = brush.streak(&seen) * foreshortening;
    let size = seen.size + Vec2::X * streak.copysign(seen.size.x);
    let pivot = Vec2::from(look.pivot) - Vec2::X * cropping.map_or(0.0, |it| it.slide);
    let shift = Vec2::from(look.offset) * unit - pivot * seen.size.abs();
    let mut centre = seen.position - right * (streak / 2.0);
    centre.y += look.raise.0 * unit + look.raise.1 * seen.size.y.abs();
    if shift != Vec2::ZERO {
        let (right, up) = rolled();
        centre += right * shift.x + up * shift.y;
    }
    let (middle, centre) = (centre, brush.point(centre));
    if !brush.sees(&seen, centre, size.abs().element_sum() / 2.0) {
        return;
    }
    if let Some(cropping) = cropping {
        let ((right, up), us) =
            (rolled(), [cropping.left, 1.0 - cropping.right].map(|u| u.clamp(0.0, 1.0)));
        let place = |uv: Vec2| middle + right * size.x * (uv.x - 0.5) + up * size.y * (0.5 - uv.y);
        if us[0] < us[1] {
            brush.with_flags(flags).push_corners(&seen, centre, us, place, sink);
        }
        return;
    }
    if is_billboard(look) {
        let form = billboard(eye.to_view(right).xy(), brush.frame_blend(&seen)) | flags;
        let (size, roll) = (pack_size(size * brush.zoom()), pack_roll(seen.roll));
        return brush.push(&seen, centre, Instance { form, size, roll, ..default() }, sink);
    }
    // With no normal, it is lit as if it were round.
    let is_round = matches!(look.facing, Facing::Camera | Facing::Heading);
    let (normal, (right, up)) = (if is_round { Vec3A::ZERO } else { right.cross(up) }, rolled());
    brush.with_flags(flags).push_sheet(&seen, centre, [right * size.x, up * size.y, normal], sink);
}

/// Where the picture's right and top point before it is rolled, and how long a metre of the
/// particle's path is along the first.
#[inline(always)]
fn axes(facing: Facing, seen: &Seen, eye: &Eye) -> Option<(Vec3A, Vec3A, f32)> {
    let own = || seen.axes.unwrap_or_default();
    let (right, up) = match facing {
        Facing::Camera => (eye.right, eye.up),
        Facing::Heading => {
            let (mut way, at) =
                (eye.to_view(seen.heading()), eye.to_view(seen.position - eye.position));
            if eye.is_perspective() {
                way -= at * (way.z / at.z);
            }
            let length = way.xy().length();
            let turn = if length > 1e-3 { way.xy() / length } else { Vec2::X };
            let right = eye.right * turn.x + eye.up * turn.y;
            return Some((right, eye.up * turn.x - eye.right * turn.y, length.min(2.0)));
        }
        Facing::Upright => {
            (Vec3A::Y.cross(eye.way_from(seen.position)).normalize_or(eye.right), Vec3A::Y)
        }
        Facing::Beam => {
            let along = seen.heading();
            (along, eye.way_from(seen.position).cross(along).try_normalize()?)
        }
        Facing::Flat => (Vec3A::X, Vec3A::NEG_Z),
        Facing::Normal => (own() * Vec3A::X, own() * Vec3A::NEG_Z),
        Facing::Fixed { right, up } => {
            (own() * Vec3A::from(right).normalize(), own() * Vec3A::from(up).normalize())
        }
    };
    Some((right, up, 1.0))
}
