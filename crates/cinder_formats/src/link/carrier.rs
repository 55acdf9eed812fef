//! The unseen particles that stand in for the players of effects within an effect.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use cinder_effect::{Action, Class, EffectDef, Emitter, Event, Layers, Origin, Scalar};

use super::{hand_on, inline};

/// The names of an effect's carriers.
pub(super) type Carriers<'a> = BTreeSet<&'a str>;

pub(super) fn of(effect: &EffectDef) -> Class {
    Class {
        lifetime: Scalar::FOREVER,
        decorative: true,
        attached: true,
        oriented: true,
        origin: Origin::Birth,
        layers: Layers::NONE,
        look: None,
        emitters: effect.emitters.clone(),
        on: BTreeMap::from([(Event::EmittersOff, vec![Action::Die])]),
        ..Class::default()
    }
}

/// Does without the carriers where it can, and fits the rest in.
pub(super) fn settle(effect: &mut EffectDef, mut carriers: Carriers) {
    if carriers.is_empty() {
        return;
    }
    for class in effect.classes.values_mut() {
        class.change_actions(|action| {
            if let Action::Spawn(name) = action
                && carriers.contains(name.as_str())
            {
                *action = Action::Emit(vec![Emitter::one(name.as_str())]);
            }
        });
    }
    inline::bursts(effect, &carriers);
    drop_unused(effect, &mut carriers);
    hand_on::hits(effect, &carriers);
    centre_on(effect, &carriers);
}

fn drop_unused(effect: &mut EffectDef, carriers: &mut Carriers) {
    let emitted = effect.emitters.iter().map(|emitter| emitter.class.as_str());
    let used: HashSet<_> =
        emitted.chain(effect.classes.values().flat_map(Class::children)).collect();
    let unused: Vec<_> = carriers.extract_if(.., |name| !used.contains(name)).collect();
    for name in unused {
        effect.classes.remove(name);
    }
}

/// What an effect places around its player must stand around its carrier instead.
fn centre_on(effect: &mut EffectDef, carriers: &Carriers) {
    let carried = effect.reachable(carriers.iter().copied());
    let carried: HashSet<_> = carried.into_iter().map(|(name, _)| name.to_owned()).collect();
    for (name, class) in &mut effect.classes {
        if class.origin == Origin::Player && carried.contains(name) {
            class.origin = Origin::Host;
        }
    }
}
