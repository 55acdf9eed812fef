//! `cinder-bench`: times Cinder against other Bevy particle crates, and the parts of its tick.

mod contender;
mod device;
mod drawing;
mod interactions;
mod measure;
mod parsing;
mod rooms;
mod scene;
mod studio;
mod tick;

use std::process::ExitCode;

use bevy::prelude::*;
use clap::{Args, Parser, ValueEnum};
use serde_json::{Map, Value, json};

use contender::Contender;
use scene::SceneName;
use tick::{Table, actions, collision, fields, modifiers};

/// Cinder's benchmarks. Build them with `--release`.
#[derive(Parser)]
#[command(name = "cinder-bench")]
enum Command {
    /// Runs Cinder, bevy_firework and bevy_hanabi in turn on the same effect
    Peers {
        #[arg(long)]
        scene: SceneName,
        /// Prints JSON
        #[arg(long)]
        json: bool,
        /// Frames to time, after two seconds of game time
        #[arg(long, default_value_t = 120, value_parser = clap::value_parser!(u32).range(1..))]
        frames: u32,
        /// Runs only these, for profiling
        #[arg(long, value_delimiter = ',')]
        only: Vec<Contender>,
    },
    /// Times each modifier, in nanoseconds a particle, and each birth
    Modifiers(Rows),
    /// Times a tick of 100,000 particles with action lists, and of idle classes
    Actions(Rows),
    /// Times fields on entities, among 200,000 particles
    Fields(Rows),
    /// Times 50,000 particles that collide with a level of 100,000 triangles
    Collision(Rows),
    /// Times whole frames of each look, and of scenes that are hard to draw
    Drawing(Rows),
    /// Times the `rooms` example with and without portals, and the walk in 10,000 rooms
    Rooms(Rows),
    /// Times each format's reader, in MB a second, at one size of input and at ten times that
    Parsing(Rows),
    /// Times interactions between property sets, idle instances, and loading rules
    Interactions(Rows),
}

#[derive(Args)]
struct Rows {
    /// Prints JSON
    #[arg(long)]
    json: bool,
    /// Runs only the rows whose names hold this text
    #[arg(long, default_value = "")]
    only: String,
}

impl Rows {
    fn run(self, columns: &'static [&'static str], fill: fn(&mut Table) -> Result) -> Result {
        let mut table = Table::new(columns, self.only, self.json);
        fill(&mut table).map(|()| table.finish())
    }
}

fn main() -> ExitCode {
    let command = Command::parse();
    if cfg!(debug_assertions) {
        eprintln!("warning: this is not a release build, so Cinder's figures are too high");
    }
    studio::count_logged_errors();
    let outcome = match command {
        Command::Peers { scene, json, frames, only } => peers(
            scene,
            frames,
            if only.is_empty() { Contender::value_variants() } else { &only },
            json,
        ),
        Command::Modifiers(rows) => rows.run(modifiers::COLUMNS, modifiers::run),
        Command::Actions(rows) => rows.run(actions::COLUMNS, actions::run),
        Command::Fields(rows) => rows.run(fields::COLUMNS, fields::run),
        Command::Collision(rows) => rows.run(collision::COLUMNS, collision::run),
        Command::Drawing(rows) => rows.run(drawing::COLUMNS, drawing::run),
        Command::Rooms(rows) => rows.run(rooms::COLUMNS, rooms::run),
        Command::Parsing(rows) => rows.run(parsing::COLUMNS, parsing::run),
        Command::Interactions(rows) => rows.run(interactions::COLUMNS, interactions::run),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: the run is void: {error}");
            ExitCode::FAILURE
        }
    }
}

fn peers(scene: SceneName, frames: u32, contenders: &[Contender], as_json: bool) -> Result {
    let mut report = Map::new();
    if !as_json {
        println!("{:<22}{:>10}{:>10}{:>10}{:>10}", "ms a frame", "median", "mean", "99th", "alive");
    }
    for &contender in contenders {
        let (name, timing) =
            (contender.name(), measure::measure(contender, &scene.scene(), frames)?);
        let rounded = |ms: f64| json!((ms * 1000.0).round() / 1000.0);
        report.insert(format!("{name}_ms"), rounded(timing.median));
        report.insert(format!("{name}_mean_ms"), rounded(timing.mean));
        report.insert(format!("{name}_p99_ms"), rounded(timing.p99));
        report.insert(format!("{name}_alive"), json!(timing.alive));
        if !as_json {
            let alive = timing.alive.map_or_else(|| "on GPU".to_owned(), |alive| alive.to_string());
            println!(
                "{name:<22}{:>10.2}{:>10.2}{:>10.2}{alive:>10}",
                timing.median, timing.mean, timing.p99
            );
        }
    }
    if as_json {
        println!("{}", Value::Object(report));
    } else if !scene.scene().draws {
        println!(
            "This scene has no device. Hanabi simulates on the GPU, so that work is missing from its figure."
        );
    }
    Ok(())
}
