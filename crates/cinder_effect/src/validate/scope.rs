//! Checks values against the names that they may use.

use std::collections::{BTreeMap, BTreeSet};

use cinder_formula::Expr;

use super::{Checked, at, check_finite, each, require};
use crate::{
    Builtin, Class, ColorValue, Controller, EffectDef, Function, Rgba, Scalar, SurfaceTest,
    Variable, did_you_mean,
};

/// The deepest that `Mix` colours may lie within each other.
const MAX_MIX_DEPTH: usize = 8;

/// The names declared so far.
pub(super) struct Scope<'a> {
    pub effect: &'a EffectDef,
    /// `None` on the player.
    pub host: Option<&'a Class>,
    pub variables: BTreeMap<&'a str, Kind>,
    pub locals: BTreeSet<&'a str>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Number,
    Color,
}

impl<'a> Scope<'a> {
    pub fn new(effect: &'a EffectDef) -> Self {
        Self { effect, host: None, variables: BTreeMap::new(), locals: BTreeSet::new() }
    }

    pub fn class_name(&self, name: &str) -> Checked {
        let classes = &self.effect.classes;
        require(name.is_empty() || name.contains('.') || classes.contains_key(name), || {
            let advice = did_you_mean(name, classes.keys().map(String::as_str));
            format!("there is no class `{name}`{advice}")
        })
    }

    pub fn emitter_index(&self, index: usize) -> Checked {
        let class = self.host.map(|class| class.emitters.len());
        require(class.is_some(), || "only a particle's emitters can be named by place".into())?;
        require(Some(index) < class, || format!("there is no emitter {index}; they count from 0"))
    }

    pub fn declared(&self, name: &str, kind: Kind) -> Checked {
        require(self.variables.get(name) == Some(&kind), || {
            let noun = if kind == Kind::Color { "colour" } else { "number" };
            format!("`{name}` is not a {noun} variable{}", did_you_mean(name, self.names(kind)))
        })
    }

    fn names(&self, kind: Kind) -> impl Iterator<Item = &str> {
        self.variables.iter().filter(move |(_, own)| **own == kind).map(|(name, _)| *name)
    }

    pub fn variable(&self, variable: &Variable) -> Checked {
        match variable {
            Variable::Number(_, value) => at(1, self.scalar(value)),
            Variable::Color(_, value) => at(1, self.color(value)),
        }
    }

    pub fn color(&self, color: &ColorValue) -> Checked {
        self.color_within(color, 0)
    }

    fn color_within(&self, color: &ColorValue, depth: usize) -> Checked {
        match color {
            ColorValue::Constant(color) => check_rgba(color),
            ColorValue::Variable(name) => {
                self.declared(name, Kind::Color).map_err(|mut invalid| {
                    if !invalid.cause.ends_with('?') {
                        invalid.cause += ", nor a colour such as \"#ff8020\"";
                    }
                    invalid
                })
            }
            ColorValue::Rgb(red, green, blue) => self.scalars([red, green, blue]),
            ColorValue::OverLife(keys) => check_curve(keys, check_rgba),
            ColorValue::Mix(colors, place) => {
                require(depth < MAX_MIX_DEPTH, || {
                    format!("`Mix` nests more than {MAX_MIX_DEPTH} levels deep")
                })?;
                require(!colors.is_empty(), || "`Mix` needs at least one colour".into())?;
                at(0, each(colors, |color| self.color_within(color, depth + 1)))?;
                at(1, self.scalar(place))
            }
        }
    }

    /// Seconds, which may be unlimited.
    pub fn time(&self, value: &Scalar) -> Checked {
        if *value == Scalar::FOREVER { Ok(()) } else { self.amount(value) }
    }

    /// A number that makes no sense below zero.
    pub fn amount(&self, value: &Scalar) -> Checked {
        let negative = match *value {
            Scalar::Constant(number) => number < 0.0,
            Scalar::Between(a, b) => a.min(b) < 0.0,
            _ => false,
        };
        require(!negative, || "this cannot be negative".into())?;
        self.scalar(value)
    }

