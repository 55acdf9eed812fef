//! A set of placed colliders, and casts against it.

use std::sync::{Arc, OnceLock};

use bevy::{
    ecs::entity::EntityIndexMap,
    math::{
        Affine3A,
        bounding::{Aabb3d, BoundingVolume},
    },
    prelude::*,
};
use obvhs::BvhBuildParams;

use crate::{
    collision::{
        Contact, Hit, HitKind, Matter, ParticleCollider, Path, Shape, Source, Sweep,
        bvh::{Bvh, padded},
        clearance,
        frame::Frame,
    },
    track::{FrameSpan, Track, pose_of},
};

/// One collider, where it is.
pub(super) struct Body {
    pub collider: ParticleCollider,
    pub shape: Arc<dyn Shape>,
    pub track: Track,
    /// Its transform in this frame, and at the end of this tick.
    pub target: GlobalTransform,
    placed: Affine3A,
    /// The same at the start of this tick, if that differs.
    previous: Option<Affine3A>,
    frame: Frame,
}

impl Body {
    pub fn new(collider: ParticleCollider, shape: Arc<dyn Shape>, target: GlobalTransform) -> Self {
        let (track, placed) = (Track::new(pose_of(&target)), target.affine());
        let frame = Frame::new(placed.inverse(), None);
        Self { collider, shape, track, target, placed, previous: None, frame }
    }

    /// Returns whether anything has changed.
    fn begin_tick(&mut self, span: &FrameSpan) -> bool {
        self.track.begin_tick(span);
        let mut placed = self.target.affine();
        if self.track.pose != self.track.target {
            placed = Affine3A::from(self.track.pose * self.track.target.inverse()) * placed;
        }
        let previous = Some(std::mem::replace(&mut self.placed, placed)).filter(|&at| at != placed);
        if std::mem::replace(&mut self.previous, previous).is_none() && previous.is_none() {
            return false;
        }
        let earlier = self.swept_from().map(|earlier| earlier.inverse());
        self.frame = Frame::new(placed.inverse(), earlier.filter(Affine3A::is_finite));
        true
    }

    fn swept_from(&self) -> Option<Affine3A> {
        self.previous.filter(|_| !self.track.jumped)
    }

    /// How it has moved what is stuck to it, in this tick.
    pub fn motion(&self) -> Option<Affine3A> {
        Some(self.placed * self.previous?.inverse()).filter(Affine3A::is_finite)
    }

    /// A box that holds it all through this tick.
    fn bounds(&self) -> Option<Aabb3d> {
        let own = self.shape.bounds()?;
        let at = |place: Affine3A| {
            Aabb3d::new(
                place.transform_point3a(own.center()),
                place.matrix3.abs() * own.half_size(),
            )
        };
        let now = at(self.placed);
        Some(padded(self.swept_from().map_or(now, |earlier| at(earlier).merge(&now))))
            .filter(|aabb| (aabb.max - aabb.min).length_squared().is_finite())
    }

    #[inline]
    fn cast(&self, entity: Entity, sweep: &Sweep, path: &Path) -> Option<Contact> {
        let ParticleCollider { matter, surface, layers } = self.collider;
        let (inward, outward, both_sides) = match matter {
            Matter::Solid => (HitKind::Wall, HitKind::Wall, self.shape.is_hollow()),
            Matter::Character => (HitKind::Character, HitKind::Character, false),
            Matter::Water => (HitKind::EnterWater, HitKind::LeaveWater, true),
        };
        if !(sweep.layers.meets(layers) && (sweep.wants(inward) || sweep.wants(outward))) {
            return None;
        }
        let source = Source::Collider(entity);
        let (contact, from_inside) = self.frame.cast(&*self.shape, source, path, both_sides)?;
        let kind = if from_inside { outward } else { inward };
        Some(Contact { hit: Hit { kind, surface, entity: Some(entity), ..contact.hit }, ..contact })
    }
}

#[derive(Default)]
pub(super) struct Group {
    bodies: EntityIndexMap<Body>,
    /// Built by the first cast after a change, so that colliders cost little while nothing collides.
    index: OnceLock<Index>,
}

/// Places in `bodies`.
struct Index {
    endless: Vec<usize>,
    bounded: Vec<(usize, Aabb3d)>,
    bvh: Bvh,
}

impl Group {
    pub fn is_empty(&self) -> bool {
        self.bodies.is_empty()
    }

    pub fn get(&self, entity: Entity) -> Option<&Body> {
        self.bodies.get(&entity)
    }

    /// Lets the body change shape, or move as of the next tick.
    pub fn get_mut(&mut self, entity: Entity) -> Option<&mut Body> {
        let body = self.bodies.get_mut(&entity)?;
        self.index.take();
        Some(body)
    }

    pub fn insert(&mut self, entity: Entity, body: Body) {
        self.bodies.insert(entity, body);
        self.index.take();
    }

    pub fn remove(&mut self, entity: Entity) -> Option<Body> {
        let body = self.bodies.swap_remove(&entity)?;
        self.index.take();
        Some(body)
    }

    pub fn begin_tick(&mut self, span: &FrameSpan) {
        if self.bodies.values_mut().fold(false, |changed, body| body.begin_tick(span) | changed) {
            self.index.take();
        }
    }

    pub fn end_frame(&mut self, span: &FrameSpan) {
        self.bodies.values_mut().for_each(|body| body.track.end_frame(span));
    }

    fn build_index(&self) -> Index {
        let (mut endless, mut bounded) = (Vec::new(), Vec::new());
        // A scale of zero leaves nothing to hit.
        let bodies = self.bodies.values().enumerate();
        for (place, body) in bodies.filter(|(_, body)| body.placed.inverse().is_finite()) {
            match body.bounds() {
                Some(aabb) => bounded.push((place, aabb)),
                None => endless.push(place),
            }
        }
        let bvh = Bvh::new(&mut bounded, |(_, aabb)| *aabb, BvhBuildParams::fastest_build());
        Index { endless, bounded, bvh }
    }

    /// Replaces `first` with any earlier hit.
    #[inline]
    pub fn cast(
        &self,
        sweep: &Sweep,
        path: &Path,
        ignores: &impl Fn(Entity) -> bool,
        first: &mut Option<Contact>,
    ) {
        if self.is_empty() {
            return;
        }
        let index = self.index.get_or_init(|| self.build_index());
        let mut visit = |place: usize| {
            if let Some((&entity, body)) = self.bodies.get_index(place)
                && let Some(contact) = body.cast(entity, sweep, path)
                && first.is_none_or(|first| contact.hit.fraction < first.hit.fraction)
                && !ignores(entity)
            {
                *first = Some(contact);
            }
            first.map_or(1.0, |first| first.hit.fraction)
        };
        index.endless.iter().for_each(|&place| _ = visit(place));
        index
            .bvh
            .cast(path.from, path.to, clearance(path.from), |item| visit(index.bounded[item].0));
    }
}
