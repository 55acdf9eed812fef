//! The formula grammar: `200 * heat`, `Min(size + 2 * dt, 1)`, `position.y < 0`.
//!
//! This crate only parses. What a name or a function means is up to whoever evaluates the tree.
//!
//! ```
//! use cinder_formula::Formula;
//!
//! let formula: Formula = "200 * heat".parse()?;
//! assert_eq!(formula.text(), "200 * heat");
//! assert_eq!("Min(1, 2".parse::<Formula>().unwrap_err().offset, 8);
//! # Ok::<(), cinder_formula::FormulaError>(())
//! ```

mod expr;
mod parse;

use std::{fmt, str::FromStr, sync::Arc};

use bevy_reflect::Reflect;

pub use expr::{BinaryOp, Expr, UnaryOp};
pub use parse::MAX_DEPTH;

/// A parsed formula that remembers how it was written.
#[derive(Clone, Reflect)]
#[reflect(opaque, Clone, Debug, PartialEq)]
pub struct Formula(Arc<Parsed>);

struct Parsed {
    text: String,
    expr: Expr,
    name_offsets: Vec<usize>,
}

impl Formula {
    /// The formula as written.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// The syntax tree.
    pub fn expr(&self) -> &Expr {
        &self.0.expr
    }

    /// Bytes from the start of the formula to each [`Expr::Name`] and [`Expr::Call`], as they are
    /// met in a walk of the tree that takes a node before its children.
    pub fn name_offsets(&self) -> &[usize] {
        &self.0.name_offsets
    }

    /// The names that it reads, with any repeats. Those of functions are not among them.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let mut pending = vec![self.expr()];
        std::iter::from_fn(move || {
            loop {
                match pending.pop()? {
                    Expr::Name(name) => return Some(name.as_str()),
                    other => pending.extend(other.children()),
                }
            }
        })
    }
}

impl FromStr for Formula {
    type Err = FormulaError;

    fn from_str(text: &str) -> Result<Self, FormulaError> {
        let (expr, name_offsets) = parse::parse(text)?;
        Ok(Self(Arc::new(Parsed { text: text.to_owned(), expr, name_offsets })))
    }
}

impl PartialEq for Formula {
    fn eq(&self, other: &Self) -> bool {
        self.text() == other.text()
    }
}

impl fmt::Debug for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text().fmt(f)
    }
}

/// Why a formula could not be parsed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct FormulaError {
    /// Bytes from the start of the formula to the fault.
    pub offset: usize,
    /// What is wrong there.
    pub cause: String,
}
