//! A class, compiled into functions over slices.

mod columns;
mod limits;

use std::{
    collections::{BTreeMap, HashMap},
    sync::{
        Arc, OnceLock,
        atomic::{AtomicU32, AtomicU64, AtomicUsize, Ordering::Relaxed},
    },
};

use cinder_effect::{
    Action, Class, Detail, Event, Expiry, Layers, Link, Look, Motion, Origin, Pictures, Pixels,
    Scalar, Seek, Sound, Start,
};

use crate::{
    ClassId, Effect, SlotId, Slots,
    action::ActionList,
    collision::Collision,
    components::{Flag, Particle},
    custom::Prototype,
    emit::{Emission, is_one_of_many},
    field,
    kill::OwnVolume,
    light::LightValues,
    look::LookValues,
    modifier::{self, Force},
    storage::Columns,
    tumble::Tumbling,
    value::{Compiler, Initial, ParameterIds, Value, more_places},
};
use columns::{columns_for, motion_of};

/// A kind of particle, as the simulation runs it.
pub struct ParticleClass {
    pub(crate) id: ClassId,
    pub(crate) name: Arc<str>,
    look: Option<Look>,
    pictures: Pictures,
    /// Its rows are players, and are never spawned.
    pub(crate) is_root: bool,
    pub(crate) columns: Columns,
    pub(crate) motion: Motion,
    pub(crate) expiry: Expiry,
    pub(crate) origin: Origin,
    pub(crate) recycles: bool,
    pub(crate) decorative: bool,
    /// Leaving out some of its births only makes the effect thinner.
    pub(crate) is_one_of_many: bool,
    pub(crate) affects_game: bool,
    /// Follows from the classes that are loaded beside it.
    pub(crate) is_essential: bool,
    pub(crate) children: Vec<ClassId>,
    pub(crate) detail: Detail,
    pub(crate) priority: i32,
    pub(crate) one_per_owner: bool,
    pub(crate) owned: bool,
    pub(crate) rides_link: bool,
    pub(crate) seek: Option<Seek>,
    /// With the metres within which it is heard.
    pub(crate) fly_by: Option<(Arc<Sound>, f32)>,
    hints: BTreeMap<String, f32>,
    pub(crate) is_self_descended: bool,
    /// It gives itself more time, or is its own descendant.
    pub(crate) may_renew: bool,
    moves_by_action: bool,
    pub(crate) switched_off: u64,
    pub(crate) lifetime: Value,
    /// Each variable's name, place in the particle's storage, and value at birth.
    pub(crate) variables: Vec<(String, usize, Initial)>,
    pub(crate) more_places: usize,
    pub(crate) tumble: Option<Tumbling>,
    /// Its fields, and then the modifiers that are attractors.
    pub(crate) attractors: Vec<Force>,
    pub(crate) forces: Vec<Force>,
    pub(crate) layers: Layers,
    pub(crate) collision: Collision,
    pub(crate) kill_volumes: Vec<OwnVolume>,
    /// The game's own components.
    pub(crate) extras: Arc<[Prototype]>,
    pub(crate) look_values: Option<LookValues>,
    pub(crate) light: Option<LightValues>,
    pub(crate) emitters: Vec<Emission>,
    pub(crate) lists: BTreeMap<Event, ActionList>,
    pub(crate) born: AtomicU64,
    /// The births that its own limit still allows in this tick, if it is its own descendant.
    pub(crate) own_room: AtomicUsize,
    marks: AtomicU32,
    limit_met: OnceLock<String>,
}

impl ParticleClass {
    /// Its id.
    pub fn id(&self) -> ClassId {
        self.id
    }

    /// Its name in its effect.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How it is drawn, if it is.
    pub fn look(&self) -> Option<&Look> {
        self.look.as_ref()
    }

    /// A picture that its look names, unless that is missing.
    pub fn picture(&self, name: &str) -> Option<&Pixels> {
        self.pictures.get(name)
    }

    /// One of its `hints`.
    pub fn hint(&self, name: &str) -> Option<f32> {
        self.hints.get(name).copied()
    }

    /// Whether it [affects the game](Class::affects_game), or a class that does depends on it: as a
    /// descendant, by a link, or as a target. No setting, camera or sleep alters such a class.
    #[inline]
    pub fn is_essential(&self) -> bool {
        self.is_essential
    }

    /// The layers of the colliders that it hits, unless its player says otherwise.
    pub fn hits_layers(&self) -> Layers {
        self.collision.layers
    }

    /// Whether velocity moves its particles.
    pub fn moves(&self) -> bool {
        self.is_integrated() || self.moves_by_action
    }

    /// Whether players may carry its particles along.
    pub fn is_attached(&self) -> bool {
        self.columns.anchors
    }

    /// How many of its particles have been born since it was loaded.
    pub fn born(&self) -> u64 {
        self.born.load(Relaxed)
    }

    /// Whether one particle can be seen by itself, however briefly.
    pub(crate) fn can_flash(&self) -> bool {
        self.light.is_some() || self.look().is_some_and(Look::stands_alone)
    }

    /// Whether its particles are laid on surfaces.
    pub fn is_decal(&self) -> bool {
        self.look().is_some_and(Look::is_decal)
    }

    /// Whether the `Move` set moves its particles.
    pub(crate) fn is_integrated(&self) -> bool {
        matches!(self.motion, Motion::Euler | Motion::Trapezoid)
    }

    /// Whether the game's fields and kill volumes on `layers` reach its particles of one player.
    #[inline]
    pub(crate) fn is_on(&self, layers: Layers, slot: SlotId, slots: &Slots) -> bool {
        self.layers != Layers::NONE
            && slots.layers[slot.index()].unwrap_or(self.layers).meets(layers)
    }

