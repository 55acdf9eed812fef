//! Variables, and the values that read them.

use cinder_effect::{Builtin, ColorValue, Rgba, Scalar, Variable, did_you_mean};

use super::{PARAMETERS, TINT, Translator, term::Term};
use crate::oni::{
    document::{Call, Color, Field, MAX_VARIABLE_NAME, Value},
    grammar::{ActionKind, Flag, Keyword, Setting, VariableKind, Verb},
};

const RESERVED: [&str; 6] = [TINT, "true", "false", "not", "and", "or"];

impl Translator<'_> {
    pub(super) fn variables(&mut self) {
        let tint = self.source.setting(Setting::Tint).value.name();
        for variable in &self.source.variables {
            let name = variable.name.as_str();
            if self.declared.contains(&name) {
                self.warn(variable.at, format!("`{name}` is declared twice: the first is used"));
                continue;
            }
            let translated = match variable.kind {
                VariableKind::Color if tint == Some(name) => {
                    Variable::Color(TINT.into(), self.first_tint(&variable.initial))
                }
                VariableKind::Color => {
                    Variable::Color(self.free_name(name), self.color(&variable.initial))
                }
                _ => Variable::Number(self.free_name(name), self.number(&variable.initial).into()),
            };
            self.class.variables.push(translated);
            self.declared.push(name);
        }
    }

    fn first_tint(&mut self, initial: &Field) -> ColorValue {
        let own = self.color(initial);
        if !self.source.has(Flag::UseSpecialTint) {
            return own;
        }
        let [share, red, green, blue] =
            ["special_tint", "special_red", "special_green", "special_blue"]
                .map(|name| self.parameter(name).into());
        ColorValue::Mix(vec![own, ColorValue::Rgb(red, green, blue)], share)
    }

    /// A name that formulas can read, and that hides neither a built-in nor an Oni variable.
    pub(super) fn free_name(&self, wanted: &str) -> String {
        let letters = wanted.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '_' });
        let mut name: String = letters.collect();
        if !name.starts_with(|c: char| !c.is_ascii_digit()) {
            name.insert(0, '_');
        }
        let declared = &self.class.variables[..self.declared.len()];
        while RESERVED.contains(&name.as_str())
            || PARAMETERS.iter().any(|(parameter, _)| *parameter == name)
            || Builtin::named(&name).is_some()
            || declared.iter().any(|variable| variable.name() == name)
        {
            name.push('_');
        }
        name
    }

    /// Declares a variable of the translation's own, unless it has already.
    pub(super) fn own_variable(&mut self, wanted: &str, initial: Scalar) -> String {
        let name = self.free_name(wanted);
        if self.class.variables.iter().all(|variable| variable.name() != name) {
            self.class.variables.push(Variable::Number(name.clone(), initial));
        }
        name
    }

    /// The variable that a field names, or a warning.
    pub(super) fn variable(&mut self, field: &Field) -> Option<Variable> {
        let name = field.value.name()?;
        let Some(index) = self.declared.iter().position(|declared| *declared == name) else {
            let start = &name[..name.floor_char_boundary(MAX_VARIABLE_NAME)];
            let hint = did_you_mean(start, self.declared.iter().copied());
            self.warn(field.at, format!("there is no variable `{name}` here{hint}"));
            return None;
        };
        Some(self.class.variables[index].clone())
    }

    pub(super) fn number_variable(&mut self, field: &Field) -> Option<String> {
        match self.variable(field)? {
            Variable::Number(name, _) => Some(name),
            Variable::Color(..) => self.wrong_type(field, "a number, not a colour"),
        }
    }

    pub(super) fn color_variable(&mut self, field: &Field) -> Option<String> {
        match self.variable(field)? {
            Variable::Color(name, _) => Some(name),
            Variable::Number(..) => self.wrong_type(field, "a colour, not a number"),
        }
    }

    fn wrong_type<T>(&mut self, field: &Field, expected: &str) -> Option<T> {
        self.warn(field.at, format!("expected {expected}: the value is ignored"));
        None
    }

    pub(super) fn number(&mut self, field: &Field) -> Term {
        self.number_or(field, 0.0)
    }

    pub(super) fn number_or(&mut self, field: &Field, default: f32) -> Term {
        match field.value {
            Value::Absent => None,
            Value::Name(_) => self.number_variable(field).map(|name| Term::name(&name)),
            Value::Number(number) | Value::Bell(number, 0.0) => Some(number.into()),
            Value::Random(low, high) => Some(Term::random(low, high)),
            Value::Bell(mean, spread) => Some(Term::call("Bell", [mean.into(), spread.into()])),
            Value::Cycle(length, scale) => {
                Some(Term::call("Fract", [Term::name("game.time") / length]) * scale)
            }
            _ => self.wrong_type(field, "a number, not a colour"),
        }
        .unwrap_or(default.into())
    }

    /// A setting for which the model has only a plain number.
    pub(super) fn constant(&mut self, setting: Setting, default: f32) -> f32 {
        let field = self.source.setting(setting);
        if let Term::Constant(number) = self.number_or(field, default) {
            return number;
        }
        let name = field.value.name();
        let variable = self.source.variables.iter().find(|it| Some(it.name.as_str()) == name);
        let first = &variable.map_or(field, |variable| &variable.initial).value;
        let typical = match *first {
            Value::Number(number) | Value::Bell(number, _) => number,
            Value::Random(low, high) => low.midpoint(high),
            _ => default,
        };
        let writes = |action: &Call<ActionKind>| {
            let mut parameters = action.kind.parameters().chars().zip(&action.parameters);
            parameters.any(|(sort, field)| sort == 'v' && field.value.name() == name)
        };
        if !matches!(first, Value::Number(_)) || self.source.actions().any(writes) {
            self.unsupported(
                field.at,
                setting.name(),
                "that varies",
                &format!("{typical} is used"),
            );
        }
        typical
    }

    /// The parameters of a call from `first` on.
    pub(super) fn numbers<const N: usize>(
        &mut self,
        call: &Call<impl Verb>,
        first: usize,
    ) -> [Term; N] {
        std::array::from_fn(|index| self.number(call.parameter(first + index)))
    }

    /// An index, a count, an enumeration or a boolean. `None` if it is negative.
    pub(super) fn integer(&mut self, field: &Field) -> Option<u32> {
        match field.value {
            Value::Absent => Some(0),
            Value::Number(number) => (number >= 0.0).then_some(number as u32),
            _ => self.wrong_type(field, "a whole number"),
        }
    }

    /// The choice that an enumeration numbers, or with a warning the first.
    pub(super) fn one_of<T: Copy, const N: usize>(&mut self, field: &Field, choices: [T; N]) -> T {
        let chosen = self.integer(field).and_then(|index| choices.get(index as usize));
        if chosen.is_none() && matches!(field.value, Value::Number(_)) {
            self.warn(field.at, format!("expected a number from 0 to {}: 0 is used", N - 1));
        }
        *chosen.unwrap_or(&choices[0])
    }

    pub(super) fn color(&mut self, field: &Field) -> ColorValue {
        match field.value {
            Value::Absent => None,
            Value::Name(_) => self.color_variable(field).map(ColorValue::Variable),
            Value::Color(color) => Some(opaque(color)),
            Value::RandomColor(a, b) => {
                Some(ColorValue::Mix(vec![opaque(a), opaque(b)], Term::random(0.0, 1.0).into()))
            }
            Value::BellColor(mean, spread) => Some(bell_color(mean, spread)),
            _ => self.wrong_type(field, "a colour, not a number"),
        }
        .unwrap_or_default()
    }
}

/// A colour is only ever shown as a tint, whose alpha Oni ignores.
fn opaque([red, green, blue, _]: Color) -> ColorValue {
    Rgba::from_bytes([red, green, blue, 255]).into()
}

/// One stop for each deviation, out to three on each side.
fn bell_color(mean: Color, spread: Color) -> ColorValue {
    let stop = |deviations: i32| {
        opaque(std::array::from_fn(|channel| {
            (i32::from(mean[channel]) + deviations * i32::from(spread[channel])).clamp(0, 255) as u8
        }))
    };
    let place = Term::call("Bell", [0.5.into(), (1.0 / 6.0).into()]);
    ColorValue::Mix((-3..=3).map(stop).collect(), place.into())
}
