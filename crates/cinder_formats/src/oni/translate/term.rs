//! Builds formulas, working out what is constant so that they stay readable.

use std::{fmt, ops};

use cinder_effect::Scalar;

/// How tightly the outermost operator of a formula binds.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) enum Binding {
    Or,
    And,
    Comparison,
    Sum,
    Product,
    Atom,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Term {
    /// Always finite.
    Constant(f32),
    Formula(String, Binding),
}

impl Term {
    pub fn name(name: &str) -> Self {
        Self::Formula(name.to_owned(), Binding::Atom)
    }

    pub fn call<const N: usize>(function: &str, arguments: [Self; N]) -> Self {
        let arguments = arguments.map(|argument| argument.to_string()).join(", ");
        Self::Formula(format!("{function}({arguments})"), Binding::Atom)
    }

    pub fn random(low: impl Into<Self>, high: impl Into<Self>) -> Self {
        let (low, high) = (low.into(), high.into());
        if low == high { low } else { Self::call("Random", [low, high]) }
    }

    /// `then` if this holds, else `otherwise`.
    pub fn choose(self, then: impl Into<Self>, otherwise: impl Into<Self>) -> Self {
        match self {
            Self::Constant(0.0) => otherwise.into(),
            Self::Constant(_) => then.into(),
            condition => Self::call("If", [condition, then.into(), otherwise.into()]),
        }
    }

    pub fn below(self, other: impl Into<Self>) -> Self {
        self.join("<", Binding::Comparison, other.into(), |a, b| (a < b).into())
    }

    pub fn above(self, other: impl Into<Self>) -> Self {
        self.join(">", Binding::Comparison, other.into(), |a, b| (a > b).into())
    }

    pub fn equals(self, other: impl Into<Self>) -> Self {
        self.join("==", Binding::Comparison, other.into(), |a, b| (a == b).into())
    }

    /// Like [`Term::or`], it only tells whether it holds.
    pub fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Constant(0.0), _) | (_, Self::Constant(0.0)) => Self::Constant(0.0),
            (Self::Constant(_), term) | (term, Self::Constant(_)) => term,
            (left, right) => left.joined("and", Binding::And, right),
        }
    }

    pub fn or(self, other: Self) -> Self {
        match (self, other) {
            (Self::Constant(0.0), term) | (term, Self::Constant(0.0)) => term,
            (Self::Constant(_), _) | (_, Self::Constant(_)) => Self::Constant(1.0),
            (left, right) => left.joined("or", Binding::Or, right),
        }
    }

    pub fn at_least(self, floor: f32) -> Self {
        match self {
            Self::Constant(number) => number.max(floor).into(),
            formula => Self::call("Max", [formula, floor.into()]),
        }
    }

    /// From Oni's units, which are decimetres.
    pub fn metres(self) -> Self {
        self / 10.0
    }

    pub fn is(&self, number: f32) -> bool {
        *self == Self::Constant(number)
    }

    /// Whether two readings can differ.
    pub fn is_random(&self) -> bool {
        matches!(self, Self::Formula(text, _) if text.contains("Random(") || text.contains("Bell("))
    }

    /// For a field where the model refuses a negative constant.
    pub fn amount(self) -> Scalar {
        match self {
            Self::Constant(number) => number.max(0.0).into(),
            formula => formula.into(),
        }
    }

    fn join(
        self,
        operator: &str,
        binding: Binding,
        right: Self,
        fold: fn(f32, f32) -> f32,
    ) -> Self {
        if let (Self::Constant(a), Self::Constant(b)) = (&self, &right) {
            return fold(*a, *b).into();
        }
        self.joined(operator, binding, right)
    }

    fn joined(self, operator: &str, binding: Binding, right: Self) -> Self {
        let left = self.bracketed(|inner| inner < binding);
        let right = right.bracketed(|inner| inner <= binding);
        Self::Formula(format!("{left} {operator} {right}"), binding)
    }

    fn bracketed(self, needs_brackets: impl Fn(Binding) -> bool) -> String {
        match self {
            Self::Formula(text, binding) if needs_brackets(binding) => format!("({text})"),
            term => term.to_string(),
        }
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Constant(number) if number.abs() >= 1e6 => write!(f, "{number:e}"),
            Self::Constant(number) => number.fmt(f),
            Self::Formula(text, _) => f.write_str(text),
        }
    }
}

