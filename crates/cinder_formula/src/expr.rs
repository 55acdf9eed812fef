//! The syntax tree.

/// One node of a formula.
#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    /// A whole number, such as `10`.
    Int(i64),
    /// A number with a fraction or an exponent, such as `0.5`.
    Float(f64),
    /// `true` or `false`.
    Bool(bool),
    /// Text in single or double quotes.
    Text(String),
    /// A name, dots included: `heat`, `position.y`.
    Name(String),
    /// A function and its arguments.
    Call(String, Vec<Expr>),
    /// An operator before its operand.
    Unary(UnaryOp, Box<Expr>),
    /// An operator between two operands.
    Binary(BinaryOp, Box<[Expr; 2]>),
}

impl Expr {
    /// The operands or arguments of this node, from left to right.
    pub fn children(&self) -> &[Expr] {
        match self {
            Self::Call(_, arguments) => arguments,
            Self::Unary(_, operand) => std::slice::from_ref(operand),
            Self::Binary(_, operands) => &operands[..],
            _ => &[],
        }
    }
}

/// An operator with one operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    /// `-`
    Negate,
    /// `!` or `not`
    Not,
}

/// An operator with two operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    /// `*`
    Multiply,
    /// `/`
    Divide,
    /// `%`, with the sign of the left operand
    Remainder,
    /// `+`
    Add,
    /// `-`
    Subtract,
    /// `<`
    Less,
    /// `<=`
    LessOrEqual,
    /// `>`
    Greater,
    /// `>=`
    GreaterOrEqual,
    /// `==`
    Equal,
    /// `!=`
    NotEqual,
    /// `&&` or `and`
    And,
    /// `||` or `or`
    Or,
}
