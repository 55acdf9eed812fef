//! The reflections of a lens flare.

use bevy::prelude::*;
use cinder_effect::{Ghost, View};

use super::{Brush, Sink};
use crate::{
    flares::Sight,
    instance::{Instance, ON_TOP, billboard, pack_size},
    seen::Seen,
};

pub(super) fn pack(brush: &Brush, mut seen: Seen, sight: Sight, ghost: &Ghost, sink: &mut Sink) {
    let eye = brush.eye;
    let position = if brush.look.view == View::Screen {
        eye.point_at(Vec2::ZERO)
    } else {
        brush.point(seen.position)
    };
    let (Sight(Some(opacity)), Some(source)) = (sight, eye.to_screen(position)) else {
        return;
    };
    let place = source * (1.0 - ghost.place);
    let central = (1.0 - place.length_squared() / 2.0).max(0.0).powi(3);
    seen.tint = Vec4::from(ghost.color.0) * Vec3::ONE.extend(seen.tint.w * opacity * central);
    if seen.tint.w <= 0.0 {
        return;
    }
    let centre = eye.point_at(place);
    let share = if ghost.size_in_pixels { ghost.size / eye.pixels } else { ghost.size };
    let size = pack_size(Vec2::splat(share * eye.height_at(eye.depth(centre))));
    let own = Instance { form: billboard(Vec2::X, 0.0) | ON_TOP, size, ..default() };
    brush.push(&seen, centre, own, sink);
}
