//! Decals are the one thing that is kept from frame to frame: triangles that are cut from the world
//! once. Each frame adds only their colours and sizes, and the places of their surfaces.

mod cut;
mod mosaic;

use std::collections::HashMap;

use bevy::{
    ecs::entity::EntityHashMap,
    math::Affine3A,
    prelude::*,
    render::{
        render_resource::Buffer,
        renderer::{RenderDevice, RenderQueue},
    },
};
use cinder_effect::View;
use cinder_sim::{SlotId, collision::WorldFaces};

pub(crate) use mosaic::DecalVertex;

use crate::{
    eye::Eye,
    instance::{Texel, pack_size, pack_tint, texel},
    list::DrawList,
    material::{Detail, Material},
    seen::{Scene, Seen, Source},
    styles::{Style, Styles},
};
use cut::Extent;
use mosaic::Mosaic;

/// Frames between a decal's searches for a surface, which may still be loading.
const RETRY_FRAMES: u32 = 20;
/// The most decals that are drawn, counting the dead that are yet to be swept up.
const MAX_MARKS: usize = 1 << 19;

#[derive(Clone)]
pub(crate) struct DecalDraw {
    pub group: u16,
    pub buffer: Buffer,
    pub vertices: u32,
    /// How many decals it shows.
    pub shown: usize,
}

#[derive(Resource, Default)]
pub(crate) struct Decals {
    /// In the order of laying. Vertices name these and the surfaces by their places.
    marks: Vec<Mark>,
    places: EntityHashMap<u32>,
    surfaces: Vec<Option<Entity>>,
    surface_places: HashMap<Option<Entity>, u32>,
    /// Three texels for each surface.
    transforms: Vec<Texel>,
    mosaics: HashMap<Material, Mosaic>,
    /// By group, for this frame.
    draws: Vec<Option<(DecalDraw, Detail)>>,
    frame: u32,
}

/// One laying of one decal.
struct Mark {
    entity: Entity,
    /// These two tell it from a later particle that is given its entity.
    seed: u32,
    age: f32,
    extent: Extent,
    vertices: usize,
    /// The last frame that showed it, and how.
    frame: u32,
    slot: SlotId,
    style: Style,
    state: [Texel; 2],
}

impl Mark {
    fn show(&mut self, seen: &Seen, style: Style, frame: u32) {
        let [red_green, blue_alpha] = pack_tint(seen.tint);
        let sprite = u32::from(style.sprite(seen.frame)) | u32::from(seen.random()) << 16;
        self.state = [
            [red_green, blue_alpha, pack_size(seen.size), sprite],
            texel(Vec3A::new(seen.roll, seen.life(), seen.age), 0.0),
        ];
        (self.age, self.frame, self.slot, self.style) =
            (seen.age, frame, seen.particle.slot(), style);
    }
}

pub(crate) fn follow_decals(
    scene: Scene,
    styles: Res<Styles>,
    mut faces: WorldFaces,
    surfaces: Query<(&GlobalTransform, Option<&InheritedVisibility>)>,
    (device, queue): (Res<RenderDevice>, Res<RenderQueue>),
    mut decals: ResMut<Decals>,
) {
    let decals = &mut *decals;
    decals.frame = decals.frame.wrapping_add(1);
    let mut fresh = Vec::new();
    for source in
        scene.sources().filter(|it| it.class.look().is_some_and(|look| look.decal.is_some()))
    {
        let [style] = *styles.of(source.class.id()) else { continue };
        fresh.extend((0..source.len()).filter_map(|row| {
            let extent = decals.keep(source.entities[row], &source.read(row), style)?;
            Some((source, row, style, extent))
        }));
    }
    decals.sweep();
    // The newer covers the older.
    fresh.sort_by_key(|(it, row, ..)| {
        crate::sort::tie_break(it.ages[*row].0, it.particles[*row].seed())
    });
    for (source, row, style, extent) in fresh.into_iter().take(MAX_MARKS - decals.marks.len()) {
        decals.lay((&source, row), (style, &styles.group(&style).material), extent, &mut faces);
    }

    let place = |surface: &Option<Entity>| match surface.map(|entity| surfaces.get(entity)) {
        None => Affine3A::IDENTITY,
        Some(Ok((place, visibility))) if visibility.is_none_or(|it| it.get()) => place.affine(),
        Some(_) => Affine3A::ZERO,
    };
    let rows = |Affine3A { matrix3, translation }| {
        [0, 1, 2].map(|row| texel(matrix3.row(row), translation[row]))
    };
    decals.transforms.clear();
    decals.transforms.extend(decals.surfaces.iter().map(place).flat_map(rows));
    decals.draws = (0..)
        .zip(&styles.sheet.groups)
        .map(|(group, own)| {
            let (buffer, vertices) =
                decals.mosaics.get_mut(&own.material)?.upload(&device, &queue)?;
            Some((DecalDraw { group, buffer, vertices, shown: 0 }, Detail::Plain))
        })
        .collect();
}

