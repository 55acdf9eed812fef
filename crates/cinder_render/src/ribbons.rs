//! Puts the particles of each ribbon in a row, once a frame for all cameras.

use std::ops::Range;

use bevy::prelude::*;
use cinder_sim::{
    ClassId, SlotId,
    components::Strand,
    scene::{RibbonHead, RibbonHeads},
};

use crate::seen::{Scene, Seen, Source};

#[derive(Resource, Default)]
pub(crate) struct Ribbons {
    points: Vec<Seen>,
    /// In order of class. Each has its points and its first firing.
    bands: Vec<(ClassId, Range<usize>, u32)>,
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

impl Ribbons {
    pub fn by_class(&self) -> impl Iterator<Item = (ClassId, impl Iterator<Item = Band<'_>>)> {
        self.bands.chunk_by(|a, b| a.0 == b.0).map(|bands| {
            let band = |(_, points, first_firing): &(_, Range<usize>, _)| Band {
                points: &self.points[points.clone()],
                first_firing: *first_firing,
            };
            (bands[0].0, bands.iter().map(band))
        })
    }

    fn add_class(&mut self, sources: &[Source], heads: &[RibbonHead]) {
        let class = sources[0].class;
        let Some(ribbon) = class.look().and_then(|look| look.ribbon.as_ref()) else { return };
        let strand = |it: &Member| sources[it.source as usize].strands[it.row as usize];
        for members in in_order(sources, strand).chunk_by(|a, b| a.band == b.band) {
            let head = heads.binary_search_by_key(&members[0].band, key_of);
            let head = head.ok().filter(|_| ribbon.to_emitter).map(|found| &heads[found]);
            let start = self.points.len();
            let read = |it: &Member| sources[it.source as usize].read(it.row as usize);
            self.points.extend(members.iter().map(read));
            if let Some(head) = head {
                self.join_to(head, strand(&members[members.len() - 1]).offset, start);
            }

            let longest = ribbon.longest.map_or(f32::INFINITY, |it| it * self.points[start].scale);
            let is_joined = |a: &Seen, b: &Seen| a.position.distance(b.position) <= longest;
            let mut end = start;
            for joined in self.points[start..].chunk_by(is_joined) {
                let firing = strand(&members[0]).firing.wrapping_add((end - start) as u32);
                end += joined.len();
                self.bands.extend(
                    (joined.len() > 1).then(|| (class.id(), end - joined.len()..end, firing)),
                );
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

fn in_order(sources: &[Source], strand: impl Fn(&Member) -> Strand) -> Vec<Member> {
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
        twins.sort_unstable_by_key(|it| (strand(it).firing, strand(it).index));
    }
    members
}

pub(crate) fn join_ribbons(scene: Scene, heads: RibbonHeads, mut ribbons: ResMut<Ribbons>) {
    ribbons.points.clear();
    ribbons.bands.clear();
    let mut sources: Vec<_> = scene.sources().filter(|it| !it.strands.is_empty()).collect();
    if sources.is_empty() {
        return;
    }
    let mut heads = heads.all();
    heads.sort_unstable_by_key(key_of);
    sources.sort_by_key(|source| source.class.id());
    for sources in sources.chunk_by(|a, b| a.class.id() == b.class.id()) {
        ribbons.add_class(sources, &heads);
    }
}
