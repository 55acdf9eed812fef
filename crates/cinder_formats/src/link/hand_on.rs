//! Lets a carrier's emitters read the hit at which it was born. It keeps that in variables.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use cinder_effect::{
    Action, Axes, Axis, Class, EffectDef, Emitter, Look, Scalar, SurfaceTest, Variable,
};
use glam::Vec3;

use super::carrier::Carriers;

pub(super) fn hits(effect: &mut EffectDef, carriers: &Carriers) {
    let mut needs = HashMap::new();
    for &name in carriers {
        let uses_normal = |emitter: &Emitter| {
            let look = effect.classes.get(&emitter.class).and_then(|class| class.look.as_ref());
            emitter.axes == Axes::Normal || look.is_some_and(Look::follows_normal)
        };
        let stands_on_surface = effect.classes[name].emitters.iter().any(uses_normal);
        let kept = effect.classes.get_mut(name).map(keep_hit).unwrap_or_default();
        needs.insert(name, (stands_on_surface, kept));
    }
    for class in effect.classes.values_mut() {
        class.change_actions(|action| {
            let Action::Emit(list) = action else { return };
            for emitter in list {
                let Some((stands, kept)) = needs.get(emitter.class.as_str()) else { continue };
                emitter.set.extend(kept.iter().cloned());
                if *stands {
                    emitter.orientation.get_or_insert((Axis::Normal, Axis::Host(Vec3::Z)));
                }
            }
        });
    }
}

/// Makes its emitters read variables in place of the hit, and returns those variables.
fn keep_hit(carrier: &mut Class) -> Vec<Variable> {
    let (mut read, mut surfaces) = (BTreeSet::new(), BTreeMap::new());
    let mut rewrite = |scalar: &mut Scalar| {
        let Scalar::Formula(formula) = scalar else { return };
        let names: BTreeSet<_> = formula.names().filter(|name| name.starts_with("hit.")).collect();
        // Text is only ever the name of a surface, and each gets a number.
        let pieces = formula.text().split(['\'', '"']).enumerate().map(|(place, piece)| {
            if place % 2 == 0 {
                return names
                    .iter()
                    .fold(piece.into(), |text: String, name| text.replace(name, &kept(name)));
            }
            let next = surfaces.len() + 1;
            surfaces.entry(piece.to_owned()).or_insert(next).to_string()
        });
        if let Ok(rewritten) = Scalar::formula(&pieces.collect::<String>()) {
            read.extend(names.into_iter().map(str::to_owned));
            *scalar = rewritten;
        }
    };
    carrier.emitters.iter_mut().for_each(|emitter| emitter.change_scalars(&mut rewrite));

    let subject = SurfaceTest::SUBJECT;
    let tests: Vec<_> = surfaces
        .iter()
        .map(|(name, number)| format!("{number} * ({subject} == '{name}')"))
        .collect();
    let variables = read.iter().filter_map(|name| {
        let value = if name == subject { sum(&tests) } else { name.clone() };
        Some(Variable::Number(kept(name), Scalar::formula(&value).ok()?))
    });
    carrier.variables = variables.collect();
    carrier.variables.clone()
}

/// The variable that keeps a built-in name's value.
fn kept(name: &str) -> String {
    format!("at_{}", name.replace('.', "_"))
}

/// Adds by halves, so that the formula stays shallow.
fn sum(terms: &[String]) -> String {
    match terms.split_at(terms.len() / 2) {
        ([], last) => last.concat(),
        (first, last) => format!("({} + {})", sum(first), sum(last)),
    }
}
