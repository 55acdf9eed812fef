//! Lets a parent fire a child effect's emitters itself, where the child plays the same that way.

use std::collections::{HashMap, HashSet};

use cinder_effect::{
    Action, Axes, Builtin, Class, EffectDef, Emitter, Link, MAX_EMITTERS, Rate, Scalar, Shape,
    Start,
};

use super::carrier::Carriers;

/// The most emitters that are copied in one effect. Beyond that, carriers are kept.
const MAX_COPIES: usize = 16_384;

/// The built-in names, by their beginnings, that mean the same on a parent as on a carrier.
const SHARED_NAMES: [&str; 5] = ["hit.", "hero.", "emitter.", "position.", "game."];

/// An effect whose emitters all fire once, at once.
struct Burst {
    emitters: Vec<Emitter>,
    /// The names that they read, which a variable of the parent must not hide.
    names: HashSet<String>,
}

pub(super) fn bursts(effect: &mut EffectDef, carriers: &Carriers) {
    let bound = bound_to_origins(effect, carriers);
    let bursts: HashMap<_, _> = (carriers.iter())
        .filter_map(|&name| Some((name, Burst::of(&effect.classes[name], effect, &bound)?)))
        .collect();
    let mut copies = 0;
    for class in effect.classes.values_mut() {
        let variables: Vec<_> = class.variables.iter().map(|it| it.name().to_owned()).collect();
        class.change_actions(|action| {
            let Action::Emit(list) = action else { return };
            let mut length = list.len();
            for parent in std::mem::take(list) {
                let burst = bursts.get(parent.class.as_str()).filter(|burst| {
                    let more = burst.emitters.len();
                    is_plain(&parent)
                        && !variables.iter().any(|name| burst.names.contains(name))
                        && length - 1 + more <= MAX_EMITTERS
                        && copies + more <= MAX_COPIES
                });
                let Some(Burst { emitters, .. }) = burst else {
                    list.push(parent);
                    continue;
                };
                (length, copies) = (length - 1 + emitters.len(), copies + emitters.len());
                list.extend(emitters.iter().map(|child| within(&parent, child)));
            }
        });
    }
}

impl Burst {
    fn of(carrier: &Class, effect: &EffectDef, bound: &HashSet<String>) -> Option<Self> {
        let mut burst = Self { emitters: carrier.emitters.clone(), names: HashSet::new() };
        let mut needs_carrier = false;
        for emitter in &mut burst.emitters {
            // A ribbon joins all that one host emits.
            let look = effect.classes.get(&emitter.class).and_then(|class| class.look.as_ref());
            needs_carrier |= !fires_at_once(emitter)
                || bound.contains(&emitter.class)
                || look.is_some_and(|look| look.ribbon.is_some());
            emitter.start = Start::default();
            emitter.change_scalars(|scalar| match scalar {
                Scalar::Constant(_) | Scalar::Between(..) => {}
                Scalar::OverLife(_) | Scalar::Keyed(_) => needs_carrier = true,
                Scalar::Formula(formula) => burst.names.extend(formula.names().map(str::to_owned)),
            });
        }
        let is_hosts_own = |name: &String| {
            Builtin::named(name).is_some() && !SHARED_NAMES.iter().any(|it| name.starts_with(it))
        };
        (!needs_carrier && !burst.names.iter().any(is_hosts_own)).then_some(burst)
    }
}

fn fires_at_once(emitter: &Emitter) -> bool {
    emitter.rate == Rate::Once
        && emitter.start != Start::Manual
        && (emitter.delay, emitter.firings, emitter.duration) == (0.0, None, None)
        && (&emitter.active, emitter.link) == (&Scalar::ONE, Link::None)
        && !matches!(emitter.shape, Shape::Mesh(_))
        && matches!(emitter.lift, Scalar::Constant(_))
}

/// Whether it makes one particle where its host is, and says no more than [`within`] carries over.
fn is_plain(emitter: &Emitter) -> bool {
    let Emitter { class, rate, axes, lift, inherit_velocity, attach_to_hit, .. } = emitter.clone();
    let one = Emitter::one(class);
    matches!(lift, Scalar::Constant(_))
        && *emitter == Emitter { rate, axes, lift, inherit_velocity, attach_to_hit, ..one }
}

/// `child`, as it would fire on the particle that `parent` makes.
fn within(parent: &Emitter, child: &Emitter) -> Emitter {
    let lift = match (&parent.lift, &child.lift) {
        (Scalar::Constant(first), Scalar::Constant(second)) => Scalar::Constant(first + second),
        (lift, _) => lift.clone(),
    };
    let axes = match child.axes {
        Axes::Host => parent.axes,
        Axes::Velocity | Axes::Ahead if parent.inherit_velocity == 0.0 => parent.axes,
        own => own,
    };
    Emitter {
        axes,
        lift,
        inherit_velocity: parent.inherit_velocity * child.inherit_velocity,
        attach_to_hit: parent.attach_to_hit || child.attach_to_hit,
        ..child.clone()
    }
}

/// The classes that count places or time from their origins, or whose descendants do.
fn bound_to_origins(effect: &mut EffectDef, carriers: &Carriers) -> HashSet<String> {
    let mut parents = HashMap::<_, Vec<_>>::new();
    let mut pending = Vec::new();
    for (name, class) in &mut effect.classes {
        if carriers.contains(name.as_str()) {
            continue;
        }
        let mut is_bound = class.places_things();
        class.change_scalars(|scalar| {
            is_bound |= match scalar {
                Scalar::Keyed(keys) => !keys.by_age,
                Scalar::Formula(formula) => {
                    formula.names().any(|name| Builtin::named(name) == Some(Builtin::Time))
                }
                _ => false,
            }
        });
        pending.extend(is_bound.then_some(name));
        class.children().for_each(|child| parents.entry(child).or_default().push(name));
    }
    let mut bound = HashSet::new();
    while let Some(name) = pending.pop() {
        if bound.insert(name.clone()) {
            pending.extend(parents.get(name.as_str()).into_iter().flatten());
        }
    }
    bound
}
