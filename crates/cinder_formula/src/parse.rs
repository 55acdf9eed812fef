//! Text to tree, by precedence climbing.

use crate::{BinaryOp, Expr, FormulaError, UnaryOp};

/// The deepest that a formula may nest, counting brackets, calls and chained operators.
pub const MAX_DEPTH: usize = 64;

/// Spelling, operator and binding strength. A spelling comes before any that it starts with.
const OPERATORS: [(&str, BinaryOp, u8); 15] = [
    ("||", BinaryOp::Or, 1),
    ("or", BinaryOp::Or, 1),
    ("&&", BinaryOp::And, 2),
    ("and", BinaryOp::And, 2),
    ("==", BinaryOp::Equal, 3),
    ("!=", BinaryOp::NotEqual, 3),
    ("<=", BinaryOp::LessOrEqual, 4),
    (">=", BinaryOp::GreaterOrEqual, 4),
    ("<", BinaryOp::Less, 4),
    (">", BinaryOp::Greater, 4),
    ("+", BinaryOp::Add, 5),
    ("-", BinaryOp::Subtract, 5),
    ("*", BinaryOp::Multiply, 6),
    ("/", BinaryOp::Divide, 6),
    ("%", BinaryOp::Remainder, 6),
];

/// The tree, and where its names and calls begin.
pub(crate) fn parse(text: &str) -> Result<(Expr, Vec<usize>), FormulaError> {
    let mut parser = Parser { text, rest: text.trim_start(), depth: 0, name_offsets: Vec::new() };
    let expr = parser.binary(0)?;
    if !parser.rest.is_empty() {
        return Err(parser.expected("an operator"));
    }
    Ok((expr, parser.name_offsets))
}

struct Parser<'a> {
    text: &'a str,
    /// Never starts with white space.
    rest: &'a str,
    depth: usize,
    name_offsets: Vec<usize>,
}

impl<'a> Parser<'a> {
    fn binary(&mut self, weaker_than: u8) -> Result<Expr, FormulaError> {
        let mut left = self.operand()?;
        while let Some(&(_, op, strength)) =
            OPERATORS.iter().find(|(word, _, strength)| *strength > weaker_than && self.eat(word))
        {
            left = Expr::Binary(op, Box::new([left, self.binary(strength)?]));
            self.check_depth(height(&left))?;
        }
        Ok(left)
    }

    fn operand(&mut self) -> Result<Expr, FormulaError> {
        self.check_depth(self.depth)?;
        self.depth += 1;
        let expr = if self.eat("-") {
            Expr::Unary(UnaryOp::Negate, Box::new(self.operand()?))
        } else if self.eat("!") || self.eat("not") {
            Expr::Unary(UnaryOp::Not, Box::new(self.operand()?))
        } else if self.eat("(") {
            let inner = self.binary(0)?;
            self.require(")")?;
            inner
        } else {
            match self.rest.chars().next() {
                Some('0'..='9' | '.') => self.number()?,
                Some(quote @ ('"' | '\'')) => self.quoted(quote)?,
                Some('A'..='Z' | 'a'..='z' | '_') => self.name_or_call()?,
                _ => return Err(self.expected("a number, a name or `(`")),
            }
        };
        self.depth -= 1;
        Ok(expr)
    }

    fn number(&mut self) -> Result<Expr, FormulaError> {
        let mut length = word_length(self.rest);
        if self.rest[..length].ends_with(['e', 'E']) && self.rest[length..].starts_with(['+', '-'])
        {
            length += 1 + word_length(&self.rest[length + 1..]);
        }
        let word = &self.rest[..length];
        let expr = match (word.parse(), word.parse::<f64>()) {
            (Ok(whole), _) => Expr::Int(whole),
            (_, Ok(number)) if number.is_finite() => Expr::Float(number),
            _ => return Err(self.error(format!("`{word}` is not a number"))),
        };
        self.take(length);
        Ok(expr)
    }

    fn quoted(&mut self, quote: char) -> Result<Expr, FormulaError> {
        let Some((text, _)) = self.rest[1..].split_once(quote) else {
            return Err(self.error(format!("this text has no closing {quote}")));
        };
        self.take(text.len() + 2);
        Ok(Expr::Text(text.to_owned()))
    }

