//! Asks of a finished walk whether something can be seen.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use bevy::{
    math::{
        Affine3A,
        bounding::{Aabb3d, IntersectsVolume},
    },
    prelude::*,
};

use super::Sight;
use crate::{
    hull::{Ball, Block, Body},
    map::Map,
};

/// What one camera sees, from [`Rooms::view`](crate::Rooms::view).
#[derive(Clone, Copy)]
pub struct RoomView<'a> {
    pub(super) map: &'a Map,
    pub(super) sight: &'a Sight,
    pub(super) eye: &'a Vec4,
}

/// One arrival of the walk at a room. Each path of portals that shows more of it makes another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Visit {
    /// `None` for the outside.
    pub room: Option<Entity>,
    /// The part of the screen that it shows in, from -1 to 1 with Y up.
    pub rect: Rect,
}

/// Remembers the room that something was last in, which saves a search. Any hint gives the right
/// answer, so things that keep together can share one.
#[derive(Debug, Default)]
pub struct RoomHint(AtomicU32);

impl<'a> RoomView<'a> {
    /// In the order of the walk.
    pub fn visits(self) -> impl Iterator<Item = Visit> + 'a {
        (self.sight.glimpses.iter())
            .map(|it| Visit { room: self.map.entity(it.region), rect: it.rect })
    }

    /// Each room that it sees, once.
    pub fn rooms(self) -> impl ExactSizeIterator<Item = Entity> + 'a {
        self.sight.rooms.iter().map(|it| self.map.entity(it.region).expect("it is a room"))
    }

    /// Whether it sees into a room.
    pub fn sees_room(&self, room: Entity) -> bool {
        self.sight.latest[self.region_of(room)].is_some()
    }

    /// Whether it is outdoors, or sees out.
    pub fn sees_outside(&self) -> bool {
        self.sight.latest[self.map.outside()].is_some()
    }

    /// Whether it may see any of a ball in the world. One that touches no room is never hidden.
    #[inline]
    pub fn sees_ball(&self, centre: Vec3A, radius: f32, hint: &RoomHint) -> bool {
        self.sees(&Ball(centre, radius), hint)
    }

    /// The same for a box, which a transform places in the world.
    #[inline]
    pub fn sees_box(&self, aabb: Aabb3d, placed: &Affine3A, hint: &RoomHint) -> bool {
        self.sees(&Block::new(aabb, placed), hint)
    }

    /// Whether a body is in sight, if it counts as being in a room, or else outside. One with no
    /// bounds is in sight when that is.
    pub(crate) fn sees_in(&self, room: Option<Entity>, body: Option<&Block>) -> bool {
        let region = room.map_or(self.map.outside(), |room| self.region_of(room));
        // Of a room that is gone or hides nothing, nothing can be told.
        (room.is_some() && region == self.map.outside())
            || self.sight.glimpses_of(region).any(|it| body.is_none_or(|body| it.sides.meet(body)))
    }

    fn region_of(&self, room: Entity) -> usize {
        let region = self.map.rooms.get_index_of(&room).filter(|&it| self.map.walls(it).is_some());
        region.unwrap_or(self.map.outside())
    }

    #[inline(always)]
    fn is_framed(&self, region: usize, body: &impl Body) -> bool {
        self.sight.glimpses_of(region).any(|glimpse| glimpse.sides.meet(body))
    }

    #[inline(always)]
    pub(crate) fn sees(&self, body: &impl Body, hint: &RoomHint) -> bool {
        let mut home = hint.0.load(Relaxed) as usize;
        if !self.map.walls(home).is_some_and(|walls| walls.touches(body)) {
            let Some(found) = self.map.find_room(body, |_, _| true) else { return true };
            hint.0.store(found as u32, Relaxed);
            home = found;
        }
        self.is_framed(home, body)
            || (self.is_framed(self.map.outside(), body) && self.shows_outdoors(body, home))
            || (self.sight.reach.is_some_and(|reach| reach.intersects(&body.aabb()))
                && self.shows_in_any_room(body))
    }

    /// Whether some of a body that touches `home` may be out of doors, or in a doorway to there.
    fn shows_outdoors(&self, body: &impl Body, home: usize) -> bool {
        let (map, centre) = (self.map, Ball(body.centre(), 0.0));
        let home = Some(home).filter(|&it| map.walls(it).is_some_and(|walls| walls.holds(&centre)));
        let Some(home) = home.or_else(|| map.find_room(&centre, |_, walls| walls.holds(&centre)))
        else {
            return true;
        };
        map.walls(home).is_none_or(|walls| !walls.covers(body, *self.eye))
            || map
                .exits(home)
                .any(|(exit, it)| exit.to == map.outside() && it.doorway.touches(body))
    }

    fn shows_in_any_room(&self, body: &impl Body) -> bool {
        let aabb = body.aabb();
        self.sight.rooms.iter().filter(|room| room.reach.intersects(&aabb)).any(|room| {
            self.is_framed(room.region, body)
                && (self.map.walls(room.region).is_some_and(|walls| walls.touches(body))
                    || self.map.exits(room.region).any(|(_, it)| it.doorway.touches(body)))
        })
    }
}
