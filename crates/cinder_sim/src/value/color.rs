use bevy::math::Vec4;
use cinder_effect::Builtin;

use super::{Curve, Scope, Value, Varies};
use crate::lanes::Lanes;

/// A compiled [`ColorValue`](cinder_effect::ColorValue).
pub(crate) enum ColorExpr {
    Constant(Vec4),
    Variable {
        place: usize,
        varies: Varies,
    },
    OverLife(Curve<Vec4>),
    /// A `Mix` of constants, which may be long.
    Palette(Vec<Vec4>, Value),
    Mix(Vec<ColorExpr>, Value),
    Rgb([Value; 3]),
}

impl ColorExpr {
    pub fn eval(&self, scope: &Scope) -> Lanes<Vec4> {
        match self {
            Self::Constant(color) => Lanes::splat(scope.len(), *color),
            Self::Variable { place, .. } => scope.color(*place),
            Self::OverLife(curve) => curve.eval(&scope.builtin(Builtin::Life)),
            Self::Rgb(channels) => {
                Lanes::of(Value::eval_vector(channels, scope).iter().map(|rgb| rgb.extend(1.0)))
            }
            Self::Palette(colors, place) => {
                mix(colors.len(), &place.eval(scope), |index, _| colors[index])
            }
            Self::Mix(colors, place) => {
                let colors: Vec<_> = colors.iter().map(|color| color.eval(scope)).collect();
                mix(colors.len(), &place.eval(scope), |index, row| colors[index][row])
            }
        }
    }

    pub fn varies(&self) -> Varies {
        match self {
            Self::Constant(_) => Varies::Never,
            Self::Variable { varies, .. } => *varies,
            Self::OverLife(_) => Varies::WithTime,
            Self::Rgb(channels) => {
                channels.iter().map(Value::varies).fold(Varies::Never, Varies::max)
            }
            Self::Palette(_, place) => place.varies(),
            Self::Mix(colors, place) => {
                colors.iter().map(Self::varies).fold(place.varies(), Varies::max)
            }
        }
    }
}

fn mix(count: usize, places: &[f32], color: impl Fn(usize, usize) -> Vec4) -> Lanes<Vec4> {
    Lanes::from_fn(places.len(), |row| {
        let place = places[row].clamp(0.0, 1.0) * (count - 1) as f32;
        let below = place as usize;
        color(below, row).lerp(color((below + 1).min(count - 1), row), place - below as f32)
    })
}

/// What a variable is given.
pub(crate) enum Initial {
    Number(Value),
    Color(ColorExpr),
}

/// An [`Initial`], worked out.
pub(crate) enum Computed {
    Numbers(Lanes<f32>),
    Colors(Lanes<Vec4>),
}

impl Initial {
    /// The places that it takes among the variables.
    pub fn width(&self) -> usize {
        match self {
            Self::Number(_) => 1,
            Self::Color(_) => 4,
        }
    }

    pub fn eval(&self, scope: &Scope) -> Computed {
        match self {
            Self::Number(value) => Computed::Numbers(value.eval(scope)),
            Self::Color(color) => Computed::Colors(color.eval(scope)),
        }
    }
}
