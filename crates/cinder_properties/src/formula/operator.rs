//! What the operators do to each type.

use cinder_formula::{BinaryOp, UnaryOp};

use crate::{Value, value::narrow};

/// Leaves the result in `operand`.
pub(super) fn unary(op: UnaryOp, operand: &mut Value) -> Result<(), String> {
    match (op, operand) {
        (UnaryOp::Negate, Value::Int(whole)) => *whole = narrow(-i64::from(*whole))?,
        (UnaryOp::Negate, Value::Float(number)) => *number = -*number,
        (UnaryOp::Not, Value::Bool(truth)) => *truth = !*truth,
        (UnaryOp::Negate, other) => return Err(other.is_not("a number")),
        (UnaryOp::Not, other) => return Err(other.is_not("a bool")),
    }
    Ok(())
}

/// Leaves the result in `left`. `&&` and `||`, which may leave their right side alone, are not here.
pub(super) fn binary(op: BinaryOp, left: &mut Value, right: &Value) -> Result<(), String> {
    use BinaryOp::*;
    let (Some(a), Some(b)) = (left.number(), right.number()) else {
        return of_others(op, left, right).map(|result| *left = result);
    };
    match op {
        Divide | Remainder if b == 0.0 => return Err("division by zero".into()),
        Divide => arithmetic(left, right, |a, b| a / b, a / b)?,
        Remainder => arithmetic(left, right, |a, b| a % b, a % b)?,
        Multiply => arithmetic(left, right, |a, b| a * b, a * b)?,
        Add => arithmetic(left, right, |a, b| a + b, a + b)?,
        Subtract => arithmetic(left, right, |a, b| a - b, a - b)?,
        Less => *left = Value::Bool(a < b),
        LessOrEqual => *left = Value::Bool(a <= b),
        Greater => *left = Value::Bool(a > b),
        GreaterOrEqual => *left = Value::Bool(a >= b),
        Equal => *left = Value::Bool(a == b),
        NotEqual => *left = Value::Bool(a != b),
        And | Or => return Err(left.is_not("a bool")),
    }
    Ok(())
}

fn arithmetic(
    left: &mut Value,
    right: &Value,
    of_ints: impl Fn(i64, i64) -> i64,
    of_floats: f64,
) -> Result<(), String> {
    match (&mut *left, right) {
        (Value::Int(a), &Value::Int(b)) => *a = narrow(of_ints((*a).into(), b.into()))?,
        _ => *left = Value::Float(of_floats),
    }
    left.check()
}

/// For operands that are not both numbers.
fn of_others(op: BinaryOp, left: &Value, right: &Value) -> Result<Value, String> {
    use BinaryOp::{Add, Equal, NotEqual};
    use Value::{Bool, Host, Text};
    let mismatch = || format!("{} and {} cannot be {}", left.kind(), right.kind(), treatment(op));
    match (op, left, right) {
        (_, Host(_), _) | (_, _, Host(_)) => Err(mismatch()),
        (Add, Text(_), _) | (Add, _, Text(_)) => {
            let joined = Value::from(format!("{left}{right}"));
            joined.check().map(|()| joined)
        }
        (Equal | NotEqual, Text(_), Text(_)) | (Equal | NotEqual, Bool(_), Bool(_)) => {
            Ok(Bool((left == right) == (op == Equal)))
        }
        _ => Err(mismatch()),
    }
}

fn treatment(op: BinaryOp) -> &'static str {
    match op {
        BinaryOp::Add => "added",
        BinaryOp::Subtract => "subtracted",
        BinaryOp::Multiply => "multiplied",
        BinaryOp::Divide | BinaryOp::Remainder => "divided",
        _ => "compared",
    }
}
