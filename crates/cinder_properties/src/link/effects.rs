//! Reads the tags that join the rules to effects.

use std::{collections::BTreeSet, sync::Arc};

use bevy::{
    platform::collections::{HashMap, HashSet},
    prelude::*,
};
use cinder_effect::{Diagnostic, did_you_mean};

use crate::{
    Set,
    effects::{Attachment, Cue, CueAction, Moment, Parameter, PlacedEffect, Trigger},
    formula::{Context, DECLARING, Division, Owner},
    xml::{Element, Text},
};

const MOMENTS: [(&str, Moment); 4] = [
    ("applied", Moment::Applied),
    ("started", Moment::Started),
    ("refused", Moment::Refused),
    ("cancelled", Moment::Cancelled),
];

/// Gives a set its parent's triggers, effects and parameters, and then its own.
pub(super) fn equip(
    set: &mut Set,
    element: &Element,
    parent: Option<&Set>,
    context: &Context,
) -> Result<(), Diagnostic> {
    if let Some(parent) = parent {
        set.triggers.clone_from(&parent.triggers);
        set.attachments.clone_from(&parent.attachments);
        set.parameters.clone_from(&parent.parameters);
    }
    for trigger in triggers(element) {
        set.triggers.push(Arc::new(Trigger {
            on_damage: trigger.tag == "OnDamage",
            run: trigger.need("run")?.name()?.into(),
            kind: optional(trigger, "kind"),
            class: optional(trigger, "class"),
        }));
    }
    let attachments = element.all("Effect").map(|it| Ok((it, attachment(it, context)?)));
    overlay(&mut set.attachments, attachments, |it| &it.name)?;
    add_parameters(&mut set.parameters, element, context)
}

/// Adds items to a list, each in place of any inherited one of its name.
fn overlay<'a, T>(
    list: &mut Vec<Arc<T>>,
    own: impl Iterator<Item = Result<(&'a Element, T), Diagnostic>>,
    name_of: fn(&T) -> &String,
) -> Result<(), Diagnostic> {
    let inherited: HashMap<_, _> = list.iter().map(|it| name_of(it).clone()).zip(0..).collect();
    let mut seen = HashSet::new();
    for item in own {
        let (element, item) = item?;
        let name = name_of(&item).clone();
        match inherited.get(&name) {
            _ if !seen.insert(name.clone()) => {
                let tag = &element.tag;
                return Err(element
                    .spot
                    .error(format!("another `{tag}` here has the name `{name}`")));
            }
            Some(&place) => list[place] = Arc::new(item),
            None => list.push(Arc::new(item)),
        }
    }
    Ok(())
}

fn add_parameters(
    list: &mut Vec<Arc<Parameter>>,
    holder: &Element,
    context: &Context,
) -> Result<(), Diagnostic> {
    let own = holder.all("Parameter").map(|element| {
        let (name, formula) =
            (element.need("name")?, context.compile(element.need("value")?, Division::Exact)?);
        Ok((element, Parameter { name: name.name()?.to_owned(), spot: name.spot(), formula }))
    });
    overlay(list, own, |it| &it.name)
}

fn parameters(holder: &Element, context: &Context) -> Result<Vec<Arc<Parameter>>, Diagnostic> {
    let mut list = Vec::new();
    add_parameters(&mut list, holder, context).map(|()| list)
}

fn attachment(element: &Element, context: &Context) -> Result<Attachment, Diagnostic> {
    let effect = placed_effect(element)?;
    let waits =
        element.get("waits").map(|it| it.one_of("value", &[("true", true), ("false", false)]));
    Ok(Attachment {
        name: optional(element, "name").unwrap_or_else(|| effect.file.clone()),
        effect,
        waits: waits.transpose()?.unwrap_or(false),
        parameters: parameters(element, context)?,
    })
}

fn placed_effect(element: &Element) -> Result<PlacedEffect, Diagnostic> {
    let file = element.need("file")?;
    let mut place =
        Transform::from_translation(element.get("offset").map_or(Ok(Vec3::ZERO), vector)?);
    if let Some(text) = element.get("direction") {
        let way = vector(text)?
            .try_normalize()
            .ok_or_else(|| text.error("a direction needs a length"))?;
        place.rotation = Quat::from_rotation_arc(Vec3::Y, way);
    }
    Ok(PlacedEffect { file: file.trimmed().replace('\\', "/"), spot: file.spot(), place })
}

fn vector(text: &Text) -> Result<Vec3, Diagnostic> {
    let parts = text.text.split([' ', ',']).filter(|part| !part.is_empty());
    let numbers = parts.map(str::parse).collect::<Result<Vec<f32>, _>>().ok();
    let vector = numbers.and_then(|numbers| numbers.try_into().ok()).map(Vec3::from_array);
    (vector.filter(|vector| vector.is_finite()))
        .ok_or_else(|| text.error("expected three numbers, such as `0 1.5 0`"))
}

fn optional(element: &Element, key: &str) -> Option<String> {
    element.get(key).map(|text| text.trimmed().to_owned())
}

pub(super) fn cues(interaction: &Element, context: &Context) -> Result<Vec<Cue>, Diagnostic> {
    let cues = interaction.children.iter().filter(|it| matches!(it.tag.as_str(), "Play" | "Send"));
    cues.map(|element| cue(element, context)).collect()
}

fn cue(element: &Element, context: &Context) -> Result<Cue, Diagnostic> {
    let at_hit = element.get("on").is_some_and(|on| context.is_hit(on.trimmed()));
    let action = match element.tag.as_str() {
        "Play" => CueAction::Play {
            effect: placed_effect(element)?,
            at_hit,
            parameters: parameters(element, context)?,
        },
        _ => CueAction::Send {
            event: element.need("event")?.trimmed().to_owned(),
            effect: optional(element, "effect"),
        },
    };
    let whom = match element.get("on").or(element.get("to")) {
        _ if at_hit => Owner::Target,
        Some(text) => context.owner(text.name()?, &text.spot())?,
        None => Owner::Side(DECLARING),
    };
    Ok(Cue {
        moment: element
            .get("when")
            .map_or(Ok(Moment::Applied), |it| it.one_of("moment", &MOMENTS))?,
        check: element.get("check").map(|it| context.compile(it, Division::Whole)).transpose()?,
        whom,
        spot: element.spot.clone(),
        action: Arc::new(action),
    })
}

fn triggers(set: &Element) -> impl Iterator<Item = &Element> {
    set.children.iter().filter(|it| matches!(it.tag.as_str(), "OnDamage" | "OnHit"))
}

pub(super) fn check_triggers(sets: &[Set], elements: &[&Element]) -> Result<(), Diagnostic> {
    let known: BTreeSet<_> =
        sets.iter().flat_map(Set::interactions).map(|(name, _)| name).collect();
    for trigger in elements.iter().flat_map(|set| triggers(set)) {
        let run = trigger.need("run")?;
        let name = run.trimmed();
        if !known.contains(name) {
            return Err(
                run.error(format!("unknown interaction `{name}`{}", did_you_mean(name, known)))
            );
        }
    }
    Ok(())
}
