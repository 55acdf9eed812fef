//! The functions that formulas call, and how a game adds its own.

mod builtin;

use std::{
    any::{Any, type_name},
    collections::{BTreeMap, hash_map::RandomState},
    hash::BuildHasher,
    sync::Arc,
};

use bevy::prelude::*;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{
    Hit, Properties, Value,
    formula::{Machine, Scope, Stack},
};

/// The functions that formulas may call. It begins with the built-in ones.
#[derive(Resource, Clone)]
pub struct PropertyFunctions(pub(crate) BTreeMap<String, Arc<Function>>);

pub(crate) struct Function {
    name: String,
    pub arguments: usize,
    pub results: usize,
    callback: Box<dyn Fn(&mut Call) -> Result<(), String> + Send + Sync>,
}

impl Default for PropertyFunctions {
    fn default() -> Self {
        let mut functions = Self(BTreeMap::new());
        for (name, arguments, callback) in builtin::ALL {
            functions.add(name, arguments, 1, callback);
        }
        functions
    }
}

impl PropertyFunctions {
    /// Adds a function, or replaces the one of that name. The callback pops all of its `arguments`,
    /// first to last, and pushes its `results`, last to first. An `Err` fails the formula.
    pub fn add(
        &mut self,
        name: &str,
        arguments: usize,
        results: usize,
        callback: impl Fn(&mut Call) -> Result<(), String> + Send + Sync + 'static,
    ) -> &mut Self {
        let function =
            Function { name: name.to_owned(), arguments, results, callback: Box::new(callback) };
        self.0.insert(name.to_owned(), Arc::new(function));
        self
    }
}

/// Adds functions for the formulas of property sets.
pub trait PropertyAppExt {
    /// See [`PropertyFunctions::add`].
    fn add_property_function(
        &mut self,
        name: &str,
        arguments: usize,
        results: usize,
        callback: impl Fn(&mut Call) -> Result<(), String> + Send + Sync + 'static,
    ) -> &mut Self;
}

impl PropertyAppExt for App {
    fn add_property_function(
        &mut self,
        name: &str,
        arguments: usize,
        results: usize,
        callback: impl Fn(&mut Call) -> Result<(), String> + Send + Sync + 'static,
    ) -> &mut Self {
        let mut functions = self.world_mut().get_resource_or_init::<PropertyFunctions>();
        functions.add(name, arguments, results, callback);
        self
    }
}

impl Function {
    /// Replaces the arguments above `floor` with the results, both in their written order.
    pub fn call(&self, machine: &mut Machine, floor: usize) -> Result<(), String> {
        let Self { name, results, .. } = self;
        machine.stack[floor..].reverse();
        let Machine { stack, scope, rng } = machine;
        let mut call = Call { stack, floor, scope, rng };
        (self.callback)(&mut call).map_err(|cause| format!("`{name}`: {cause}"))?;
        let given = &mut machine.stack[floor..];
        if given.len() != *results {
            let left = given.len();
            return Err(format!(
                "`{name}` left {left} values on the stack, and declares {results}"
            ));
        }
        given.reverse();
        given.iter().try_for_each(Value::check)
    }
}

/// One call of a function: a stack that begins with its arguments, the first on top.
pub struct Call<'a> {
    stack: &'a mut Stack,
    /// What lies below this is not the function's.
    floor: usize,
    scope: &'a Scope<'a>,
    rng: &'a mut PropertyRng,
}

impl<'a> Call<'a> {
    /// Takes the next argument, whatever its type.
    #[inline]
    pub fn pop_value(&mut self) -> Result<Value, String> {
        let next = if self.stack.len() > self.floor { self.stack.pop() } else { None };
        next.ok_or_else(|| "it pops more arguments than it declares".into())
    }

    /// Takes the next argument as an `i32`, `f64`, `bool` or `Arc<str>`.
    pub fn pop<T: TryFrom<Value, Error = String>>(&mut self) -> Result<T, String> {
        self.pop_value()?.try_into()
    }

    /// Takes the next argument, which another function made with [`Value::host`].
    pub fn pop_host<T: Any + Send + Sync>(&mut self) -> Result<Arc<T>, String> {
        let value = self.pop_value()?;
        let found =
            if let Value::Host(host) = &value { host.clone().downcast().ok() } else { None };
        found.ok_or_else(|| value.is_not(&format!("a `{}`", type_name::<T>())))
    }

    /// Gives a result. Of several, push the last first.
    pub fn push(&mut self, result: impl Into<Value>) {
        self.stack.push(result.into());
    }

    /// The instance that acts. Outside an interaction, the one whose formula this is.
    pub fn actor(&self) -> &'a Properties {
        self.scope.sides[self.scope.actor_side]
    }

    /// The instance that is acted on. Outside an interaction, the one whose formula this is.
    pub fn target(&self) -> &'a Properties {
        self.scope.sides[1 - self.scope.actor_side]
    }

    /// The blow that the interaction comes of.
    pub fn hit(&self) -> Option<&'a Hit> {
        self.scope.hit
    }

    /// The generator to draw from, so that a seeded run repeats.
    pub fn rng(&mut self) -> &mut impl rand::Rng {
        &mut self.rng.0
    }
}

/// Where the random draws of formulas come from. By default they differ in each run.
#[derive(Resource, Clone, Debug)]
pub struct PropertyRng(Xoshiro256PlusPlus);

impl PropertyRng {
    /// A generator whose draws repeat.
    pub fn seeded(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }
}

impl Default for PropertyRng {
    fn default() -> Self {
        Self::seeded(RandomState::new().hash_one(()))
    }
}
