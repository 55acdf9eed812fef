//! Finds the classes that the game's outcome depends on.

use std::collections::{HashMap, HashSet};

use cinder_effect::Among;

use crate::{ClassId, ParticleClass};

/// `classes` includes the players' own.
pub(super) fn among(classes: &[&ParticleClass]) -> HashSet<ClassId> {
    let (mut parents, mut by_name) = (HashMap::<_, Vec<_>>::new(), HashMap::<_, Vec<_>>::new());
    let by_id: HashMap<_, _> = classes.iter().map(|&class| (class.id, class)).collect();
    for class in classes {
        class.children.iter().for_each(|child| parents.entry(child).or_default().push(class.id));
        by_name.entry(class.name()).or_default().push(class.id);
    }

    let mut essential = HashSet::new();
    let mut pending: Vec<_> = classes.iter().filter(|it| it.affects_game).map(|it| it.id).collect();
    while let Some(id) = pending.pop() {
        if !essential.insert(id) {
            continue;
        }
        let class = by_id[&id];
        pending.extend(parents.get(&id).into_iter().flatten());
        if let Some(Among::Class(name)) = class.seek.as_ref().map(|seek| &seek.among) {
            pending.extend(by_name.get(name.as_str()).into_iter().flatten());
        }
        // It reads where its newest children are, or links others to them.
        if class.columns.newest {
            pending.extend(&class.children);
        }
    }
    essential
}
