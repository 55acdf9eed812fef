//! The checks that an effect must pass before it is played.

use std::fmt::{self, Write};

use cinder_formula::Expr;

use crate::*;

/// The most emitters on one class or player.
pub const MAX_EMITTERS: usize = 256;
/// The most frames in one flipbook.
pub const MAX_FRAMES: usize = 4096;
/// How many actions at the start of an `Update` list can be switched.
pub const MAX_SWITCHABLE_ACTIONS: usize = 64;

/// One step on the way from an effect to a part of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PathStep {
    /// A field, or a key of a map.
    Name(String),
    /// A place in a list.
    Index(usize),
}

impl From<&str> for PathStep {
    fn from(name: &str) -> Self {
        Self::Name(name.to_owned())
    }
}

impl From<usize> for PathStep {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

/// Why an effect cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Invalid {
    /// The way to the faulty part.
    pub path: Vec<PathStep>,
    /// What is wrong with it.
    pub cause: String,
}

impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut path = String::new();
        for step in &self.path {
            match step {
                PathStep::Name(name) => write!(path, ".{name}")?,
                PathStep::Index(index) => write!(path, "[{index}]")?,
            }
        }
        write!(f, "{} (in {})", self.cause, path.trim_start_matches('.'))
    }
}

type Checked = Result<(), Invalid>;

fn require(holds: bool, cause: impl FnOnce() -> String) -> Checked {
    if holds { Ok(()) } else { Err(Invalid { path: Vec::new(), cause: cause() }) }
}

fn at(step: impl Into<PathStep>, checked: Checked) -> Checked {
    checked.map_err(|mut invalid| {
        invalid.path.insert(0, step.into());
        invalid
    })
}

fn each<'a, T>(items: &'a [T], mut check: impl FnMut(&'a T) -> Checked) -> Checked {
    items.iter().enumerate().try_for_each(|(index, item)| at(index, check(item)))
}

impl EffectDef {
    /// Checks names, places and ranges. A class name with a `.` that this effect does not define
    /// is taken for a file, and emits nothing unless a loader has resolved it.
    pub fn validate(&self) -> Result<(), Invalid> {
        at("version", check_version(self.version))?;
        for (name, default) in &self.parameters {
            let free =
                require(Builtin::named(name).is_none(), || format!("`{name}` is a built-in name"));
            at(
                "parameters",
                at(name.as_str(), check_name(name).and(free).and(check_finite(*default))),
            )?;
        }
        Scope { effect: self, variables: &[], locals: &[] }.emitters(&self.emitters)?;
        self.classes.iter().try_for_each(|(name, class)| {
            let scope = Scope { effect: self, variables: &class.variables, locals: &[] };
            at("classes", at(name.as_str(), scope.class(class)))
        })
    }
}

pub(crate) fn check_version(version: u32) -> Checked {
    require((1..=VERSION).contains(&version), || {
        format!(
            "this is version {version} of the form, and this Cinder reads up to version {VERSION}"
        )
    })
}

fn check_name(name: &str) -> Checked {
    let is_name =
        name.parse::<Formula>().is_ok_and(|formula| *formula.expr() == Expr::Name(name.to_owned()));
    require(is_name && !name.contains('.'), || {
        format!("`{name}` is not a name: use letters, digits and `_`")
    })
}

fn check_finite(number: f32) -> Checked {
    require(number.is_finite(), || format!("`{number}` is not a finite number"))
}

fn check_keys<T>(keys: &[(f32, T)]) -> Checked {
    require(!keys.is_empty(), || "a curve needs at least one key".into())?;
    require(keys.iter().all(|(place, _)| (0.0..=1.0).contains(place)), || {
        "a key's place must be from 0 (birth) to 1 (death)".into()
    })?;
    require(keys.is_sorted_by_key(|(place, _)| *place), || "keys must be in order".into())
}

/// The names that a value may use.
#[derive(Clone, Copy)]
struct Scope<'a> {
    effect: &'a EffectDef,
    variables: &'a [Variable],
    locals: &'a [(String, Scalar)],
}

impl<'a> Scope<'a> {
    fn class(self, class: &Class) -> Checked {
        for (index, variable) in self.variables.iter().enumerate() {
            let earlier = Self { variables: &self.variables[..index], ..self };
            let name = variable.name();
            let unique =
                require(earlier.variables.iter().all(|other| other.name() != name), || {
                    format!("`{name}` is declared twice")
                });
            at(
                "variables",
                at(index, check_name(name).and(unique).and(earlier.variable(variable))),
            )?;
        }
        at("lifetime", self.time(&class.lifetime))?;
        at("modifiers", each(&class.modifiers, |modifier| self.scalars(modifier.scalars())))?;
        at("look", class.look.iter().try_for_each(|look| self.look(look)))?;
        at("switched_off", each(&class.switched_off, |&index| check_switchable(class, index)))?;
        self.emitters(&class.emitters)?;
        class.on.iter().try_for_each(|(event, list)| {
            at(
                "on",
                at(event.to_string().as_str(), each(list, |action| self.action(class, action))),
            )
        })
    }

