//! Compiles interactions.

use std::collections::BTreeSet;

use cinder_effect::{Diagnostic, did_you_mean};

use super::{Layouts, effects};
use crate::{
    Set,
    formula::{Context, Division},
    rules::Interaction,
    xml::{Element, Text},
};

/// Each takes a search of all names for a suggestion.
const MAX_WARNINGS: usize = 100;

/// The id of the set that an interaction belongs to. `holder` is that of the set that it is in.
pub(super) fn owner(
    element: &Element,
    holder: Option<usize>,
    layouts: &Layouts,
) -> Result<usize, Diagnostic> {
    if let (Some(holder), None) = (holder, element.get("owner")) {
        return Ok(holder);
    }
    let text = element.need("owner")?;
    let named = layouts.named_by(text)?.family.start;
    match holder.is_none_or(|holder| holder == named) {
        true => Ok(named),
        false => Err(text.error("an interaction in a set belongs to that set; move it outside")),
    }
}

pub(super) fn declare(
    set: &mut Set,
    element: &Element,
    context: Context,
) -> Result<(), Diagnostic> {
    let (name, with) =
        (element.need("name")?.name()?, context.layouts.named_by(element.need("with")?)?);
    let context = Context { with: Some(with), ..context };
    let compile = |text: &Text| context.compile(text, Division::Whole);
    let requirements = element.all("Requirement").map(|it| compile(it.need("check")?));
    let modifiers = (element.all("Modifier"))
        .map(|it| Ok((context.target(it.need("target")?)?, compile(it.need("value")?)?)));
    let interaction = Interaction {
        with: with.clone(),
        delay: element.get("delay").map(compile).transpose()?,
        requirements: requirements.collect::<Result<_, _>>()?,
        modifiers: modifiers.collect::<Result<_, Diagnostic>>()?,
        cues: effects::cues(element, &context)?,
    };

    let namesakes = set.interactions.entry(name.into()).or_default();
    match namesakes.binary_search_by(|other| with.family.start.cmp(&other.with.family.start)) {
        Err(place) => namesakes.insert(place, interaction),
        Ok(_) => {
            let (set, with) = (&set.layout.name, &with.name);
            let cause = format!("`{set}` already has an interaction `{name}` with `{with}`");
            return Err(element.spot.error(cause));
        }
    }
    Ok(())
}

/// An heir may supply what an interaction reads, so only a name that no set has is surely a slip.
pub(super) fn warn_of_unknown_properties(sets: &[Set], warnings: &mut Vec<Diagnostic>) {
    let known: BTreeSet<_> = sets.iter().flat_map(Set::properties).collect();
    let interactions = sets.iter().flat_map(|set| set.interactions.values().flatten());
    let references = interactions.flat_map(|it| {
        let values = it.modifiers.iter().map(|(_, value)| value);
        let cued = it.cues.iter().flat_map(|cue| cue.formulas());
        let formulas = it.requirements.iter().chain(&it.delay).chain(values).chain(cued);
        formulas.flat_map(|it| &it.reads).chain(it.modifiers.iter().map(|(target, _)| target))
    });
    warnings.extend(references.filter(|it| !known.contains(&*it.name)).take(MAX_WARNINGS).map(
        |it| {
            let hint = did_you_mean(&it.name, known.iter().copied());
            it.spot.warning(format!("no set has a property `{}`{hint}", it.name))
        },
    ));
}