impl From<f32> for Term {
    fn from(number: f32) -> Self {
        let is_nothing = number.is_nan() || number == 0.0;
        Self::Constant(if is_nothing { 0.0 } else { number.clamp(f32::MIN, f32::MAX) })
    }
}

impl From<&Term> for Term {
    fn from(term: &Term) -> Self {
        term.clone()
    }
}

impl From<Term> for Scalar {
    fn from(term: Term) -> Self {
        match term {
            Term::Constant(number) => Self::Constant(number),
            Term::Formula(text, _) => Self::formula(&text)
                .expect("a term is a few levels of finite numbers and sanitised names"),
        }
    }
}

impl<T: Into<Term>> ops::Add<T> for Term {
    type Output = Self;

    fn add(self, other: T) -> Self {
        match other.into() {
            other if self.is(0.0) => other,
            Self::Constant(0.0) => self,
            other => self.join("+", Binding::Sum, other, |a, b| a + b),
        }
    }
}

impl<T: Into<Term>> ops::Sub<T> for Term {
    type Output = Self;

    fn sub(self, other: T) -> Self {
        match other.into() {
            Self::Constant(0.0) => self,
            other => self.join("-", Binding::Sum, other, |a, b| a - b),
        }
    }
}

impl<T: Into<Term>> ops::Mul<T> for Term {
    type Output = Self;

    fn mul(self, other: T) -> Self {
        match (self, other.into()) {
            (Self::Constant(0.0), _) | (_, Self::Constant(0.0)) => Self::Constant(0.0),
            (Self::Constant(1.0), term) | (term, Self::Constant(1.0)) => term,
            (left, right) => left.join("*", Binding::Product, right, |a, b| a * b),
        }
    }
}

impl<T: Into<Term>> ops::Div<T> for Term {
    type Output = Self;

    /// Dividing by a constant 0 gives 0, which keeps NaN out of the simulation.
    fn div(self, other: T) -> Self {
        match other.into() {
            Self::Constant(0.0) => Self::Constant(0.0),
            Self::Constant(1.0) => self,
            other => self.join("/", Binding::Product, other, |a, b| a / b),
        }
    }
}

impl ops::Rem<Term> for Term {
    type Output = Self;

    fn rem(self, other: Self) -> Self {
        self.join("%", Binding::Product, other, |a, b| a % b)
    }
}

impl ops::Not for Term {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Constant(number) => f32::from(number == 0.0).into(),
            formula => {
                let operand = formula.bracketed(|inner| inner < Binding::Atom);
                Self::Formula(format!("not {operand}"), Binding::Product)
            }
        }
    }
}

impl ops::Neg for Term {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Constant(number) => (-number).into(),
            formula => {
                let operand = formula.bracketed(|inner| inner < Binding::Product);
                Self::Formula(format!("-{operand}"), Binding::Product)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn brackets_appear_only_where_they_change_the_meaning() {
        let x = || Term::name("x");
        assert_eq!(((x() + 1.0) * 2.0 - (x() - 3.0)).to_string(), "(x + 1) * 2 - (x - 3)");
        assert_eq!((x() / (x() * 2.0) + x() * 4.0).to_string(), "x / (x * 2) + x * 4");
        assert_eq!((-(x() + 1.0)).to_string(), "-(x + 1)");
        assert_eq!((!x().or(x())).and(x().or(!x())).to_string(), "not (x or x) and (x or not x)");
    }

    #[test]
    fn constants_are_worked_out_and_stay_finite() {
        assert!((Term::from(f32::MAX) * 10.0).is(f32::MAX));
        assert!((Term::name("x") / 0.0).is(0.0));
        assert!(Term::from(1.0).below(2.0).choose(5.0, Term::name("x")).is(5.0));
    }
}
