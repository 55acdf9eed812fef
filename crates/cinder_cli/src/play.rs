//! The arguments that say how to play an effect, and playing it tick by tick.

use bevy::{
    log::{Level, LogPlugin, tracing_subscriber::fmt},
    prelude::*,
};
use bevy_cinder::{
    EffectLoaderPlugin, ImpactPlugin,
    effect::{Event as ParticleEvent, did_you_mean},
    prelude::*,
    sim::{SimulationPlugin, step_particles},
};
use cinder_formats::{Imported, ImportedTable};
use clap::Args;

use crate::{
    failure::{Failure, Outcome},
    input::Input,
};

#[derive(Args)]
pub struct Play {
    #[command(flatten)]
    input: Input,
    /// How long to play, rounded to ticks of 1/60 s
    #[arg(long = "seconds", value_name = "S", default_value = "1", value_parser = ticks)]
    pub ticks: u32,
    /// Fixes the random draws
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Sets a parameter; may be repeated
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = parameter)]
    parameters: Vec<(String, f32)>,
    /// Does not send Start at the beginning
    #[arg(long)]
    no_start: bool,
    /// Sends an event, at the beginning or at a time; may be repeated
    #[arg(long = "send", value_name = "EVENT[@SECONDS]", value_parser = timed_event)]
    events: Vec<(ParticleEvent, u32)>,
    /// Adds a ground plane at this height, in metres
    #[arg(long, value_name = "Y", allow_negative_numbers = true, value_parser = finite)]
    floor: Option<f32>,
}

pub fn finite(text: &str) -> Result<f32, String> {
    text.trim()
        .parse()
        .ok()
        .filter(|number: &f32| number.is_finite())
        .ok_or_else(|| format!("`{text}` is not a number"))
}

pub fn seconds(text: &str) -> Result<f64, String> {
    let seconds = text.parse::<f64>().ok().filter(|seconds| (0.0..=1e6).contains(seconds));
    seconds.ok_or_else(|| "expected seconds, from 0 to 1000000".into())
}

fn ticks(text: &str) -> Result<u32, String> {
    seconds(text).map(|seconds| (seconds * 60.0).round() as u32)
}

fn parameter(text: &str) -> Result<(String, f32), String> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE")?;
    Ok((name.trim().to_owned(), finite(value)?))
}

fn timed_event(text: &str) -> Result<(ParticleEvent, u32), String> {
    let (name, seconds) = text.split_once('@').unwrap_or((text, "0"));
    Ok((name.into(), ticks(seconds)?))
}

/// An app with no renderer, which logs warnings to standard error.
pub fn simulation_app() -> App {
    let mut app = App::new();
    let log = LogPlugin {
        level: Level::WARN,
        filter: "error,cinder=warn,bevy_cinder=warn".into(),
        fmt_layer: |_| {
            Some(Box::new(
                fmt::layer()
                    .without_time()
                    .with_target(false)
                    .with_ansi(false)
                    .with_writer(std::io::stderr),
            ))
        },
        ..default()
    };
    app.add_plugins((MinimalPlugins, log, no_watching(), SimulationPlugin))
        .add_plugins((EffectLoaderPlugin::default(), ImpactPlugin))
        .init_asset::<Mesh>();
    app
}

pub fn no_watching() -> AssetPlugin {
    AssetPlugin { watch_for_changes_override: Some(false), ..default() }
}

/// An effect and its impact table, which can be played in any app.
pub struct Loaded {
    effect: Imported,
    table: Option<ImportedTable>,
}

impl Loaded {
    fn add_to(&self, world: &mut World) -> Outcome<Handle<Effect>> {
        if let Some(ImportedTable { def, effects, .. }) = &self.table {
            let effects =
                effects.iter().map(|(name, it)| Ok((name.clone(), add_effect(world, it)?)));
            let table = ImpactTable::new(def.clone(), effects.collect::<Outcome<_>>()?);
            let table = world.add_asset(table.map_err(Failure::input)?);
            world.resource_mut::<Impacts>().table = Some(table);
        }
        add_effect(world, &self.effect)
    }
}

fn add_effect(
    world: &mut World,
    Imported { def, pictures, .. }: &Imported,
) -> Outcome<Handle<Effect>> {
    Ok(world
        .add_asset(Effect::with_pictures(def.clone(), pictures.clone()).map_err(Failure::input)?))
}

impl Play {
    pub fn load(&self) -> Outcome<Loaded> {
        let (imported, table) = self.input.load()?;
        let def = &imported.def;
        if let Some((name, _)) =
            self.parameters.iter().find(|(name, _)| !def.parameters.contains_key(name))
        {
            let hint = did_you_mean(name, def.parameters.keys().map(String::as_str));
            return Err(Failure::Usage(format!("the effect has no parameter `{name}`{hint}")));
        }
        let answered: Vec<_> = def
            .classes
            .values()
            .flat_map(|class| class.on.keys())
            .map(ToString::to_string)
            .collect();
        for (event, _) in
            self.events.iter().filter(|(event, _)| matches!(event, ParticleEvent::Named(_)))
        {
            if !answered.contains(&event.to_string()) {
                let known = answered.iter().map(String::as_str).chain(["Start", "Stop"]);
                eprintln!(
                    "warning: no class answers the event `{event}`{}",
                    did_you_mean(&event.to_string(), known)
                );
            }
        }
        Ok(Loaded { effect: imported, table })
    }

    /// Plays `effect` at the origin, and calls `after_tick` with the number of ticks run so far.
    pub fn run(
        &self,
        app: &mut App,
        effect: &Loaded,
        mut after_tick: impl FnMut(&mut App, u32) -> Outcome,
    ) -> Outcome {
        let world = app.world_mut();
        world.resource_mut::<ParticleSettings>().follow_time = false;
        if let Some(height) = self.floor {
            world.spawn((
                ColliderShape::new(InfinitePlane3d::default()),
                Transform::from_xyz(0.0, height, 0.0),
            ));
        }
        let mut player = EffectPlayer::new(effect.add_to(world)?);
        (player.seed, player.autostart) = (self.seed, !self.no_start);
        self.parameters.iter().for_each(|(name, value)| player.set_parameter(name, *value));
        // With no game to give one, `Mesh` emitters get a ball one metre wide.
        let ball = world.resource_mut::<Assets<Mesh>>().add(Sphere::new(0.5));
        player.mesh = Some(world.spawn(Mesh3d(ball)).id());
        let player = world.spawn(player).id();
        step_particles(world, 0);
        for tick in 0..self.ticks {
            let world = app.world_mut();
            for (event, _) in self.events.iter().filter(|(_, when)| *when == tick) {
                world
                    .get_mut::<EffectPlayer>(player)
                    .into_iter()
                    .for_each(|mut player| player.send(event.clone()));
            }
            step_particles(world, 1);
            // With no frames, nothing else would drop the record of each despawn.
            world.clear_trackers();
            after_tick(app, tick + 1)?;
        }
        Ok(())
    }
}
