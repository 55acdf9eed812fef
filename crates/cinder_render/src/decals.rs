//! Decals are the one thing that is kept from frame to frame: triangles that are cut from the world
//! once. Each frame adds only their colours and sizes, and the places of their surfaces.

mod anchor;
mod cut;
mod mosaic;
mod surfaces;

use std::collections::HashMap;

use bevy::{
    ecs::entity::EntityHashMap,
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
    material::Material,
    seen::{Scene, Seen, Source},
    sort::tie_break,
    styles::{Style, Styles},
};
use anchor::Anchor;
use cut::Extent;
use mosaic::Mosaic;
use surfaces::{Places, Surfaces};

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
    /// In the order of laying. Vertices name them by their places.
    marks: Vec<Mark>,
    anchors: Vec<Option<Anchor>>,
    places: EntityHashMap<u32>,
    surfaces: Surfaces,
    mosaics: HashMap<Material, Mosaic>,
    /// The marks of this frame's particles, in their order.
    shown: Vec<Shown>,
    /// The same for the frame before. Few rows move, so it mostly saves a look in `places`.
    earlier: Vec<Shown>,
    /// The [weights](Mark::weight) of those in `shown`, and of all.
    weights: (usize, usize),
    /// By group: its mosaic's buffer and number of vertices.
    buffers: Vec<Option<(Buffer, u32)>>,
    frame: u32,
}

/// One laying of one decal.
struct Mark {
    entity: Entity,
    /// These two tell it from a later particle that is given its entity.
    seed: u32,
    age: f32,
    extent: Extent,
    vertices: u32,
    /// This changes its mosaic, when a shader fails to load or is found after all.
    has_shader: bool,
}

impl Mark {
    /// What it costs to keep.
    fn weight(&self) -> usize {
        self.vertices as usize + 6
    }
}

#[derive(Clone, Copy)]
struct Shown {
    place: u32,
    slot: SlotId,
    style: Style,
    /// All zeros if it has no surface.
    state: [Texel; 2],
}

/// A particle that has to be laid, with the mark that it has outgrown.
struct Wanted<'a> {
    source: Source<'a>,
    row: usize,
    style: Style,
    outgrown: Option<u32>,
}

pub(crate) fn follow_decals(
    scene: Scene,
    styles: Res<Styles>,
    (mut world, places): (WorldFaces, Places),
    (device, queue): (Res<RenderDevice>, Res<RenderQueue>),
    mut decals: ResMut<Decals>,
) {
    let decals = &mut *decals;
    decals.begin_frame();
    let mut wanted = Vec::new();
    let is_decal = |it: &Source| it.class.look().is_some_and(|look| look.decal.is_some());
    for source in scene.sources().filter(is_decal) {
        if let [style] = *styles.of(source.class.id()) {
            decals.keep(source, style, styles.group(&style).material.shader.is_some(), &mut wanted);
        }
    }
    // The newer covers the older.
    wanted
        .sort_by_key(|it| tie_break(it.source.ages[it.row].0, it.source.particles[it.row].seed()));
    for wanted in wanted.iter().take(MAX_MARKS - decals.marks.len()) {
        decals.lay(wanted, &styles.group(&wanted.style).material, &mut world);
    }
    decals.surfaces.follow(&places);
    let mosaics = styles.sheet.groups.iter();
    decals.buffers =
        mosaics.map(|it| decals.mosaics.get_mut(&it.material)?.upload(&device, &queue)).collect();
}

impl Decals {
    /// Sweeps up the dead, once they weigh more than the living.
    fn begin_frame(&mut self) {
        let (living, all) = self.weights;
        if all > 2 * living {
            self.sweep();
        }
        std::mem::swap(&mut self.shown, &mut self.earlier);
        self.shown.clear();
        (self.weights.0, self.frame) = (0, self.frame.wrapping_add(1));
    }

    fn sweep(&mut self) {
        let mut places = vec![None; self.marks.len()];
        self.shown.drain(..).for_each(|shown| places[shown.place as usize] = Some(0));
        places.iter_mut().flatten().zip(0..).for_each(|(place, new)| *place = new);
        let marks =
            std::mem::take(&mut self.marks).into_iter().zip(std::mem::take(&mut self.anchors));
        (self.marks, self.anchors) =
            marks.zip(&places).filter_map(|(it, place)| place.and(Some(it))).unzip();
        self.places = self.marks.iter().map(|mark| mark.entity).zip(0..).collect();
        self.weights.1 = self.weights.0;
        let old = std::mem::take(&mut self.surfaces);
        self.mosaics
            .retain(|_, mosaic| mosaic.renumber(&places, |it| self.surfaces.adopt(&old, it)));
    }

