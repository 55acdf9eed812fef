//! All rooms and portals, where they are in the world.
//!
//! A *region* is a room, by its index, or the outside, which comes after them.

mod follow;
mod join;
mod placed;
mod tree;

use bevy::{ecs::entity::EntityIndexMap, prelude::*};
use smallvec::SmallVec;

pub(crate) use follow::place_rooms;
pub(crate) use placed::Opening;

use crate::hull::{Ball, Body, Hull};
use placed::{PlacedPortal, PlacedRoom};
use tree::Tree;

#[derive(Default)]
pub(crate) struct Map {
    pub rooms: EntityIndexMap<PlacedRoom>,
    pub portals: EntityIndexMap<PlacedPortal>,
    /// By region.
    exits: Vec<SmallVec<[Exit; 4]>>,
    room_tree: Tree,
    portal_tree: Tree,
}

/// A way to see out of a region, whether it is open or shut.
#[derive(Clone, Copy)]
pub(crate) struct Exit {
    pub portal: usize,
    pub to: usize,
    /// It goes from the portal's back to its front.
    pub is_reversed: bool,
}

impl Map {
    pub fn is_empty(&self) -> bool {
        self.rooms.is_empty() && self.portals.is_empty()
    }

    #[inline]
    pub fn outside(&self) -> usize {
        self.rooms.len()
    }

    /// `None` for the outside.
    pub fn entity(&self, region: usize) -> Option<Entity> {
        self.rooms.get_index(region).map(|(&entity, _)| entity)
    }

    /// `None` for what counts as outdoors.
    #[inline(always)]
    pub fn walls(&self, region: usize) -> Option<&Hull> {
        self.rooms.get_index(region)?.1.walls()
    }

    #[inline]
    pub fn exits(&self, region: usize) -> impl Iterator<Item = (Exit, &Opening)> {
        let opening = |exit: &Exit| Some((*exit, self.portals[exit.portal].opening.as_ref()?));
        self.exits[region].iter().filter_map(opening)
    }

    pub fn which_room(&self, point: Vec3A) -> Option<Entity> {
        let (point, mut first) = (Ball(point.is_finite().then_some(point)?, 0.0), None::<Entity>);
        self.room_tree.for_each(point.aabb(), |room| {
            if self.rooms[room].hull.as_ref().is_some_and(|hull| hull.holds(&point)) {
                first = first.into_iter().chain(self.entity(room)).min_by_key(|it| it.index_u32());
            }
        });
        first
    }

    /// Goes through the rooms that a body touches, until one is `wanted`.
    pub fn find_room(
        &self,
        body: &impl Body,
        mut wanted: impl FnMut(usize, &Hull) -> bool,
    ) -> Option<usize> {
        self.room_tree.find(body.aabb(), |room| {
            self.walls(room).is_some_and(|hull| hull.touches(body) && wanted(room, hull))
        })
    }

    /// Calls `visit` with each doorway that a body touches, and the regions that it joins.
    pub fn each_doorway(&self, body: &impl Body, mut visit: impl FnMut(&Hull, [usize; 2])) {
        self.portal_tree.for_each(body.aabb(), |portal| {
            if let PlacedPortal { opening: Some(opening), ends: Some(ends), .. } =
                &self.portals[portal]
                && opening.doorway.touches(body)
            {
                visit(&opening.doorway, *ends);
            }
        });
    }
}
