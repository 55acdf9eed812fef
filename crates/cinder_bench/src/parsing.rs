//! Times the readers on generated files in memory, on one thread.
//!
//! `parse` is from bytes to the format's typed document. `import` is all that the asset loader asks
//! of an importer: that, finding the other files, translating, linking and validating. Rates are for
//! the larger input, and a ratio is its time over that of one a tenth the size.

mod inputs;

use std::time::Instant;

use bevy::{prelude::Result, tasks::block_on};
use bevy_cinder::effect::Source;
use cinder_formats::{Format, Importer};

use crate::tick::Table;
use inputs::Input;

pub const COLUMNS: &[&str] =
    &["mb", "parse_mb_s", "parse_ratio", "import_mb_s", "import_ratio", "import_ms"];

const RUNS: usize = 21;

pub fn run(table: &mut Table) -> Result {
    table.row("turok, 200 definitions", || measure(inputs::turok, 200))?;
    table.row("warbirds, 5,000 emitters", || measure(inputs::warbirds, 5000))?;
    table.row("ron, 200 classes", || measure(inputs::ron, 200))?;
    table.row("oni xml, folder of 1,000 classes", || measure(inputs::oni, 1000))
}

fn measure(generate: fn(usize) -> Input, count: usize) -> Result<Vec<f64>> {
    let inputs = [generate(count / 10), generate(count)];
    let megabytes = inputs[1].texts().map(|(_, bytes)| bytes.len()).sum::<usize>() as f64 / 1e6;
    let [small_parse, parse] = median_seconds(&inputs, parse)?;
    let [small_import, import] = median_seconds(&inputs, import)?;
    Ok(vec![
        megabytes,
        megabytes / parse,
        parse / small_parse,
        megabytes / import,
        import / small_import,
        import * 1000.0,
    ])
}

/// The inputs take turns, so that a busy spell slows both.
fn median_seconds(inputs: &[Input; 2], time: fn(&Input) -> Result<f64>) -> Result<[f64; 2]> {
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..RUNS {
        for (input, times) in inputs.iter().zip(&mut times) {
            times.push(time(input)?);
        }
    }
    Ok(times.map(|mut times| *times.select_nth_unstable_by(RUNS / 2, f64::total_cmp).1))
}

fn parse(input: &Input) -> Result<f64> {
    let began = Instant::now();
    for (path, bytes) in input.texts() {
        Format::of(path).ok_or("not an effect")?.check_syntax(&Source::new(path, bytes))?;
    }
    Ok(began.elapsed().as_secs_f64())
}

fn import(input: &Input) -> Result<f64> {
    let mut importer = Importer::new(input.files.clone(), Vec::new());
    let began = Instant::now();
    for path in &input.effects {
        block_on(importer.import(path))?;
    }
    let seconds = began.elapsed().as_secs_f64();
    importer.take_warnings().pop().map_or(Ok(seconds), |warning| Err(warning.into()))
}