    fn name_or_call(&mut self) -> Result<Expr, FormulaError> {
        let offset = self.offset();
        let name = self.take(word_length(self.rest));
        if let Ok(truth) = name.parse() {
            return Ok(Expr::Bool(truth));
        }
        self.name_offsets.push(offset);
        if !self.eat("(") {
            return Ok(Expr::Name(name.to_owned()));
        }
        let mut arguments = Vec::new();
        if !self.eat(")") {
            arguments.push(self.binary(0)?);
            while self.eat(",") {
                arguments.push(self.binary(0)?);
            }
            self.require(")")?;
        }
        Ok(Expr::Call(name.to_owned(), arguments))
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest.trim_start();
        taken
    }

    /// Consumes `token` if it is next. A word must match whole, so that `order` is not `or`.
    fn eat(&mut self, token: &str) -> bool {
        let found = self.rest.starts_with(token)
            && (word_length(token) == 0 || word_length(self.rest) == token.len());
        if found {
            self.take(token.len());
        }
        found
    }

    fn require(&mut self, token: &str) -> Result<(), FormulaError> {
        if self.eat(token) { Ok(()) } else { Err(self.expected(&format!("`{token}`"))) }
    }

    fn check_depth(&self, depth: usize) -> Result<(), FormulaError> {
        if depth > MAX_DEPTH {
            return Err(self.error(format!("the formula nests more than {MAX_DEPTH} levels deep")));
        }
        Ok(())
    }

    fn expected(&self, what: &str) -> FormulaError {
        self.error(match self.rest.chars().next() {
            Some(found) => format!("expected {what}, found `{found}`"),
            None => format!("expected {what}, but the formula ends"),
        })
    }

    fn error(&self, cause: String) -> FormulaError {
        FormulaError { offset: self.offset(), cause }
    }

    fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }
}

fn word_length(text: &str) -> usize {
    text.bytes()
        .take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'.')
        .count()
}

fn height(expr: &Expr) -> usize {
    expr.children().iter().map(|child| 1 + height(child)).max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<Expr, FormulaError> {
        super::parse(text).map(|(expr, _)| expr)
    }

    #[test]
    fn names_and_calls_are_located_in_reading_order() {
        assert_eq!(super::parse(" a + F('b', true, c.d) * e").unwrap().1, [1, 5, 18, 25]);
    }

    #[test]
    fn operators_bind_by_strength_and_group_from_the_left() {
        for (bare, bracketed) in [
            ("2 + 3 * 4", "2 + (3 * 4)"),
            ("10 - 3 - 2", "(10 - 3) - 2"),
            ("-a % 3", "(-a) % 3"),
            ("a < b == c >= d", "(a < b) == (c >= d)"),
            ("not a or b and order", "(!a) || (b && order)"),
        ] {
            assert_eq!(parse(bare).unwrap(), parse(bracketed).unwrap(), "{bare}");
        }
        assert_ne!(parse("10 - 3 - 2").unwrap(), parse("10 - (3 - 2)").unwrap());
    }

    #[test]
    fn literals_names_and_calls_are_told_apart() {
        let arguments = vec![
            Expr::Int(1),
            Expr::Float(1e-5),
            Expr::Bool(true),
            Expr::Text("a b".into()),
            Expr::Name("actor.health".into()),
            Expr::Call("G".into(), vec![]),
        ];
        assert_eq!(
            parse(" F(1, 1e-5, true, 'a b', actor.health, G()) "),
            Ok(Expr::Call("F".into(), arguments))
        );
    }

    #[test]
    fn errors_give_the_place_and_the_cause() {
        for (text, offset, cause) in [
            ("", 0, "but the formula ends"),
            ("Min(1, 2", 8, "expected `)`"),
            ("2 × 3", 2, "found `×`"),
            ("1 + 1.2.3", 4, "`1.2.3` is not a number"),
            ("1e999", 0, "not a number"),
            ("'open", 0, "no closing"),
        ] {
            let error = parse(text).unwrap_err();
            assert_eq!(error.offset, offset, "{text}");
            assert!(error.cause.contains(cause), "{text}: {error}");
        }
    }

    #[test]
    fn deep_formulas_are_refused() {
        for piece in ["(", "-", "1+", "F("] {
            let error = parse(&piece.repeat(100_000)).unwrap_err();
            assert!(error.cause.contains("64 levels"), "{piece}: {error}");
        }
    }
}
