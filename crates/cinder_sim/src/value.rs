//! Numbers and colours, worked out for a chunk of particles at a time.

mod color;
mod compile;
mod curve;
mod scope;
mod variables;

use bevy::math::Vec3;
use cinder_effect::{Builtin, Controller, Function};
use cinder_formula::{BinaryOp, UnaryOp};
use wide::f32x8;

pub(crate) use color::{ColorExpr, Computed, Initial};
pub(crate) use compile::{Compiler, ParameterIds, Reads};
pub(crate) use scope::Scope;
pub(crate) use variables::more_places;

use crate::{lanes::Lanes, random};
use curve::Curve;

/// A compiled [`Scalar`](cinder_effect::Scalar).
pub(crate) enum Value {
    Constant(f32),
    Between {
        low: f32,
        span: f32,
        salt: u32,
    },
    OverLife(Curve<f32>),
    Keyed(Controller),
    IsSurface {
        name: String,
        equal: bool,
    },
    Variable {
        place: usize,
        varies: Varies,
    },
    Parameter(usize),
    Local(usize),
    Builtin(Builtin),
    /// Of the emitter at this place.
    NewestAge(usize),
    NewestDistance(usize),
    Unary(UnaryOp, Box<Value>),
    Binary(BinaryOp, Box<[Value; 2]>),
    Call {
        function: Function,
        arguments: Vec<Value>,
        salt: u32,
    },
}

/// What can change a value after a particle's birth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Varies {
    Never,
    /// Known from the start of a tick.
    WithTime,
    /// Known only after forces and actions.
    WithState,
}

impl Value {
    pub fn eval(&self, scope: &Scope) -> Lanes<f32> {
        match self {
            Self::Constant(number) => Lanes::splat(scope.len(), *number),
            Self::Between { low, span, salt } => scope.draw(*salt).map(|draw| low + span * draw),
            Self::OverLife(curve) => curve.eval(&scope.builtin(Builtin::Life)),
            Self::Keyed(controller) => {
                // Neighbours often share a time, and so an answer.
                let mut last = (f32::NAN, 0.0);
                Lanes::of(scope.clock(controller.by_age).iter().map(|&seconds| {
                    if seconds != last.0 {
                        last = (seconds, controller.at(seconds));
                    }
                    last.1
                }))
            }
            Self::IsSurface { name, equal } => {
                scope.per_host(|row| f32::from((scope.surface(row).name() == name) == *equal))
            }
            Self::Variable { place, .. } => scope.number(*place),
            Self::Parameter(id) => scope.parameter(*id),
            Self::Local(index) => scope.locals[*index].clone(),
            Self::Builtin(builtin) => scope.builtin(*builtin),
            Self::NewestAge(place) => scope.per_host(|row| {
                let batch = scope.batch;
                batch.ages[row].0 - scope.spare[row] - batch.newest[row].0[*place].born_at
            }),
            Self::NewestDistance(place) => scope.unscaled(scope.per_host(|row| {
                let child = scope.batch.newest[row].0[*place].seen;
                child.map_or(0.0, |child| child.position.distance(scope.batch.positions[row].0))
            })),
            Self::Unary(UnaryOp::Negate, operand) => operand.eval(scope).map(|x| -x),
            Self::Unary(UnaryOp::Not, operand) => operand.eval(scope).map(|x| f32::from(x == 0.0)),
            Self::Binary(op, operands) => match (op, &**operands) {
                // The commonest step of a formula needs no lanes for its constant.
                (BinaryOp::Multiply, [Self::Constant(by), other] | [other, Self::Constant(by)]) => {
                    other.eval(scope).map(|x| x * by)
                }
                (_, [left, right]) => binary(*op, left.eval(scope), &right.eval(scope)),
            },
            Self::Call { function, arguments, salt } => call(*function, arguments, *salt, scope),
        }
    }

    pub fn constant_vector(components: &[Value; 3]) -> Option<Vec3> {
        let [Self::Constant(x), Self::Constant(y), Self::Constant(z)] = *components else {
            return None;
        };
        Some(Vec3::new(x, y, z))
    }

    pub fn eval_vector(components: &[Value; 3], scope: &Scope) -> Lanes<Vec3> {
        if let Some(vector) = Self::constant_vector(components) {
            return Lanes::splat(scope.len(), vector);
        }
        let [x, y, z] = components.each_ref().map(|component| component.eval(scope));
        Lanes::from_fn(scope.len(), |row| Vec3::new(x[row], y[row], z[row]))
    }

