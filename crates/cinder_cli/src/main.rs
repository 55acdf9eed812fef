//! The `cinder` program: checks, converts, simulates and renders effect files, and tries rules.

mod archives;
mod check;
mod convert;
mod disk;
mod failure;
mod framing;
mod input;
mod interact;
mod play;
mod render;
mod rules;
mod simulate;

use std::process::ExitCode;

use clap::Parser;

/// Checks, converts, simulates and renders Oni, Turok, WarBirds III and .fx.ron effects, and
/// tries the interactions of property sets.
///
/// Exit status: 0 done (warnings allowed), 1 bad input, 2 bad usage.
#[derive(Parser)]
#[command(name = "cinder", version)]
enum Command {
    Check(check::Check),
    Convert(convert::Convert),
    Simulate(simulate::Simulate),
    Render(render::Render),
    Interact(interact::Interact),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Check(check) => check.run(),
        Command::Convert(convert) => convert.run(),
        Command::Simulate(simulate) => simulate.run(),
        Command::Render(render) => render.run(),
        Command::Interact(interact) => interact.run(),
    };
    outcome.map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
