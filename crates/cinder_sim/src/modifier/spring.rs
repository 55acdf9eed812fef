use super::Force;
use crate::{emit::on_sphere, value::Value};

pub(super) fn spring(
    stiffness: Value,
    length: Value,
    max_change: Option<Value>,
    salt: u32,
) -> Force {
    let max_change = max_change.unwrap_or(Value::Constant(f32::INFINITY));
    Box::new(move |run, moment| {
        let stiffnesses = run.eval(&stiffness, moment);
        let [lengths, limits] = [&length, &max_change].map(|value| run.eval_length(value, moment));
        let mut any_way = None;
        for row in 0..run.batch.velocities.len() {
            if moment.dt[row] <= 0.0 || run.batch.target(row).is_none() {
                continue;
            }
            let offset = run.batch.to_target(row);
            // One that is right on its target is pushed off to any side.
            let way = (offset.try_normalize()).unwrap_or_else(|| {
                any_way.get_or_insert_with(|| on_sphere(&run.scope(moment), salt))[row]
            });
            let change = (offset.length() - lengths[row]) * stiffnesses[row] * moment.dt[row];
            run.batch.velocities[row].0 += way * change.min(limits[row]);
        }
    })
}
