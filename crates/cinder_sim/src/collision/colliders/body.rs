//! One collider, where it is in this tick.

use bevy::{
    math::{
        Affine3A,
        bounding::{Aabb3d, BoundingVolume},
    },
    prelude::*,
};

use crate::{
    collision::{
        Aim, Contact, Crossing, Hit, HitKind, Matter, ParticleCollider, Path, Source, ball,
        boxes::{carried, padded},
        clearance,
        collider::Figure,
        frame::{Frame, Stretch, Stride},
    },
    track::{FrameSpan, Track, pose_of},
};

/// A mesh is sparse if a few boxes hold it in less than this share of the volume of one.
const SPARSE: f32 = 0.1;

pub(in crate::collision) struct Body {
    pub entity: Entity,
    /// Counts up as colliders are added.
    pub serial: u64,
    pub collider: ParticleCollider,
    pub shape: Figure,
    pub track: Track,
    /// Its transform in this frame, and at the end of this tick.
    pub target: GlobalTransform,
    pub placed: Affine3A,
    /// The same at the start of this tick, if that differs.
    previous: Option<Affine3A>,
    frame: Frame,
    /// Ticks since it last moved or changed.
    pub rested: u32,
}

impl Body {
    pub fn new(
        (entity, serial): (Entity, u64),
        collider: ParticleCollider,
        shape: Figure,
        target: GlobalTransform,
    ) -> Self {
        let (track, placed) = (Track::new(pose_of(&target)), target.affine());
        let frame = Frame::new(placed.inverse(), None);
        Self {
            entity,
            serial,
            collider,
            shape,
            track,
            target,
            placed,
            previous: None,
            frame,
            rested: 0,
        }
    }

    /// Returns whether anything has changed.
    pub fn begin_tick(&mut self, span: &FrameSpan) -> bool {
        self.track.begin_tick(span);
        let mut placed = self.target.affine();
        if self.track.pose != self.track.target {
            placed = Affine3A::from(self.track.pose * self.track.target.inverse()) * placed;
        }
        let previous = Some(std::mem::replace(&mut self.placed, placed)).filter(|&at| at != placed);
        if std::mem::replace(&mut self.previous, previous).is_none() && previous.is_none() {
            self.rested = self.rested.saturating_add(1);
            return false;
        }
        let earlier = self.swept_from().map(|earlier| earlier.inverse());
        self.frame = Frame::new(placed.inverse(), earlier.filter(Affine3A::is_finite));
        self.rested = 0;
        true
    }

    fn swept_from(&self) -> Option<Affine3A> {
        self.previous.filter(|_| !self.track.jumped)
    }

    /// How it has moved what is stuck to it, in this tick.
    pub fn motion(&self) -> Option<Affine3A> {
        Some(self.placed * self.previous?.inverse()).filter(Affine3A::is_finite)
    }

    /// A scale of zero, or a mesh without triangles, leaves nothing to hit.
    pub fn has_size(&self) -> bool {
        self.placed.inverse().is_finite() && !self.shape.is_empty()
    }

    /// A box that holds it all through this tick.
    pub fn bounds(&self) -> Option<Aabb3d> {
        let own = self.shape.bounds()?;
        let at = |place| carried(own, place);
        let now = at(self.placed);
        Some(padded(self.swept_from().map_or(now, |earlier| at(earlier).merge(&now))))
            .filter(|aabb| (aabb.max - aabb.min).length_squared().is_finite())
    }

    /// For a mesh at rest that fills little of its `bounds`, such as the walls around a level: a few
    /// boxes that hold it, so that what flies between them never tries it.
    pub fn sparse_cover(&self, bounds: Aabb3d) -> Option<Vec<Aabb3d>> {
        let (Figure::Mesh(mesh), None) = (&self.shape, self.previous) else { return None };
        let mut boxes = mesh.cover();
        boxes.iter_mut().for_each(|own| *own = padded(carried(*own, self.placed)));
        let volume = |aabb: &Aabb3d| (aabb.max - aabb.min).element_product();
        (boxes.iter().map(volume).sum::<f32>() < volume(&bounds) * SPARSE).then_some(boxes)
    }

    /// What a hit is, on the way in and on the way out.
    fn kinds(&self) -> [HitKind; 2] {
        match self.collider.matter {
            Matter::Solid => [HitKind::Wall; 2],
            Matter::Character => [HitKind::Character; 2],
            Matter::Water => [HitKind::EnterWater, HitKind::LeaveWater],
        }
    }

    #[inline(always)]
    fn has_two_sides(&self) -> bool {
        match self.collider.matter {
            Matter::Solid => self.shape.is_hollow(),
            Matter::Character => false,
            Matter::Water => true,
        }
    }

    /// The part of a path that could hit it, and that part on its axes.
    #[inline(always)]
    pub fn stride(
        &self,
        aim: &Aim,
        path: &Path,
        bounds: Option<&Aabb3d>,
    ) -> Option<(Stretch, Stride)> {
        let is_wanted = self.kinds().into_iter().any(|kind| aim.kinds[kind as usize]);
        if !(is_wanted && aim.layers.meets(self.collider.layers)) || self.meets_ball(aim) {
            return None;
        }
        let mut stretch = path.left_for(Source::Collider(self.entity))?;
        // Seen from something that turns, a long path is a curve. A short piece of it is not.
        if let Some(bounds) = bounds.filter(|_| self.previous.is_some()) {
            let (margin, way) = (4.0 * clearance(path.from), path.to - path.from);
            let pace = way.recip().clamp(Vec3A::splat(-1e25), Vec3A::splat(1e25));
            let (a, b) = (
                (bounds.min - margin - path.from) * pace,
                (bounds.max + margin - path.from) * pace,
            );
            stretch =
                Stretch(stretch.0.max(a.min(b).max_element()), a.max(b).min_element().min(1.0));
        }
        (stretch.0 < stretch.1)
            .then(|| (stretch, self.frame.stride(path, stretch, self.has_two_sides())))
    }

    #[inline(always)]
    fn meets_ball(&self, aim: &Aim) -> bool {
        aim.is_ball() && self.collider.matter == Matter::Character && self.shape.bounds().is_some()
    }

    /// For the paths that [`Body::stride`] leaves out because they have a radius.
    pub fn sweep_ball(&self, aim: &Aim, path: &Path) -> Option<Contact> {
        // A ball that has gone in is not clear of it again until a later step.
        let stretch = path.left_for(Source::Collider(self.entity)).filter(|left| left.0 == 0.0)?;
        if !(self.meets_ball(aim) && aim.layers.meets(self.collider.layers)) {
            return None;
        }
        let stride = self.frame.stride(path, stretch, false);
        let crossing = ball::sweep(&self.shape, stride, self.frame.length(aim.radius))?;
        let contact = self.contact(path, stretch, crossing)?;
        Some(Contact { point: contact.lifted(-aim.radius), ..contact })
    }

    pub fn hit(&self, from_inside: bool) -> Hit {
        let ParticleCollider { surface, breakable, bloodless, .. } = self.collider;
        let kind = self.kinds()[usize::from(from_inside)];
        Hit { kind, surface, breakable, bloodless, entity: Some(self.entity), ..default() }
    }

    pub fn contact(&self, path: &Path, stretch: Stretch, crossing: Crossing) -> Option<Contact> {
        let hit = self.hit(crossing.from_inside);
        self.frame.contact(path, stretch, crossing, hit, Source::Collider(self.entity))
    }
}
