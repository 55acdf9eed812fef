//! What the walk needs to know of a camera.

use bevy::prelude::*;

use crate::{
    hull::{Ball, Block, Planes, aabb_of},
    map::Opening,
};

pub(super) const WHOLE_SCREEN: Rect = Rect { min: Vec2::NEG_ONE, max: Vec2::ONE };

/// Added around each rectangle, for temporal jitter: a pixel, at a height of 500.
const MARGIN: f32 = 0.004;

pub(super) struct Lens {
    clip_from_world: Mat4,
    /// Where sight comes from: a point, or a direction if the camera is orthographic.
    pub eye: Vec4,
    /// Holds the near plane, and the eye if that is a point.
    pub near: Block,
    /// Holds those too.
    near_ball: Ball,
}

impl Lens {
    /// `None` if its near plane has no bounds, as a mirror's may not.
    pub fn new(clip_from_view: Mat4, place: &GlobalTransform) -> Option<Self> {
        let (view_from_clip, placed) = (clip_from_view.inverse(), place.affine());
        let corners = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(1.0, 1.0)];
        let corners = corners.map(|corner| view_from_clip * corner.extend(1.0).extend(1.0));
        let clip_from_world = clip_from_view * Mat4::from(placed.inverse());
        if !(corners.iter().all(|at| at.w > 0.0 && at.is_finite()) && clip_from_world.is_finite()) {
            return None;
        }
        let corners = corners.map(|at| Vec3A::from_vec4(at / at.w));
        let (origin, eye) = match clip_from_view.w_axis.w {
            0.0 => (Vec3A::ZERO, placed.translation.extend(1.0)),
            _ => (corners[0].midpoint(corners[3]), placed.matrix3.z_axis.extend(0.0)),
        };
        let reaches = corners.map(|at| placed.transform_vector3a(at - origin).length());
        Some(Self {
            clip_from_world,
            eye,
            near: Block::new(aabb_of(corners.into_iter().chain([origin])), &placed),
            near_ball: Ball(placed.transform_point3a(origin), Vec4::from(reaches).max_element()),
        })
    }

    /// The four sides of what is seen in a rectangle.
    pub fn sides(&self, rect: Rect) -> Planes {
        let (Rect { min, max }, [x, y, w]) =
            (rect.inflate(MARGIN), [0, 1, 3].map(|row| self.clip_from_world.row(row)));
        Planes::new([x - w * min.x, w * max.x - x, y - w * min.y, w * max.y - y])
    }

    /// What is left of a rectangle beyond an opening.
    pub fn through(&self, opening: &Opening, is_reversed: bool, rect: Rect) -> Option<Rect> {
        let Ball(origin, reach) = self.near_ball;
        // The near plane may cut the opening away, while what is beyond still shows.
        if opening.normal.dot(origin - opening.middle).abs() <= reach
            && opening.doorway.touches(&self.near_ball)
        {
            return Some(rect);
        }
        let facing = opening.normal.dot(Vec3A::from_vec4(self.eye) - opening.middle * self.eye.w);
        if (facing > 0.0) == is_reversed {
            return None;
        }
        let shown = self.project(&opening.corners)?;
        let (min, max) = (shown.min.max(rect.min), shown.max.min(rect.max));
        min.cmplt(max).all().then_some(Rect { min, max })
    }

    /// The bounds on the screen of what lies past the near plane, unless all is past the far one.
    fn project(&self, corners: &[Vec3A]) -> Option<Rect> {
        let to_clip = |at: &Vec3A| self.clip_from_world * at.extend(1.0);
        let (mut tail, mut shown, mut is_in_range) = (to_clip(corners.last()?), Rect::EMPTY, false);
        let mut add = |at: Vec4| shown = shown.union_point(at.xy() / at.w);
        for head in corners.iter().map(to_clip) {
            // Depth is reversed: it runs from `w` at the near plane to 0 at the far one.
            let (from, to) = (tail.w - tail.z, head.w - head.z);
            if (from >= 0.0) != (to >= 0.0) {
                add(tail.lerp(head, from / (from - to)));
            }
            if to >= 0.0 {
                add(head);
            }
            (tail, is_in_range) = (head, is_in_range || head.z >= 0.0);
        }
        is_in_range.then_some(shown)
    }
}