    /// The values of a tuple, in order.
    pub fn scalars<'s>(&self, values: impl IntoIterator<Item = &'s Scalar>) -> Checked {
        each(values, |value| self.scalar(value))
    }

    pub fn optional(&self, value: &Option<Scalar>) -> Checked {
        value.iter().try_for_each(|value| self.scalar(value))
    }

    pub fn scalar(&self, value: &Scalar) -> Checked {
        match value {
            Scalar::Constant(number) => check_finite(*number),
            Scalar::Between(a, b) => each([*a, *b], check_finite),
            Scalar::OverLife(keys) => check_curve(keys, |number| check_finite(*number)),
            Scalar::Keyed(controller) => check_controller(controller),
            Scalar::Formula(formula) => self.expr(formula.expr()),
        }
    }

    fn expr(&self, expr: &Expr) -> Checked {
        match expr {
            _ if SurfaceTest::of(expr).is_some() => return Ok(()),
            Expr::Name(name) if name == SurfaceTest::SUBJECT => require(false, || {
                format!("`{name}` can only be compared with a name, as in `{name} == 'metal'`")
            })?,
            Expr::Text(text) => {
                require(false, || format!("'{text}' is text, and a number is needed"))?
            }
            Expr::Float(number) => require((*number as f32).is_finite(), || {
                format!("`{number:e}` is too large a number")
            })?,
            Expr::Name(name) => self.number_name(name)?,
            Expr::Call(name, arguments) => self.call(name, arguments)?,
            _ => {}
        }
        expr.children().iter().try_for_each(|child| self.expr(child))
    }

    fn call(&self, name: &str, arguments: &[Expr]) -> Checked {
        check_call(name, arguments.len())?;
        match (Function::named(name), arguments) {
            (Some(Function::NewestAge | Function::NewestDistance), [Expr::Int(index)]) => {
                self.emitter_index(usize::try_from(*index).unwrap_or(usize::MAX))
            }
            (Some(Function::NewestAge | Function::NewestDistance), _) => require(false, || {
                format!("`{name}` takes the place of an emitter, as in `{name}(0)`")
            }),
            _ => Ok(()),
        }
    }

    fn number_name(&self, name: &str) -> Checked {
        let is_known = self.locals.contains(name)
            || self.variables.get(name) == Some(&Kind::Number)
            || self.effect.parameters.contains_key(name)
            || Builtin::named(name).is_some();
        require(is_known, || {
            let known = (self.locals.iter().copied())
                .chain(self.names(Kind::Number))
                .chain(self.effect.parameters.keys().map(String::as_str))
                .chain(Builtin::NAMES.iter().copied())
                .chain([SurfaceTest::SUBJECT]);
            let advice = did_you_mean(name, known);
            format!("`{name}` is not a parameter, a number variable or a built-in name{advice}")
        })
    }
}

fn check_call(name: &str, arguments: usize) -> Checked {
    let arity = Function::named(name).map(Function::arity);
    require(arity == Some(arguments), || match arity {
        Some(1) => format!("`{name}` takes 1 argument, not {arguments}"),
        Some(arity) => format!("`{name}` takes {arity} arguments, not {arguments}"),
        None => {
            let advice = did_you_mean(name, Function::NAMES.iter().copied());
            format!("there is no function `{name}`{advice}")
        }
    })
}

pub(super) fn check_rgba(color: &Rgba) -> Checked {
    each(color.0, check_finite)
}

fn check_controller(controller: &Controller) -> Checked {
    let mut previous = f32::NEG_INFINITY;
    let keys = each(&controller.keys, |&(seconds, value)| {
        each([seconds, value], check_finite)?;
        require(std::mem::replace(&mut previous, seconds) <= seconds, || {
            "keys must be in order".into()
        })
    });
    let has_keys = require(!controller.keys.is_empty(), || "`Keyed` needs at least one key".into());
    at("keys", has_keys.and(keys))?;
    at("frequency", check_finite(controller.frequency))?;
    at("phase", check_finite(controller.phase))
}

fn check_curve<T>(keys: &[(f32, T)], check: impl Fn(&T) -> Checked) -> Checked {
    require(!keys.is_empty(), || "a curve needs at least one key".into())?;
    let mut previous = 0.0;
    let check_key = |(place, value): &(f32, T)| {
        require((0.0..=1.0).contains(place), || {
            "a key's place must be from 0 (birth) to 1 (death)".into()
        })?;
        require(previous <= *place, || "keys must be in order".into())?;
        previous = *place;
        at(1, check(value))
    };
    at(0, each(keys, check_key))
}
