//! Matches each decal's particle with the triangles that were cut for it.

use bevy::{ecs::entity::EntityHashMap, prelude::*};
use cinder_sim::{SlotId, collision::WorldFaces};

use super::{Laid, anchor::Anchor, cut::Extent};
use crate::{
    material::Material,
    seen::{Seen, Source},
    sort::tie_break,
    styles::Style,
};

/// Frames between a decal's searches for a surface, which may still be loading.
const RETRY_FRAMES: u32 = 20;

/// One for each particle of a class, in their order. Few rows move from frame to frame.
#[derive(Default)]
pub(super) struct Marks {
    pub all: Vec<Mark>,
    /// How many have triangles.
    pub laid: usize,
    material: Material,
    frame: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Mark {
    entity: Entity,
    /// These two tell it from a later particle that is given its entity.
    seed: u32,
    age: f32,
    pub slot: SlotId,
    extent: Extent,
    /// Among those that are [`Laid`]; `None` if it has no surface.
    pub place: Option<u32>,
}

impl Mark {
    fn new(entity: Entity, seen: &Seen, extent: Extent, place: Option<u32>) -> Self {
        let (seed, slot) = (seen.particle.seed(), seen.particle.slot());
        Self { entity, seed, age: seen.age, slot, extent, place }
    }

    #[inline(always)]
    fn is_of(&self, entity: Entity, seen: &Seen) -> bool {
        (self.entity, self.seed) == (entity, seen.particle.seed()) && self.age <= seen.age
    }

    /// Whether it can stay as it was cut.
    #[inline(always)]
    fn fits(&self, seen: &Seen, frame: u32) -> bool {
        let is_due = || frame.wrapping_add(self.seed).is_multiple_of(RETRY_FRAMES);
        self.extent.holds(seen) && (self.place.is_some() || !is_due())
    }
}

impl Marks {
    pub fn clear(&mut self, laid: &mut Laid) {
        self.all.drain(..).for_each(|mark| laid.retire(mark.place));
        self.laid = 0;
    }

    pub fn follow(
        &mut self,
        sources: &[Source],
        (style, material): (Style, &Material),
        laid: &mut Laid,
        world: &mut WorldFaces,
    ) {
        if self.material != *material {
            self.clear(laid);
            self.material = material.clone();
        }
        (self.frame, self.laid) = (self.frame.wrapping_add(1), 0);
        let has_shader = material.shader.is_some();
        let (mut strays, mut count) = (Vec::new(), 0);
        for source in sources {
            for (row, &entity) in source.entities.iter().enumerate() {
                let seen = source.read(row);
                match self.all.get_mut(count + row) {
                    Some(mark) if mark.is_of(entity, &seen) && mark.fits(&seen, self.frame) => {
                        mark.age = seen.age;
                        self.laid += usize::from(laid.show(mark.place, &seen, style, has_shader));
                    }
                    _ => strays.push((count + row, source, row)),
                }
            }
            count += source.len();
        }

        let displaced = strays.iter().filter_map(|&(nth, ..)| self.all.get(nth));
        let displaced =
            displaced.chain(self.all.iter().skip(count)).map(|mark| (mark.entity, *mark));
        let mut displaced: EntityHashMap<_> = displaced.collect();
        // The newer covers the older.
        strays.sort_by_key(|&(_, it, row)| tie_break(it.ages[row].0, it.particles[row].seed()));
        self.all.truncate(count);
        for (nth, source, row) in strays {
            let (entity, seen) = (source.entities[row], source.read(row));
            let old = displaced.remove(&entity);
            let mark = match old.filter(|old| old.is_of(entity, &seen)) {
                Some(own) if own.fits(&seen, self.frame) => Mark { age: seen.age, ..own },
                own => {
                    let extent = own.map_or(Extent::exact(&seen), |own| own.extent.grown_to(&seen));
                    let anchor = own.and_then(|own| Some(laid.anchor(own.place?)));
                    let anchor = anchor.or_else(|| Anchor::find(source.class, &seen, world));
                    laid.retire(old.and_then(|old| old.place));
                    let place =
                        anchor.and_then(|it| laid.add(source.class, (it, extent), material, world));
                    Mark::new(entity, &seen, extent, place)
                }
            };
            self.laid += usize::from(laid.show(mark.place, &seen, style, has_shader));
            self.all.resize(count, mark);
            self.all[nth] = mark;
        }
        displaced.values().for_each(|mark| laid.retire(mark.place));
    }
}
