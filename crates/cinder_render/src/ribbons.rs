//! Puts the particles of each ribbon in a row, once a frame for all cameras.

use std::ops::Range;

use bevy::prelude::*;
use cinder_sim::{
    ClassId, ParticleSettings, SlotId,
    components::Strand,
    parallel::{self, JOB_SIZE},
    scene::{RibbonHead, RibbonHeads},
};

use crate::seen::{Scene, Seen, Source};

/// About this many points are joined, and later packed, by one job.
const SKEIN_SIZE: usize = JOB_SIZE / 2;

#[derive(Resource, Default, Deref)]
pub(crate) struct Ribbons(Vec<Skein>);

/// Some whole bands of one class.
#[derive(Default)]
pub(crate) struct Skein {
    pub class: ClassId,
    pub points: Vec<Seen>,
    /// Each one's points and first firing.
    bands: Vec<(Range<usize>, u32)>,
}

/// Two or more points that are joined, oldest first.
#[derive(Clone, Copy)]
pub(crate) struct Band<'a> {
    pub points: &'a [Seen],
    pub first_firing: u32,
}

impl Band<'_> {
    pub fn slot(&self) -> SlotId {
        self.points[0].particle.slot()
    }
}

/// A particle, with what it is sorted by.
#[derive(Clone, Copy)]
struct Member {
    /// Its slot and its band.
    band: (u32, u32),
    youth: u32,
    source: u32,
    row: u32,
}

impl Member {
    fn strand(&self, sources: &[Source]) -> Strand {
        sources[self.source as usize].strands[self.row as usize]
    }
}

impl Skein {
    pub fn bands(&self) -> impl Iterator<Item = Band<'_>> {
        (self.bands.iter()).map(|(points, first)| Band {
            points: &self.points[points.clone()],
            first_firing: *first,
        })
    }

    fn fill(&mut self, sources: &[Source], members: &[Member], heads: &[RibbonHead]) {
        let class = sources[0].class;
        self.class = class.id();
        self.points.clear();
        self.bands.clear();
        let Some(ribbon) = class.look().and_then(|look| look.ribbon.as_ref()) else { return };
        for members in members.chunk_by(|a, b| a.band == b.band) {
            let start = self.points.len();
            self.points
                .extend(members.iter().map(|it| sources[it.source as usize].read(it.row as usize)));
            let head = heads.binary_search_by_key(&members[0].band, key_of);
            if let Some(found) = head.ok().filter(|_| ribbon.to_emitter) {
                self.join_to(
                    &heads[found],
                    members[members.len() - 1].strand(sources).offset,
                    start,
                );
            }

            let longest = ribbon.longest.map(|metres| metres * self.points[start].scale);
            let is_joined =
                |a: &Seen, b: &Seen| longest.is_none_or(|it| a.position.distance(b.position) <= it);
            let mut end = start;
            for joined in self.points[start..].chunk_by(is_joined) {
                let firing = members[0].strand(sources).firing.wrapping_add((end - start) as u32);
                end += joined.len();
                self.bands.extend((joined.len() > 1).then(|| (end - joined.len()..end, firing)));
            }
        }
    }

    /// Ends the points from `start` on at their emitter, which is at an `offset` on its host.
    fn join_to(&mut self, head: &RibbonHead, offset: Vec3, start: usize) {
        let newest = self.points[self.points.len() - 1];
        let behind = self.points[start..].partition_point(|point| point.age >= head.lag);
        self.points.truncate(start + behind);
        let position = head.pose.transform_point(offset);
        if self.points[start..].last().is_none_or(|last| last.position.distance(position) > 1e-4) {
            self.points.push(Seen { position, age: head.lag, ..newest });
        }
    }
}

fn key_of(head: &RibbonHead) -> (u32, u32) {
    (head.slot.index() as u32, head.band)
}

fn in_order(sources: &[Source]) -> Vec<Member> {
    let mut members = Vec::with_capacity(sources.iter().map(Source::len).sum());
    for (source, slices) in (0..).zip(sources) {
        let rows = (0..).zip(slices.particles).zip(slices.strands.iter().zip(slices.ages));
        members.extend(rows.map(|((row, particle), (strand, age))| Member {
            band: (particle.slot().index() as u32, strand.band),
            youth: !age.0.to_bits(),
            source,
            row,
        }));
    }
    radsort::sort_by_key(&mut members, |it| (it.band.0, it.band.1, it.youth));
    for twins in members.chunk_by_mut(|a, b| (a.band, a.youth) == (b.band, b.youth)) {
        twins.sort_unstable_by_key(|it| (it.strand(sources).firing, it.strand(sources).index));
    }
    members
}

/// Cuts members into skeins, between bands.
fn skeins(mut members: &[Member]) -> impl Iterator<Item = &[Member]> {
    std::iter::from_fn(move || {
        let last = members.get(SKEIN_SIZE).or(members.last())?.band;
        members.split_off(..members.partition_point(|it| it.band <= last))
    })
}

pub(crate) fn join_ribbons(
    scene: Scene,
    heads: RibbonHeads,
    settings: Res<ParticleSettings>,
    mut ribbons: ResMut<Ribbons>,
) {
    let mut sources: Vec<_> = scene.sources().filter(|it| !it.strands.is_empty()).collect();
    if sources.is_empty() {
        return ribbons.0.clear();
    }
    let mut heads = heads.all();
    heads.sort_unstable_by_key(key_of);
    sources.sort_by_key(|source| source.class.id());
    let classes = sources.chunk_by(|a, b| a.class.id() == b.class.id());
    let classes: Vec<_> = classes.map(|sources| (sources, in_order(sources))).collect();
    let jobs = classes
        .iter()
        .flat_map(|(sources, all)| skeins(all).map(move |members| (sources, members)));

    let jobs: Vec<_> = jobs.collect();
    ribbons.0.resize_with(jobs.len(), Skein::default);
    let workers = &mut vec![(); settings.threads_for(sources.iter().map(Source::len).sum())];
    parallel::share(
        jobs.into_iter().zip(&mut ribbons.0),
        workers,
        |((sources, members), skein), ()| skein.fill(sources, members, &heads),
    );
}
