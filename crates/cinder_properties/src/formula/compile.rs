//! From the text of a formula to a program, with every name and call checked.

use std::{slice, sync::Arc};

use cinder_effect::{Diagnostic, did_you_mean};
use cinder_formula::{BinaryOp, Expr, Formula, FormulaError, UnaryOp};

use super::{DECLARING, Node, Owner, Program, Reference, WITH};
use crate::{
    PropertyFunctions, Spot, Value, hit,
    link::Layouts,
    rules::Layout,
    value::narrow,
    xml::{Text, advice_on},
};

/// Where a formula stands, which gives its names their meaning.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub layouts: &'a Layouts,
    pub functions: &'a PropertyFunctions,
    pub declaring: &'a Layout,
    /// `None` outside an interaction.
    pub with: Option<&'a Layout>,
}

/// What `/` does with two ints.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Division {
    Whole,
    /// As in an effect's own formulas.
    Exact,
}

impl Context<'_> {
    pub fn compile(&self, text: &Text, division: Division) -> Result<Program, Diagnostic> {
        let formula = parse(text)?;
        let offsets = formula.name_offsets().iter();
        let mut compiler = Compiler { context: self, text, offsets, division, reads: Vec::new() };
        let root = compiler.single(formula.expr())?;
        Ok(Program { root, reads: compiler.reads, spot: text.spot() })
    }

    /// A formula that is nothing but the name of a property.
    pub fn target(&self, text: &Text) -> Result<Arc<Reference>, Diagnostic> {
        match self.compile(text, Division::Whole)?.root {
            Node::Property(reference) => Ok(reference),
            _ => Err(text.error("expected the name of a property, such as `actor.health`")),
        }
    }

    /// What stands before the dot of a name.
    pub fn owner(&self, name: &str, spot: &Spot) -> Result<Owner, Diagnostic> {
        let is_declaring = name == &*self.declaring.name;
        Ok(match (name, self.layouts.get(name)) {
            ("actor", _) => Owner::Actor,
            ("target", _) => Owner::Target,
            _ if !is_declaring && self.with.is_some_and(|with| *with.name == *name) => {
                Owner::Side(WITH)
            }
            (_, Some(set)) if self.declaring.is_a(set) => Owner::Side(DECLARING),
            (_, Some(set)) => Owner::Member(set.clone()),
            (_, None) => {
                let hint = did_you_mean(name, self.layouts.names().chain(["actor", "target"]));
                let cause = format!("`{name}` is not `actor`, `target` or a set{hint}");
                return Err(spot.error(cause));
            }
        })
    }

    /// Whether `name` stands for the blow behind an interaction. A set of that name comes first.
    pub fn is_hit(&self, name: &str) -> bool {
        name == "hit" && self.with.is_some() && self.layouts.get(name).is_none()
    }

    fn name(&self, written: &str, spot: Spot) -> Result<Node, Diagnostic> {
        let (owner, name) = match written.split_once('.') {
            Some((_, name)) if name.is_empty() || name.contains('.') => {
                return Err(spot.error(format!("expected `owner.property`, found `{written}`")));
            }
            Some((owner, name)) if self.is_hit(owner) => {
                let field = hit::FIELDS.iter().find(|(known, _)| *known == name);
                return field.map(|&(_, field)| Node::Hit(field)).ok_or_else(|| {
                    let known = hit::FIELDS.map(|(known, _)| known).join(", ");
                    spot.error(format!("a hit has no `{name}`; it has: {known}"))
                });
            }
            Some((owner, name)) => (self.owner(owner, &spot)?, name),
            None => (Owner::Side(DECLARING), written),
        };
        let sides = [self.declaring, self.with.unwrap_or(self.declaring)];
        let places = sides.map(|side| side.places.get(name).copied());
        Ok(Node::Property(Arc::new(Reference { owner, name: name.into(), places, spot })))
    }
}

fn parse(text: &Text) -> Result<Formula, Diagnostic> {
    text.text.parse().map_err(|FormulaError { offset, cause }| {
        let advice = text.text[offset..].chars().next().and_then(advice_on);
        text.spot_at(offset).error(advice.unwrap_or(cause))
    })
}

struct Compiler<'a> {
    context: &'a Context<'a>,
    text: &'a Text,
    /// Of the names and calls that are still to come.
    offsets: slice::Iter<'a, usize>,
    division: Division,
    reads: Vec<Arc<Reference>>,
}

impl Compiler<'_> {
    /// A part that must give exactly one value.
    fn single(&mut self, expr: &Expr) -> Result<Node, Diagnostic> {
        let constant = |value: Result<Value, String>| {
            let checked = value.and_then(|value| value.check().map(|()| value));
            checked.map(Node::Constant).map_err(|cause| self.text.error(cause))
        };
        match expr {
            &Expr::Int(whole) => constant(narrow(whole).map(Value::Int)),
            &Expr::Float(number) => constant(Ok(number.into())),
            &Expr::Bool(truth) => constant(Ok(truth.into())),
            Expr::Text(text) => constant(Ok(text.as_str().into())),
            Expr::Unary(op, operand) => match (op, &**operand) {
                // The least int has no positive twin.
                (UnaryOp::Negate, &Expr::Int(whole)) => constant(narrow(-whole).map(Value::Int)),
                _ => Ok(Node::Unary(*op, self.single(operand)?.into())),
            },
            Expr::Binary(op, pair) => {
                let pair = Box::new([self.single(&pair[0])?, self.single(&pair[1])?]);
                let is_ratio = (*op, self.division) == (BinaryOp::Divide, Division::Exact);
                Ok(if is_ratio { Node::Ratio(pair) } else { Node::Binary(*op, pair) })
            }
            Expr::Name(name) => {
                let node = self.context.name(name, self.next_spot())?;
                if let Node::Property(reference) = &node {
                    self.reads.push(reference.clone());
                }
                Ok(node)
            }
            Expr::Call(name, arguments) => {
                let spot = self.next_spot();
                match self.call(name, arguments, &spot)? {
                    (node, 1) => Ok(node),
                    (_, results) => Err(spot.error(format!(
                        "`{name}` gives {results} results, so it can only be an argument of a call"
                    ))),
                }
            }
        }
    }

    /// Also returns its number of results.
    fn call(
        &mut self,
        name: &str,
        arguments: &[Expr],
        spot: &Spot,
    ) -> Result<(Node, usize), Diagnostic> {
        let known = &self.context.functions.0;
        let function = known.get(name).ok_or_else(|| {
            let hint = did_you_mean(name, known.keys().map(String::as_str));
            spot.error(format!("unknown function `{name}`{hint}"))
        })?;
        let (mut nodes, mut given) = (Vec::new(), 0);
        for argument in arguments {
            let (node, results) = match argument {
                Expr::Call(name, arguments) => {
                    let spot = self.next_spot();
                    self.call(name, arguments, &spot)?
                }
                other => (self.single(other)?, 1),
            };
            nodes.push(node);
            given += results;
        }
        let wanted = function.arguments;
        if given != wanted {
            let plural = if wanted == 1 { "" } else { "s" };
            let cause = format!("`{name}` takes {wanted} argument{plural}, and is given {given}");
            return Err(spot.error(cause));
        }
        Ok((Node::Call(Arc::clone(function), nodes.into()), function.results))
    }

    fn next_spot(&mut self) -> Spot {
        self.text.spot_at(self.offsets.next().copied().unwrap_or_default())
    }
}
