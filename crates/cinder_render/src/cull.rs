//! Packs, for each camera, the particles that it may see.

use std::ops::Range;

use bevy::{camera::visibility::RenderLayers, ecs::entity::EntityHashMap, prelude::*};
use cinder_sim::{
    ParticleClasses, ParticleClock, ParticleSettings, Playback, Slots,
    components::*,
    parallel::{self, JOB_SIZE},
};

use crate::{
    instance::Instance,
    pack::{Job, Source, View},
    sort::{self, SortItem},
    sprites::Sprites,
};

/// What each camera draws in this frame. The render world swaps it for its own.
#[derive(Resource, Default)]
pub(crate) struct DrawLists(pub EntityHashMap<DrawList>);

#[derive(Default)]
pub(crate) struct DrawList {
    /// Has gaps where particles were culled, and never shrinks.
    pub instances: Vec<Instance>,
    /// The stretches of `instances` that need no sorting.
    pub unsorted: Vec<Range<usize>>,
    /// The rest, from back to front.
    pub sorted: Vec<SortItem>,
}

impl DrawList {
    pub fn unsorted_len(&self) -> usize {
        self.unsorted.iter().map(Range::len).sum()
    }
}

type Drawn = (
    (
        &'static Particle,
        &'static Position,
        &'static Step,
        &'static Age,
        &'static Size,
        &'static Tint,
    ),
    (
        Option<&'static Velocity>,
        Option<&'static Orientation>,
        Option<&'static Roll>,
        Option<&'static Frame>,
    ),
);

/// Memory kept between frames.
#[derive(Default)]
pub(crate) struct Scratch {
    /// By slot: the layers that a player shows on, as last seen, or none if it is hidden.
    layers: Vec<RenderLayers>,
    shown: Vec<bool>,
    depths: Vec<f32>,
    ties: Vec<u64>,
}

pub(crate) fn pack_views(
    cameras: Query<(Entity, &Camera, &GlobalTransform, Option<&RenderLayers>), With<Camera3d>>,
    players: Query<(&Playback, &InheritedVisibility, Option<&RenderLayers>)>,
    particles: Query<Drawn>,
    (classes, slots, clock, settings): (
        Res<ParticleClasses>,
        Res<Slots>,
        Res<ParticleClock>,
        Res<ParticleSettings>,
    ),
    sprites: Res<Sprites>,
    mut lists: ResMut<DrawLists>,
    mut scratch: Local<Scratch>,
) {
    let Scratch { layers, shown, depths, ties } = &mut *scratch;
    for (playback, visibility, own_layers) in &players {
        let Some(slot) = playback.slot() else { continue };
        layers.resize(layers.len().max(slot.index() + 1), RenderLayers::default());
        layers[slot.index()] = if visibility.get() {
            own_layers.cloned().unwrap_or_default()
        } else {
            RenderLayers::none()
        };
    }

    let tables = particles.contiguous_iter().into_iter().flatten();
    let mut sources: Vec<_> = tables
        .filter_map(
            |(
                (particles, positions, steps, ages, sizes, tints),
                (velocities, orientations, rolls, frames),
            )| {
                let class = classes.get(particles.first()?.class())?;
                Some(Source {
                    look: class.look()?,
                    sprites: *sprites.ranges.get(&class.id())?,
                    lead: if class.moves() { clock.lead() } else { 0.0 },
                    particles,
                    positions,
                    steps,
                    ages,
                    sizes,
                    tints,
                    velocities: velocities.unwrap_or_default(),
                    orientations: orientations.unwrap_or_default(),
                    rolls: rolls.unwrap_or_default(),
                    frames: frames.unwrap_or_default(),
                })
            },
        )
        .collect();
    // Sorted classes go first, so that the keys for sorting need room for them alone.
    sources.sort_by_key(|source| !source.look.sorted);
    let count = |only_sorted: bool| -> usize {
        sources
            .iter()
            .filter(|source| source.look.sorted || !only_sorted)
            .map(|source| source.particles.len())
            .sum()
    };
    let (total, to_sort) = (count(false), count(true));
    depths.resize(depths.len().max(to_sort), 0.0);
    ties.resize(ties.len().max(to_sort), 0);

    lists.0.retain(|&camera, _| cameras.get(camera).is_ok_and(|(_, camera, ..)| camera.is_active));
    for (entity, _, transform, camera_layers) in
        cameras.iter().filter(|(_, camera, ..)| camera.is_active)
    {
        let camera_layers = camera_layers.unwrap_or_default();
        shown.clear();
        shown.extend(layers.iter().map(|layers| layers.intersects(camera_layers)));
        let view = View {
            shown,
            slots: &slots,
            depth_row: Mat4::from(transform.affine().inverse()).row(2),
        };
        let list = lists.0.entry(entity).or_default();
        list.instances.resize(list.instances.len().max(total), Instance::default());

        let (mut instances, mut job_depths, mut job_ties) =
            (&mut list.instances[..], &mut depths[..], &mut ties[..]);
        let mut jobs = Vec::new();
        for source in &sources {
            for start in (0..source.particles.len()).step_by(JOB_SIZE) {
                let rows = start..source.particles.len().min(start + JOB_SIZE);
                let keys = if source.look.sorted { rows.len() } else { 0 };
                jobs.push(Job {
                    source,
                    instances: instances.split_off_mut(..rows.len()).unwrap_or_default(),
                    depths: job_depths.split_off_mut(..keys).unwrap_or_default(),
                    ties: job_ties.split_off_mut(..keys).unwrap_or_default(),
                    rows,
                    packed: 0,
                });
            }
        }
        parallel::share(jobs.iter_mut(), &mut vec![(); settings.threads_for(total)], |job, ()| {
            job.pack(&view)
        });

        list.unsorted.clear();
        list.sorted.clear();
        let mut start = 0;
        for job in jobs {
            if job.source.look.sorted {
                let depths = job.depths[..job.packed].iter();
                list.sorted.extend(
                    depths.zip(start as u32..).map(|(&depth, index)| SortItem { depth, index }),
                );
            } else {
                list.unsorted.push(start..start + job.packed);
            }
            start += job.rows.len();
        }
        sort::back_to_front(&mut list.sorted, ties);
    }
}
