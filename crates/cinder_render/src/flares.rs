//! Fades each lens flare as the GPU finds it hidden or in sight.

use std::sync::{Arc, Mutex, PoisonError};

use bevy::{platform::collections::HashMap, prelude::*, render::renderer::RenderAdapterInfo};
use cinder_effect::{Flare, View};
use cinder_rooms::Rooms;

use crate::{
    eye::{Eye, Eyes},
    indoors::{Indoors, SlotHints},
    instance::{Instance, billboard, pack_size},
    seen::{Scene, Source},
};

/// The most flares that one camera tests in a frame. More than that take turns.
pub(crate) const MAX_PROBES: usize = 256;
const PROBE_PIXELS: f32 = 2.0;

/// A camera, and a particle's entity and seed.
pub(crate) type FlareKey = (Entity, Entity, u32);

/// How much of a flare a camera sees, from 0 to 1, once that is known.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sight(pub Option<f32>);

/// What the GPU has found, a few frames after it was asked.
#[derive(Resource, Clone, Default)]
pub(crate) struct Answers(Arc<Mutex<Vec<(FlareKey, bool)>>>);

impl Answers {
    pub fn give(&self, answers: impl Iterator<Item = (FlareKey, bool)>) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).extend(answers);
    }

    fn take(&self) -> Vec<(FlareKey, bool)> {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

#[derive(Resource, Default)]
pub(crate) struct Flares {
    states: HashMap<FlareKey, State>,
    pub answers: Answers,
    /// What each camera is to test in this frame.
    pub probes: Vec<(FlareKey, Instance)>,
    frame: u64,
}

#[derive(Clone, Copy, Default)]
struct State {
    sight: Sight,
    is_clear: bool,
    /// The frame in which it was last tested.
    probed: u64,
}

impl Flares {
    /// One for each particle.
    pub fn sights(&self, camera: Entity, source: &Source) -> Vec<Sight> {
        let sight =
            |row| self.states.get(&key(camera, source, row)).map_or(Sight(None), |it| it.sight);
        if flare_of(source).is_some() { (0..source.len()).map(sight).collect() } else { Vec::new() }
    }
}

fn flare_of<'a>(source: &Source<'a>) -> Option<&'a Flare> {
    source.class.look()?.flare.as_ref()
}

fn key(camera: Entity, source: &Source, row: usize) -> FlareKey {
    (camera, source.entities[row], source.particles[row].seed())
}

/// A speck where the flare is tested, unless that is out of view or in a hidden room.
fn probe(
    eye: &Eye,
    position: Vec3A,
    flare: &Flare,
    is_unhidden: impl Fn(Vec3A, f32) -> bool,
) -> Option<Instance> {
    eye.to_screen(position)?;
    let margin = flare.margin.min((eye.near() - eye.depth(position)) / 2.0);
    let position = position + eye.seen_from(position) * margin;
    let size = Vec2::splat(PROBE_PIXELS * eye.height_at(eye.depth(position)) / eye.pixels);
    let (is_unhidden, form) = (is_unhidden(position, size.x), billboard(Vec2::X, 0.0));
    is_unhidden.then(|| Instance {
        position: position.into(),
        size: pack_size(size),
        form,
        ..default()
    })
}

pub(crate) fn follow_flares(
    scene: Scene,
    (eyes, rooms, hints): (Res<Eyes>, Res<Rooms>, Res<SlotHints>),
    (time, adapter): (Res<Time<Real>>, Res<RenderAdapterInfo>),
    mut flares: ResMut<Flares>,
) {
    // wgpu reads a query in the frame that made it, before a browser's WebGL gives any answer.
    if cfg!(target_family = "wasm") && adapter.backend == wgpu::Backend::Gl {
        return;
    }
    let flares = &mut *flares;
    let mut earlier = std::mem::take(&mut flares.states);
    for (key, is_clear) in flares.answers.take() {
        if let Some(state) = earlier.get_mut(&key) {
            state.is_clear = is_clear;
            state.sight.0.get_or_insert(is_clear.into());
        }
    }
    flares.frame += 1;
    flares.probes.clear();
    let sources: Vec<_> = scene.sources().filter_map(|it| Some((flare_of(&it)?, it))).collect();
    for eye in eyes.iter() {
        let (mut wanted, indoors) = (Vec::new(), Indoors::new(&rooms, &hints, eye.camera));
        for (flare, source) in &sources {
            let is_over_all = match source.class.look().map(|look| look.view) {
                Some(View::FirstPerson) => eye.first_person_zoom.is_some(),
                view => view == Some(View::Screen),
            };
            for row in 0..source.len() {
                let key = key(eye.camera, source, row);
                let mut state = earlier.get(&key).copied().unwrap_or_default();
                let is_unhidden = |at, radius| {
                    indoors.is_none_or(|it| it.sees(at, radius, source.particles[row].slot()))
                };
                match probe(eye, source.read(row).position, flare, is_unhidden) {
                    _ if is_over_all => (state.is_clear, state.sight.0) = (true, Some(1.0)),
                    Some(probe) => wanted.push((state.probed, key, probe)),
                    None => (state.is_clear, state.sight.0) = (false, state.sight.0.or(Some(0.0))),
                }
                state.fade(flare, time.delta_secs());
                flares.states.insert(key, state);
            }
        }
        wanted.sort_by_key(|&(probed, ..)| probed);
        for (_, key, probe) in wanted.into_iter().take(MAX_PROBES) {
            flares.states.entry(key).or_default().probed = flares.frame;
            flares.probes.push((key, probe));
        }
    }
}

impl State {
    fn fade(&mut self, flare: &Flare, passed: f32) {
        let (seconds, way) =
            if self.is_clear { (flare.fade_in, 1.0) } else { (flare.fade_out, -1.0) };
        let change = if seconds > 0.0 { passed / seconds } else { 1.0 };
        self.sight.0 = self.sight.0.map(|opacity| (opacity + way * change).clamp(0.0, 1.0));
    }
}
