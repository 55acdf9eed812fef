//! Keeps the map in step with the entities.

use bevy::{
    ecs::{entity::EntityHashMap, system::SystemParam},
    math::bounding::BoundingVolume,
    prelude::*,
};

use super::{
    Map, Tree,
    placed::{PlacedPortal, PlacedRoom},
};
use crate::{Flaw, Portal, Room, RoomFault, RoomGroup, Rooms};

type Placed<'w, 's, T> = Query<'w, 's, (Entity, Ref<'static, T>, Ref<'static, GlobalTransform>)>;

#[derive(SystemParam)]
pub(crate) struct Parts<'w, 's> {
    rooms: Placed<'w, 's, Room>,
    portals: Placed<'w, 's, Portal>,
    groups: Query<'w, 's, (Entity, Ref<'static, RoomGroup>)>,
    parents: Query<'w, 's, &'static ChildOf>,
}

#[derive(SystemParam)]
pub(crate) struct Faults<'w, 's> {
    names: Query<'w, 's, &'static Name>,
    messages: MessageWriter<'w, RoomFault>,
    told: Local<'s, EntityHashMap<Flaw>>,
}

/// A sum that differs for each set of entities, in whatever order they come.
#[derive(Default, PartialEq)]
pub(crate) struct Roll(u64);

impl Roll {
    fn add(&mut self, entity: Entity) {
        let bits = entity.to_bits().wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.0 = self.0.wrapping_add(bits ^ bits >> 29);
    }

    /// Adds them all, and returns those that have changed or moved.
    fn call<T: Component>(&mut self, all: &Placed<T>) -> Vec<Entity> {
        let mut changed = Vec::new();
        all.iter().for_each(|(entity, part, place)| {
            self.add(entity);
            if part.is_changed() || place.is_changed() {
                changed.push(entity);
            }
        });
        changed
    }
}

pub(crate) fn place_rooms(
    parts: Parts,
    mut faults: Faults,
    mut rooms: ResMut<Rooms>,
    mut last_rolls: Local<[Roll; 3]>,
) {
    // Unlike removals, a roll call also notices what is disabled or enabled.
    let mut rolls = <[Roll; 3]>::default();
    let (moved_rooms, moved_portals) = (rolls[0].call(&parts.rooms), rolls[1].call(&parts.portals));
    parts.groups.iter().for_each(|(entity, _)| rolls[2].add(entity));
    let is_new = rolls != *last_rolls || parts.groups.iter().any(|(_, group)| group.is_changed());
    *last_rolls = rolls;

    let Rooms { map, sights } = &mut *rooms;
    let to_join = if is_new {
        sights.clear();
        faults.told.retain(|&it, _| parts.rooms.contains(it) || parts.portals.contains(it));
        *map = Map::new(&parts, &mut faults);
        (0..map.portals.len()).collect()
    } else {
        map.shift(&moved_rooms, &moved_portals, &parts, &mut faults)
    };
    for portal in to_join {
        let flaw = map.join(portal);
        if let Some((&entity, PlacedPortal { opening: Some(_), .. })) =
            map.portals.get_index(portal)
        {
            faults.note(entity, flaw);
        }
    }
}

impl Map {
    /// Its portals are not yet joined.
    fn new(parts: &Parts, faults: &mut Faults) -> Self {
        let mut map = Self::default();
        for (entity, room, place) in &parts.rooms {
            map.rooms.insert(entity, parts.room(entity, &room, &place, faults));
        }
        for (entity, portal, place) in &parts.portals {
            map.portals.insert(entity, parts.portal(entity, &portal, &place, faults));
        }
        map.exits.resize(map.outside() + 1, default());
        map.room_tree = Tree::new(map.rooms.values().map(PlacedRoom::aabb));
        map.portal_tree = Tree::new(map.portals.values().map(PlacedPortal::aabb));
        map
    }

    /// Places these anew, and returns the portals that must be joined again.
    fn shift(
        &mut self,
        rooms: &[Entity],
        portals: &[Entity],
        parts: &Parts,
        faults: &mut Faults,
    ) -> Vec<usize> {
        let mut to_join = Vec::new();
        for (entity, portal, place) in parts.portals.iter_many(portals) {
            let Some(index) = self.portals.get_index_of(&entity) else { continue };
            self.unjoin(index);
            self.portals[index] = parts.portal(entity, &portal, &place, faults);
            self.portal_tree.resize(index, self.portals[index].aabb());
            to_join.push(index);
        }
        let has_all = to_join.len() == self.portals.len();
        for (entity, room, place) in parts.rooms.iter_many(rooms) {
            let Some(index) = self.rooms.get_index_of(&entity) else { continue };
            let placed = parts.room(entity, &room, &place, faults);
            let (before, after) = (self.rooms[index].aabb(), placed.aabb());
            self.rooms[index] = placed;
            self.room_tree.resize(index, after);
            if !has_all {
                self.portal_tree.for_each(before.merge(&after), |portal| to_join.push(portal));
            }
        }
        to_join.sort_unstable();
        to_join.dedup();
        to_join
    }
}

impl Parts<'_, '_> {
    fn culls(&self, entity: Entity) -> bool {
        let mut line = std::iter::once(entity).chain(self.parents.iter_ancestors(entity));
        line.all(|it| self.groups.get(it).ok().is_none_or(|(_, group)| group.culls))
    }

    fn room(
        &self,
        entity: Entity,
        room: &Room,
        place: &GlobalTransform,
        faults: &mut Faults,
    ) -> PlacedRoom {
        faults.note(entity, room.flaw());
        PlacedRoom::new(room, place, self.culls(entity))
    }

    fn portal(
        &self,
        entity: Entity,
        portal: &Portal,
        place: &GlobalTransform,
        faults: &mut Faults,
    ) -> PlacedPortal {
        let placed = PlacedPortal::new(portal, place, self.culls(entity));
        if placed.opening.is_none() {
            // One that is only scaled to nothing is no mistake.
            faults.note(entity, portal.facing(&default()).is_none().then_some(Flaw::NotFlat));
        }
        placed
    }
}

impl Faults<'_, '_> {
    fn note(&mut self, entity: Entity, flaw: Option<Flaw>) {
        let Some(flaw) = flaw else {
            self.told.remove(&entity);
            return;
        };
        if self.told.insert(entity, flaw.clone()).as_ref() != Some(&flaw) {
            self.messages.write(RoomFault::logged(entity, self.names.get(entity).ok(), flaw));
        }
    }
}
