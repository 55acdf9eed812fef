//! What the loaded classes ask of the tick, so that it can skip the rest.

use std::collections::HashSet;

use cinder_effect::Among;

use crate::{ClassId, ParticleClass};

#[derive(Default)]
pub(crate) struct Needs {
    /// The revision of the classes that this is for.
    pub revision: u64,
    pub ties: bool,
    pub riders: bool,
    pub one_per_owner: bool,
    /// The names that are sought.
    pub tags: HashSet<String>,
    pub classes: HashSet<String>,
    pub self_descended: Vec<ClassId>,
}

impl Needs {
    pub fn of(classes: &[&ParticleClass], revision: u64) -> Self {
        let mut needs = Self { revision, ..Self::default() };
        for class in classes {
            needs.ties |= class.columns.links || class.columns.targets || class.columns.newest;
            needs.riders |= class.rides_link;
            needs.one_per_owner |= class.one_per_owner;
            match class.seek.as_ref().map(|seek| &seek.among) {
                Some(Among::Tag(name)) => _ = needs.tags.insert(name.clone()),
                Some(Among::Class(name)) => _ = needs.classes.insert(name.clone()),
                _ => {}
            }
            needs.self_descended.extend(class.is_self_descended.then_some(class.id));
        }
        needs
    }
}
