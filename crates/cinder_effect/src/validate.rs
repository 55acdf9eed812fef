//! The checks that an effect must pass before it is played.

mod action;
mod class;
mod emitter;
mod field;
mod impacts;
mod look;
mod modifier;
mod scope;
mod sound;

use std::fmt::{self, Write};

use cinder_formula::Expr;
use glam::Vec3;

use crate::{Builtin, EffectDef, Formula, VERSION};
use scope::Scope;

/// The most emitters on one class or player.
pub const MAX_EMITTERS: usize = 1024;
/// The most frames in one flipbook.
pub const MAX_FRAMES: usize = 4096;
/// The most edges in a ribbon's cross-section.
pub const MAX_EDGES: usize = 32;
/// The most ghosts of one flare.
pub const MAX_GHOSTS: usize = 32;
/// The most clips of one sound.
pub const MAX_CLIPS: usize = 32;
/// How many actions at the start of an `Update` list can be switched.
pub const MAX_SWITCHABLE_ACTIONS: usize = 64;

/// The most layers of finer swirls in curl noise.
pub const MAX_CURL_DETAIL: u32 = 4;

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
        if self.path.is_empty() {
            return f.write_str(&self.cause);
        }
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

fn each<T>(items: impl IntoIterator<Item = T>, mut check: impl FnMut(T) -> Checked) -> Checked {
    items.into_iter().enumerate().try_for_each(|(index, item)| at(index, check(item)))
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
        at("emitters", Scope::new(self).emitters(&self.emitters))?;
        self.classes.iter().try_for_each(|(name, class)| {
            let named = require(!name.is_empty(), || {
                "a class needs a name: an emitter of class `\"\"` emits nothing".into()
            });
            at("classes", at(name.as_str(), named.and_then(|()| Scope::new(self).class(class))))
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
        format!("`{name}` is not a name: use ASCII letters, `_` and, after the first, digits")
    })
}

fn check_vector(vector: Vec3) -> Checked {
    each(vector.to_array(), check_finite)
}

fn check_direction(vector: Vec3) -> Checked {
    check_vector(vector)?;
    require(vector.try_normalize().is_some(), || "a direction needs a length".into())
}

fn check_amount(number: f32) -> Checked {
    require(number >= 0.0 || number.is_nan(), || "this cannot be negative".into())?;
    check_finite(number)
}

fn check_positive(number: f32) -> Checked {
    check_finite(number)?;
    require(number > 0.0, || "this must be above 0".into())
}

fn check_finite(number: f32) -> Checked {
    require(number.is_finite(), || format!("`{number}` is not a finite number"))
}
