use std::collections::HashMap;

use bevy::math::Vec4;
use cinder_effect::{
    Action, Builtin, Class, ColorValue, Controller, Function, Scalar, SurfaceTest, Variable,
};
use cinder_formula::Expr;

use super::{ColorExpr, Curve, Initial, Value, Varies, variables::layout};
use crate::{ClassId, random};

/// A number for each parameter name, the same in all effects, since they share classes.
#[derive(Default)]
pub(crate) struct ParameterIds(HashMap<String, usize>);

impl ParameterIds {
    pub fn id(&mut self, name: &str) -> usize {
        let next = self.0.len();
        *self.0.entry(name.to_owned()).or_insert(next)
    }
}

/// What a class reads that its particles have to keep.
#[derive(Clone, Copy, Default)]
pub(crate) struct Reads {
    pub time: bool,
    pub target: bool,
    pub newest: bool,
    pub water: bool,
}

/// Resolves the names in one class, which has been validated.
pub(crate) struct Compiler<'a> {
    pub id: ClassId,
    pub class: &'a Class,
    pub is_root: bool,
    /// By all that is compiled so far.
    pub reads: Reads,
    /// Whether keys must run on the particle's age.
    keys_by_age: bool,
    class_ids: &'a HashMap<&'a str, ClassId>,
    parameters: &'a mut ParameterIds,
    /// How many of the class's variables are in scope.
    declared: usize,
    pub locals: Vec<String>,
    salts: u32,
}

impl<'a> Compiler<'a> {
    pub fn new(
        id: ClassId,
        class: &'a Class,
        class_ids: &'a HashMap<&'a str, ClassId>,
        parameters: &'a mut ParameterIds,
    ) -> Self {
        Self {
            id,
            is_root: false,
            reads: Reads::default(),
            keys_by_age: false,
            class,
            class_ids,
            parameters,
            declared: class.variables.len(),
            locals: Vec::new(),
            salts: 0,
        }
    }

    /// A number that sets one random draw apart from the class's others.
    pub fn salt(&mut self) -> u32 {
        self.salts += 1;
        random::mix(self.salts)
    }

    /// An emitter on a particle keeps that particle's time, not its player's.
    pub fn in_emitter<T>(&mut self, compile: impl FnOnce(&mut Self) -> T) -> T {
        self.keys_by_age = !self.is_root;
        let compiled = compile(self);
        self.keys_by_age = false;
        compiled
    }

    pub fn runs_by_age(&self, keys: &Controller) -> bool {
        keys.by_age || self.keys_by_age
    }

    /// A condition, whose keys step. `None` if it always holds.
    pub fn switch(&mut self, scalar: &Scalar) -> Option<Value> {
        match self.scalar(scalar) {
            Value::Constant(truth) if truth != 0.0 => None,
            Value::Keyed(keys) => Some(Value::Keyed(Controller { stepped: true, ..keys })),
            other => Some(other),
        }
    }

    pub fn class_id(&self, name: &str) -> Option<ClassId> {
        self.class_ids.get(name).copied()
    }

    /// The class's variables, each of which sees those before it.
    pub fn variables(&mut self) -> Vec<(String, usize, Initial)> {
        let mut compiled = Vec::new();
        for (index, variable) in self.class.variables.iter().enumerate() {
            self.declared = index;
            compiled.push((
                variable.name().to_owned(),
                self.place(variable.name()),
                self.initial(variable),
            ));
        }
        self.declared = compiled.len();
        compiled
    }

    /// Where a variable is in a particle's storage.
    pub fn place(&self, name: &str) -> usize {
        let found = layout(self.class).find(|(variable, _)| variable.name() == name);
        found.expect("validation refuses unknown variables").1.start
    }

    pub fn initial(&mut self, variable: &Variable) -> Initial {
        match variable {
            Variable::Number(_, value) => Initial::Number(self.scalar(value)),
            Variable::Color(_, color) => Initial::Color(self.color(color)),
        }
    }

    pub fn scalar(&mut self, scalar: &Scalar) -> Value {
        match scalar {
            Scalar::Constant(number) => Value::Constant(*number),
            Scalar::Between(a, b) => Value::Between { low: *a, span: b - a, salt: self.salt() },
            Scalar::OverLife(keys) => Value::OverLife(Curve::new(keys)),
            Scalar::Keyed(keys) => {
                self.reads.time |= !self.runs_by_age(keys);
                Value::Keyed(Controller { by_age: self.runs_by_age(keys), ..keys.clone() })
            }
            Scalar::Formula(formula) => self.expr(formula.expr()),
        }
    }