    fn emitters(self, emitters: &'a [Emitter]) -> Checked {
        let few = require(emitters.len() <= MAX_EMITTERS, || {
            format!("more than {MAX_EMITTERS} emitters")
        });
        at("emitters", few.and_then(|()| each(emitters, |emitter| self.emitter(emitter))))
    }

    fn emitter(self, emitter: &'a Emitter) -> Checked {
        at("class", self.class_name(&emitter.class))?;
        if let Rate::PerSecond(value) | Rate::Every(value) = &emitter.rate {
            at("rate", self.amount(value))?;
        }
        at(
            "duration",
            emitter.duration.iter().try_for_each(|&seconds| self.time(&seconds.into())),
        )?;
        at("chance", self.amount(&emitter.chance))?;
        at("count", self.amount(&emitter.count))?;
        for (index, (name, value)) in emitter.locals.iter().enumerate() {
            let earlier = Self { locals: &emitter.locals[..index], ..self };
            at("locals", at(index, check_name(name).and(earlier.scalar(value))))?;
        }
        let birth = Self { locals: &emitter.locals, ..self };
        at(
            "shape",
            match &emitter.shape {
                Shape::Point => Ok(()),
                Shape::Sphere(size)
                | Shape::Shell(size)
                | Shape::Disc(size)
                | Shape::Circle(size) => birth.scalar(size),
                Shape::Box(x, y, z) => birth.scalars([x, y, z]),
            },
        )?;
        at(
            "direction",
            match &emitter.direction {
                Direction::Up | Direction::Any | Direction::Outward => Ok(()),
                Direction::Cone { degrees } => birth.scalar(degrees),
                Direction::Tilt { degrees, azimuth } => birth.scalars([degrees, azimuth]),
                Direction::Toward(x, y, z) | Direction::Vector(x, y, z) => birth.scalars([x, y, z]),
            },
        )?;
        at("offset", birth.scalars(&emitter.offset))?;
        at("speed", birth.scalar(&emitter.speed))?;
        at("scatter", birth.scalar(&emitter.scatter))?;
        at("inherit_velocity", check_finite(emitter.inherit_velocity))?;
        at("set", each(&emitter.set, |variable| birth.variable(variable)))
    }

    fn look(self, look: &Look) -> Checked {
        let frames = look.flipbook.frame_count();
        at(
            "flipbook",
            require((1..=MAX_FRAMES).contains(&frames), || {
                format!("a flipbook needs from 1 to {MAX_FRAMES} frames, not {frames}")
            }),
        )?;
        if let Flipbook::Rects(rects) = &look.flipbook {
            let sides = 1..=MAX_PICTURE_SIDE;
            let fit = rects
                .iter()
                .all(|(_, _, width, height)| sides.contains(width) && sides.contains(height));
            at(
                "flipbook",
                require(fit, || {
                    format!("a frame's sides must be from 1 to {MAX_PICTURE_SIDE} texels")
                }),
            )?;
        }
        at("frame", self.scalars(&look.frame))?;
        at("size", self.scalar(&look.size))?;
        at("height", self.scalars(&look.height))?;
        at("roll", self.scalar(&look.roll))?;
        at("spin", self.scalar(&look.spin))?;
        at("color", self.color(&look.color))?;
        at("alpha", self.scalar(&look.alpha))?;
        at("sort_bias", check_finite(look.sort_bias))
    }

    fn action(self, class: &Class, action: &Action) -> Checked {
        match action {
            Action::Set(name, value) => self.declared(name, false).and(self.scalar(value)),
            Action::SetColor(name, value) => self.declared(name, true).and(self.color(value)),
            Action::Apply(modifier) => self.scalars(modifier.scalars()),
            Action::Bounce(value) => self.scalar(value),
            Action::LiveFor(seconds) | Action::FadeOut(seconds) => self.time(seconds),
            Action::Spawn(name) => self.class_name(name),
            Action::StartEmitter(index) | Action::StopEmitter(index) | Action::Fire(index, _) => {
                require(*index < class.emitters.len(), || {
                    format!("there is no emitter {index}; they count from 0")
                })
            }
            Action::Switch(index, condition) => {
                check_switchable(class, *index).and(self.scalar(condition))
            }
            Action::If(condition, list) => {
                self.scalar(condition).and(at(1, each(list, |action| self.action(class, action))))
            }
            Action::Group(list) => at(0, each(list, |action| self.action(class, action))),
            Action::Move | Action::Stick | Action::Die | Action::Show | Action::Hide => Ok(()),
            Action::EndList | Action::Raise(_) => Ok(()),
        }
    }

