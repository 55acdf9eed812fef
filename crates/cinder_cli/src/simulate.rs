//! `cinder simulate`

use std::{
    collections::BTreeMap,
    io::{self, BufWriter, Write},
};

use bevy_cinder::sim::Snapshot;
use clap::Args;
use serde::Serialize;

use crate::{
    failure::Outcome,
    play::{self, Play},
};

/// Plays an effect with no renderer, and prints its state at the end
#[derive(Args)]
pub struct Simulate {
    #[command(flatten)]
    play: Play,
    /// Prints JSON
    #[arg(long)]
    json: bool,
    /// Lists every living particle too
    #[arg(long)]
    particles: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    hash: String,
    alive: u64,
    born: u64,
    classes: BTreeMap<&'a str, Count>,
    #[serde(skip_serializing_if = "Option::is_none")]
    particles: Option<Vec<Particle<'a>>>,
}

#[derive(Serialize)]
struct Count {
    alive: u64,
    born: u64,
}

#[derive(Serialize)]
struct Particle<'a> {
    class: &'a str,
    position: [f32; 3],
    velocity: [f32; 3],
    age: f32,
}

impl Simulate {
    pub fn run(self) -> Outcome {
        let effect = self.play.load()?;
        let mut app = play::simulation_app();
        self.play.run(&mut app, &effect, |_, _| Ok(()))?;
        let snapshot = Snapshot::of(app.world_mut());
        let report = Report::new(&snapshot, self.particles);
        let mut out = BufWriter::new(io::stdout().lock());
        if self.json {
            serde_json::to_writer(&mut out, &report).map_err(io::Error::from)?;
            writeln!(out)?;
        } else {
            report.write_text(&mut out)?;
        }
        Ok(out.flush()?)
    }
}

impl<'a> Report<'a> {
    fn new(snapshot: &'a Snapshot, with_particles: bool) -> Self {
        let counts = snapshot.classes.iter();
        let particles = snapshot.particles.iter().map(|state| Particle {
            class: &state.class,
            position: state.position.into(),
            velocity: state.velocity.into(),
            age: state.age,
        });
        Self {
            hash: format!("{:016x}", snapshot.hash),
            alive: counts.clone().map(|(_, count)| count.alive).sum(),
            born: counts.clone().map(|(_, count)| count.born).sum(),
            classes: counts
                .map(|(name, count)| {
                    (name.as_str(), Count { alive: count.alive, born: count.born })
                })
                .collect(),
            particles: with_particles.then(|| particles.collect()),
        }
    }

    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "{} alive, {} born, hash {}", self.alive, self.born, self.hash)?;
        for (name, Count { alive, born }) in &self.classes {
            writeln!(out, "  {name}: {alive} alive, {born} born")?;
        }
        for Particle { class, position, velocity, age } in self.particles.iter().flatten() {
            writeln!(out, "{class} at {position:?}, velocity {velocity:?}, age {age}")?;
        }
        Ok(())
    }
}
