//! Makes, for each camera, the list of particles that it may see.

use bevy::{
    camera::visibility::RenderLayers,
    ecs::{entity::EntityHashMap, entity_disabling::Disabled},
    prelude::*,
    render::{render_resource::Buffer, renderer::RenderDevice},
};
use cinder_sim::{
    ParticleSettings, Playback, Slots,
    parallel::{self, JOB_SIZE},
};

use crate::{
    instance::Instance,
    pack::{Keys, Source, Sources, View},
    sort::{self, Depth, SortItem},
    upload::{Parcel, Uploader},
};

/// What each camera draws in this frame. The render world swaps it for the last frame's.
#[derive(Resource, Default)]
pub(crate) struct DrawLists {
    pub by_camera: EntityHashMap<DrawList>,
    pub uploader: Option<Uploader>,
}

#[derive(Default)]
pub(crate) struct DrawList {
    /// The instances that need no sorting, and then the rest from back to front.
    pub buffer: Option<Buffer>,
    pub unsorted: usize,
    pub sorted: Vec<SortItem>,
}

/// By slot: the layers that a player shows on, or none if it is hidden. A slot keeps them after
/// its player has gone.
#[derive(Resource, Default)]
pub(crate) struct SlotLayers(Vec<RenderLayers>);

pub(crate) fn follow_players(
    players: Query<(&Playback, &InheritedVisibility, Option<&RenderLayers>, Has<Disabled>)>,
    mut layers: ResMut<SlotLayers>,
) {
    let layers = &mut layers.0;
    for (playback, visibility, own, disabled) in &players {
        let Some(slot) = playback.slot() else { continue };
        layers.resize(layers.len().max(slot.index() + 1), RenderLayers::default());
        layers[slot.index()] = if visibility.get() && !disabled {
            own.cloned().unwrap_or_default()
        } else {
            RenderLayers::none()
        };
    }
}

/// Memory kept between frames.
#[derive(Default)]
pub(crate) struct Scratch {
    shown: Vec<bool>,
    /// One for each thread.
    small: Vec<Vec<Instance>>,
    /// These three have gaps where particles were culled, and never shrink.
    instances: Vec<Instance>,
    depths: Vec<Depth>,
    ties: Vec<u64>,
}

pub(crate) fn pack_views(
    cameras: Query<(Entity, &Camera, &GlobalTransform, Option<&RenderLayers>), With<Camera3d>>,
    sources: Sources,
    (slots, layers, settings, device): (
        Res<Slots>,
        Res<SlotLayers>,
        Res<ParticleSettings>,
        Res<RenderDevice>,
    ),
    mut lists: ResMut<DrawLists>,
    mut scratch: Local<Scratch>,
) {
    let DrawLists { by_camera, uploader } = &mut *lists;
    if uploader.take_if(|uploader| !uploader.is_on(&device) || uploader.is_backed_up()).is_some() {
        by_camera.clear();
    }
    let uploader = uploader.get_or_insert_with(|| Uploader::new(&device));
    by_camera
        .retain(|&camera, _| cameras.get(camera).is_ok_and(|(_, camera, ..)| camera.is_active));
    let (sorted, unsorted): (Vec<_>, Vec<_>) =
        sources.jobs().partition(|source| source.look.sorted);

    for (entity, _, transform, camera_layers) in
        cameras.iter().filter(|(_, camera, ..)| camera.is_active)
    {
        let mut shown = std::mem::take(&mut scratch.shown);
        shown.clear();
        shown.extend(
            layers.0.iter().map(|layers| layers.intersects(camera_layers.unwrap_or_default())),
        );
        let view = View {
            shown: &shown,
            slots: &slots,
            depth_row: Mat4::from(transform.affine().inverse()).row(2),
        };
        let list = by_camera.entry(entity).or_default();

        let mut parcels = scratch.pack_unsorted(&unsorted, &view, &settings, uploader);
        list.unsorted = parcels.iter().map(Parcel::len).sum();
        scratch.pack_and_sort(&sorted, &view, &settings, &mut list.sorted);
        parcels.extend(scratch.gather(&list.sorted, &settings, uploader));
        uploader.send(parcels, &mut list.buffer);
        scratch.shown = shown;
    }
}

fn count(sources: &[Source]) -> usize {
    sources.iter().map(Source::len).sum()
}

fn workers(small: &mut Vec<Vec<Instance>>, threads: usize) -> &mut [Vec<Instance>] {
    small.resize_with(small.len().max(threads), || vec![Instance::default(); JOB_SIZE]);
    &mut small[..threads]
}

impl Scratch {
    fn pack_unsorted(
        &mut self,
        sources: &[Source],
        view: &View,
        settings: &ParticleSettings,
        uploader: &mut Uploader,
    ) -> Vec<Parcel> {
        let mut parcels: Vec<_> =
            sources.iter().map(|source| uploader.parcel(source.len())).collect();
        let workers = workers(&mut self.small, settings.threads_for(count(sources)));
        parallel::share(
            sources.iter().zip(&mut parcels),
            workers,
            |(source, parcel), instances| {
                let packed = source.pack(view, instances, None);
                parcel.fill(&instances[..packed]);
            },
        );
        parcels
    }

    fn pack_and_sort(
        &mut self,
        sources: &[Source],
        view: &View,
        settings: &ParticleSettings,
        order: &mut Vec<SortItem>,
    ) {
        let room = self.instances.len().max(count(sources));
        self.instances.resize(room, Instance::default());
        self.depths.resize(room, Depth::default());
        self.ties.resize(room, 0);

        let threads = settings.threads_for(count(sources));
        let mut packed = vec![0; sources.len()];
        let (mut instances, mut depths, mut ties) =
            (&mut self.instances[..], &mut self.depths[..], &mut self.ties[..]);
        let jobs = sources.iter().zip(&mut packed).filter_map(|(source, packed)| {
            let keys = Keys {
                depths: depths.split_off_mut(..source.len())?,
                ties: ties.split_off_mut(..source.len())?,
            };
            Some((source, instances.split_off_mut(..source.len())?, keys, packed))
        });
        parallel::share(jobs, &mut vec![(); threads], |(source, instances, keys, packed), ()| {
            *packed = source.pack(view, instances, Some(keys));
        });

        let mut end = 0;
        let stretches = sources.iter().zip(packed).map(|(source, packed)| {
            let start = end;
            end += source.len();
            (start as u32, &self.depths[start..start + packed])
        });
        sort::back_to_front(&stretches.collect::<Vec<_>>(), &self.ties, threads, order);
    }

    fn gather(
        &mut self,
        order: &[SortItem],
        settings: &ParticleSettings,
        uploader: &mut Uploader,
    ) -> Vec<Parcel> {
        let mut parcels: Vec<_> =
            order.chunks(JOB_SIZE).map(|items| uploader.parcel(items.len())).collect();
        let workers = workers(&mut self.small, settings.threads_for(order.len()));
        parallel::share(
            order.chunks(JOB_SIZE).zip(&mut parcels),
            workers,
            |(items, parcel), gathered| {
                gathered
                    .iter_mut()
                    .zip(items)
                    .for_each(|(slot, item)| *slot = self.instances[item.index as usize]);
                parcel.fill(&gathered[..items.len()]);
            },
        );
        parcels
    }
}
