//! What `cinder interact` prints.

use std::io::{self, Write};

use bevy::prelude::*;
use bevy_cinder::properties::{Interact, InteractionReport, Outcome as Ending, Properties, Value};
use serde::{Serialize, Serializer};
use serde_json::json;

use crate::failure::Outcome;

#[derive(Serialize)]
struct Report<'a> {
    /// That of the last request.
    #[serde(flatten)]
    verdict: &'a Verdict<'a>,
    #[serde(serialize_with = "in_order")]
    actor: &'a Properties,
    #[serde(serialize_with = "in_order")]
    target: &'a Properties,
    #[serde(skip_serializing_if = "Option::is_none")]
    runs: Option<&'a [Verdict<'a>]>,
}

#[derive(Serialize)]
struct Verdict<'a> {
    outcome: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    requirement: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
    #[serde(skip)]
    request: &'a Interact,
}

impl<'a> Verdict<'a> {
    fn of(InteractionReport { request, outcome }: &'a InteractionReport) -> Self {
        let plain = |outcome| Self { outcome, requirement: None, error: None, request };
        match outcome {
            Ending::NotFound => plain("not_found"),
            Ending::Refused { requirement } => {
                Self { requirement: Some(*requirement), ..plain("refused") }
            }
            Ending::Pending => plain("pending"),
            Ending::Applied => plain("applied"),
            Ending::Cancelled => plain("cancelled"),
            Ending::Error(error) => Self { error: Some(&error.message), ..plain("error") },
        }
    }
}

fn in_order<S: Serializer>(instance: &&Properties, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(instance.iter().map(|(name, value)| (name, as_json(value))))
}

fn as_json(value: &Value) -> serde_json::Value {
    match value {
        Value::Int(whole) => json!(whole),
        Value::Float(number) => json!(number),
        Value::Bool(truth) => json!(truth),
        other => json!(other.to_string()),
    }
}

/// Prints how each request ended, and then fails if a formula did.
pub fn print(world: &World, reports: &[InteractionReport], json: bool) -> Outcome {
    let mut verdicts: Vec<Verdict> = Vec::new();
    for verdict in reports.iter().map(Verdict::of) {
        match verdicts.iter_mut().find(|earlier| earlier.request.id == verdict.request.id) {
            Some(earlier) => *earlier = verdict,
            None => verdicts.push(verdict),
        }
    }
    let Some(verdict) = verdicts.last() else { return Ok(()) };
    let instance = |entity| world.get::<Properties>(entity).expect("nothing removes it");
    let (actor, target) = (instance(verdict.request.actor), instance(verdict.request.target));

    let mut out = io::stdout().lock();
    if json {
        let runs = Some(&verdicts[..]).filter(|all| all.len() > 1);
        serde_json::to_writer(&mut out, &Report { verdict, actor, target, runs })
            .map_err(io::Error::from)?;
        writeln!(out)?;
    } else {
        for Verdict { outcome, requirement, request, .. } in &verdicts {
            let detail =
                requirement.map(|index| format!(" at requirement {index}")).unwrap_or_default();
            writeln!(out, "{}: {}{detail}", request.name, outcome.replace('_', " "))?;
        }
        for (side, instance) in [("actor", actor), ("target", target)] {
            writeln!(out, "{side}: {}", instance.set_name())?;
            instance
                .iter()
                .try_for_each(|(name, value)| writeln!(out, "  {name} = {}", as_json(value)))?;
        }
    }
    reports.iter().try_for_each(|report| match &report.outcome {
        Ending::Error(error) => Err((**error).clone().into()),
        _ => Ok(()),
    })
}