impl Decals {
    /// Shows a particle's mark, or else returns the extent that it has to be laid at.
    #[inline(always)]
    fn keep(&mut self, entity: Entity, seen: &Seen, style: Style) -> Option<Extent> {
        let place = self.places.get(&entity).copied();
        let mark = place.map(|place| &mut self.marks[place as usize]);
        let Some(mark) = mark.filter(|it| it.seed == seen.particle.seed() && it.age <= seen.age)
        else {
            return Some(Extent::exact(seen));
        };
        if !mark.extent.holds(seen) {
            return Some(Extent::roomy(seen));
        }
        // They take turns.
        if mark.vertices == 0 && self.frame.wrapping_add(mark.seed).is_multiple_of(RETRY_FRAMES) {
            return Some(mark.extent);
        }
        mark.show(seen, style, self.frame);
        None
    }

    fn lay(
        &mut self,
        (source, row): (&Source, usize),
        (style, material): (Style, &Material),
        extent: Extent,
        world: &mut WorldFaces,
    ) {
        let (entity, seen, place) =
            (source.entities[row], source.read(row), self.marks.len() as u32);
        let mosaic = self.mosaics.entry(material.clone()).or_default();
        let mut vertices = 0;
        for piece in cut::pieces(source.class, &seen, extent, world) {
            let surface = *self.surface_places.entry(piece.entity).or_insert_with(|| {
                self.surfaces.push(piece.entity);
                self.surfaces.len() as u32 - 1
            });
            vertices += mosaic.add(&piece, place, surface);
        }
        let (seed, slot) = (seen.particle.seed(), seen.particle.slot());
        let mark = Mark {
            entity,
            seed,
            age: 0.0,
            extent,
            vertices,
            frame: 0,
            slot,
            style,
            state: default(),
        };
        self.marks.push_mut(mark).show(&seen, style, self.frame);
        self.places.insert(entity, place);
    }

    /// Forgets the dead, once they are as many or as large as the living.
    fn sweep(&mut self) {
        let (frame, weight) = (self.frame, |mark: &Mark| mark.vertices + 6);
        let dead: usize = self.marks.iter().filter(|mark| mark.frame != frame).map(weight).sum();
        if dead * 2 <= self.marks.iter().map(weight).sum() {
            return;
        }
        let mut living = 0..;
        let places: Vec<_> =
            self.marks.iter().map(|it| (it.frame == frame).then(|| living.next())?).collect();
        self.marks.retain(|mark| mark.frame == frame);
        self.places = self.marks.iter().map(|mark| mark.entity).zip(0..).collect();

        let (old, mut renumbered) =
            (std::mem::take(&mut self.surfaces), vec![None; self.surface_places.len()]);
        self.mosaics.retain(|_, mosaic| {
            mosaic.renumber(&places, |surface| {
                *renumbered[surface as usize].get_or_insert_with(|| {
                    self.surfaces.push(old[surface as usize]);
                    self.surfaces.len() as u32 - 1
                })
            })
        });
        self.surface_places = self.surfaces.iter().copied().zip(0..).collect();
    }

    /// Adds them to a camera's list, at the start of its extras. Returns the texels that they take:
    /// one that says where the surfaces begin, two for each mark, and then the surfaces.
    pub fn show(&self, eye: &Eye, list: &mut DrawList) -> usize {
        list.decals.clear();
        if self.marks.is_empty() {
            return 0;
        }
        let (first_surface, mut draws) = (1 + 2 * self.marks.len(), self.draws.clone());
        let used = first_surface + self.transforms.len();
        list.extras.resize(list.extras.len().max(used), default());
        list.extras[0][0] = first_surface as u32;
        list.extras[first_surface..used].copy_from_slice(&self.transforms);
        for (mark, state) in self.marks.iter().zip(list.extras[1..].as_chunks_mut().0) {
            let is_shown =
                mark.frame == self.frame && mark.vertices > 0 && eye.shows(mark.slot, View::World);
            *state = if is_shown { mark.state } else { default() };
            if is_shown && let Some((draw, detail)) = &mut draws[usize::from(mark.style.group)] {
                (draw.shown, *detail) = (draw.shown + 1, mark.style.detail.max(*detail));
            }
        }
        for (draw, detail) in draws.into_iter().flatten().filter(|(draw, _)| draw.shown > 0) {
            list.details[usize::from(draw.group)] = detail;
            list.decals.push(draw);
        }
        used
    }
}