    pub fn is(&self, number: f32) -> bool {
        matches!(self, Self::Constant(constant) if *constant == number)
    }

    pub fn varies(&self) -> Varies {
        let most =
            |values: &[Value]| values.iter().map(Value::varies).max().unwrap_or(Varies::Never);
        match self {
            Self::Constant(_)
            | Self::Between { .. }
            | Self::Local(_)
            | Self::Builtin(Builtin::Generation) => Varies::Never,
            Self::OverLife(_) | Self::Keyed(_) | Self::Parameter(_) | Self::IsSurface { .. } => {
                Varies::WithTime
            }
            Self::Builtin(
                Builtin::Age | Builtin::Life | Builtin::Time | Builtin::GameTime | Builtin::Dt,
            ) => Varies::WithTime,
            Self::Builtin(_) | Self::NewestAge(_) | Self::NewestDistance(_) => Varies::WithState,
            Self::Variable { varies, .. } => *varies,
            Self::Unary(_, operand) => operand.varies(),
            Self::Binary(_, operands) => most(&operands[..]),
            Self::Call { function: Function::Random | Function::Bell, arguments, .. } => {
                most(arguments).max(Varies::WithTime)
            }
            Self::Call { arguments, .. } => most(arguments),
        }
    }
}

fn binary(op: BinaryOp, left: Lanes<f32>, right: &[f32]) -> Lanes<f32> {
    match op {
        BinaryOp::Add => left.zip(right, |a, b| a + b),
        BinaryOp::Subtract => left.zip(right, |a, b| a - b),
        BinaryOp::Multiply => left.zip(right, |a, b| a * b),
        BinaryOp::Divide => left.zip(right, |a, b| a / b),
        BinaryOp::Remainder => left.zip(right, |a, b| a % b),
        BinaryOp::Less => left.zip(right, |a, b| f32::from(a < b)),
        BinaryOp::LessOrEqual => left.zip(right, |a, b| f32::from(a <= b)),
        BinaryOp::Greater => left.zip(right, |a, b| f32::from(a > b)),
        BinaryOp::GreaterOrEqual => left.zip(right, |a, b| f32::from(a >= b)),
        BinaryOp::Equal => left.zip(right, |a, b| f32::from(a == b)),
        BinaryOp::NotEqual => left.zip(right, |a, b| f32::from(a != b)),
        BinaryOp::And => left.zip(right, |a, b| f32::from(a != 0.0 && b != 0.0)),
        BinaryOp::Or => left.zip(right, |a, b| f32::from(a != 0.0 || b != 0.0)),
    }
}

fn call(function: Function, arguments: &[Value], salt: u32, scope: &Scope) -> Lanes<f32> {
    let argument = |index: usize| arguments[index].eval(scope);
    let first = argument(0);
    let mix = |from: Lanes<f32>, shares: Lanes<f32>| {
        let to = argument(1);
        Lanes::from_fn(from.len(), |row| from[row] + (to[row] - from[row]) * shares[row])
    };
    match function {
        Function::Random => mix(first, scope.draw_afresh(salt)),
        Function::Bell => {
            let deviations = scope
                .draw_afresh(salt)
                .zip(&argument(1), |draw, deviation| random::bell(draw) * deviation);
            first.zip(&deviations, |mean, deviation| mean + deviation)
        }
        Function::Min => first.zip(&argument(1), f32::min),
        Function::Max => first.zip(&argument(1), f32::max),
        Function::Clamp => first.zip(&argument(1), f32::max).zip(&argument(2), f32::min),
        Function::If => {
            let (then, otherwise) = (argument(1), argument(2));
            let choices = first.iter().zip(then.iter().zip(otherwise.iter()));
            Lanes::of(choices.map(|(&test, (&yes, &no))| if test != 0.0 { yes } else { no }))
        }
        Function::Mix => mix(first, argument(2)),
        Function::Abs => first.map(f32::abs),
        Function::Floor => first.map_wide(f32x8::floor),
        Function::Fract => first.map_wide(|x| x - x.floor()),
        Function::Sqrt => first.map(f32::sqrt),
        Function::Pow => first.zip(&argument(1), f32::powf),
        Function::Exp => first.map_wide(f32x8::exp),
        Function::Sin => first.sin_cos().0,
        Function::Cos => first.sin_cos().1,
        Function::NewestAge | Function::NewestDistance => {
            unreachable!("these are values of their own")
        }
    }
}
