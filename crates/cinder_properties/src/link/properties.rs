//! The formulas that give an instance its first values, and their order.

use std::sync::Arc;

use bevy::platform::collections::HashSet;
use cinder_effect::Diagnostic;

use crate::{
    Set, Value,
    formula::{Context, Division, Program},
    value::Type,
    xml::Element,
};

/// The formula for each place of a set.
pub(super) fn compile(
    set: &Element,
    parent: Option<&Set>,
    context: &Context,
) -> Result<Vec<Arc<Program>>, Diagnostic> {
    let mut formulas = parent.map(|parent| parent.formulas.clone()).unwrap_or_default();
    for property in set.all("Property") {
        let place = context.declaring.places[property.need("name")?.name()?];
        let value = property.need("value")?;
        let is_text = context.declaring.properties[place].1 == Type::Text;
        let formula = Arc::new(match is_text && !value.text.contains(['(', '"', '\'']) {
            true => Program::constant(Value::from(value.text.as_str()), value.spot()),
            false => context.compile(value, Division::Whole)?,
        });
        match formulas.get_mut(place) {
            Some(inherited) => *inherited = formula,
            None => formulas.push(formula),
        }
    }
    Ok(formulas)
}

/// The formulas that are worked out on a lone instance of a set.
fn lone_formulas(set: &Set) -> impl Iterator<Item = &Program> {
    let attached = set.attachments.iter().flat_map(|attachment| &attachment.parameters);
    let parameters = set.parameters.iter().chain(attached).map(|parameter| &parameter.formula);
    set.formulas.iter().map(|formula| &**formula).chain(parameters)
}

/// What a set costs to link, beyond its layout.
pub(super) fn size(set: &Set) -> usize {
    let effects = set.triggers.len() + set.parameters.len();
    effects
        + set.attachments.iter().map(|it| 1 + it.parameters.len()).sum::<usize>()
        + lone_formulas(set).map(|formula| formula.reads.len()).sum::<usize>()
}

/// The places in their written order, except that each comes after those that it reads.
pub(super) fn order(set: &Set) -> Result<Vec<usize>, Diagnostic> {
    #[derive(Clone, Copy, PartialEq)]
    enum State {
        Unseen,
        Waiting,
        Placed,
    }
    let mut states = vec![State::Unseen; set.formulas.len()];
    let (mut order, mut path) = (Vec::new(), Vec::new());
    for first in 0..states.len() {
        if states[first] == State::Unseen {
            path.push((first, set.formulas[first].reads.iter()));
        }
        while let Some((place, reads)) = path.last_mut() {
            let place = *place;
            states[place] = State::Waiting;
            let Some(read) = reads.next() else {
                states[place] = State::Placed;
                order.push(place);
                path.pop();
                continue;
            };
            match read.place_in(&set.layout).map(|needed| (needed, states[needed])) {
                Some((needed, State::Unseen)) => {
                    path.push((needed, set.formulas[needed].reads.iter()));
                }
                Some((_, State::Waiting)) => {
                    let (reader, name) = (&set.layout.properties[place].0, &read.name);
                    return Err(read.spot.error(format!(
                        "property cycle in `{}`: `{reader}` reads `{name}`, and so needs its own value",
                        set.name()
                    )));
                }
                _ => {}
            }
        }
    }
    Ok(order)
}

/// A formula may read what only some heirs supply. One that no set can work out is an error.
pub(super) fn check_reads(sets: &[Set]) -> Result<(), Diagnostic> {
    let with_sets = || sets.iter().flat_map(|set| lone_formulas(set).map(move |it| (set, it)));
    let lacking = |set: &Set, formula: &Program| {
        formula.reads.iter().position(|read| read.place_in(&set.layout).is_none())
    };
    let usable: HashSet<_> = with_sets()
        .filter(|(set, formula)| lacking(set, formula).is_none())
        .map(|(_, formula)| std::ptr::from_ref(formula))
        .collect();
    for (set, formula) in with_sets().filter(|&(_, it)| !usable.contains(&std::ptr::from_ref(it))) {
        if let Some(index) = lacking(set, formula) {
            let read = &formula.reads[index];
            return Err(read.spot.error(read.absence_from(&set.layout)));
        }
    }
    Ok(())
}
