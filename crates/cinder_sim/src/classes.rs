//! The classes in use, each kept once however many effects share it.

mod essential;
mod needs;

use std::{collections::HashMap, sync::Arc};

use bevy::prelude::*;
use cinder_effect::{Class, Look, Shape, Start};

use crate::{
    Effect, ParticleClass, ParticleComponents,
    value::{Compiler, ParameterIds},
};
use needs::Needs;

/// Names a class while any loaded effect or living particle uses it. After that it is reused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClassId(pub(crate) u32);

impl ClassId {
    /// A small number, for looking up data of your own.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// An effect whose classes are registered.
pub(crate) struct Program {
    pub key: u64,
    /// A class whose rows are the effect's players.
    pub root: ClassId,
    pub parameters: Vec<Parameter>,
    /// How many emitters the player has.
    pub emitters: usize,
    /// One of them runs from `Start` until `Stop`.
    pub is_endless: bool,
    /// It may go on for ever, and walls hide all of it.
    pub is_scenery: bool,
    pub needs_mesh: bool,
    pub needs_body: bool,
    /// The path of its impact table.
    pub impacts: Option<Arc<str>>,
    classes: Vec<ClassId>,
}

pub(crate) struct Parameter {
    pub name: String,
    pub id: usize,
    pub default: f32,
}

struct Entry {
    class: ParticleClass,
    key: u64,
    programs: usize,
    /// Players wait for it. See [`ParticleClasses::hold_new_classes`].
    is_held: bool,
}

/// The particle classes of all loaded effects.
#[derive(Resource)]
pub struct ParticleClasses {
    entries: Vec<Option<Entry>>,
    by_key: HashMap<u64, ClassId>,
    free: Vec<ClassId>,
    parameter_ids: ParameterIds,
    components: ParticleComponents,
    programs: HashMap<AssetId<Effect>, Arc<Program>>,
    /// Replaced or unloaded, but perhaps still playing.
    retired: Vec<Arc<Program>>,
    revision: u64,
    holds_new: bool,
    pub(crate) needs: Needs,
}

impl FromWorld for ParticleClasses {
    fn from_world(world: &mut World) -> Self {
        Self {
            entries: Vec::new(),
            by_key: HashMap::new(),
            free: Vec::new(),
            parameter_ids: default(),
            components: world.get_resource_or_init::<ParticleComponents>().clone(),
            programs: HashMap::new(),
            retired: Vec::new(),
            revision: 0,
            holds_new: false,
            needs: default(),
        }
    }
}

impl ParticleClasses {
    /// Looks up a class.
    pub fn get(&self, id: ClassId) -> Option<&ParticleClass> {
        Some(&self.entries.get(id.index())?.as_ref()?.class)
    }

    /// Every class.
    pub fn iter(&self) -> impl Iterator<Item = &ParticleClass> {
        self.entries.iter().flatten().map(|entry| &entry.class).filter(|class| !class.is_root)
    }

    /// Grows whenever a class comes or goes.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// For a renderer: from now on, a player does not begin until each class of its effect that has
    /// a look is [released](Self::release). Ticks that the game steps by hand never wait.
    pub fn hold_new_classes(&mut self) {
        self.holds_new = true;
    }

    /// Says that a class can be drawn.
    pub fn release(&mut self, id: ClassId) {
        if let Some(Some(entry)) = self.entries.get_mut(id.index()) {
            entry.is_held = false;
        }
    }

    pub(crate) fn holds(&self, program: &Program) -> bool {
        program.classes.iter().flat_map(|id| &self.entries[id.index()]).any(|entry| entry.is_held)
    }

    /// The program for an asset as it now stands.
    pub(crate) fn program(&mut self, id: AssetId<Effect>, effect: &Effect) -> Arc<Program> {
        if self.programs.get(&id).is_none_or(|program| program.key != effect.key) {
            let program = Arc::new(self.register(effect));
            self.retired.extend(self.programs.insert(id, program));
        }
        self.programs[&id].clone()
    }

