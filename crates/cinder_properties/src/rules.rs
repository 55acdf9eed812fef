//! All the files, linked and compiled.

use std::{ops::Range, sync::Arc};

use bevy::{platform::collections::HashMap, prelude::*};
use cinder_effect::{Diagnostic, Place, did_you_mean};

use crate::{
    Properties, PropertyRng,
    effects::{Attachment, Cue, Parameter, Trigger},
    formula::{DECLARING, Program, Reference, Scope, WITH},
    value::Type,
};

/// The sets and interactions that are in force. They come from the
/// [`PropertyFiles`](crate::PropertyFiles), and this resource changes only when those do. A tool that
/// has none may insert what it has [linked](Self::link) itself, before it spawns any instance.
#[derive(Resource, Default)]
pub struct Rules {
    /// Each set comes before its heirs, which follow it with no gap.
    pub(crate) sets: Vec<Set>,
    pub(crate) ids: HashMap<Arc<str>, usize>,
}

/// A property set, with all that it inherits.
pub struct Set {
    pub(crate) layout: Arc<Layout>,
    /// The formula for each place.
    pub(crate) formulas: Vec<Arc<Program>>,
    /// The places, each after those that it reads.
    pub(crate) order: Vec<usize>,
    /// Only its own. Of one name, those whose `with` is further down its family come first.
    pub(crate) interactions: HashMap<Arc<str>, Vec<Interaction>>,
    pub(crate) triggers: Vec<Arc<Trigger>>,
    pub(crate) attachments: Vec<Arc<Attachment>>,
    pub(crate) parameters: Vec<Arc<Parameter>>,
}

/// The names and types of a set's properties, and its kin.
#[derive(Debug)]
pub(crate) struct Layout {
    pub name: Arc<str>,
    pub parent: Option<usize>,
    /// The ids of the set itself, which is the first, and of all its heirs.
    pub family: Range<usize>,
    pub properties: Vec<(Arc<str>, Type)>,
    pub places: HashMap<Arc<str>, usize>,
}

pub(crate) struct Interaction {
    pub with: Arc<Layout>,
    pub requirements: Vec<Program>,
    pub delay: Option<Program>,
    pub modifiers: Vec<(Arc<Reference>, Program)>,
    pub cues: Vec<Cue>,
}

impl Layout {
    pub fn is_a(&self, ancestor: &Self) -> bool {
        ancestor.family.contains(&self.family.start)
    }

    /// The complaint that it has no property of this name.
    pub fn lack_of(&self, name: &str) -> String {
        let hint = did_you_mean(name, self.properties.iter().map(|(known, _)| &**known));
        format!("`{}` has no property `{name}`{hint}", self.name)
    }
}

impl Set {
    /// Its name.
    pub fn name(&self) -> &str {
        &self.layout.name
    }

    /// The names of its properties, a parent's first.
    pub fn properties(&self) -> impl Iterator<Item = &str> {
        self.layout.properties.iter().map(|(name, _)| &**name)
    }

    /// The name and the `with` of each interaction that it declares itself, in no order.
    pub fn interactions(&self) -> impl Iterator<Item = (&str, &str)> {
        (self.interactions.iter())
            .flat_map(|(name, namesakes)| namesakes.iter().map(|it| (&**name, &*it.with.name)))
    }

    /// The hits and damage that it answers.
    pub fn triggers(&self) -> &[Arc<Trigger>] {
        &self.triggers
    }

    /// The effects that each of its instances carries.
    pub fn attachments(&self) -> &[Arc<Attachment>] {
        &self.attachments
    }

    /// The parameters that it sets for every effect on an instance.
    pub fn parameters(&self) -> &[Arc<Parameter>] {
        &self.parameters
    }
}

impl Rules {
    /// Every set, a parent before its heirs.
    pub fn sets(&self) -> &[Set] {
        &self.sets
    }

    /// The set of this name.
    pub fn set(&self, name: &str) -> Option<&Set> {
        self.ids.get(name).map(|&id| &self.sets[id])
    }

    /// The set of an instance, if that has its values by these rules.
    pub fn set_of(&self, instance: &Properties) -> Option<&Set> {
        let layout = instance.layout.as_ref()?;
        self.sets.get(layout.family.start).filter(|set| Arc::ptr_eq(&set.layout, layout))
    }

    /// The set that one extends.
    pub fn parent_of(&self, set: &Set) -> Option<&Set> {
        self.sets.get(set.layout.parent?)
    }

    /// Whether there is an interaction of this name between two instances.
    pub fn has_interaction(&self, name: &str, actor: &Properties, target: &Properties) -> bool {
        self.between(name, actor, target).is_some()
    }

    /// The set that the nearest interaction of this name on `target` is declared `with`.
    pub fn usual_actor(&self, name: &str, target: &Set) -> Option<&Set> {
        let most_general = self.declared(name, target).find_map(|namesakes| namesakes.last())?;
        self.sets.get(most_general.with.family.start)
    }

    /// The interaction, and which of its sides acts.
    pub(crate) fn between(
        &self,
        name: &str,
        actor: &Properties,
        target: &Properties,
    ) -> Option<(&Interaction, usize)> {
        let (actor, target) = (self.set_of(actor)?, self.set_of(target)?);
        let declared_by = |declaring: &Set, with: &Set| {
            self.declared(name, declaring).flatten().find(|it| with.layout.is_a(&it.with))
        };
        (declared_by(target, actor).map(|found| (found, WITH)))
            .or_else(|| declared_by(actor, target).map(|found| (found, DECLARING)))
    }

    /// The interactions of a name that a set declares, and then those of each ancestor.
    fn declared<'a>(&'a self, name: &str, set: &Set) -> impl Iterator<Item = &'a Vec<Interaction>> {
        std::iter::successors(self.sets.get(set.layout.family.start), |set| self.parent_of(set))
            .filter_map(move |set| set.interactions.get(name))
    }

    /// `instance` with a value for each property of its set. It keeps those that it has, where they
    /// fit their types. The plugin does this for each [`Properties`] that is spawned.
    pub fn instantiate(
        &self,
        instance: &Properties,
        rng: &mut PropertyRng,
    ) -> Result<Properties, Diagnostic> {
        let name = instance.set_name();
        let complaint =
            |cause| Diagnostic::error(&format!("an instance of `{name}`"), Place::File, cause);
        let set = self.set(name).ok_or_else(|| {
            complaint(format!(
                "there is no such set{}",
                did_you_mean(name, self.sets.iter().map(Set::name))
            ))
        })?;
        let mut new = instance.moved_to(&set.layout).map_err(complaint)?;
        for &place in &set.order {
            if new.values[place].is_none() {
                let formula = &set.formulas[place];
                let value = formula.run(&Scope::of(&new), rng, Ok)?;
                new.store(place, value).map_err(|cause| formula.spot.error(cause))?;
            }
        }
        Ok(new)
    }
}
