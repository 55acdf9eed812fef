//! Times the simulation's tick, or one system of it, in an app with no renderer.

pub mod actions;
pub mod collision;
pub mod fields;
pub mod modifiers;

use std::time::{Duration, Instant};

use bevy::{mesh::MeshPlugin, prelude::*};
use bevy_cinder::{
    effect::{EffectDef, Source},
    prelude::*,
    sim::{SimulationPlugin, step_particles},
};
use serde_json::{Map, Value, json};

/// Longer than any particle lives, so that their number is steady.
const WARM_UP_TICKS: u32 = 150;
const TIMED_TICKS: usize = 120;

/// When the timed system last began, and how long it then took.
#[derive(Resource)]
pub struct Stopwatch(Instant, Duration);

impl Default for Stopwatch {
    fn default() -> Self {
        Self(Instant::now(), Duration::ZERO)
    }
}

impl Stopwatch {
    pub fn start(mut watch: ResMut<Self>) {
        watch.0 = Instant::now();
    }

    pub fn stop(mut watch: ResMut<Self>) {
        watch.1 = watch.0.elapsed();
    }

    pub fn ms(&self) -> f64 {
        self.1.as_secs_f64() * 1000.0
    }
}

#[derive(Deref, DerefMut)]
pub struct Rig(App);

impl Rig {
    pub fn new() -> Self {
        let mut app = App::new();
        let assets = AssetPlugin { watch_for_changes_override: Some(false), ..default() };
        app.add_plugins((MinimalPlugins, TransformPlugin, assets, MeshPlugin, SimulationPlugin));
        Self(app)
    }

    /// Times only one of Cinder's systems, and not the whole tick.
    pub fn time_only<M>(&mut self, set: ParticleSystems, system: impl IntoSystemSet<M> + Copy) {
        let ends = (Stopwatch::start.before(system), Stopwatch::stop.after(system));
        self.init_resource::<Stopwatch>().add_systems(ParticleUpdate, ends.in_set(set));
    }

    pub fn effect(&mut self, ron: &str) -> Result<Handle<Effect>> {
        let effect =
            Effect::new(EffectDef::from_ron(&Source::new("bench.fx.ron", ron.as_bytes()))?)?;
        Ok(self.world_mut().resource_mut::<Assets<Effect>>().add(effect))
    }

    pub fn mesh(&mut self, mesh: impl Into<Mesh>) -> Mesh3d {
        Mesh3d(self.world_mut().resource_mut::<Assets<Mesh>>().add(mesh))
    }

    pub fn alive(&mut self) -> usize {
        self.world_mut().query::<&Particle>().iter(self.world()).len()
    }

    /// The median milliseconds of a tick, each of which follows a call of `before_tick`.
    pub fn median(&mut self, mut before_tick: impl FnMut(&mut World)) -> f64 {
        let mut tick = || {
            let world = self.world_mut();
            before_tick(world);
            let began = Instant::now();
            step_particles(world, 1);
            let whole = began.elapsed();
            world.resource_mut::<Messages<ParticleHit>>().update();
            world.clear_trackers();
            world.get_resource::<Stopwatch>().map_or(whole, |watch| watch.1)
        };
        (0..WARM_UP_TICKS).for_each(|_| _ = tick());
        let mut times: Vec<_> = (0..TIMED_TICKS).map(|_| tick()).collect();
        times.sort();
        times[TIMED_TICKS / 2].as_secs_f64() * 1000.0
    }
}

/// Prints rows as they come, or JSON at the end.
pub struct Table {
    columns: &'static [&'static str],
    /// Only rows whose names hold this are run.
    filter: String,
    json: Option<Map<String, Value>>,
}

impl Table {
    pub fn new(columns: &'static [&'static str], filter: String, as_json: bool) -> Self {
        if !as_json {
            println!(
                "{:<36}{}",
                "",
                columns.iter().map(|name| format!("{name:>16}")).collect::<String>()
            );
        }
        Self { columns, filter, json: as_json.then(Map::new) }
    }

    pub fn row(&mut self, name: &str, measure: impl FnOnce() -> Result<Vec<f64>>) -> Result {
        if !name.contains(&self.filter) {
            return Ok(());
        }
        let figures = measure()?;
        match &mut self.json {
            Some(rows) => {
                let named =
                    self.columns.iter().zip(figures).map(|(&name, figure)| (name, json!(figure)));
                rows.insert(name.to_owned(), named.collect());
            }
            None => println!(
                "{name:<36}{}",
                figures.iter().map(|n| format!("{n:>16.3}")).collect::<String>()
            ),
        }
        Ok(())
    }

    pub fn finish(self) {
        if let Some(rows) = self.json {
            println!("{}", Value::Object(rows));
        }
    }
}
