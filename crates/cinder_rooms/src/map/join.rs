//! Finds what is on each side of a portal.

use bevy::prelude::*;

use super::{Exit, Map, Opening};
use crate::{
    Adjoiner, Flaw, PORTAL_DEPTH,
    hull::{Ball, Body},
};

impl Map {
    /// Joins a portal to the regions that are now on its sides. Returns what is wrong with it.
    pub(super) fn join(&mut self, portal: usize) -> Option<Flaw> {
        self.unjoin(portal);
        let placed = &self.portals[portal];
        let opening = placed.opening.as_ref()?;
        let mut flaw = None;
        let [front, back] = [0, 1].map(|side| match placed.adjoiners[side] {
            Adjoiner::Nearest => self.nearest(opening, [opening.normal, -opening.normal][side]),
            Adjoiner::Outside => self.outside(),
            Adjoiner::Room(entity) => {
                let room = self.rooms.get_index_of(&entity).filter(|&it| self.walls(it).is_some());
                flaw = flaw.take().or(room.is_none().then_some(Flaw::NotARoom(entity)));
                room.unwrap_or(self.outside())
            }
        });
        let flaw = flaw.or((front == back).then_some(Flaw::JoinsNothing)).filter(|_| placed.culls);
        if front != back {
            self.exits[front].push(Exit { portal, to: back, is_reversed: false });
            self.exits[back].extend(placed.two_way.then_some(Exit {
                portal,
                to: front,
                is_reversed: true,
            }));
            self.portals[portal].ends = Some([front, back]);
        }
        flaw
    }

    pub(super) fn unjoin(&mut self, portal: usize) {
        for region in self.portals[portal].ends.take().into_iter().flatten() {
            self.exits[region].retain(|exit| exit.portal != portal);
        }
    }

    /// The room that begins nearest to an opening and lies mostly toward `way`. Failing that, the
    /// one that goes on past it, as a hall does round a hut.
    fn nearest(&self, opening: &Opening, way: Vec3A) -> usize {
        let mut best = (f32::INFINITY, self.outside());
        self.room_tree.for_each(Ball(opening.middle, PORTAL_DEPTH).aabb(), |room| {
            let span = self.walls(room).and_then(|hull| hull.span(opening.middle, way));
            let distance = match span {
                Some((enters, leaves)) if enters.abs() <= PORTAL_DEPTH.min(leaves) => enters.abs(),
                Some((..0.0, leaves)) if leaves > PORTAL_DEPTH => 2.0 * PORTAL_DEPTH,
                _ => return,
            };
            best = if (distance, room) < best { (distance, room) } else { best };
        });
        best.1
    }
}
