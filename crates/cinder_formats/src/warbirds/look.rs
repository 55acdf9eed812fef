//! How an emitter's particles are drawn, in closed form over their age.

use cinder_effect::{ColorValue, Flipbook, Look, Rgba, Scalar, TICK, Variable, did_you_mean};

use super::{
    emitter::Emitter,
    named::Named,
    palette::Palette,
    script::Script,
    units::{formula, metres},
    values::Name,
};

/// The look, without its picture, and the variables that it reads.
pub(super) fn look(
    emitter: &Emitter,
    palettes: &Named<Palette>,
    script: &mut Script,
) -> (Look, Vec<Variable>) {
    let mut variables = Vec::new();
    let (roll, spin) = roll_and_spin(emitter, &mut variables);
    let (flipbook, frame) = match emitter.grid {
        (1, 1) => (Flipbook::Whole, None),
        (columns, rows) => (Flipbook::Grid(columns, rows), Some(frame(emitter, &mut variables))),
    };
    let fades = emitter.fade && emitter.lifetime().is_finite();
    let is_lit = emitter.self_illumination < 1.0;
    let look = Look {
        flipbook,
        frame,
        blend: emitter.blend,
        size: size(emitter),
        size_in_pixels: !emitter.autosize,
        roll,
        spin,
        color: color(emitter, palettes, script),
        alpha: if fades { formula("1 - life") } else { Scalar::ONE },
        lit: is_lit.then_some(true),
        self_illumination: if is_lit { emitter.self_illumination.max(0.0) } else { 0.0 },
        ..Look::default()
    };
    (look, variables)
}

fn size(emitter: &Emitter) -> Scalar {
    let [start, growth] = [emitter.size, emitter.growth]
        .map(|length| if emitter.autosize { metres(length) } else { length });
    if growth == 0.0 {
        return start.max(0.0).into();
    }
    let size = over_age(start, growth);
    formula(&if start < 0.0 || growth < 0.0 { format!("Max({size}, 0)") } else { size })
}

fn roll_and_spin(emitter: &Emitter, variables: &mut Vec<Variable>) -> (Scalar, Scalar) {
    let degrees = emitter.angular_velocity.z.to_degrees();
    let spread = (degrees * emitter.angular_variance).abs();
    let spin =
        if spread == 0.0 { degrees.into() } else { (degrees - spread..degrees + spread).into() };
    let left = emitter.angular_dampen;
    if left == 1.0 || degrees == 0.0 {
        return (Scalar::ZERO, spin);
    }
    // The turns of successive ticks form a geometric series, and this is its sum for 1°/s.
    let tick = f64::from(TICK);
    let limit = (tick / (1.0 - f64::from(left).powf(tick))) as f32;
    variables.push(Variable::Number("spin".into(), spin));
    (formula(&format!("spin * {limit} * (1 - Pow({left}, age))")), Scalar::ZERO)
}

fn frame(emitter: &Emitter, variables: &mut Vec<Variable>) -> Scalar {
    let cells = (emitter.grid.0 * emitter.grid.1) as f32;
    let first = emitter.image.floor().rem_euclid(cells);
    match (emitter.random_image, emitter.frame_rate) {
        (false, 0.0) => first.into(),
        (false, rate) => formula(&over_age(first, rate)),
        (true, 0.0) => Scalar::Between(0.0, cells),
        (true, rate) => {
            let draw = formula(&format!("Floor(Random(0, {cells}))"));
            variables.push(Variable::Number("first_cell".into(), draw));
            formula(&over_age("first_cell", rate))
        }
    }
}

fn color(emitter: &Emitter, palettes: &Named<Palette>, script: &mut Script) -> ColorValue {
    match &emitter.palette {
        _ if !emitter.uses_palette => {}
        Some(Name { text, at }) => match palettes.get(text) {
            Some(palette) => return palette.color(emitter),
            None => script.warn(*at, || {
                let hint = did_you_mean(text, palettes.names());
                format!("there is no palette `{text}`, so white is used{hint}")
            }),
        },
        None => script.warn(emitter.palette_mode_at, || {
            "`PALMODE LINEAR` has no `PALETTE`, so white is used".into()
        }),
    }
    Rgba(emitter.color).into()
}

fn over_age(start: impl std::fmt::Display, rate: f32) -> String {
    format!("{start} {} {} * age", if rate < 0.0 { '-' } else { '+' }, rate.abs())
}
