//! A set of placed colliders, and casts against it.

use std::sync::OnceLock;

use bevy::{
    ecs::entity::EntityHashMap,
    math::bounding::{Aabb3d, IntersectsVolume},
    prelude::*,
};
use obvhs::BvhBuildParams;

use super::body::Body;
use crate::{
    collision::{
        Aim, Crossing, Path,
        bvh::{Bvh, walk},
        clearance,
        collider::Figure,
        frame::Stretch,
        triangles::MeshCasts,
    },
    track::FrameSpan,
};

/// So few bodies are tried sooner than a tree of them is.
const FEW: usize = 2;

/// Cells in the grid of ways into the still bodies' tree, for each of its boxes.
const CELLS_EACH: usize = 8;

#[derive(Default)]
pub(super) struct Group {
    /// One that is removed leaves a gap, so that the index need not be built again.
    bodies: Vec<Option<Body>>,
    places: EntityHashMap<usize>,
    /// Its index will last, and so is worth more effort.
    is_still: bool,
    /// Built by the first cast after a change, so that colliders cost little while nothing collides.
    index: OnceLock<Index>,
}

struct Index {
    /// Places in `bodies`: first those in the tree, in its order, and then those that every path is
    /// tried against. One body may be in the tree as several boxes.
    members: Vec<(usize, Option<Aabb3d>)>,
    in_tree: usize,
    bvh: Bvh,
}

/// The earliest crossing of one path so far.
pub(super) struct First<'a> {
    pub body: &'a Body,
    pub stretch: Stretch,
    pub crossing: Crossing,
    fraction: f32,
}

impl Group {
    pub fn still() -> Self {
        Self { is_still: true, ..default() }
    }

    pub fn is_empty(&self) -> bool {
        self.places.is_empty()
    }

    pub fn get(&self, entity: Entity) -> Option<&Body> {
        self.bodies[*self.places.get(&entity)?].as_ref()
    }

    /// For giving it a new target, which takes effect in the next tick.
    pub fn get_mut(&mut self, entity: Entity) -> Option<&mut Body> {
        self.bodies[*self.places.get(&entity)?].as_mut()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Body> {
        self.bodies.iter().flatten()
    }

    pub fn insert(&mut self, body: Body) {
        if self.bodies.len() > 2 * self.places.len() {
            self.bodies.retain(Option::is_some);
            self.places = self.iter().map(|body| body.entity).zip(0..).collect();
        }
        self.places.insert(body.entity, self.bodies.len());
        self.bodies.push(Some(body));
        self.index.take();
    }

    pub fn remove(&mut self, entity: Entity) -> Option<Body> {
        self.bodies[self.places.remove(&entity)?].take()
    }

    pub fn begin_tick(&mut self, span: &FrameSpan) {
        if self.bodies.iter_mut().flatten().fold(false, |any, body| body.begin_tick(span) | any) {
            self.index.take();
        }
    }

    pub fn end_frame(&mut self, span: &FrameSpan) {
        self.bodies.iter_mut().flatten().for_each(|body| body.track.end_frame(span));
    }

    fn build_index(&self) -> Index {
        let (mut bounded, mut others) = (Vec::new(), Vec::new());
        for (place, body) in self.bodies.iter().enumerate() {
            let Some(body) = body.as_ref().filter(|body| body.has_size()) else { continue };
            let Some(bounds) = body.bounds() else {
                others.push((place, None));
                continue;
            };
            match self.is_still.then(|| body.sparse_cover(bounds)).flatten() {
                Some(boxes) => bounded.extend(boxes.into_iter().map(|aabb| (place, Some(aabb)))),
                None => bounded.push((place, Some(bounds))),
            }
        }
        if bounded.len() <= FEW {
            others.append(&mut bounded);
        }
        let mut members = Vec::with_capacity(bounded.len() + others.len());
        let boxes = bounded.iter().filter_map(|&(_, aabb)| aabb);
        let bvh = Bvh::new(boxes, 1, BvhBuildParams::fastest_build(), |places| {
            members.push(bounded[places[0]]);
        });
        let bvh = if self.is_still { bvh.with_entries(bounded.len() * CELLS_EACH) } else { bvh };
        members.append(&mut others);
        Index { members, in_tree: bounded.len(), bvh }
    }

    /// The bodies that may touch `region`, some perhaps more than once.
    pub fn near(&self, region: &Aabb3d) -> impl Iterator<Item = &Body> {
        let index = self.index.get_or_init(|| self.build_index());
        let members =
            index.bvh.meeting(region).into_iter().chain(index.in_tree..index.members.len());
        (members.map(|member| &index.members[member]))
            .filter(|(_, bounds)| bounds.is_none_or(|bounds| bounds.intersects(region)))
            .filter_map(|&(place, _)| self.bodies[place].as_ref())
    }

    /// Replaces each path's `first` with any earlier crossing.
    pub fn cast<'a>(
        &'a self,
        casts: &[(Aim, Path)],
        ignores: &impl Fn(&Aim, Entity) -> bool,
        firsts: &mut [Option<First<'a>>],
    ) {
        if self.is_empty() {
            return;
        }
        let index = self.index.get_or_init(|| self.build_index());
        let mut note = |&(cast, body, stretch): &(usize, &'a Body, Stretch), crossing: Crossing| {
            let found = First { body, stretch, crossing, fraction: stretch.at(crossing.fraction) };
            if firsts[cast].as_ref().is_none_or(|first| found.rank() < first.rank())
                && !ignores(&casts[cast].0, body.entity)
            {
                firsts[cast] = Some(found);
            }
        };
        let mut meshes = MeshCasts::new();
        for (cast, member) in index.pairs(casts) {
            if meshes.is_full() {
                meshes.finish(&mut note);
            }
            let ((aim, path), (place, bounds)) =
                (&casts[cast as usize], &index.members[member as usize]);
            let Some(body) = &self.bodies[*place] else { continue };
            let Some((stretch, stride)) = body.stride(aim, path, bounds.as_ref()) else {
                continue;
            };
            let tag = (cast as usize, body, stretch);
            match &body.shape {
                Figure::Mesh(mesh) => meshes.push(mesh, stride, tag),
                Figure::Shape(shape) => {
                    shape.cast(&stride.segment()).into_iter().for_each(|it| note(&tag, it))
                }
            }
        }
        meshes.finish(note);
    }
}

impl Index {
    /// Each path, by number, with each member that it may touch.
    fn pairs(&self, casts: &[(Aim, Path)]) -> Vec<(u32, u32)> {
        let others = self.in_tree as u32..self.members.len() as u32;
        let mut pairs = Vec::with_capacity(2 * casts.len());
        others.for_each(|member| pairs.extend((0..casts.len() as u32).map(|cast| (cast, member))));
        if self.in_tree > 0 {
            let (mut numbers, mut probes) =
                (Vec::with_capacity(casts.len()), Vec::with_capacity(casts.len()));
            for (number, (_, path)) in (0..).zip(casts) {
                if let Some(probe) = self.bvh.probe(path.from, path.to, clearance(path.from)) {
                    numbers.push(number);
                    probes.push(probe);
                }
            }
            walk(&mut probes, |found, _| {
                pairs.extend(found.iter().map(|&(probe, member)| (numbers[probe as usize], member)))
            });
        }
        pairs
    }
}

impl First<'_> {
    /// Crossings come in no set order, so ties are settled by what was crossed.
    fn rank(&self) -> (f32, u64, [f32; 3]) {
        (self.fraction, self.body.serial, self.crossing.normal.to_array())
    }
}
