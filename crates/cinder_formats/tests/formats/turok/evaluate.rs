//! Works out the formulas that the reader writes.

use cinder_effect::Scalar;

/// `draw` is where every random number falls, from 0 to 1.
pub fn value(scalar: &Scalar, names: &[(&str, f32)], draw: f32) -> f32 {
    match scalar {
        Scalar::Constant(number) => *number,
        Scalar::Between(low, high) => low + draw * (high - low),
        Scalar::Formula(formula) => expr(formula.text(), names, draw),
        other => panic!("unexpected {other:?}"),
    }
}

pub fn after_ticks(scalar: &Scalar, ticks: u16) -> f32 {
    value(scalar, &[("age", (0..ticks).map(|_| 1.0 / 60.0).sum())], 0.0)
}

/// Relies on the reader's spacing: a space on each side of an operator, and after a comma.
fn expr(text: &str, names: &[(&str, f32)], draw: f32) -> f32 {
    let part = |text| expr(text, names, draw);
    let operators: [(&str, fn(f32, f32) -> f32); 7] = [
        (" < ", |a, b| (a < b).into()),
        (" <= ", |a, b| (a <= b).into()),
        (" >= ", |a, b| (a >= b).into()),
        (" + ", |a, b| a + b),
        (" - ", |a, b| a - b),
        (" * ", |a, b| a * b),
        (" / ", |a, b| a / b),
    ];
    for (operator, apply) in operators {
        let operands = split(text, operator);
        if operands.len() > 1 {
            return operands.into_iter().map(part).reduce(apply).unwrap();
        }
    }
    let Some((function, rest)) = text.split_once('(') else {
        let named = || names.iter().find(|known| known.0 == text).expect(text).1;
        return text.parse().unwrap_or_else(|_| named());
    };
    let arguments: Vec<_> = split(&rest[..rest.len() - 1], ", ").into_iter().map(part).collect();
    match (function, &arguments[..]) {
        ("", [inner]) => *inner,
        ("Random", [low, high]) => low + draw * (high - low),
        ("Mix", [a, b, share]) => a + share * (b - a),
        ("If", [0.0, _, chosen] | [_, chosen, _]) => *chosen,
        ("Min", [a, b]) => a.min(*b),
        ("Max", [a, b]) => a.max(*b),
        ("Pow", [a, b]) => a.powf(*b),
        ("Floor", [a]) => a.floor(),
        ("Sqrt", [a]) => a.sqrt(),
        other => panic!("unexpected {other:?}"),
    }
}

/// Splits at each `separator` that is outside all brackets.
fn split<'a>(text: &'a str, separator: &str) -> Vec<&'a str> {
    let is_outside = |at: usize| text[..at].matches('(').count() == text[..at].matches(')').count();
    match text.match_indices(separator).find(|(at, _)| is_outside(*at)) {
        Some((at, _)) => {
            [vec![&text[..at]], split(&text[at + separator.len()..], separator)].concat()
        }
        None => vec![text],
    }
}
