//! What a class says about hits, and the colliders that it places around its player.

use bevy::{math::Affine3A, prelude::*};
use cinder_effect::{Class, Collider, Layers, Solid};

use super::{Contact, Hit, HitKind, Path, Shape, Source, frame::Frame};
use crate::{
    Slots,
    action::ActionList,
    storage::Batch,
    value::{Compiler, Value},
};

pub(crate) struct Collision {
    /// By [`HitKind`]: whether the class looks for it.
    pub kinds: [bool; 4],
    pub layers: Layers,
    pub hits_shooter: bool,
    pub radius: f32,
    pub reports: bool,
    /// It needs to know whether it is under water.
    pub tracks_water: bool,
    pub own: Vec<OwnCollider>,
}

impl Collision {
    pub fn compile(class: &Class, compiler: &mut Compiler) -> Self {
        let own = class.colliders.iter().map(|own| OwnCollider::compile(own, compiler)).collect();
        let tracks_water = compiler.reads.water;
        let is_water = |kind| matches!(kind, HitKind::EnterWater | HitKind::LeaveWater);
        Self {
            kinds: HitKind::ALL.map(|kind| {
                class.on.contains_key(&kind.event()) || (tracks_water && is_water(kind))
            }),
            layers: class.hits_layers,
            hits_shooter: class.hits_shooter,
            radius: class.hit_radius,
            reports: class.reports_hits(),
            tracks_water,
            own,
        }
    }

    pub fn looks_for_hits(&self) -> bool {
        self.kinds.contains(&true)
    }
}

/// Where a shape is on its origin.
pub(crate) struct Mount(Isometry3d);

impl Mount {
    pub fn new(position: Vec3, axis: Vec3, twist: f32) -> Self {
        let turn = Quat::from_rotation_arc(Vec3::Y, axis.normalize());
        Self(Isometry3d::new(position, turn * Quat::from_rotation_y(twist.to_radians())).inverse())
    }

    /// From the world to the shape, for an origin with this pose and scale.
    #[inline]
    pub fn to_local(&self, pose: Isometry3d, scale: f32) -> Affine3A {
        let turn = Mat3A::from_quat(self.0.rotation * pose.rotation.inverse()) / scale;
        Affine3A { matrix3: turn, translation: self.0.translation - turn * pose.translation }
    }
}

/// A compiled [`Collider`].
pub(crate) struct OwnCollider {
    shape: Box<dyn Shape>,
    mount: Mount,
    pub active: Option<Value>,
    pub actions: ActionList,
}

impl OwnCollider {
    fn compile(collider: &Collider, compiler: &mut Compiler) -> Self {
        Self {
            shape: match collider.shape {
                Solid::Plane => Box::new(InfinitePlane3d::default()),
                Solid::Rectangle(x, z) => Box::new(Plane3d::new(Vec3::Y, Vec2::new(x, z) / 2.0)),
                Solid::Sphere(radius) => Box::new(Sphere::new(radius)),
                Solid::Box(x, y, z) => Box::new(Cuboid::new(x, y, z)),
            },
            mount: Mount::new(collider.position, collider.axis, collider.twist),
            active: compiler.switch(&collider.active),
            actions: ActionList::compile(&collider.actions, compiler),
        }
    }

    /// Where it is, for particles that share the origin of this one.
    #[inline(always)]
    pub fn frame(&self, batch: &Batch, row: usize, slots: &Slots) -> Frame {
        let slot = &slots[batch.particles[row].slot];
        let track = &slot.track;
        let place = |pose, scale| self.mount.to_local(batch.origin_given(row, pose, scale), scale);
        // An attached particle has already moved with it.
        let sweeps = (track.pose, slot.scale) != (track.previous, slot.previous_scale)
            && !track.jumped
            && !batch.particles[row].is_attached();
        let earlier = sweeps.then(|| place(track.previous, slot.previous_scale));
        Frame::even(place(track.pose, slot.scale), earlier, slot.scale)
    }

    /// `index` is its place in its class.
    #[inline(always)]
    pub fn cast(&self, index: usize, frame: &Frame, path: &Path) -> Option<Contact> {
        let stretch = path.left_for(Source::Own(index))?;
        let crossing = self.shape.cast(&frame.stride(path, stretch, true).segment())?;
        frame.contact(path, stretch, crossing, Hit::default(), Source::Own(index))
    }
}
