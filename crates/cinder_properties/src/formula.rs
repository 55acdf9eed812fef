//! Compiled formulas.

mod compile;
mod machine;
mod operator;
mod reference;

use std::sync::Arc;

use cinder_effect::Diagnostic;
use cinder_formula::{BinaryOp, UnaryOp};

pub(crate) use compile::{Context, Division};
pub(crate) use machine::{Machine, Stack};
pub(crate) use reference::{DECLARING, Owner, Reference, WITH};

use crate::{Hit, Properties, PropertyRng, Spot, Value, function::Function, hit::HitField};

/// What a formula can read.
pub(crate) struct Scope<'a> {
    /// By [`DECLARING`] and [`WITH`].
    pub sides: [&'a Properties; 2],
    pub actor_side: usize,
    pub hit: Option<&'a Hit>,
}

impl<'a> Scope<'a> {
    /// Outside an interaction, one instance has every role.
    pub fn of(instance: &'a Properties) -> Self {
        Self { sides: [instance; 2], actor_side: WITH, hit: None }
    }
}

pub(crate) struct Program {
    root: Node,
    /// The properties that it reads, from left to right.
    pub reads: Vec<Arc<Reference>>,
    pub spot: Spot,
}

enum Node {
    Constant(Value),
    Property(Arc<Reference>),
    Hit(HitField),
    Call(Arc<Function>, Box<[Node]>),
    Unary(UnaryOp, Box<Node>),
    Binary(BinaryOp, Box<[Node; 2]>),
    /// A division that keeps the fraction, even of two ints.
    Ratio(Box<[Node; 2]>),
}

impl Program {
    pub fn constant(value: Value, spot: Spot) -> Self {
        Self { root: Node::Constant(value), reads: Vec::new(), spot }
    }

    /// Works it out, and hands the result to `take`, whose complaint also points at the formula.
    pub fn run<T>(
        &self,
        scope: &Scope,
        rng: &mut PropertyRng,
        take: impl FnOnce(Value) -> Result<T, String>,
    ) -> Result<T, Diagnostic> {
        let mut machine = Machine { stack: Stack::new(), scope, rng };
        let result = machine.push(&self.root).and_then(|()| take(machine.pop()));
        result.map_err(|cause| self.spot.error(cause))
    }

    pub fn holds(&self, scope: &Scope, rng: &mut PropertyRng) -> Result<bool, Diagnostic> {
        self.run(scope, rng, bool::try_from)
    }
}
