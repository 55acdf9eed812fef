//! The functions that every game has. Each gives one result.

use rand::RngExt;

use super::Call;
use crate::{Value, value::narrow};

const MAX_NAME_LENGTH: i32 = 256;
const LETTERS: [&[u8]; 2] = [b"bdgghkklmnrrstvz", b"aaeioouu"];

type Callback = fn(&mut Call) -> Result<(), String>;

/// Each with its number of arguments.
pub(super) const ALL: [(&str, usize, Callback); 7] = [
    ("Random", 2, random),
    ("GenerateName", 1, generate_name),
    ("Min", 2, |call| arithmetic(call, |[a, b]| Ok(f64::min(a, b)))),
    ("Max", 2, |call| arithmetic(call, |[a, b]| Ok(f64::max(a, b)))),
    ("Abs", 1, |call| arithmetic(call, |[x]| Ok(f64::abs(x)))),
    ("Clamp", 3, |call| {
        arithmetic(call, |[x, low, high]| in_order(low, high).map(|()| x.clamp(low, high)))
    }),
    ("If", 3, choose),
];

/// Pops numbers, and tells whether all are ints. A float holds any int exactly.
fn numbers<const N: usize>(call: &mut Call) -> Result<([f64; N], bool), String> {
    let (mut numbers, mut are_ints) = ([0.0; N], true);
    for number in &mut numbers {
        let value = call.pop_value()?;
        are_ints &= matches!(value, Value::Int(_));
        *number = value.try_into()?;
    }
    Ok((numbers, are_ints))
}

/// The result is an int if all the arguments are.
fn arithmetic<const N: usize>(
    call: &mut Call,
    work: impl Fn([f64; N]) -> Result<f64, String>,
) -> Result<(), String> {
    let (arguments, are_ints) = numbers(call)?;
    let result = work(arguments)?;
    match are_ints {
        true => call.push(narrow(result as i64)?),
        false => call.push(result),
    }
    Ok(())
}

fn in_order(low: f64, high: f64) -> Result<(), String> {
    if low > high {
        return Err(format!("the lower bound, {low}, is above the upper one, {high}"));
    }
    Ok(())
}

fn random(call: &mut Call) -> Result<(), String> {
    let ([low, high], are_ints) = numbers(call)?;
    in_order(low, high)?;
    let drawn: Value = match are_ints {
        true if low == high => (low as i32).into(),
        true => call.rng().random_range(low as i32..high as i32).into(),
        false => {
            let share: f64 = call.rng().random();
            // Rounding could reach the upper bound.
            (low * (1.0 - share) + high * share).min(high.next_down()).max(low).into()
        }
    };
    call.push(drawn);
    Ok(())
}

fn generate_name(call: &mut Call) -> Result<(), String> {
    let length: i32 = call.pop()?;
    if !(0..=MAX_NAME_LENGTH).contains(&length) {
        return Err(format!("a name has from 0 to {MAX_NAME_LENGTH} letters, not {length}"));
    }
    let letters = (0..length as usize).map(|place| {
        let choices = LETTERS[place % 2];
        let letter = char::from(choices[call.rng().random_range(..choices.len())]);
        if place == 0 { letter.to_ascii_uppercase() } else { letter }
    });
    let name: String = letters.collect();
    call.push(name);
    Ok(())
}

fn choose(call: &mut Call) -> Result<(), String> {
    let (holds, then, otherwise) = (call.pop()?, call.pop_value()?, call.pop_value()?);
    call.push(if holds { then } else { otherwise });
    Ok(())
}