    pub fn vector(&mut self, components: [&Scalar; 3]) -> [Value; 3] {
        components.map(|component| self.scalar(component))
    }

    pub fn color(&mut self, color: &ColorValue) -> ColorExpr {
        match color {
            ColorValue::Constant(color) => ColorExpr::Constant(color.0.into()),
            ColorValue::Variable(name) => {
                ColorExpr::Variable { place: self.place(name), varies: self.varies(name) }
            }
            ColorValue::Rgb(red, green, blue) => ColorExpr::Rgb(self.vector([red, green, blue])),
            ColorValue::OverLife(keys) => {
                let keys: Vec<_> =
                    keys.iter().map(|(place, color)| (*place, Vec4::from(color.0))).collect();
                ColorExpr::OverLife(Curve::new(&keys))
            }
            ColorValue::Mix(colors, place) => {
                let constant = |color: &ColorValue| match color {
                    ColorValue::Constant(color) => Some(Vec4::from(color.0)),
                    _ => None,
                };
                match colors.iter().map(constant).collect() {
                    Some(palette) => ColorExpr::Palette(palette, self.scalar(place)),
                    None => ColorExpr::Mix(
                        colors.iter().map(|color| self.color(color)).collect(),
                        self.scalar(place),
                    ),
                }
            }
        }
    }

    fn expr(&mut self, expr: &Expr) -> Value {
        if let Some(SurfaceTest { name, equal }) = SurfaceTest::of(expr) {
            return Value::IsSurface { name: name.to_owned(), equal };
        }
        match expr {
            Expr::Int(number) => Value::Constant(*number as f32),
            Expr::Float(number) => Value::Constant(*number as f32),
            Expr::Bool(truth) => Value::Constant(f32::from(*truth)),
            Expr::Text(_) => unreachable!("validation refuses text"),
            Expr::Name(name) => self.name(name),
            Expr::Unary(op, operand) => Value::Unary(*op, Box::new(self.expr(operand))),
            Expr::Binary(op, operands) => {
                Value::Binary(*op, Box::new(operands.each_ref().map(|side| self.expr(side))))
            }
            Expr::Call(name, arguments) => self.call(
                Function::named(name).expect("validation refuses unknown functions"),
                arguments,
            ),
        }
    }

    fn call(&mut self, function: Function, arguments: &[Expr]) -> Value {
        self.reads.newest |= matches!(function, Function::NewestAge | Function::NewestDistance);
        match (function, arguments) {
            (Function::NewestAge, &[Expr::Int(place)]) => Value::NewestAge(place as usize),
            (Function::NewestDistance, &[Expr::Int(place)]) => {
                Value::NewestDistance(place as usize)
            }
            _ => {
                let arguments = arguments.iter().map(|argument| self.expr(argument)).collect();
                Value::Call { function, arguments, salt: self.salt() }
            }
        }
    }

    fn builtin(&mut self, builtin: Builtin) -> Value {
        use Builtin::*;
        self.reads.time |= builtin == Time;
        self.reads.water |= builtin == IsUnderwater;
        self.reads.target |=
            matches!(builtin, TargetFound | TargetDistance | ToTargetX | ToTargetY | ToTargetZ);
        Value::Builtin(builtin)
    }

    fn name(&mut self, name: &str) -> Value {
        let mut variables = self.class.variables[..self.declared].iter();
        if let Some(index) = self.locals.iter().rposition(|local| local == name) {
            Value::Local(index)
        } else if variables
            .any(|variable| matches!(variable, Variable::Number(own, _) if own == name))
        {
            Value::Variable { place: self.place(name), varies: self.varies(name) }
        } else if let Some(builtin) = Builtin::named(name) {
            self.builtin(builtin)
        } else {
            Value::Parameter(self.parameters.id(name))
        }
    }

    fn varies(&self, variable: &str) -> Varies {
        let writes = |action: &Action| matches!(action, Action::Set(name, _) | Action::SetColor(name, _) if name == variable);
        if self.class.actions().any(writes) { Varies::WithState } else { Varies::Never }
    }
}