    /// Shows the marks that still fit their particles, and adds the other particles to `wanted`.
    fn keep<'a>(
        &mut self,
        source: Source<'a>,
        style: Style,
        has_shader: bool,
        wanted: &mut Vec<Wanted<'a>>,
    ) {
        for (row, entity) in source.entities.iter().enumerate() {
            let seen = source.read(row);
            let guess = self.earlier.get(self.shown.len() + wanted.len()).map(|shown| shown.place);
            let place = guess.filter(|&place| self.marks[place as usize].entity == *entity);
            let own = place.or_else(|| self.places.get(entity).copied()).filter(|&place| {
                let mark = &self.marks[place as usize];
                mark.seed == seen.particle.seed() && mark.age <= seen.age
            });
            let fits = |&place: &u32| {
                let mark = &self.marks[place as usize];
                let retries = mark.vertices == 0
                    && self.frame.wrapping_add(mark.seed).is_multiple_of(RETRY_FRAMES);
                mark.extent.holds(&seen) && mark.has_shader == has_shader && !retries
            };
            match own.filter(fits) {
                Some(place) => self.show(place, &seen, style),
                None => wanted.push(Wanted { source, row, style, outgrown: own }),
            }
        }
    }

    #[inline(always)]
    fn show(&mut self, place: u32, seen: &Seen, style: Style) {
        let mark = &mut self.marks[place as usize];
        mark.age = seen.age;
        self.weights.0 += mark.weight();
        let [red_green, blue_alpha] = pack_tint(seen.tint);
        let sprite = u32::from(style.sprite(seen.frame)) | u32::from(seen.random()) << 16;
        let state = [
            [red_green, blue_alpha, pack_size(seen.size), sprite],
            texel(Vec3A::new(seen.roll, seen.life(), seen.age), 0.0),
        ];
        let state = if mark.vertices > 0 { state } else { default() };
        self.shown.push(Shown { place, slot: seen.particle.slot(), style, state });
    }

    fn lay(
        &mut self,
        &Wanted { source, row, style, outgrown }: &Wanted,
        material: &Material,
        world: &mut WorldFaces,
    ) {
        let (entity, seen, place) =
            (source.entities[row], source.read(row), self.marks.len() as u32);
        let (extent, anchor) = match outgrown
            .map(|old| (self.marks[old as usize].extent, self.anchors[old as usize]))
        {
            Some((extent, anchor)) if extent.holds(&seen) => (extent, anchor),
            Some((_, anchor)) => (Extent::roomy(&seen), anchor),
            None => (Extent::exact(&seen), None),
        };
        let anchor = anchor.or_else(|| Anchor::find(source.class, &seen, world));
        let mosaic = self.mosaics.entry(material.clone()).or_default();
        let pieces =
            anchor.iter().flat_map(|anchor| cut::pieces(source.class, anchor, extent, world));
        let vertices =
            pieces.map(|it| mosaic.add(&it, place, self.surfaces.number(it.entity)) as u32).sum();

        let (seed, has_shader) = (seen.particle.seed(), material.shader.is_some());
        self.weights.1 += self
            .marks
            .push_mut(Mark { entity, seed, age: 0.0, extent, vertices, has_shader })
            .weight();
        self.anchors.push(anchor);
        self.places.insert(entity, place);
        self.show(place, &seen, style);
    }

    /// Adds them to a camera's list, at the start of its extras. Returns the texels that they take:
    /// one that says where the surfaces begin, two for each mark, and then the surfaces.
    pub fn add_to(&self, list: &mut DrawList, eye: &Eye) -> usize {
        list.decals.clear();
        if self.shown.is_empty() {
            return 0;
        }
        let first_surface = 1 + 2 * self.marks.len();
        let used = first_surface + self.surfaces.transforms.len();
        list.extras.resize(list.extras.len().max(used), default());
        list.extras[..first_surface].fill(default());
        list.extras[0][0] = first_surface as u32;
        list.extras[first_surface..used].copy_from_slice(&self.surfaces.transforms);

        let (states, mut counts) =
            (list.extras[1..].as_chunks_mut().0, vec![0; self.buffers.len()]);
        for it in
            self.shown.iter().filter(|it| it.state[0] != [0; 4] && eye.shows(it.slot, View::World))
        {
            let group = usize::from(it.style.group);
            states[it.place as usize] = it.state;
            counts[group] += 1;
            list.details[group] = list.details[group].max(it.style.detail);
        }
        list.decals.extend((0..).zip(&self.buffers).zip(counts).filter_map(
            |((group, buffer), shown)| {
                let (buffer, vertices) = buffer.clone().filter(|_| shown > 0)?;
                Some(DecalDraw { group, buffer, vertices, shown })
            },
        ));
        used
    }
}
