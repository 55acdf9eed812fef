use super::Force;
use crate::value::Value;

pub(super) fn spring(stiffness: Value, length: Value, max_change: Option<Value>) -> Force {
    let max_change = max_change.unwrap_or(Value::Constant(f32::INFINITY));
    Box::new(move |run, moment| {
        let stiffnesses = run.eval(&stiffness, moment);
        let [lengths, limits] = [&length, &max_change].map(|value| run.eval_length(value, moment));
        let batch = &mut run.batch;
        for (row, (velocity, link)) in
            batch.velocities.iter_mut().zip(batch.links.iter()).enumerate()
        {
            let Some((_, target)) = link.0.filter(|_| moment.dt[row] > 0.0) else { continue };
            let offset = target - batch.positions[row].0;
            let change = (offset.length() - lengths[row]) * stiffnesses[row] * moment.dt[row];
            velocity.0 += offset.normalize_or_zero() * change.min(limits[row]);
        }
    })
}
