//! Goes from a camera through the portals in sight.

use bevy::{math::bounding::BoundingVolume, prelude::*};
use smallvec::SmallVec;

use super::{
    Glimpse, Seen, Sight,
    lens::{Lens, WHOLE_SCREEN},
};
use crate::map::Map;

/// The most portals in a row that a walk goes through. Past that, nothing is hidden.
pub const MAX_DEPTH: usize = 64;
/// The most visits that one walk makes. Past that, nothing is hidden.
pub const MAX_VISITS: usize = 4096;

impl Sight {
    pub(super) fn walk(&mut self, map: &Map, lens: Option<Lens>) {
        self.glimpses.drain(..).for_each(|glimpse| self.latest[glimpse.region] = None);
        self.latest.resize(map.outside() + 1, None);
        self.rooms.clear();
        self.eye = lens.and_then(|lens| {
            let mut starts = starts(map, &lens);
            starts.retain(|&mut region| self.arrive(map, &lens, region, WHOLE_SCREEN));
            starts
                .iter()
                .try_for_each(|&region| self.go_on(map, &lens, region, WHOLE_SCREEN, 0))?;
            Some(lens.eye)
        });
        self.reach = self.rooms.iter().map(|room| room.reach).reduce(|a, b| a.merge(&b));
    }

    /// Notes a visit, unless an earlier one showed as much. That also ends loops, since the
    /// rectangle only shrinks along a path.
    fn arrive(&mut self, map: &Map, lens: &Lens, region: usize, rect: Rect) -> bool {
        if self.glimpses_of(region).any(|it| it.rect.union(rect) == it.rect) {
            return false;
        }
        let earlier = self.latest[region].replace(self.glimpses.len() as u32);
        self.glimpses.push(Glimpse { region, rect, sides: lens.sides(rect), earlier });
        if let (None, Some(walls)) = (earlier, map.walls(region)) {
            let reach =
                map.exits(region).fold(walls.aabb, |all, (_, it)| all.merge(&it.doorway.aabb));
            self.rooms.push(Seen { region, reach });
        }
        true
    }

    /// Goes through each portal of a region that shows in a rectangle. Returns `None` at a limit.
    fn go_on(
        &mut self,
        map: &Map,
        lens: &Lens,
        region: usize,
        rect: Rect,
        depth: usize,
    ) -> Option<()> {
        if depth > MAX_DEPTH || self.glimpses.len() > MAX_VISITS {
            return None;
        }
        for (exit, opening) in map.exits(region).filter(|(exit, _)| map.portals[exit.portal].open) {
            if let Some(rect) = lens.through(opening, exit.is_reversed, rect)
                && self.arrive(map, lens, exit.to, rect)
            {
                self.go_on(map, lens, exit.to, rect, depth + 1)?;
            }
        }
        Some(())
    }
}

/// Sight begins on the near plane, so these are all the regions that it may lie in.
fn starts(map: &Map, lens: &Lens) -> SmallVec<[usize; 4]> {
    let (mut regions, mut is_indoors) = (SmallVec::new(), false);
    map.find_room(&lens.near, |room, walls| {
        regions.push(room);
        is_indoors |= walls.holds(&lens.near);
        false
    });
    if !is_indoors {
        // In the thickness of a wall, it may touch neither room.
        map.each_doorway(&lens.near, |doorway, ends| {
            regions.extend(ends);
            is_indoors |= doorway.holds(&lens.near);
        });
    }
    regions.extend((!is_indoors).then_some(map.outside()));
    regions
}
