//! The family tree of the sets, and the names and types of their properties.

use std::sync::Arc;

use bevy::platform::collections::{HashMap, HashSet};
use cinder_effect::{Diagnostic, did_you_mean};

use super::Budget;
use crate::{
    rules::Layout,
    value::Type,
    xml::{Element, Text},
};

pub(crate) struct Layouts {
    /// By id. Each comes before its heirs, which follow it with no gap.
    pub(super) all: Vec<Arc<Layout>>,
    pub(super) ids: HashMap<Arc<str>, usize>,
}

impl Layouts {
    /// Also returns the elements, by id.
    pub(super) fn of<'a>(
        written: Vec<&'a Element>,
        budget: &mut Budget,
    ) -> Result<(Self, Vec<&'a Element>), Diagnostic> {
        let tree = family_tree(&written)?;
        let mut sizes = vec![1; tree.len()];
        for (id, (_, parent)) in tree.iter().enumerate().rev() {
            parent.iter().for_each(|&parent| sizes[parent] += sizes[id]);
        }
        let mut layouts = Self { all: Vec::new(), ids: HashMap::new() };
        for (id, &(element, parent)) in tree.iter().enumerate() {
            let inherited = parent.map(|parent| &layouts.all[parent]);
            let mut layout = Layout {
                name: element.need("name")?.name()?.into(),
                parent,
                family: id..id + sizes[id],
                properties: inherited.map(|it| it.properties.clone()).unwrap_or_default(),
                places: inherited.map(|it| it.places.clone()).unwrap_or_default(),
            };
            add_properties(&mut layout, element)?;
            budget.spend(layout.properties.len(), element)?;
            layouts.ids.insert(layout.name.clone(), id);
            layouts.all.push(Arc::new(layout));
        }
        Ok((layouts, tree.into_iter().map(|(element, _)| element).collect()))
    }

    pub fn get(&self, name: &str) -> Option<&Arc<Layout>> {
        self.ids.get(name).map(|&id| &self.all[id])
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.all.iter().map(|layout| &*layout.name)
    }

    /// The set that an attribute names.
    pub(super) fn named_by(&self, text: &Text) -> Result<&Arc<Layout>, Diagnostic> {
        self.get(text.name()?).ok_or_else(|| unknown_set(text, self.names()))
    }
}

fn unknown_set<'a>(text: &Text, known: impl Iterator<Item = &'a str>) -> Diagnostic {
    let name = text.trimmed();
    let hint = did_you_mean(name, known);
    let hint = if hint.is_empty() { "; is its file among those that are loaded?" } else { &hint };
    text.error(format!("unknown set `{name}`{hint}"))
}

/// The sets in the order of their ids, each with its parent's.
fn family_tree<'a>(
    written: &[&'a Element],
) -> Result<Vec<(&'a Element, Option<usize>)>, Diagnostic> {
    let mut indices = HashMap::new();
    for (index, element) in written.iter().enumerate() {
        let name = element.need("name")?;
        if let Some(first) = indices.insert(name.name()?, index) {
            let (set, file) = (name.trimmed(), written[first].spot.file());
            return Err(name.error(format!("the set `{set}` is already defined, in {file}")));
        }
    }
    let (mut heirs, mut parents) = (vec![Vec::new(); written.len()], vec![0; written.len()]);
    let mut pending = Vec::new();
    for (index, element) in written.iter().enumerate() {
        match element.get("extends") {
            Some(text) => {
                let parent = indices.get(text.name()?);
                parents[index] =
                    *parent.ok_or_else(|| unknown_set(text, indices.keys().copied()))?;
                heirs[parents[index]].push(index);
            }
            None => pending.push((index, None)),
        }
    }
    pending.reverse();
    let (mut tree, mut is_reached) = (Vec::new(), vec![false; written.len()]);
    while let Some((index, parent)) = pending.pop() {
        pending.extend(heirs[index].iter().rev().map(|&heir| (heir, Some(tree.len()))));
        tree.push((written[index], parent));
        is_reached[index] = true;
    }
    // A set with no root above it is in a cycle, or below one.
    let Some(mut index) = is_reached.iter().position(|reached| !reached) else { return Ok(tree) };
    while !std::mem::replace(&mut is_reached[index], true) {
        index = parents[index];
    }
    let (name, extends) = (written[index].need("name")?.trimmed(), written[index].need("extends")?);
    Err(extends.error(format!(
        "inheritance cycle: `{name}` extends itself, through `{}`",
        extends.trimmed()
    )))
}

fn add_properties(layout: &mut Layout, set: &Element) -> Result<(), Diagnostic> {
    let mut own = HashSet::new();
    for property in set.all("Property") {
        let written = property.need("name")?;
        let name = written.name()?;
        if !own.insert(name) {
            return Err(written.error(format!("`{}` already has a property `{name}`", layout.name)));
        }
        let stated =
            property.get("type").map(|text| text.one_of("type", &Type::NAMED)).transpose()?;
        match layout.places.get(name).map(|&place| layout.properties[place].1) {
            Some(inherited) if stated.is_some_and(|stated| stated != inherited) => {
                return Err(property.need("type")?.error(format!(
                    "`{name}` is inherited with the type `{}`, which an override cannot change",
                    inherited.name()
                )));
            }
            Some(_) => {}
            None => {
                let name = Arc::<str>::from(name);
                layout.places.insert(name.clone(), layout.properties.len());
                layout.properties.push((name, stated.unwrap_or(Type::Int)));
            }
        }
    }
    Ok(())
}
