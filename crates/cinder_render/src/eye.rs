//! What packing needs to know of a camera.

use bevy::{camera::visibility::RenderLayers, prelude::*};
use cinder_effect::View;
use cinder_sim::SlotId;

use crate::layers::SlotLayers;

/// On a perspective camera: draws `FirstPerson` classes in front of the world, and with a field of
/// view of their own. It suits a game that draws the weapon that way with one camera.
#[derive(Component, Clone, Copy, Debug, Reflect)]
#[reflect(Component)]
pub struct FirstPersonView {
    /// The vertical field of view, in radians.
    pub fov: f32,
}

/// A depth, as the GPU counts it, that is well within every view.
const WELL_INSIDE: f32 = 0.1;

/// The active cameras.
#[derive(Resource, Default, Deref)]
pub(crate) struct Eyes(Vec<Eye>);

pub(crate) struct Eye {
    pub camera: Entity,
    pub position: Vec3A,
    pub right: Vec3A,
    pub up: Vec3A,
    pub back: Vec3A,
    pub clip_from_view: Mat4,
    view_from_clip: Mat4,
    /// The four sides of the view, by axis and then by side.
    sides: [Vec4; 4],
    /// Logical pixels in the screen's height.
    pub pixels: f32,
    /// How much larger than the world the first-person view is drawn, if it has one.
    pub first_person_zoom: Option<f32>,
    /// By slot, for the world and for the first person.
    shown: [Vec<bool>; 2],
}

pub(crate) fn follow_cameras(
    cameras: Query<
        (Entity, &Camera, &GlobalTransform, Option<&RenderLayers>, Option<&FirstPersonView>),
        With<Camera3d>,
    >,
    slots: Res<SlotLayers>,
    mut eyes: ResMut<Eyes>,
) {
    eyes.0.clear();
    for (entity, camera, transform, layers, first_person) in &cameras {
        if !camera.is_active {
            continue;
        }
        let layers = layers.unwrap_or_default();
        let in_world: Vec<_> = slots.iter().map(|(own, _)| own.intersects(layers)).collect();
        let in_first_person = (slots.iter().zip(&in_world))
            .map(|((_, own), &same)| own.as_ref().map_or(same, |own| own.intersects(layers)))
            .collect();
        let clip_from_view = camera.clip_from_view();
        let clip_from_world = clip_from_view * Mat4::from(transform.affine().inverse());
        let [x, y, w] = [0, 1, 3].map(|row| clip_from_world.row(row));
        let [a, b, c, d] = [w + x, w - x, w + y, w - y].map(|side| side / side.xyz().length());
        let sides = Mat4::from_cols(a, b, c, d).transpose();
        let zoom =
            |view: &FirstPersonView| ((view.fov / 2.0).tan() * clip_from_view.y_axis.y).recip();
        eyes.0.push(Eye {
            camera: entity,
            position: transform.translation_vec3a(),
            right: transform.right().as_vec3().into(),
            up: transform.up().as_vec3().into(),
            back: transform.back().as_vec3().into(),
            clip_from_view,
            view_from_clip: clip_from_view.inverse(),
            sides: [sides.x_axis, sides.y_axis, sides.z_axis, sides.w_axis],
            pixels: camera.logical_viewport_size().map_or(1.0, |size| size.y),
            first_person_zoom: first_person.filter(|_| clip_from_view.w_axis.w == 0.0).map(zoom),
            shown: [in_world, in_first_person],
        });
    }
}

impl Eye {
    /// By slot.
    pub fn shown(&self, view: View) -> &[bool] {
        &self.shown[usize::from(view == View::FirstPerson)]
    }

    #[inline]
    pub fn shows(&self, slot: SlotId, view: View) -> bool {
        self.shown(view).get(slot.index()) != Some(&false)
    }

    /// Whether any of a ball is between the sides of the view.
    #[inline(always)]
    pub fn sees(&self, centre: Vec3A, radius: f32) -> bool {
        let [x, y, z, w] = self.sides;
        let inside = x * centre.xxxx() + y * centre.yyyy() + z * centre.zzzz() + w;
        inside.cmpge(Vec4::splat(-radius)).all()
    }

    #[inline]
    pub fn is_perspective(&self) -> bool {
        self.clip_from_view.w_axis.w == 0.0
    }

    /// A point's Z in view space: lower is farther.
    #[inline(always)]
    pub fn depth(&self, point: Vec3A) -> f32 {
        self.back.dot(point - self.position)
    }

    /// The Z in view space of the near plane.
    pub fn near(&self) -> f32 {
        self.view_from_clip.project_point3(Vec3::Z).z
    }

    /// A vector of any length from a point toward the camera.
    #[inline]
    pub fn way_from(&self, point: Vec3A) -> Vec3A {
        if self.is_perspective() { self.position - point } else { self.back }
    }

    /// The same as a unit vector.
    #[inline]
    pub fn seen_from(&self, point: Vec3A) -> Vec3A {
        self.way_from(point).normalize_or(self.back)
    }

    /// The metres that the screen's height spans at a depth.
    #[inline]
    pub fn height_at(&self, depth: f32) -> f32 {
        let lens = &self.clip_from_view;
        (2.0 * (lens.z_axis.w * depth + lens.w_axis.w) / lens.y_axis.y).max(0.0)
    }

    /// A vector on the camera's axes.
    #[inline]
    pub fn to_view(&self, vector: Vec3A) -> Vec3A {
        Vec3A::new(self.right.dot(vector), self.up.dot(vector), self.back.dot(vector))
    }

    /// Where a point is on the screen, from -1 to 1, unless it is out of view.
    pub fn to_screen(&self, point: Vec3A) -> Option<Vec2> {
        let clip = self.clip_from_view * self.to_view(point - self.position).extend(1.0);
        let is_inside = clip.xyz().abs().max_element() <= clip.w && clip.z >= 0.0;
        is_inside.then(|| clip.xy() / clip.w)
    }

    /// A point of the world that is at a place on the screen.
    pub fn point_at(&self, screen: Vec2) -> Vec3A {
        let at = self.view_from_clip.project_point3(screen.extend(WELL_INSIDE));
        self.position + self.right * at.x + self.up * at.y + self.back * at.z
    }
}
