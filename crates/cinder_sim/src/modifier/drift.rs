use bevy::math::{Vec3, Vec3A};

use super::{Force, drag::decay};
use crate::value::Value;

pub(super) fn drift(
    direction: [Value; 3],
    [speed, rate, side_drag]: [Value; 3],
    own_axes: bool,
) -> Force {
    let fixed = Value::constant_vector(&direction).map(Vec3::normalize_or_zero);
    Box::new(move |run, moment| {
        let directions =
            fixed.is_none().then(|| Value::eval_vector(&direction, &run.scope(moment)));
        let (speeds, rates) = (run.eval_length(&speed, moment), run.eval(&rate, moment));
        let pushes = run.scope(moment).scaled(rates.clone());
        let gap_kept = decay(rates, moment.dt);
        let side_kept = decay(run.eval(&side_drag, moment), moment.dt);
        for row in 0..run.batch.velocities.len() {
            let own = directions.as_ref().map(|directions| directions[row].normalize_or_zero());
            let direction = Vec3A::from(own.or(fixed).unwrap_or_default());
            let direction =
                if own_axes { run.batch.orientation(row) * direction } else { direction };
            let velocity = Vec3A::from(run.batch.velocities[row].0);
            let along = velocity.dot(direction);
            let gain = match speeds[row] {
                0.0 => pushes[row] * moment.dt[row],
                limit => (limit - along) * (1.0 - gap_kept[row]),
            };
            let change = direction * gain - (velocity - direction * along) * (1.0 - side_kept[row]);
            run.batch.velocities[row].0 = (velocity + change).into();
        }
    })
}
