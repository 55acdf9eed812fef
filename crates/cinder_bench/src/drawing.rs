//! What whole frames cost, for each look and for scenes that are hard to draw.

mod scenes;

use std::{
    process::{Command, Stdio},
    time::Instant,
};

use bevy::{core_pipeline::prepass::DepthPrepass, prelude::*};
use bevy_cinder::{CinderPlugins, offscreen, render::DrawStats};
use serde_json::Value;

use crate::{
    device::Device,
    scene::{Scene, VIEWPORT},
    studio::{self, WARM_UP_FRAMES},
    tick::Table,
};

/// `added_ms` is what the effects add to a frame of the same scene without them.
pub const COLUMNS: &[&str] = &["ms", "added_ms", "sort_ms", "drawn", "draws", "set_up_ms"];

const MANY_PICTURES: &str = "500 pictures, WebGL2's limits";

/// Fields of a class, of which 100 players keep 100,000 alive.
const LOOKS: &[(&str, &str)] = &[
    ("plain", ""),
    ("rolled flipbook", "look: (roll: (0, 360), spin: 20, flipbook: Grid(4, 4))"),
    ("blended flipbook", "look: (flipbook: Grid(4, 4), blend_frames: true, near_fade: (1, 2))"),
    ("streaks", "look: (facing: Heading, stretch: 0.02)"),
    ("beams", "look: (facing: Beam, edge_fade: ())"),
    ("lines", "look: (line: 1)"),
    ("ribbons", "look: (ribbon: ())"),
    ("meshes", "tumble: (speed: 90), look: (mesh: (), blend: Cutout(0.5))"),
    ("carrying lights", "light: ()"),
];

struct Case<'a> {
    device: Device,
    size: UVec2,
    warm_up_frames: u32,
    /// What is there with and without the effects, given the camera.
    surroundings: fn(&mut World, Entity),
    effects: &'a dyn Fn(&mut World) -> Result,
}

impl<'a> Case<'a> {
    fn cpu(effects: &'a dyn Fn(&mut World) -> Result) -> Self {
        Self {
            device: Device::None,
            size: VIEWPORT,
            warm_up_frames: WARM_UP_FRAMES,
            surroundings: |_, _| {},
            effects,
        }
    }
}

pub fn run(table: &mut Table) -> Result {
    let mut row = |name: &str, case: Case| table.row(name, || measure(&case));
    row(
        "2,000 players, 20 pictures",
        Case::cpu(&|world| scenes::pictures(world, 20, 2000, 100, &["Alpha", "Add"])),
    )?;
    row("10 of one player", Case::cpu(&|world| scenes::fountains(world, 1, 10, "")))?;
    row("200,000 of one player", Case::cpu(&|world| scenes::fountains(world, 1, 200_000, "")))?;
    for (name, players) in [("5,000 decals", 1), ("5,000 players of a decal each", 5000)] {
        let effects = |world: &mut World| scenes::decals(world, players);
        row(name, Case { surroundings: scenes::hills, ..Case::cpu(&effects) })?;
    }
    let flares = |world: &mut World| scenes::fountains(world, 100, 10, "look: (flare: ())");
    row("1,000 flares", Case { device: Device::Real, ..Case::cpu(&flares) })?;
    for (name, class) in LOOKS {
        row(
            &format!("100,000: {name}"),
            Case::cpu(&|world| scenes::fountains(world, 100, 1000, class)),
        )?;
    }
    let guards = "near_fade: (1, 2), max_screen_size: 0.4";
    let [soft, lit] = ["soft: 0.5", "lit: true"].map(|more| format!("{guards}, {more}"));
    for (name, look) in
        [("", ""), (", guarded", guards), (", guarded, soft", &soft), (", guarded, lit", &lit)]
    {
        let surroundings = |world: &mut World, camera: Entity| {
            world.entity_mut(camera).insert((Transform::IDENTITY, DepthPrepass));
            world.spawn(DirectionalLight::default());
        };
        let effects = &|world: &mut World| scenes::smoke(world, look);
        row(
            &format!("in smoke at 1080p{name}"),
            Case {
                device: Device::Real,
                size: uvec2(1920, 1080),
                warm_up_frames: 2,
                surroundings,
                effects,
            },
        )?;
    }
    table.row(MANY_PICTURES, many_pictures)
}

/// Bevy keeps what the first device could do for the whole process, so this needs its own.
fn many_pictures() -> Result<Vec<f64>> {
    const LIMITS: &str = "WGPU_SETTINGS_PRIO";
    if std::env::var_os(LIMITS).is_some() {
        let blends = ["Alpha", "Premultiplied", "Add", "Multiply", "Cutout(0.5)"];
        let effects = |world: &mut World| scenes::pictures(world, 500, 500, 40, &blends);
        return measure(&Case { device: Device::Real, ..Case::cpu(&effects) });
    }
    let mut again = Command::new(std::env::current_exe()?);
    again.env(LIMITS, "webgl2").args(["drawing", "--json", "--only", MANY_PICTURES]);
    let rows: Value = serde_json::from_slice(&again.stderr(Stdio::inherit()).output()?.stdout)?;
    let figure = |column| rows[MANY_PICTURES][column].as_f64().ok_or("a figure is missing".into());
    COLUMNS.iter().map(figure).collect()
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn measure(case: &Case) -> Result<Vec<f64>> {
    let make = || -> Result<App> {
        let mut app = studio::app(case.device)?;
        app.add_plugins(CinderPlugins);
        let camera = studio::start(&mut app, case.size, Scene::camera());
        (case.surroundings)(app.world_mut(), camera);
        offscreen::warm_up(&mut app)?;
        Ok(app)
    };
    let (mut full, mut bare) = (make()?, make()?);
    (case.effects)(full.world_mut())?;
    let began = Instant::now();
    offscreen::wait_for_effects(&mut full)?;
    let set_up = began.elapsed().as_secs_f64() * 1000.0;
    for _ in 0..case.warm_up_frames {
        studio::frame(&mut full)?;
    }

    // The two take turns, so that both meet the same noise.
    let (mut times, mut added, mut sorting) = (Vec::new(), Vec::new(), Vec::new());
    let stats = full.world().resource::<DrawStats>().clone();
    for _ in 0..if case.device == Device::None { 60 } else { 4 } {
        let frames = |app: &mut App| {
            (0..5).map(|_| studio::frame(app)).collect::<Result<Vec<_>>>().map(median)
        };
        let time = frames(&mut full)?;
        times.push(time);
        added.push(time - frames(&mut bare)?);
        sorting.push(stats.sorting().as_secs_f64() * 1000.0);
    }
    let (drawn, draws) = (stats.particles() as f64, stats.draws() as f64);
    Ok(vec![median(times), median(added), median(sorting), drawn, draws, set_up])
}
