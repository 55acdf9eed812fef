//! Runs one camera's jobs on all threads, and lays what they make end to end in its buffer.

use std::time::Duration;

use bevy::{
    platform::time::Instant,
    prelude::*,
    render::render_resource::{Buffer, Texture},
};
use cinder_sim::{
    ParticleSettings,
    parallel::{self, JOB_SIZE},
};

use super::{Run, interleave};
use crate::{
    instance::{EXTRAS_WIDTH, Instance, Texel},
    material::Detail,
    pack::{Job, Keys, Sink},
    sort::{Depth, MAX_INSTANCES, SortItem, Sorter, Stretch},
    upload::{Parcel, Uploader},
};

/// The most rows of extras, whatever the device allows: 128 MiB.
const MAX_EXTRAS_ROWS: u32 = 4096;

const PARCEL_ROWS: usize = 8;
/// Copying this many is about as much work as packing a particle.
const TEXELS_AS_A_PARTICLE: usize = 4;

/// Memory kept between frames.
#[derive(Default)]
pub(crate) struct Scratch {
    /// One for each thread.
    small: Vec<Vec<Instance>>,
    /// These three have gaps where particles were culled, and never shrink.
    instances: Vec<Instance>,
    depths: Vec<Depth>,
    ties: Vec<u64>,
    sorter: Sorter,
    pub sorting: Duration,
}

pub(super) struct Packer<'a> {
    scratch: &'a mut Scratch,
    uploader: &'a mut Uploader,
    settings: &'a ParticleSettings,
    extras: &'a mut Vec<Texel>,
    /// Texels that are given out.
    used: usize,
    details: &'a mut [Detail],
    parcels: Vec<Parcel>,
    /// Instances in the parcels.
    len: u32,
}

/// Gives out the extras from `used` on, with the place of each share's first texel.
fn deal_extras<'a>(
    extras: &'a mut [Texel],
    used: &'a mut usize,
) -> impl FnMut(&Job) -> (u32, &'a mut [Texel]) {
    let mut rest = &mut extras[*used..];
    move |job| {
        let share = rest.split_off_mut(..job.room().1).expect("room was made");
        *used += share.len();
        ((*used - share.len()) as u32, share)
    }
}

fn workers(small: &mut Vec<Vec<Instance>>, threads: usize, room: usize) -> &mut [Vec<Instance>] {
    small.resize_with(small.len().max(threads), Vec::new);
    small.iter_mut().for_each(|own| own.resize(own.len().max(room), default()));
    &mut small[..threads]
}