    fn class_name(self, name: &str) -> Checked {
        let classes = &self.effect.classes;
        require(name.is_empty() || name.contains('.') || classes.contains_key(name), || {
            format!(
                "there is no class `{name}`{}",
                did_you_mean(name, classes.keys().map(String::as_str))
            )
        })
    }

    fn declared(self, name: &str, as_color: bool) -> Checked {
        let of_kind = self
            .variables
            .iter()
            .filter(|variable| matches!(variable, Variable::Color(..)) == as_color);
        let names = of_kind.map(Variable::name);
        require(names.clone().any(|declared| declared == name), || {
            let kind =
                if as_color { "a colour such as \"#ff8020\", or a colour" } else { "a number" };
            format!("`{name}` is not {kind} variable{}", did_you_mean(name, names))
        })
    }

    fn variable(self, variable: &Variable) -> Checked {
        match variable {
            Variable::Number(_, value) => self.scalar(value),
            Variable::Color(_, value) => self.color(value),
        }
    }

    fn color(self, color: &ColorValue) -> Checked {
        match color {
            ColorValue::Constant(color) => color.0.into_iter().try_for_each(check_finite),
            ColorValue::Variable(name) => self.declared(name, true),
            ColorValue::OverLife(keys) => check_keys(keys)
                .and(keys.iter().flat_map(|(_, color)| color.0).try_for_each(check_finite)),
            ColorValue::Mix(colors, place) => {
                require(!colors.is_empty(), || "`Mix` needs at least one colour".into())?;
                colors.iter().try_for_each(|color| self.color(color)).and(self.scalar(place))
            }
        }
    }

    /// Seconds, which may be unlimited.
    fn time(self, value: &Scalar) -> Checked {
        if *value == Scalar::FOREVER { Ok(()) } else { self.amount(value) }
    }

    /// A number that makes no sense below zero.
    fn amount(self, value: &Scalar) -> Checked {
        let negative = match *value {
            Scalar::Constant(number) => number < 0.0,
            Scalar::Between(a, b) => a.min(b) < 0.0,
            _ => false,
        };
        require(!negative, || "this cannot be negative".into()).and(self.scalar(value))
    }

    fn scalars<'s>(self, values: impl IntoIterator<Item = &'s Scalar>) -> Checked {
        values.into_iter().try_for_each(|value| self.scalar(value))
    }

    fn scalar(self, value: &Scalar) -> Checked {
        match value {
            Scalar::Constant(number) => check_finite(*number),
            Scalar::Between(a, b) => check_finite(*a).and(check_finite(*b)),
            Scalar::OverLife(keys) => {
                check_keys(keys).and(keys.iter().try_for_each(|key| check_finite(key.1)))
            }
            Scalar::Formula(formula) => self.expr(formula.expr()),
        }
    }

    fn expr(self, expr: &Expr) -> Checked {
        match expr {
            Expr::Text(text) => {
                require(false, || format!("'{text}' is text, and a number is needed"))?
            }
            Expr::Name(name) => {
                let numbers = self
                    .variables
                    .iter()
                    .filter(|variable| matches!(variable, Variable::Number(..)));
                let known = (self.locals.iter().map(|(name, _)| name.as_str()))
                    .chain(numbers.map(Variable::name))
                    .chain(self.effect.parameters.keys().map(String::as_str))
                    .chain(Builtin::NAMES.iter().copied());
                require(known.clone().any(|known| known == name), || {
                    format!(
                        "`{name}` is not a parameter, a number variable or a built-in name{}",
                        did_you_mean(name, known)
                    )
                })?;
            }
            Expr::Call(name, arguments) => {
                let arity = Function::named(name).map(Function::arity);
                require(arity == Some(arguments.len()), || match arity {
                    Some(arity) => {
                        format!("`{name}` takes {arity} arguments, not {}", arguments.len())
                    }
                    None => format!(
                        "there is no function `{name}`{}",
                        did_you_mean(name, Function::NAMES.iter().copied())
                    ),
                })?;
            }
            _ => {}
        }
        expr.children().iter().try_for_each(|child| self.expr(child))
    }
}

fn check_switchable(class: &Class, index: usize) -> Checked {
    let switchable = class.on.get(&Event::Update).map_or(0, Vec::len).min(MAX_SWITCHABLE_ACTIONS);
    require(index < switchable, || {
        format!(
            "`Update` has no action {index} to switch; they count from 0, and the first {MAX_SWITCHABLE_ACTIONS} can be switched"
        )
    })
}
