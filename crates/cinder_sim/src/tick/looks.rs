use super::pass::Pass;
use crate::{ParticleClass, look, run::Run, value::Varies};

/// Tumbles particles, and writes the sizes, tints, rolls, frames and lights that follow age, time or
/// parameters.
pub fn animate_looks(mut pass: Pass) {
    pass.run(
        |class| has_look(class, Varies::WithTime) || class.tumble.is_some(),
        |run| {
            run.tumble();
            write_look(run, Varies::WithTime)
        },
    );
}

/// Writes the sizes, tints, rolls, frames and lights that follow variables or motion, and then fades.
pub fn animate_looks_from_state(mut pass: Pass) {
    pass.run(
        |class| has_look(class, Varies::WithState) || class.columns.fade_rates,
        |run| {
            write_look(run, Varies::WithState);
            look::fade(&mut run.batch);
        },
    );
}

fn has_look(class: &ParticleClass, varies: Varies) -> bool {
    class.look_values.as_ref().is_some_and(|look| look.has_any(varies))
        || class.light.as_ref().is_some_and(|light| light.varies == varies)
}

fn write_look(run: &mut Run, wanted: Varies) {
    if let Some(look) = &run.class.look_values {
        look.write(&mut run.batch, run.context.slots, |varies| varies == wanted);
    }
    if let Some(light) = run.class.light.as_ref().filter(|light| light.varies == wanted) {
        light.write(&mut run.batch, run.context.slots);
    }
}