    pub(crate) fn unload(&mut self, id: AssetId<Effect>) {
        self.retired.extend(self.programs.remove(&id));
    }

    pub(crate) fn update_needs(&mut self) {
        if self.needs.revision == self.revision {
            return;
        }
        let all: Vec<_> = self.entries.iter().flatten().map(|entry| &entry.class).collect();
        let essential = essential::among(&all);
        self.needs = Needs::of(&all, self.revision);
        for Entry { class, .. } in self.entries.iter_mut().flatten() {
            class.is_essential = essential.contains(&class.id);
        }
    }

    /// Frees the classes that only finished programs used.
    pub(crate) fn sweep(&mut self) {
        for program in self.retired.extract_if(.., |program| Arc::strong_count(program) == 1) {
            for &id in &program.classes {
                let unused = self.entries[id.index()].take_if(|entry| {
                    entry.programs -= 1;
                    entry.programs == 0
                });
                if let Some(entry) = unused {
                    self.by_key.remove(&entry.key);
                    self.free.push(id);
                    self.revision += 1;
                }
            }
        }
    }

    fn register(&mut self, effect: &Effect) -> Program {
        let def = effect.def();
        // Every id comes first, since classes may name each other.
        let ids: HashMap<_, _> = def
            .classes
            .keys()
            .map(|name| (name.as_str(), self.id_for(effect.class_keys[name])))
            .collect();
        let root = self.id_for(effect.key);
        let components = self.components.clone();
        for (name, class) in &def.classes {
            let id = ids[name.as_str()];
            self.retain(id, effect.class_keys[name], |parameters| {
                let compiler = Compiler::new(id, class, &ids, parameters);
                ParticleClass::compile(
                    name,
                    effect,
                    compiler,
                    components.prototypes(name, &class.components),
                )
            });
        }
        self.retain(root, effect.key, |parameters| {
            ParticleClass::compile_root(root, effect, &ids, parameters)
        });
        let parameters = (def.parameters.iter())
            .map(|(name, &default)| Parameter {
                name: name.clone(),
                id: self.parameter_ids.id(name),
                default,
            })
            .collect();
        let shapes = || {
            def.classes
                .values()
                .flat_map(Class::all_emitters)
                .chain(&def.emitters)
                .map(|emitter| &emitter.shape)
        };
        Program {
            key: effect.key,
            emitters: def.emitters.len(),
            is_endless: def
                .emitters
                .iter()
                .any(|emitter| emitter.start == Start::WithHost && !emitter.ends()),
            is_scenery: !def.finishes()
                && def.classes.values().flat_map(|class| &class.look).all(Look::is_hidden_by_walls),
            needs_mesh: shapes().any(|shape| matches!(shape, Shape::Mesh(_))),
            needs_body: shapes().any(|shape| matches!(shape, Shape::Body(..))),
            impacts: def.impacts.as_deref().map(Arc::from),
            root,
            parameters,
            classes: ids.into_values().chain([root]).collect(),
        }
    }

    fn id_for(&mut self, key: u64) -> ClassId {
        *self.by_key.entry(key).or_insert_with(|| {
            self.free.pop().unwrap_or_else(|| {
                self.entries.push(None);
                ClassId(self.entries.len() as u32 - 1)
            })
        })
    }

    fn retain(
        &mut self,
        id: ClassId,
        key: u64,
        compile: impl FnOnce(&mut ParameterIds) -> ParticleClass,
    ) {
        let entry = self.entries[id.index()].get_or_insert_with(|| {
            self.revision += 1;
            let class = compile(&mut self.parameter_ids);
            Entry { is_held: self.holds_new && class.look().is_some(), class, key, programs: 0 }
        });
        entry.programs += 1;
    }
}

impl std::ops::Index<ClassId> for ParticleClasses {
    type Output = ParticleClass;

    fn index(&self, id: ClassId) -> &ParticleClass {
        self.get(id).expect("a class is kept for as long as it has particles")
    }
}