    pub(crate) fn feels_fields(&self) -> bool {
        self.columns.velocities && self.layers != Layers::NONE
    }

    pub(crate) fn has(&self, event: &Event) -> bool {
        self.lists.contains_key(event)
    }

    /// Sets a flag that passes need look for only in the classes that [`may_have`](Self::may_have) it.
    #[inline]
    pub(crate) fn mark(&self, particle: &mut Particle, flag: Flag) {
        particle.set(flag, true);
        if !self.may_have(flag) {
            self.marks.fetch_or(flag as u32, Relaxed);
        }
    }

    #[inline]
    pub(crate) fn may_have(&self, flag: Flag) -> bool {
        self.marks.load(Relaxed) & flag as u32 != 0
    }

    pub(crate) fn compile(
        name: &str,
        effect: &Effect,
        mut compiler: Compiler,
        extras: Arc<[Prototype]>,
    ) -> Self {
        let (id, class) = (compiler.id, compiler.class);
        let does = |wanted: fn(&Action) -> bool| class.actions().any(wanted);
        let is_self_descended =
            effect.def().reachable(class.children()).iter().any(|(other, _)| *other == name);
        let mut forces = |attractors: bool| -> Vec<_> {
            let chosen =
                class.modifiers.iter().filter(|modifier| modifier.is_attractor() == attractors);
            chosen.map(|modifier| modifier::compile(modifier, &mut compiler)).collect()
        };
        let (attractors, forces) = (forces(true), forces(false));
        let fields = class.fields.iter().map(|own| field::compile(own, &mut compiler));
        let attractors = fields.chain(attractors).collect();
        let pictures = class.look.iter().flat_map(Look::pictures);
        Self {
            id,
            name: name.into(),
            look: class.look.clone(),
            pictures: pictures
                .filter_map(|name| Some((name.clone(), effect.pictures().get(name)?.clone())))
                .collect(),
            is_root: compiler.is_root,
            motion: motion_of(class),
            expiry: class.expiry,
            origin: class.origin,
            recycles: class.decorative && extras.is_empty(),
            decorative: class.decorative,
            is_one_of_many: is_one_of_many(class),
            affects_game: class.affects_game(),
            is_essential: false,
            children: class.children().filter_map(|child| compiler.class_id(child)).collect(),
            detail: class.detail,
            priority: class.priority,
            one_per_owner: class.one_per_owner,
            owned: class.owned,
            rides_link: class.rides_link && motion_of(class) != Motion::Still,
            seek: class.seek.clone(),
            fly_by: class.fly_by.as_ref().map(|it| (Arc::new(it.sound.clone()), it.within)),
            hints: class.hints.clone(),
            is_self_descended,
            may_renew: does(|action| matches!(action, Action::LiveFor(_))) || is_self_descended,
            moves_by_action: class.rides_link || does(|action| matches!(action, Action::Move)),
            switched_off: class.switched_off.iter().fold(0, |bits, index| bits | 1 << index),
            variables: compiler.variables(),
            more_places: more_places(class),
            lifetime: compiler.scalar(&class.lifetime),
            attractors,
            forces,
            look_values: class.look.as_ref().map(|look| LookValues::compile(look, &mut compiler)),
            emitters: class
                .emitters
                .iter()
                .enumerate()
                .map(|(place, emitter)| {
                    compiler
                        .in_emitter(|compiler| Emission::compile(emitter, Some(place), compiler))
                })
                .collect(),
            lists: (class.on.iter())
                .map(|(event, list)| (event.clone(), ActionList::compile(list, &mut compiler)))
                .collect(),
            tumble: class.tumble.as_ref().map(|tumble| Tumbling::compile(tumble, &mut compiler)),
            layers: class.layers,
            kill_volumes: class
                .kill_volumes
                .iter()
                .map(|volume| OwnVolume::compile(volume, &mut compiler))
                .collect(),
            light: class.light.as_ref().map(|light| {
                LightValues::compile(
                    light,
                    does(|action| matches!(action, Action::FadeOut(_))),
                    &mut compiler,
                )
            }),
            extras,
            // These two come last, as they depend on what the rest reads.
            collision: Collision::compile(class, &mut compiler),
            columns: columns_for(class, compiler.reads),
            born: AtomicU64::new(0),
            own_room: AtomicUsize::new(usize::MAX),
            marks: AtomicU32::new(0),
            limit_met: OnceLock::new(),
        }
    }

    /// The players of an effect are run as a class of their own, so that emitting is written once.
    pub(crate) fn compile_root(
        id: ClassId,
        effect: &Effect,
        ids: &HashMap<&str, ClassId>,
        parameters: &mut ParameterIds,
    ) -> Self {
        let mut emitters = effect.def().emitters.clone();
        let mut on = BTreeMap::<_, Vec<_>>::new();
        for (index, emitter) in emitters.iter_mut().enumerate() {
            emitter.link = Link::None;
            if emitter.start == Start::WithHost {
                emitter.start = Start::Manual;
                on.entry(Event::Start).or_default().push(Action::StartEmitter(index));
                on.entry(Event::Stop).or_default().push(Action::StopEmitter(index));
            }
        }
        let class = Class {
            lifetime: Scalar::FOREVER,
            oriented: true,
            look: None,
            emitters,
            on,
            ..Class::default()
        };
        let mut compiler = Compiler::new(id, &class, ids, parameters);
        compiler.is_root = true;
        Self::compile("(the player)", effect, compiler, Arc::default())
    }
}