impl<'a> Packer<'a> {
    pub fn new(
        scratch: &'a mut Scratch,
        uploader: &'a mut Uploader,
        settings: &'a ParticleSettings,
        (extras, used): (&'a mut Vec<Texel>, usize),
        details: &'a mut [Detail],
    ) -> Self {
        Self { scratch, uploader, settings, extras, used, details, parcels: Vec::new(), len: 0 }
    }

    /// Returns the jobs that a device with this limit on a texture's side has room for.
    pub fn make_room<'j>(&mut self, jobs: &'j [Job<'j>], texture_side: u32) -> &'j [Job<'j>] {
        let most_texels = EXTRAS_WIDTH * texture_side.min(MAX_EXTRAS_ROWS) as usize;
        let mut total = (0, self.used);
        let fitting = jobs.iter().take_while(|job| {
            let (instances, texels) = job.room();
            let sum = (total.0 + instances, total.1 + texels);
            let fits = sum.0 <= MAX_INSTANCES && sum.1 <= most_texels;
            total = if fits { sum } else { total };
            fits
        });
        let count = fitting.count();
        if count < jobs.len() {
            warn_once!(
                "a camera has more particles than its buffers can hold, so some are not drawn"
            );
        }
        self.extras.resize(total.1.next_multiple_of(EXTRAS_WIDTH), default());
        &jobs[..count]
    }

    fn threads(&self, jobs: &[Job]) -> usize {
        self.settings.threads_for(jobs.iter().map(|job| job.room().0).sum())
    }

    fn note_detail(&mut self, job: &Job, packed: usize) {
        if packed > 0 {
            let detail = &mut self.details[usize::from(job.brush.style.group)];
            *detail = job.brush.style.detail.max(*detail);
        }
    }

    /// Gives places in the buffer to the next `count` instances.
    fn extend(&mut self, runs: &mut Vec<Run>, group: u16, count: usize) {
        let instances = self.len..self.len + count as u32;
        self.len = instances.end;
        match runs.last_mut() {
            Some(last) if last.group == group => last.instances.end = instances.end,
            _ => runs.extend((count > 0).then_some(Run { group, instances })),
        }
    }

    pub fn unsorted(&mut self, jobs: &[Job]) -> Vec<Run> {
        let mut parcels: Vec<_> =
            jobs.iter().map(|job| self.uploader.parcel::<Instance>(job.room().0)).collect();
        let (threads, room) = (self.threads(jobs), jobs.iter().map(|job| job.room().0).max());
        let mut deal = deal_extras(self.extras, &mut self.used);
        parallel::share(
            jobs.iter().zip(&mut parcels).map(move |(job, parcel)| (job, parcel, deal(job))),
            workers(&mut self.scratch.small, threads, room.unwrap_or(0)),
            |(job, parcel, extras), instances| {
                let packed = job.pack(Sink::new(instances, Keys::default(), extras));
                parcel.fill(&instances[..packed]);
            },
        );
        let mut runs = Vec::new();
        for (job, parcel) in jobs.iter().zip(parcels) {
            self.note_detail(job, parcel.count::<Instance>());
            self.extend(&mut runs, job.brush.style.group, parcel.count::<Instance>());
            self.parcels.push(parcel);
        }
        runs
    }

    pub fn back_to_front(&mut self, jobs: &[Job], order: &mut Vec<SortItem>) -> Vec<Run> {
        let stretches = self.pack_with_keys(jobs);
        let (began, threads) = (Instant::now(), self.threads(jobs));
        let Scratch { sorter, depths, ties, sorting, .. } = &mut *self.scratch;
        sorter.back_to_front(&stretches, (depths, ties), threads, order);
        let groups = match stretches.iter().all(|it| it.group == stretches[0].group) {
            true => Vec::from_iter(stretches.first().map(|it| (it.group, order.len()))),
            false => interleave::by_group(order, threads),
        };
        *sorting += began.elapsed();

        self.gather(order, threads);
        let mut runs = Vec::new();
        groups.into_iter().for_each(|(group, count)| self.extend(&mut runs, group, count));
        runs
    }

    fn pack_with_keys(&mut self, jobs: &[Job]) -> Vec<Stretch> {
        let threads = self.threads(jobs);
        let Scratch { instances, depths, ties, .. } = &mut *self.scratch;
        let room = instances.len().max(jobs.iter().map(|job| job.room().0).sum());
        instances.resize(room, default());
        depths.resize(room, default());
        ties.resize(room, 0);

        let mut stretches = vec![Stretch::default(); jobs.len()];
        let (mut instances, mut depths, mut ties) =
            (&mut instances[..], &mut depths[..], &mut ties[..]);
        let mut deal = deal_extras(self.extras, &mut self.used);
        let work = jobs.iter().zip(&mut stretches).filter_map(move |(job, stretch)| {
            (stretch.first, stretch.group) = (room - instances.len(), job.brush.style.group);
            let own = ..job.room().0;
            let keys = Keys { depths: depths.split_off_mut(own)?, ties: ties.split_off_mut(own)? };
            Some((job, stretch, Sink::new(instances.split_off_mut(own)?, keys, deal(job))))
        });
        parallel::share(work, &mut vec![(); threads], |(job, stretch, sink), ()| {
            stretch.len = job.pack(sink);
        });
        jobs.iter().zip(&stretches).for_each(|(job, stretch)| self.note_detail(job, stretch.len));
        stretches.retain(|stretch| stretch.len > 0);
        stretches
    }

    fn gather(&mut self, order: &[SortItem], threads: usize) {
        let first = self.parcels.len();
        self.parcels.extend(
            order.chunks(JOB_SIZE).map(|items| self.uploader.parcel::<Instance>(items.len())),
        );
        let Scratch { small, instances, .. } = &mut *self.scratch;
        parallel::share(
            order.chunks(JOB_SIZE).zip(&mut self.parcels[first..]),
            workers(small, threads, order.len().min(JOB_SIZE)),
            |(items, parcel), gathered| {
                gathered
                    .iter_mut()
                    .zip(items)
                    .for_each(|(slot, item)| *slot = instances[item.index()]);
                parcel.fill(&gathered[..items.len()]);
            },
        );
    }

    /// Returns the place of the first.
    pub fn add(&mut self, instances: &[Instance]) -> u32 {
        if !instances.is_empty() {
            self.parcels
                .push_mut(self.uploader.parcel::<Instance>(instances.len()))
                .fill(instances);
        }
        self.len += instances.len() as u32;
        self.len - instances.len() as u32
    }

    pub fn send(self, buffer: &mut Option<Buffer>, texture: &mut Option<Texture>) {
        self.uploader.send_instances(self.parcels, buffer);
        let pieces = self.extras.chunks(PARCEL_ROWS * EXTRAS_WIDTH);
        let mut parcels: Vec<_> =
            pieces.clone().map(|it| self.uploader.parcel::<Texel>(it.len())).collect();
        let workers =
            &mut vec![(); self.settings.threads_for(self.extras.len() / TEXELS_AS_A_PARTICLE)];
        parallel::share(pieces.zip(&mut parcels), workers, |(texels, parcel), ()| {
            parcel.fill(texels)
        });
        self.uploader.send_extras(parcels, texture);
    }
}
