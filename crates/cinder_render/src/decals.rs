//! Decals are the one thing that is kept from frame to frame: triangles that are cut from the world
//! once. Each frame adds only their colours and sizes, and the places of their surfaces.

mod anchor;
mod cut;
mod laid;
mod marks;
mod mosaic;
mod surfaces;

use std::collections::BTreeMap;

use bevy::{
    prelude::*,
    render::{
        render_resource::Buffer,
        renderer::{RenderDevice, RenderQueue},
    },
};
use cinder_effect::View;
use cinder_sim::{ClassId, collision::WorldFaces};

pub(crate) use mosaic::DecalVertex;

use crate::{list::DrawList, pack::Viewer, seen::Scene, styles::Styles};
use laid::Laid;
use marks::Marks;
use surfaces::Places;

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
    by_class: BTreeMap<ClassId, Marks>,
    laid: Laid,
    /// By group: its mosaic's buffer and number of vertices.
    buffers: Vec<Option<(Buffer, u32)>>,
}

pub(crate) fn follow_decals(
    scene: Scene,
    styles: Res<Styles>,
    (mut world, places): (WorldFaces, Places),
    (device, queue): (Res<RenderDevice>, Res<RenderQueue>),
    mut decals: ResMut<Decals>,
) {
    let Decals { by_class, laid, buffers } = &mut *decals;
    if let Some(places) = laid.sweep() {
        for mark in by_class.values_mut().flat_map(|marks| &mut marks.all) {
            mark.place = mark.place.and_then(|old| places[old as usize]);
        }
    }
    let mut sources: Vec<_> = scene.sources().filter(|it| it.class.is_decal()).collect();
    sources.sort_by_key(|source| source.class.id());

    let mut earlier = std::mem::take(by_class);
    for sources in sources.chunk_by(|a, b| a.class.id() == b.class.id()) {
        let class = sources[0].class.id();
        let [style] = styles.of(class) else { continue };
        let marks = by_class.entry(class).or_insert(earlier.remove(&class).unwrap_or_default());
        marks.follow(sources, (*style, &styles.group(style).material), laid, &mut world);
    }
    earlier.values_mut().for_each(|marks| marks.clear(laid));

    laid.surfaces.follow(&places);
    let groups = styles.sheet.groups.iter();
    *buffers =
        groups.map(|it| laid.mosaics.get_mut(&it.material)?.upload(&device, &queue)).collect();
}

impl Decals {
    /// Adds them to a camera's list, at the start of its extras. Returns the texels that they take:
    /// one that says where the parts begin, the states, the surfaces, and what is for shaders.
    pub fn add_to(&self, list: &mut DrawList, (eye, indoors): Viewer, styles: &Styles) -> usize {
        list.decals.clear();
        if self.by_class.is_empty() {
            return 0;
        }
        let Laid { states, surfaces, for_shaders, .. } = &self.laid;
        let first_surface = 1 + states.len();
        let header =
            [first_surface as u32, (first_surface + surfaces.transforms.len()) as u32, 0, 0];
        let mut used = 0;
        for part in [&[header][..], states, &surfaces.transforms, for_shaders] {
            list.extras.resize(list.extras.len().max(used + part.len()), default());
            list.extras[used..][..part.len()].copy_from_slice(part);
            used += part.len();
        }

        let (hides_any, mut counts) = (
            indoors.is_some() || eye.shown(View::World).contains(&false),
            vec![0; self.buffers.len()],
        );
        for (&class, marks) in &self.by_class {
            let style = styles.of(class)[0];
            let group = usize::from(style.group);
            list.details[group] = list.details[group].max(style.detail);
            counts[group] += marks.laid;
            let doubtful = if hides_any { &marks.all[..] } else { &[] };
            for (slot, place) in doubtful.iter().filter_map(|it| Some((it.slot, it.place?))) {
                if !eye.shows(slot, View::World)
                    || indoors.is_some_and(|it| !self.laid.is_seen(place, it.view))
                {
                    list.extras[1 + place as usize] = default();
                    counts[group] -= 1;
                }
            }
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
