//! `cinder interact`

mod report;

use std::{collections::HashSet, path::PathBuf, time::Duration};

use bevy::prelude::*;
use bevy_cinder::properties::{
    self, Hit, InteractionReport, Properties, PropertiesPlugin, PropertyFile, PropertyRng, Rules,
    Value,
};
use clap::Args;

use crate::{
    disk,
    failure::{Failure, Outcome, print_diagnostic},
    play,
    rules::{self, GameFunctions},
};

/// Longer than any delay.
const FOR_EVER: Duration = Duration::from_secs(1 << 40);

/// Tries an interaction between new instances of two property sets, and prints them afterwards
#[derive(Args)]
pub struct Interact {
    /// Property files, which share their names
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The set of the instance that acts
    #[arg(long, value_name = "SET")]
    actor: String,
    /// The set of the instance that is acted on
    #[arg(long, value_name = "SET")]
    target: String,
    /// The interaction to ask for, at the beginning or at a time; may be repeated
    #[arg(long = "run", value_name = "NAME[@SECONDS]", required = true, value_parser = timed_name)]
    runs: Vec<(Duration, String)>,
    /// How much game time passes [default: until nothing is pending]
    #[arg(long, value_name = "S", value_parser = duration)]
    seconds: Option<Duration>,
    /// Starts a property at a value, as in actor.health=10; may be repeated
    #[arg(long = "set", value_name = "SIDE.NAME=VALUE", value_parser = starting_value)]
    values: Vec<StartingValue>,
    /// What formulas read as hit.amount
    #[arg(long, value_name = "N", default_value = "0", allow_negative_numbers = true, value_parser = play::finite)]
    amount: f32,
    /// Fixes the random draws
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    functions: GameFunctions,
    /// Prints JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone)]
struct StartingValue {
    side: String,
    name: String,
    value: Value,
}

fn duration(text: &str) -> Result<Duration, String> {
    play::seconds(text).map(Duration::from_secs_f64)
}

fn timed_name(text: &str) -> Result<(Duration, String), String> {
    let (name, seconds) = text.split_once('@').unwrap_or((text, "0"));
    Ok((duration(seconds)?, name.to_owned()))
}

fn starting_value(text: &str) -> Result<StartingValue, String> {
    let parts =
        text.split_once('=').and_then(|(path, value)| Some((path.trim().split_once('.')?, value)));
    let Some(((side @ ("actor" | "target"), name), text)) = parts else {
        return Err("expected actor.NAME=VALUE or target.NAME=VALUE".into());
    };
    let value = (text.trim().parse().map(Value::Bool).ok())
        .or_else(|| text.trim().parse().ok().filter(|it: &f64| it.is_finite()).map(Value::Float))
        .unwrap_or_else(|| text.into());
    Ok(StartingValue { side: side.to_owned(), name: name.to_owned(), value })
}

impl Interact {
    pub fn run(mut self) -> Outcome {
        let end = self.seconds.unwrap_or(FOR_EVER);
        if let Some((_, name)) = self.runs.iter().find(|(time, _)| *time > end) {
            return Err(Failure::Usage(format!(
                "`{name}` is asked for after --seconds has passed"
            )));
        }
        let mut app = self.load()?;
        let actor = self.spawn(app.world_mut(), "actor", &self.actor)?;
        let target = self.spawn(app.world_mut(), "target", &self.target)?;

        self.runs.sort_by_key(|(time, _)| *time);
        let mut reports = Vec::new();
        for (time, name) in &self.runs {
            let hit = Hit { amount: self.amount, ..default() };
            let request = properties::Interact::new(name.clone(), actor, target).with_hit(hit);
            app.world_mut().write_message(request);
            reports.extend(advance(&mut app, *time));
        }
        reports.extend(advance(&mut app, end));
        report::print(app.world(), &reports, self.json)
    }

    fn load(&self) -> Outcome<App> {
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), play::no_watching(), PropertiesPlugin))
            .insert_resource(self.functions.with_built_in())
            .insert_resource(PropertyRng::seeded(self.seed));
        let (mut files, mut seen, mut warnings) = (Vec::new(), HashSet::new(), Vec::new());
        for path in &self.files {
            let path = disk::absolute(path)?;
            if seen.insert(path.clone()) {
                let file = PropertyFile::parse(&path, &rules::read(&path)?, &mut warnings);
                warnings.drain(..).for_each(|warning| print_diagnostic(&warning));
                files.push(file?);
            }
        }
        let linked = Rules::link(&files, app.world().resource(), &mut warnings);
        warnings.iter().for_each(print_diagnostic);
        app.insert_resource(linked?);
        Ok(app)
    }

    fn spawn(&self, world: &mut World, side: &str, set: &str) -> Outcome<Entity> {
        let given = self.values.iter().filter(|given| given.side == side);
        let wanted =
            given.fold(Properties::new(set), |it, given| it.with(&given.name, given.value.clone()));
        let instance = world.resource_scope(|world, mut rng: Mut<PropertyRng>| {
            world.resource::<Rules>().instantiate(&wanted, &mut rng)
        });
        Ok(world.spawn(instance?).id())
    }
}

fn advance(app: &mut App, to: Duration) -> Vec<InteractionReport> {
    app.world_mut().resource_mut::<Time<Virtual>>().advance_to(to);
    app.update();
    app.world_mut().resource_mut::<Messages<InteractionReport>>().drain().collect()
}
