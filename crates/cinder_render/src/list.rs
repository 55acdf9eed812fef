//! Makes, for each camera, the list of what it draws.

mod interleave;
mod packer;

use std::ops::Range;

use bevy::{
    ecs::entity::EntityHashMap,
    prelude::*,
    render::{
        render_resource::{Buffer, Texture},
        renderer::{RenderDevice, RenderQueue},
    },
};
use cinder_effect::Look;
use cinder_rooms::Rooms;
use cinder_sim::{ParticleClasses, ParticleSettings, parallel::JOB_SIZE};

use crate::{
    DrawStats,
    decals::{DecalDraw, Decals},
    eye::Eyes,
    flares::{FlareKey, Flares, Sight},
    indoors::{Indoors, SlotHints},
    instance::Texel,
    material::{Detail, Mixing},
    pack::{Brush, Job, Viewer, Work},
    ribbons::{Ribbons, Skein},
    seen::{Scene, Source},
    sort::SortItem,
    styles::Styles,
    upload::Uploader,
};
use packer::{Packer, Scratch};

/// What each camera draws in this frame. The render world swaps it for the last frame's.
#[derive(Resource, Default)]
pub(crate) struct DrawLists {
    pub by_camera: EntityHashMap<DrawList>,
    pub uploader: Option<Uploader>,
}

/// Instances of one group, by their places in the buffer.
#[derive(Clone)]
pub(crate) struct Run {
    pub group: u16,
    pub instances: Range<u32>,
}

/// The parts are in the order of drawing.
#[derive(Default)]
pub(crate) struct DrawList {
    pub buffer: Option<Buffer>,
    pub extras: Vec<Texel>,
    /// The copy of `extras` on the GPU.
    pub texture: Option<Texture>,
    /// By group: the most that any of its instances needs.
    pub details: Vec<Detail>,
    pub solid: Vec<Run>,
    pub decals: Vec<DecalDraw>,
    pub unsorted: Vec<Run>,
    /// Each is in back-to-front order, and is cut wherever another transparent thing lies in it.
    pub sorted: Vec<Run>,
    /// One for each instance of `sorted`.
    pub order: Vec<SortItem>,
    pub overlays: Vec<Run>,
    /// The first instance that tests a flare, and whose each is.
    pub probes: (u32, Vec<FlareKey>),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Solid,
    Unsorted,
    Sorted,
    Overlay,
}

fn stage(job: &Job, styles: &Styles) -> Stage {
    if job.brush.is_overlay() || matches!(job.work, Work::Ghosts(..)) {
        Stage::Overlay
    } else if styles.group(&job.brush.style).material.mixing == Mixing::Solid {
        Stage::Solid
    } else if job.brush.look.sorted {
        Stage::Sorted
    } else {
        Stage::Unsorted
    }
}

pub(crate) fn pack_views(
    scene: Scene,
    (eyes, styles, classes): (Res<Eyes>, Res<Styles>, Res<ParticleClasses>),
    (decals, ribbons, flares): (Res<Decals>, Res<Ribbons>, Res<Flares>),
    (rooms, hints): (Res<Rooms>, Res<SlotHints>),
    (settings, stats): (Res<ParticleSettings>, Res<DrawStats>),
    (device, queue): (Res<RenderDevice>, Res<RenderQueue>),
    mut lists: ResMut<DrawLists>,
    mut scratch: Local<Scratch>,
) {
    let DrawLists { by_camera, uploader } = &mut *lists;
    if uploader.take_if(|uploader| !uploader.is_on(&queue) || uploader.is_backed_up()).is_some() {
        by_camera.clear();
    }
    let uploader = uploader.get_or_insert_with(|| Uploader::new(&device, &queue));
    if uploader.is_lost() {
        return by_camera.clear();
    }
    by_camera.retain(|&camera, _| eyes.iter().any(|eye| eye.camera == camera));
    let sources = scene.sources().filter(|it| it.class.look().is_some_and(Look::stands_alone));
    // A user may have removed a component, which ends those particles in the next tick.
    let sources = sources.filter(|it| !it.sizes.is_empty() && !it.tints.is_empty());
    let sources: Vec<_> = sources.flat_map(|source| source.chunks(JOB_SIZE)).collect();

    for eye in eyes.iter() {
        let sights: Vec<_> = sources.iter().map(|it| flares.sights(eye.camera, it)).collect();
        let indoors = Indoors::new(&rooms, &hints, eye.camera);
        let viewer = (eye, indoors.as_ref());
        let mut jobs = ribbon_jobs(&ribbons, &classes, &styles, viewer);
        for (source, sights) in sources.iter().zip(&sights) {
            add_jobs(*source, sights, &styles, viewer, &mut jobs);
        }
        jobs.sort_by_cached_key(|job| (stage(job, &styles), job.brush.style.group));

        let list = by_camera.entry(eye.camera).or_default();
        list.details = vec![Detail::Plain; styles.sheet.groups.len()];
        let used = decals.add_to(list, viewer, &styles);
        let mut packer = Packer::new(
            &mut scratch,
            uploader,
            &settings,
            (&mut list.extras, used),
            &mut list.details,
        );
        let jobs = packer.make_room(&jobs, device.limits().max_texture_dimension_2d);
        let of = |wanted| {
            let start = jobs.partition_point(|job| stage(job, &styles) < wanted);
            &jobs[start..jobs.partition_point(|job| stage(job, &styles) <= wanted)]
        };
        list.solid = packer.unsorted(of(Stage::Solid));
        list.unsorted = packer.unsorted(of(Stage::Unsorted));
        list.sorted = packer.back_to_front(of(Stage::Sorted), &mut list.order);
        list.overlays = packer.back_to_front(of(Stage::Overlay), &mut Vec::new());
        let own = flares.probes.iter().filter(|((camera, ..), _)| *camera == eye.camera);
        let (keys, probes): (_, Vec<_>) = own.copied().unzip();
        list.probes = (packer.add(&probes), keys);
        packer.send(&mut list.buffer, &mut list.texture);
    }
    stats.note_sorting(std::mem::take(&mut scratch.sorting));
}

fn add_jobs<'a>(
    source: Source<'a>,
    sights: &'a [Sight],
    styles: &Styles,
    viewer: Viewer<'a>,
    jobs: &mut Vec<Job<'a>>,
) {
    let (Some(look), [own, others @ ..]) =
        (source.slices.class.look(), styles.of(source.class.id()))
    else {
        return;
    };
    let work = match &styles.group(own).model {
        Some(model) => Work::Meshes(source, model.radius),
        None => Work::Particles(source, sights),
    };
    jobs.push(Job { brush: Brush::new(look, *own, viewer), work });
    let ghosts = look.flare.iter().flat_map(|flare| &flare.ghosts);
    jobs.extend(ghosts.zip(others).map(|(ghost, style)| Job {
        brush: Brush::new(look, *style, viewer),
        work: Work::Ghosts(source, sights, ghost),
    }));
}

fn ribbon_jobs<'a>(
    ribbons: &'a Ribbons,
    classes: &'a ParticleClasses,
    styles: &Styles,
    viewer: Viewer<'a>,
) -> Vec<Job<'a>> {
    let job = |skein: &'a Skein| {
        let brush =
            Brush::new(classes[skein.class].look()?, *styles.of(skein.class).first()?, viewer);
        Some(Job { brush, work: Work::Ribbons(skein) })
    };
    ribbons.iter().filter_map(job).collect()
}
