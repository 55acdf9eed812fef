//! Works a formula out on a stack. Handing each value up the tree instead would mostly copy.

use cinder_formula::BinaryOp;
use smallvec::SmallVec;

use super::{Node, Scope, operator};
use crate::{Hit, PropertyRng, Value};

pub(crate) type Stack = SmallVec<[Value; 8]>;

pub(crate) struct Machine<'a> {
    pub stack: Stack,
    pub scope: &'a Scope<'a>,
    pub rng: &'a mut PropertyRng,
}

impl Machine<'_> {
    /// Pushes what a node gives. Compiling has made sure that only an argument gives other than one.
    pub(super) fn push(&mut self, node: &Node) -> Result<(), String> {
        let scope = self.scope;
        match node {
            Node::Constant(value) => self.stack.push(value.clone()),
            Node::Property(reference) => self.stack.push(reference.read(scope)?.clone()),
            Node::Hit(field) => {
                self.stack.push(scope.hit.map_or_else(|| field(&Hit::default()), field));
                self.top().check()?;
            }
            Node::Call(function, arguments) => {
                let floor = self.stack.len();
                arguments.iter().try_for_each(|argument| self.push(argument))?;
                function.call(self, floor)?;
            }
            Node::Unary(op, operand) => {
                self.push(operand)?;
                operator::unary(*op, self.top())?;
            }
            Node::Binary(op @ (BinaryOp::And | BinaryOp::Or), pair) => {
                let decisive = *op == BinaryOp::Or;
                let is_decided =
                    self.test(&pair[0])? == decisive || self.test(&pair[1])? == decisive;
                self.stack.push(Value::Bool(is_decided == decisive));
            }
            Node::Binary(op, pair) => {
                self.push(&pair[0])?;
                self.combine(*op, &pair[1])?;
            }
            Node::Ratio(pair) => {
                self.push(&pair[0])?;
                let whole = self.pop().try_into()?;
                self.stack.push(Value::Float(whole));
                self.combine(BinaryOp::Divide, &pair[1])?;
            }
        }
        Ok(())
    }

    /// Applies an operator to the top of the stack and `right`.
    fn combine(&mut self, op: BinaryOp, right: &Node) -> Result<(), String> {
        let scope = self.scope;
        let worked_out;
        let right = match right {
            Node::Constant(value) => value,
            Node::Property(reference) => reference.read(scope)?,
            other => {
                self.push(other)?;
                worked_out = self.pop();
                &worked_out
            }
        };
        operator::binary(op, self.top(), right)
    }

    fn test(&mut self, node: &Node) -> Result<bool, String> {
        self.push(node)?;
        self.pop().try_into()
    }

    fn top(&mut self) -> &mut Value {
        self.stack.last_mut().expect("a value was just pushed")
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Value {
        self.stack.pop().expect("a value was just pushed")
    }
}
